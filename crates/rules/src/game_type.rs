//! A game as players call it: its cards and its limit.

use std::fmt;
use std::str::FromStr;

use pokar_cards::{ParseVariantError, Variant};
use serde::{Deserialize, Serialize};

/// How large a bet or raise may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Up to the whole stack.
    #[default]
    No,
    /// Up to the pot after the call.
    Pot,
    /// Exactly the small bet, and from the turn the big bet.
    Fixed,
}

impl Limit {
    /// Every limit, in the order in which they are offered.
    pub const ALL: &[Limit] = &[Self::No, Self::Pot, Self::Fixed];

    /// The word for it in commands and files.
    pub fn key(self) -> &'static str {
        match self {
            Self::No => "no",
            Self::Pot => "pot",
            Self::Fixed => "fixed",
        }
    }
}

/// A game's cards and its limit. It displays as "pot-limit Omaha", and is stored as `omaha pot`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub struct GameType {
    /// What is dealt, and what wins.
    pub variant: Variant,
    /// How it is bet.
    pub limit: Limit,
}

impl GameType {
    /// These cards at this limit.
    pub fn new(variant: Variant, limit: Limit) -> Self {
        Self { variant, limit }
    }

    /// Whether it has the limit that its cards are usually played with.
    pub fn has_usual_limit(self) -> bool {
        self == self.variant.into()
    }

    /// Reads games with commas between them or, if each is one word, spaces. A game that names no
    /// limit gets `limit`, or else its usual one.
    pub fn read_list(text: &str, limit: Option<Limit>) -> Result<Vec<Self>, ParseGameError> {
        let mut games = Vec::new();
        for part in text
            .split([',', ';'])
            .filter(|part| !part.trim().is_empty())
        {
            match Self::read(part, limit) {
                Ok(game) => games.push(game),
                Err(_) => {
                    for word in part.split_whitespace() {
                        games.push(Self::read(word, limit)?);
                    }
                }
            }
        }
        match games.is_empty() {
            true => Self::read(text, limit).map(|game| vec![game]),
            false => Ok(games),
        }
    }

    fn read(text: &str, limit: Option<Limit>) -> Result<Self, ParseGameError> {
        let lower = text.to_lowercase();
        let words = lower.split(|letter: char| !letter.is_alphanumeric());
        let (limits, name): (Vec<&str>, Vec<&str>) =
            words.partition(|word| *word == "limit" || word.parse::<Limit>().is_ok());
        let variant: Variant = name.concat().parse()?;
        Ok(match limits[..] {
            [] => limit.map_or(variant.into(), |limit| Self::new(variant, limit)),
            ["limit"] => Self::new(variant, Limit::Fixed),
            _ => Self::new(variant, limits.concat().parse()?),
        })
    }
}

/// The game at its usual limit: pot limit for the Omaha games, and otherwise none.
impl From<Variant> for GameType {
    fn from(variant: Variant) -> Self {
        let limit = variant.must_play().map_or(Limit::No, |_| Limit::Pot);
        Self { variant, limit }
    }
}

/// Words that name no game, or no limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGameError {
    /// The game is unknown.
    #[error(transparent)]
    Game(#[from] ParseVariantError),
    /// The limit is unknown.
    #[error("the limit is no, pot or fixed")]
    Limit,
}

/// Reads `pot`, `pot-limit` or `Pot limit`.
impl FromStr for Limit {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        let lower = text.trim().to_lowercase();
        let key = lower.trim_end_matches("limit").trim_end_matches([' ', '-']);
        let found = Self::ALL.iter().find(|limit| limit.key() == key);
        found.copied().ok_or(ParseGameError::Limit)
    }
}

/// Reads `omaha`, `omaha fixed`, `omaha:fixed` or `Fixed-limit Omaha`.
impl FromStr for GameType {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        Self::read(text, None)
    }
}

/// "pot limit".
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} limit", self.key())
    }
}

impl fmt::Display for GameType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-limit {}", self.limit.key(), self.variant)
    }
}

impl From<GameType> for String {
    fn from(game: GameType) -> Self {
        format!("{} {}", game.variant.key(), game.limit.key())
    }
}

impl TryFrom<String> for GameType {
    type Error = ParseGameError;

    fn try_from(text: String) -> Result<Self, ParseGameError> {
        text.parse()
    }
}
