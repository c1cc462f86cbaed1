//! Sums of money.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::limits::MAX_CENTS;

/// Money in hundredths, of whatever currency the players use. Written as `12.50`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cents(pub i64);

impl fmt::Display for Cents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.unsigned_abs();
        f.pad_integral(
            self.0 >= 0,
            "",
            &format!("{}.{:02}", size / 100, size % 100),
        )
    }
}

/// Reads a price such as `20`, `0.25`, `$20` or `12,50 €`.
impl FromStr for Cents {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let digits = text.trim_matches(|c: char| c.is_whitespace() || "$€£¥".contains(c));
        let (whole, part) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let all = format!("{whole}{part:0<2}");
        let is_price = part.len() <= 2
            && whole.len() + part.len() > 0
            && all.bytes().all(|byte| byte.is_ascii_digit());
        match all.parse::<u64>() {
            Ok(cents) if is_price && cents <= MAX_CENTS => Ok(Self(cents as i64)),
            _ if is_price => Err(Refusal::illegal(format!(
                "a price is at most {}",
                Self(MAX_CENTS as i64)
            ))),
            _ => Err(Refusal::illegal("write a price like 20 or 12.50")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_are_read_as_people_write_them() {
        for (text, cents) in [("20", 2000), ("$0.25", 25), ("12,5 €", 1250), (".5", 50)] {
            assert_eq!(text.parse(), Ok(Cents(cents)), "{text}");
        }
        for text in ["", ".", "-1", "1,000", "1e3", "99999999999999999999999"] {
            assert!(text.parse::<Cents>().is_err(), "{text}");
        }
    }

    #[test]
    fn small_debts_keep_their_sign() {
        assert_eq!(format!("{} {:+}", Cents(-5), Cents(1250)), "-0.05 +12.50");
    }
}
