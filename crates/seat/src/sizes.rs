//! The sizes of a bet as players name them: `3x`, `2/3`, `75%` or `pot`.

use std::fmt;
use std::str::FromStr;

use anyhow::{anyhow, ensure};
use pokar_plumbing::Number;
use pokar_table::{Chips, Limit, MAX_CHIPS, Turn, View};
use serde::{Deserialize, Serialize};

use crate::words::shown;

/// The most sizes that fit in a row beside the all-in.
pub const MOST: usize = 3;
/// What to tell a player who is about to type some.
pub const FORM: &str = "Up to three, such as 2.5x 3x pot, or 1/3 2/3 150%. An x counts the bet \
                        that stands, and the others are parts of the pot.";
/// The largest figure in a size, in hundredths.
const LARGEST: u64 = 1_000_000;

/// The size of a bet or raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// This many hundredths of the bet that stands, or with none, of the big blind.
    Times(u64),
    /// A raise by this fraction of the pot after the call.
    Pot(u64, u64),
}

impl Size {
    /// The total that it comes to, in whole smallest chips. It may not be legal.
    pub fn total(self, view: &View, turn: &Turn) -> Chips {
        let part = |whole: Chips, over: u64, under: u64| {
            let exact = u128::from(whole) * u128::from(over) + u128::from(under / 2);
            (exact / u128::from(under.max(1))).min(MAX_CHIPS.into()) as Chips
        };
        let total = view.settings.rounded(match self {
            Self::Times(times) => part(view.current_bet.max(view.blinds.big), times, 100),
            Self::Pot(over, under) => view.current_bet + part(turn.pot_after_call, over, under),
        });
        // Rounding must not take the pot beyond a limit that is the pot.
        match (self, view.kind.game.limit) {
            (Self::Pot(over, under), Limit::Pot) if over <= under => {
                total.min(view.current_bet + turn.pot_after_call)
            }
            _ => total,
        }
    }

    /// Its name on a button.
    pub fn label(self) -> String {
        match self {
            Self::Pot(1, 1) => "Pot".to_owned(),
            Self::Pot(1, 2) => "½ pot".to_owned(),
            Self::Pot(1, 3) => "⅓ pot".to_owned(),
            Self::Pot(2, 3) => "⅔ pot".to_owned(),
            Self::Pot(3, 4) => "¾ pot".to_owned(),
            other => other.to_string(),
        }
    }
}

impl FromStr for Size {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let lower = text.trim().to_lowercase();
        let bare = lower.strip_suffix("pot").map_or(&*lower, str::trim_end);
        let hundredths = |figure: &str| {
            let value = Number::read(figure).ok()?.basis_points().ok();
            value.filter(|value| (1..=LARGEST).contains(value))
        };
        let whole = |figure| {
            hundredths(figure)
                .filter(|value| value % 100 == 0)
                .map(|value| value / 100)
        };
        let size = match (bare, bare.split_once('/')) {
            ("", _) if !lower.is_empty() => Some(Self::Pot(1, 1)),
            ("half" | "½", _) => Some(Self::Pot(1, 2)),
            ("⅓", _) => Some(Self::Pot(1, 3)),
            ("⅔", _) => Some(Self::Pot(2, 3)),
            ("¾", _) => Some(Self::Pot(3, 4)),
            (_, Some((over, under))) => whole(over).zip(whole(under)).map(|(a, b)| Self::Pot(a, b)),
            _ if bare.ends_with('%') => whole(bare).map(|percent| Self::Pot(percent, 100)),
            _ => {
                let times = lower.strip_suffix(['x', '×']).and_then(hundredths);
                times.map(Self::Times)
            }
        };
        size.ok_or_else(|| {
            anyhow!(
                "{} is not a size: write one like 2.5x, 2/3, 75% or pot",
                shown(text)
            )
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Times(times) => write!(f, "{}x", times as f64 / 100.0),
            Self::Pot(1, 1) => f.write_str("pot"),
            Self::Pot(percent, 100) => write!(f, "{percent}%"),
            Self::Pot(over, under) => write!(f, "{over}/{under}"),
        }
    }
}

/// The sizes that have buttons. They are stored as they are typed: `2.5x 3x pot`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Sizes(pub(crate) Vec<Size>);

impl Sizes {
    pub(crate) fn raises() -> Self {
        Self(vec![Size::Times(250), Size::Times(300), Size::Pot(1, 1)])
    }

    pub(crate) fn bets() -> Self {
        Self(vec![Size::Pot(1, 3), Size::Pot(2, 3), Size::Pot(1, 1)])
    }
}

impl FromStr for Sizes {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut sizes = Vec::new();
        for word in text.split([' ', ';']).map(|word| word.trim_matches(',')) {
            // A comma parts two sizes, unless it stands for a decimal point.
            let parts = word
                .parse()
                .map(|size| vec![size])
                .or_else(|_: anyhow::Error| {
                    let parts = word.split(',').filter(|part| !part.is_empty());
                    parts.map(str::parse).collect::<anyhow::Result<Vec<Size>>>()
                });
            sizes.extend(parts?);
        }
        ensure!(
            (1..=MOST).contains(&sizes.len()),
            "give 1 to {MOST} sizes, with spaces between them"
        );
        Ok(Self(sizes))
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes: Vec<String> = self.0.iter().map(Size::to_string).collect();
        f.write_str(&sizes.join(" "))
    }
}

impl From<Sizes> for String {
    fn from(sizes: Sizes) -> Self {
        sizes.to_string()
    }
}

impl TryFrom<String> for Sizes {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_players_write_them() {
        for text in [
            "2.5x 2/3 pot",
            "2,5x, 2/3, Pot",
            " 2.5X;⅔ POT ",
            "2.50×,2/3,pot",
        ] {
            assert_eq!(
                text.parse::<Sizes>().unwrap().to_string(),
                "2.5x 2/3 pot",
                "{text}"
            );
        }
        for text in [
            "",
            "3",
            "0x",
            "1/0",
            "x",
            "2x 3x 4x 5x",
            "-2x",
            "99999999999x",
        ] {
            assert!(text.parse::<Sizes>().is_err(), "{text}");
        }
    }
}
