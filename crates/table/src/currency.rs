//! The currency of a table, and the units in which its amounts are written.

use std::fmt;
use std::str::FromStr;

use pokar_plumbing::Unit;
use serde::{Deserialize, Serialize};

use crate::{Cents, Chips, Refusal, Settings, Wording};

/// A currency of ISO 4217. It is read and written as its code, such as `EUR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Currency {
    code: [u8; 3],
    places: u8,
}

impl Currency {
    /// Writes and reads amounts of its smallest unit. A sign that is not in the Latin script or
    /// among Unicode's currency signs gives way to the code, which every font can draw.
    pub fn unit(self) -> Unit {
        let is_common =
            |letter: char| matches!(letter, ' '..='\u{a3}' | '¥' | 'À'..='ž' | '₠'..='₿');
        let code = self.to_string();
        let sign = iso_currency::Currency::from_code(&code).map(|known| known.symbol().symbol);
        // Nobody writes francs with the sign that Unicode has for them.
        let sign = sign.filter(|sign| sign.chars().all(is_common) && sign != "₣");
        Unit::money(sign.as_deref().unwrap_or(&code), self.places)
    }
}

/// The unit of a currency, or hundredths with no sign where none is named.
pub(crate) fn unit_of(currency: Option<Currency>) -> Unit {
    currency.map_or_else(|| Unit::money("", 2), Currency::unit)
}

impl FromStr for Currency {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let code = match text.trim() {
            "€" => "EUR".into(),
            "£" => "GBP".into(),
            "$" => "USD".into(),
            "₹" => "INR".into(),
            code => code.to_uppercase(),
        };
        let known = iso_currency::Currency::from_code(&code);
        let currency = known.and_then(|known| {
            let places = u8::try_from(known.exponent()?).ok()?;
            Some(Self {
                code: known.code().as_bytes().try_into().ok()?,
                places,
            })
        });
        currency.ok_or_else(|| {
            Refusal::illegal("give a currency's three letters, such as EUR, USD or JPY")
        })
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.code))
    }
}

impl From<Currency> for String {
    fn from(currency: Currency) -> Self {
        currency.to_string()
    }
}

impl TryFrom<String> for Currency {
    type Error = Refusal;

    fn try_from(code: String) -> Result<Self, Refusal> {
        code.parse()
    }
}

impl Settings {
    /// The unit of money, which counts the currency's smallest coin.
    pub fn money_unit(&self) -> Unit {
        unit_of(self.currency)
    }

    /// The unit of stacks and bets: money at a table that plays in it, and otherwise chips.
    pub fn chip_unit(&self) -> Unit {
        if self.in_money {
            self.money_unit()
        } else {
            Unit::default()
        }
    }

    /// The unit of results and payments: money wherever the chips have a price.
    pub fn result_unit(&self) -> Unit {
        if self.buy_in.is_some() {
            self.money_unit()
        } else {
            self.chip_unit()
        }
    }

    /// A price as a count of the currency's smallest coin.
    pub fn coins(&self, price: Cents) -> u64 {
        price.0.unsigned_abs().saturating_mul(self.coins_in_one()) / 100
    }

    /// The price that is this many of the currency's smallest coin.
    pub fn price(&self, coins: u64) -> Cents {
        let cents = coins.saturating_mul(100) / self.coins_in_one();
        Cents(i64::try_from(cents).unwrap_or(i64::MAX))
    }

    fn coins_in_one(&self) -> u64 {
        10u64.pow(self.currency.map_or(2, |currency| currency.places.into()))
    }
}

/// Whole names, and amounts as they are typed at this table, as in the strings of a
/// [`View`](crate::View).
impl Wording for Settings {
    fn chips(&self, chips: Chips) -> String {
        if self.in_money {
            self.money_unit().bare().write(chips)
        } else {
            chips.to_string()
        }
    }

    fn money(&self, sum: Cents) -> String {
        self.money_unit().bare().write(self.coins(sum))
    }

    fn owed(&self, amount: u64) -> String {
        self.result_unit().bare().write(amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_currency_has_its_sign_and_its_smallest_coin() {
        let written = ["eur", "JPY", "$", "GBP", "KWD", "INR"]
            .map(|code| code.parse::<Currency>().unwrap().unit().write(1500));
        assert_eq!(
            written,
            [
                "€15.00",
                "¥1,500",
                "$15.00",
                "£15.00",
                "KWD\u{a0}1.500",
                "₹15.00"
            ]
        );
        for text in ["", "euro", "XAU", "¥"] {
            assert!(text.parse::<Currency>().is_err(), "{text}");
        }
    }
}
