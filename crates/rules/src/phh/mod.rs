//! The Poker Hand History format: reading it through the engine, and writing it.
//!
//! ```
//! use pokar_rules::phh::{self, Details, History};
//! use pokar_rules::{Action, Hand, Setup};
//!
//! let mut hand = Hand::new(Setup::with_blinds(&[100, 100], 1, 2))?;
//! hand.act(1, Action::Fold)?;
//! let text = phh::write(&hand, &Details::default());
//!
//! let replay = History::decode(text.as_bytes())?.replay().next().unwrap();
//! assert_eq!(replay.outcome?.stacks[0].unwrap().to_string(), "101");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod amount;
mod dealer;
mod error;
mod fields;
mod game;
mod history;
mod moment;
mod replay;
mod text;
mod value;
mod write;

pub use amount::Amount;
pub use error::{FileError, HandError, MAX_FILE_BYTES};
pub use history::{History, Replay};
pub use replay::Outcome;
pub use write::{Details, write, write_money};

/// A user-defined field: the winners of each contested pot, where the cards do not show them.
const WINNERS_FIELD: &str = "_pokar_winners";
/// A user-defined field: the chip that a split does not break.
const CHIP_FIELD: &str = "_pokar_smallest_chip";

/// Lists of forced bets run the other way when there are two players.
fn position_of_entry(entry: usize, players: usize) -> usize {
    if players == 2 { 1 - entry } else { entry }
}
