//! The one way to write an amount, and to read it back.

use serde::{Deserialize, Serialize};

use crate::{Number, NumberError};

/// What amounts are written in. The default writes them as a count: `1,250`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    before: String,
    after: String,
    /// Digits after the point.
    places: u8,
    /// An amount of the second number is written as the first number of the last place.
    rate: (u64, u64),
    /// Zeros at the end of the decimals are left out.
    is_trimmed: bool,
    is_grouped: bool,
}

impl Default for Unit {
    fn default() -> Self {
        Self::money("", 0)
    }
}

impl Unit {
    /// Counts a currency's smallest unit, which has this many places after the point.
    pub fn money(sign: &str, places: u8) -> Self {
        let gap = if sign.ends_with(char::is_alphabetic) {
            "\u{a0}"
        } else {
            ""
        };
        Self {
            before: format!("{sign}{gap}"),
            after: String::new(),
            places: places.min(4),
            rate: (1, 1),
            is_trimmed: false,
            is_grouped: true,
        }
    }

    /// Writes how many times an amount holds `size`, with `name` after it: `12.5 BB`.
    pub fn multiples(size: u64, name: &str) -> Self {
        Self {
            after: format!("\u{a0}{name}"),
            is_trimmed: true,
            ..Self::money("", 2).at(100, size)
        }
    }

    /// The same, for things of which `count` are worth `worth` of the last place.
    pub fn at(self, worth: u64, count: u64) -> Self {
        let rate = (worth.max(1), count.max(1));
        Self { rate, ..self }
    }

    /// The same as it is typed, with no sign, name or mark between thousands.
    pub fn bare(&self) -> Self {
        Self {
            before: String::new(),
            after: String::new(),
            is_grouped: false,
            ..self.clone()
        }
    }

    /// How many digits may follow the point.
    pub fn places(&self) -> u8 {
        self.places
    }

    /// Puts the sign or name beside a figure, which may be half typed.
    pub fn dress(&self, figure: &str) -> String {
        format!("{}{figure}{}", self.before, self.after)
    }

    /// Writes an amount in full: `1,234,567` or `€1,234.50`.
    pub fn write(&self, amount: u64) -> String {
        self.dress(&self.digits(amount, self.is_trimmed))
    }

    /// Writes a gain or a loss: `+€12.50`, `−€3.00` or `€0.00`.
    pub fn signed(&self, amount: i64) -> String {
        let minus = if self.is_grouped { "−" } else { "-" };
        let sign = [minus, "", "+"][(amount.signum() + 1) as usize];
        format!("{sign}{}", self.write(amount.unsigned_abs()))
    }

    /// Writes an amount as a spreadsheet or a script reads a number: `-1234.50`.
    pub fn figure(&self, amount: i64) -> String {
        self.bare().signed(amount).replace('+', "")
    }

    /// Writes an amount where there is little room: `9,999`, `12.3k`, `€50` or `€1.50`. It rounds
    /// down, so that nobody seems to have more than they do.
    pub fn compact(&self, amount: u64) -> String {
        let (whole, part) = self.split(amount);
        self.dress(&match whole {
            10_000.. => abridged(whole),
            1000.. => self.grouped(whole),
            _ => self.digits(amount, self.is_trimmed || part == 0),
        })
    }

    /// Writes an amount in four characters or so, with no sign, as on a chip: `500`, `1k`, `.25`.
    pub fn face(&self, amount: u64) -> String {
        match self.split(amount) {
            (whole @ 100.., _) | (whole, 0) => abridged(whole),
            _ => self
                .digits(amount, self.is_trimmed)
                .trim_start_matches('0')
                .to_owned(),
        }
    }

    /// Reads an amount that was typed in this unit, with or without its sign or name. What falls
    /// between two whole amounts gives the nearer.
    pub fn read(&self, text: &str) -> Result<u64, NumberError> {
        let (lower, [before, after]) = (
            text.trim().to_lowercase(),
            [&self.before, &self.after].map(|word| word.trim().to_lowercase()),
        );
        let words = [before, after].into_iter().filter(|word| !word.is_empty());
        let mut bare =
            words.filter_map(|word| lower.strip_prefix(&word).or(lower.strip_suffix(&word)));
        let number = Number::read(bare.next().unwrap_or(text))?;
        let amount = scale(number.in_places(self.places)?, self.rate.1, self.rate.0);
        u64::try_from(amount).map_err(|_| number.fault("is too large"))
    }

