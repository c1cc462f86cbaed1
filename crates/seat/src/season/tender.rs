//! What a night is settled in.

use pokar_plumbing::Unit;
use pokar_table::{Currency, Settlement};
use serde::{Deserialize, Serialize};

/// Amounts are added up only where this is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tender {
    /// The smallest unit of a currency.
    Currency(Currency),
    /// Hundredths, at a table that named no currency.
    Money,
    /// Chips, at a table with no buy-in.
    Chips,
}

impl Tender {
    pub(super) fn of(settlement: &Settlement) -> Self {
        match (settlement.in_money, settlement.currency) {
            (false, _) => Self::Chips,
            (true, None) => Self::Money,
            (true, Some(currency)) => Self::Currency(currency),
        }
    }

    /// How to write its amounts.
    pub fn unit(self) -> Unit {
        match self {
            Self::Currency(currency) => currency.unit(),
            Self::Money => Unit::money("", 2),
            Self::Chips => Unit::default(),
        }
    }
}

/// Writes what could follow "in": `EUR`, `money` or `chips`.
impl std::fmt::Display for Tender {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Currency(currency) => currency.fmt(f),
            Self::Money => f.write_str("money"),
            Self::Chips => f.write_str("chips"),
        }
    }
}

/// Reads what is written, in any letter case.
impl std::str::FromStr for Tender {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "money" => Ok(Self::Money),
            "chips" => Ok(Self::Chips),
            _ => text
                .parse()
                .map(Self::Currency)
                .map_err(|_| anyhow::anyhow!("give a currency such as EUR, or money, or chips")),
        }
    }
}
