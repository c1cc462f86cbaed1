//! Which unit amounts are counted in, and how typed ones are read.

use anyhow::bail;
use pokar_plumbing::Number;
use pokar_table::{Blinds, Chips, Settings, Unit};
use serde::{Deserialize, Serialize};

use crate::words::{count, shown};

/// What a player likes stacks and bets to be counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Counting {
    /// What the table plays in.
    #[default]
    Table,
    /// Chips. At a table that plays in money, one is the smallest coin.
    Chips,
    /// Money, where a cash game's chips have a price.
    Money,
    /// Big blinds.
    BigBlinds,
}

impl Counting {
    /// The ways that differ at this table, each with its name. The table's own comes first.
    pub fn choices(settings: &Settings) -> Vec<(Self, &'static str)> {
        let is_priced = settings.buy_in.is_some() && settings.tournament.is_none();
        let mut choices = match settings.in_money {
            true => vec![(Self::Table, "Money"), (Self::Chips, "Chips")],
            false => vec![(Self::Table, "Chips")],
        };
        choices.extend(is_priced.then_some((Self::Money, "Money")));
        choices.push((Self::BigBlinds, "Big blinds"));
        choices
    }

    /// Its unit at a table with these blinds.
    pub fn unit(self, settings: &Settings, blinds: Blinds) -> Unit {
        let price = settings.buy_in.filter(|_| settings.tournament.is_none());
        match (self, price) {
            (Self::Chips, _) => Unit::default(),
            (Self::Money, Some(price)) => settings
                .money_unit()
                .at(settings.coins(price), settings.stack),
            (Self::BigBlinds, _) => Unit::multiples(blinds.big, "BB"),
            _ => settings.chip_unit(),
        }
    }
}

/// Writes a count: `1,234,567`.
pub fn chips(amount: Chips) -> String {
    Unit::default().write(amount)
}

/// Writes a count in five characters at most: `9,999`, `12.3k`.
pub fn compact(amount: Chips) -> String {
    Unit::default().compact(amount)
}

/// Writes an amount so that its unit shows: `40 chips`, `€1.50` or `20 BB`.
pub fn named(unit: &Unit, amount: u64) -> String {
    match *unit == Unit::default() {
        true => count(amount, "chip"),
        false => unit.write(amount),
    }
}

/// Writes blinds as `500/1,000`, with any ante after them.
pub fn blinds(blinds: Blinds, style: impl Fn(Chips) -> String) -> String {
    let [small, big, ante] = [blinds.small, blinds.big, blinds.ante].map(style);
    if blinds.ante == 0 {
        format!("{small}/{big}")
    } else {
        format!("{small}/{big}, ante {ante}")
    }
}

/// Reads a count, as [`Number`] takes it: `10,000` or `2.5k`.
pub fn read(text: &str) -> anyhow::Result<Chips> {
    Ok(Number::read(text)?.whole()?)
}

/// Reads a stack or a bet in the table's own unit. At a table in chips, a sum of money could mean
/// what it buys, so it is taken only where a chip has no price or is worth one.
pub fn read_chips(text: &str, settings: &Settings) -> anyhow::Result<Chips> {
    if settings.in_money {
        return Ok(settings.chip_unit().read(text)?);
    }
    let number = Number::read(text)?;
    let is_par =
        |price: pokar_table::Cents| i128::from(price.0) == 100 * i128::from(settings.stack);
    if let Some(price) = settings
        .buy_in
        .filter(|&price| number.is_money() && !is_par(price))
    {
        let stack = settings.stack;
        bail!(
            "{} is money, and here {stack} chips cost {price}: give the chips",
            shown(text)
        );
    }
    Ok(number.whole()?)
}
