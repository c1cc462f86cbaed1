//! Decimal amounts, and the whole chips that stand for them.

use std::fmt;

use super::error::excerpt;
use crate::Chips;

/// Amounts are kept to this many decimal places, which also rounds away the noise in numbers such
/// as 0.30000000000000004.
const PLACES: u32 = 8;
const ONE: i128 = 10i128.pow(PLACES);
/// The most chips in a finite amount. It is far enough below [`ENDLESS`] that no bets exhaust that.
const MAX_CHIPS: i128 = 10i128.pow(15);
/// The stack that stands for `inf`.
pub(super) const ENDLESS: Chips = 1 << 56;

/// Divides in 64 bits where the numbers fit, which is several times as fast.
fn divide(number: i128, by: i128) -> i128 {
    match (u64::try_from(number), u64::try_from(by)) {
        (Ok(number), Ok(by)) => (number / by).into(),
        _ => number / by,
    }
}

/// An exact amount in a file's own units. It displays as a plain decimal, such as `12.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(i128);

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = divide(self.0.abs(), ONE);
        let part = self.0.abs() - whole * ONE;
        if let (Ok(whole), 0) = (i64::try_from(whole * self.0.signum()), part) {
            return whole.fmt(f);
        }
        let digits = match part {
            0 => whole.to_string(),
            _ => format!("{whole}.{part:08}")
                .trim_end_matches('0')
                .to_owned(),
        };
        f.pad_integral(self.0 >= 0, "", &digits)
    }
}

impl std::ops::Sub for Amount {
    type Output = Amount;

    fn sub(self, other: Amount) -> Amount {
        Amount(self.0 - other.0)
    }
}

/// An amount as it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Written {
    pub(super) amount: Amount,
    /// The coarsest unit that suits it.
    pub(super) unit: Unit,
}

impl Written {
    pub(super) fn is_negative(self) -> bool {
        self.amount.0 < 0
    }

    pub(super) fn is_positive(self) -> bool {
        self.amount.0 > 0
    }

    /// Reads `20`, `-0.25`, `1e3`, `1,000` or `$5`.
    pub(super) fn parse(text: &str) -> Result<Written, String> {
        if let (..=15, Ok(whole)) = (text.len(), text.parse::<i64>()) {
            let amount = Amount(i128::from(whole) * ONE);
            return Ok(Written {
                amount,
                unit: Unit(0),
            });
        }
        let wrong = || {
            format!(
                "'{}' is not an amount: write it as 20 or 0.25",
                excerpt(text)
            )
        };
        let too_large = || format!("{} is too large: amounts go up to 10^15", excerpt(text));
        let negative = text.starts_with(['-', '−']);
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let number = unsigned.trim_matches(['$', '€', '£', '¥']);
        let (digits, exponent) = match number.split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, exponent.parse::<i16>().map_err(|_| wrong())?),
            None => (number, 0),
        };
        let (whole, part) = digits.split_once('.').unwrap_or((digits, ""));
        if let Some((first, groups)) = whole.split_once(',')
            && (!(1..=3).contains(&first.len())
                || first.starts_with('0')
                || groups.split(',').any(|group| group.len() != 3))
        {
            return Err(format!(
                "'{}' has a decimal comma: write a point, as in 0.25",
                excerpt(text)
            ));
        }
        if whole.is_empty() && part.is_empty() {
            return Err(wrong());
        }

        let digits = || {
            whole
                .bytes()
                .filter(|byte| !b",_".contains(byte))
                .chain(part.bytes())
        };
        // The power of ten of each digit, in the units of an `Amount`.
        let last = i64::from(exponent) + i64::from(PLACES) - part.len() as i64;
        let mut power = last + digits().count() as i64;
        let mut value = 0i128;
        for digit in digits() {
            power -= 1;
            match (digit, power) {
                (b'0', _) | (b'1'..=b'9', ..-1) | (b'1'..=b'4', -1) => {}
                (b'5'..=b'9', -1) => value += 1,
                (b'1'..=b'9', 0..=30) => {
                    value += i128::from(digit - b'0') * 10i128.pow(power as u32)
                }
                (b'1'..=b'9', _) => return Err(too_large()),
                _ => return Err(wrong()),
            }
        }
        if value > MAX_CHIPS * ONE {
            return Err(too_large());
        }
        // A fraction, or "5.00", is money, which splits down to cents at least.
        let unit = match value % ONE {
            0 if part.len() < 2 || exponent != 0 => 0,
            rest => (2..PLACES)
                .find(|&p| rest % Unit(p).size() == 0)
                .unwrap_or(PLACES),
        };
        Ok(Written {
            amount: Amount(if negative { -value } else { value }),
            unit: Unit(unit),
        })
    }
}

/// What one chip is worth, as a number of decimal places. The greater unit is the finer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unit(u32);

impl Unit {
    fn size(self) -> i128 {
        10u32.pow(PLACES - self.0).into()
    }

    /// The amount's size in chips, whatever its sign.
    pub(super) fn chips(self, Written { amount, .. }: Written) -> Result<Chips, String> {
        match divide(amount.0.abs(), self.size()) {
            chips @ ..=MAX_CHIPS => Ok(chips as Chips),
            _ => Err(format!(
                "{amount} is too large: it is over 10^15 times the hand's smallest unit, {}",
                self.amount(1)
            )),
        }
    }

    pub(super) fn amount(self, chips: Chips) -> Amount {
        Amount(i128::from(chips) * self.size())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_exactly() {
        for (text, amount, places) in [
            ("20", "20", 0),
            ("20.0", "20", 0),
            ("20.00", "20", 2),
            ("+.5", "0.5", 2),
            ("-0.125", "-0.125", 3),
            ("0.30000000000000004", "0.3", 2),
            ("0.29999999999999993", "0.3", 2),
            ("1.25e3", "1250", 0),
            ("5E-2", "0.05", 2),
            ("$1,250,000.10", "1250000.1", 2),
            ("1_000", "1000", 0),
            ("0e999", "0", 0),
        ] {
            let read = Written::parse(text).unwrap();
            assert_eq!(
                (read.amount.to_string().as_str(), read.unit),
                (amount, Unit(places))
            );
        }
    }

    #[test]
    fn doubtful_amounts_are_refused() {
        for text in [
            "", ".", "-", "nan", "inf", "2k", "0,50", "0,500", "1,00", "1.2.3", "1e99", "2e15",
        ] {
            assert!(Written::parse(text).is_err(), "{text}");
        }
    }
}
