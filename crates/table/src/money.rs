//! Sums of money.

use std::fmt;
use std::str::FromStr;

use pokar_plumbing::Number;
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::limits::MAX_CENTS;
use crate::refusal::require;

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

/// Reads a price such as `20`, `0.25`, `₹1,500` or `12,50 €`.
impl FromStr for Cents {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let cents = Number::read(text).and_then(|number| number.cents());
        let cents = cents.map_err(Refusal::of_number)?;
        require!(
            cents <= MAX_CENTS,
            "a price is at most {}",
            Self(MAX_CENTS as i64)
        );
        Ok(Self(cents as i64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_are_read_as_people_write_them() {
        for (text, cents) in [
            ("20", 2000),
            ("$0.25", 25),
            ("12,5 €", 1250),
            (".5", 50),
            ("1,000", 100_000),
        ] {
            assert_eq!(text.parse(), Ok(Cents(cents)), "{text}");
        }
        for text in ["", ".", "-1", "1.000", "1e3", "99999999999999999999999"] {
            assert!(text.parse::<Cents>().is_err(), "{text}");
        }
    }

    #[test]
    fn small_debts_keep_their_sign() {
        assert_eq!(format!("{} {:+}", Cents(-5), Cents(1250)), "-0.05 +12.50");
    }
}
