//! The ways to write an amount, and the way to read one.

use anyhow::bail;
use pokar_plumbing::Number;
use pokar_table::{Blinds, Cents, Chips, Settings};

use crate::words::shown;

/// Writes an amount of chips. Each function of this module that takes only chips is one.
pub type Style = fn(Chips) -> String;

/// Writes `1234567` as it is typed, for a terminal and for scripts.
pub fn plain(amount: Chips) -> String {
    amount.to_string()
}

/// Writes `1234567` as `1,234,567`.
pub fn chips(amount: Chips) -> String {
    match amount {
        0..1000 => plain(amount),
        _ => format!("{},{:03}", chips(amount / 1000), amount % 1000),
    }
}

/// Writes chips in five characters at most: `9,999`, `12.3k`, `250k`, `1.25M`.
pub fn compact(amount: Chips) -> String {
    match amount {
        0..10_000 => chips(amount),
        _ => short(amount),
    }
}

/// Writes three digits at most and a unit, as on a chip's face: `500`, `1k`, `12.3k`. It rounds
/// down, so that nobody seems to have more than they do.
pub fn short(amount: Chips) -> String {
    let units = [(15, 'Q'), (12, 'T'), (9, 'B'), (6, 'M'), (3, 'k')];
    let mut units = units
        .map(|(power, unit)| (10u64.pow(power), unit))
        .into_iter();
    let Some((size, unit)) = units.find(|&(size, _)| amount >= size) else {
        return plain(amount);
    };
    let whole = plain(amount / size);
    let fraction = format!("{:02}", amount % size / (size / 100));
    match fraction[..3_usize.saturating_sub(whole.len())].trim_end_matches('0') {
        "" => format!("{whole}{unit}"),
        fraction => format!("{whole}.{fraction}{unit}"),
    }
}

/// Writes hundredths as `1,234.50`.
pub fn money(cents: u64) -> String {
    format!("{}.{:02}", chips(cents / 100), cents % 100)
}

/// Writes the price of a starting stack.
pub fn price(price: Cents) -> String {
    money(price.0.unsigned_abs())
}

/// Writes blinds as `500/1,000`, with any ante after them.
pub fn blinds(blinds: Blinds, style: Style) -> String {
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

/// Reads chips at a table. A sum of money could mean what it buys, so it is taken only where a chip
/// has no price or is worth one.
pub fn read_chips(text: &str, settings: &Settings) -> anyhow::Result<Chips> {
    let number = Number::read(text)?;
    let is_par = |price: Cents| i128::from(price.0) == 100 * i128::from(settings.stack);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compact_amounts_keep_three_digits_and_round_down() {
        let written = [9999, 12_399, 250_900, 1_250_000, 2_000_000, 999_999_999].map(compact);
        assert_eq!(written, ["9,999", "12.3k", "250k", "1.25M", "2M", "999M"]);
        assert_eq!([500, 1000, 25_000].map(short), ["500", "1k", "25k"]);
    }

    #[test]
    fn chips_are_grouped_in_threes_and_read_back() {
        let amounts = [0, 999, 1000, 12_045_006];
        assert_eq!(amounts.map(chips), ["0", "999", "1,000", "12,045,006"]);
        for amount in amounts {
            assert_eq!(read(&chips(amount)).unwrap(), amount);
            assert_eq!(read(&plain(amount)).unwrap(), amount);
        }
    }
}
