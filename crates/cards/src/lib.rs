//! Playing cards, a hand evaluator, ranges and equity.

#![warn(missing_docs)]

mod bag;
mod card;
mod card_set;
mod equity;
mod eval;
mod hand_name;
mod hand_rank;
mod odds;
mod pineapple;
mod range;
mod ranking;
mod strength;
mod variant;

pub use card::{Card, ParseCardError, Rank, Suit, parse_cards};
pub use card_set::CardSet;
pub use equity::{Equity, EquityError, Method, Options, Place, Progress, Share, Spot, VariantSpot};
pub use eval::{Holding, evaluate};
pub use hand_name::hand_name;
pub use hand_rank::{Category, HandRank};
pub use odds::HandOdds;
pub use range::{ParseRangeError, Range, RangeWarning, StartingHand};
pub use ranking::LowRank;
pub use variant::{ParseVariantError, Variant};
