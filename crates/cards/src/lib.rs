//! Playing cards, a hand evaluator, ranges and equity.

#![warn(missing_docs)]

mod card;
mod card_set;
mod eval;
mod hand_rank;

pub use card::{Card, ParseCardError, Rank, Suit, parse_cards};
pub use card_set::CardSet;
pub use eval::evaluate;
pub use hand_rank::{Category, HandRank};