    /// What stands before the point, and after it.
    fn split(&self, amount: u64) -> (u128, u128) {
        let (value, one) = (
            scale(amount, self.rate.0, self.rate.1),
            10u128.pow(self.places.min(4).into()),
        );
        (value / one, value % one)
    }

    fn digits(&self, amount: u64, is_trimmed: bool) -> String {
        let ((whole, part), places) = (self.split(amount), usize::from(self.places));
        let part = format!("{part:0places$}");
        match if is_trimmed || places == 0 {
            part.trim_end_matches('0')
        } else {
            &part
        } {
            "" => self.grouped(whole),
            part => format!("{}.{part}", self.grouped(whole)),
        }
    }

    fn grouped(&self, whole: u128) -> String {
        match whole {
            1000.. if self.is_grouped => {
                format!("{},{:03}", self.grouped(whole / 1000), whole % 1000)
            }
            _ => whole.to_string(),
        }
    }
}

/// `amount` times `times` over `over`, to the nearest.
fn scale(amount: u64, times: u64, over: u64) -> u128 {
    let over = u128::from(over.max(1));
    (u128::from(amount) * u128::from(times) + over / 2) / over
}

/// Three digits at most, and a letter for the thousands.
fn abridged(amount: u128) -> String {
    let steps = [(15, 'Q'), (12, 'T'), (9, 'B'), (6, 'M'), (3, 'k')];
    let mut steps = steps
        .map(|(power, letter)| (10u128.pow(power), letter))
        .into_iter();
    let Some((size, letter)) = steps.find(|&(size, _)| amount >= size) else {
        return amount.to_string();
    };
    let whole = (amount / size).to_string();
    let fraction = format!("{:02}", amount % size / (size / 100));
    match fraction[..3_usize.saturating_sub(whole.len())].trim_end_matches('0') {
        "" => format!("{whole}{letter}"),
        fraction => format!("{whole}.{fraction}{letter}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compact_amounts_keep_three_digits_and_round_down() {
        let count = Unit::default();
        let amounts = [9999, 12_399, 250_900, 1_250_000, 2_000_000, 999_999_999];
        let written = amounts.map(|amount| count.compact(amount));
        assert_eq!(written, ["9,999", "12.3k", "250k", "1.25M", "2M", "999M"]);
        assert_eq!(
            [500, 1000, 25_000].map(|value| count.face(value)),
            ["500", "1k", "25k"]
        );
    }

    #[test]
    fn money_has_its_sign_and_its_places() {
        let (euros, yen) = (Unit::money("€", 2), Unit::money("¥", 0));
        assert_eq!(
            [5, 150, 123_400].map(|sum| euros.write(sum)),
            ["€0.05", "€1.50", "€1,234.00"]
        );
        assert_eq!(
            [150, 5000, 123_499].map(|sum| euros.compact(sum)),
            ["€1.50", "€50", "€1,234"]
        );
        assert_eq!(
            [5, 25, 100, 250, 100_000].map(|sum| euros.face(sum)),
            [".05", ".25", "1", "2.50", "1k"]
        );
        assert_eq!(
            [-300, 0, 1250].map(|sum| euros.signed(sum)),
            ["−€3.00", "€0.00", "+€12.50"]
        );
        assert_eq!(
            (yen.write(1500), euros.bare().signed(-123_400)),
            ("¥1,500".into(), "-1234.00".into())
        );
        assert!(yen.read("1.5").is_err() && euros.read("0.125").is_err());
        assert_eq!(Unit::money("KWD", 3).read("1.500"), Ok(1500));
    }

    #[test]
    fn an_amount_is_read_back_in_every_unit() {
        let units = [
            Unit::default(),
            Unit::money("NOK", 2),
            Unit::money("$", 2).at(2000, 500),
            Unit::multiples(50, "BB"),
        ];
        for unit in units.iter().flat_map(|unit| [unit.clone(), unit.bare()]) {
            for amount in [0, 25, 999, 1000, 12_045_006] {
                assert_eq!(unit.read(&unit.write(amount)), Ok(amount), "{unit:?}");
            }
        }
        assert_eq!(units[3].write(125), "2.5\u{a0}BB");
        assert_eq!(units[3].read("3bb"), Ok(150));
    }
}
