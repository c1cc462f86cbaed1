//! One hand of hold'em, Omaha or their kin: betting, pots and the showdown. One automaton plays
//! every game, by the [`Terms`] that describe it.
//!
//! The cards are physical, so a [`Hand`] runs to its end with none of them known: streets follow
//! one another as the betting closes, and someone names the winner of each pot. Known cards only
//! add a [`Verdict`].
//!
//! Players are numbered by position: 0 sits left of the button, and the last has the button.
//! Heads-up, 0 is therefore the big blind.
//!
//! ```
//! use pokar_rules::{Action, Hand, Phase, Setup};
//!
//! let mut hand = Hand::new(Setup::with_blinds(&[100, 100], 1, 2))?;
//! hand.act(1, Action::RaiseTo(6))?;
//! hand.act(0, Action::Fold)?;
//! assert_eq!(hand.phase(), Phase::Over);
//! assert_eq!(hand.stacks(), [98, 102]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod betting;
mod boards;
mod contest;
mod game_type;
mod hand;
mod lenience;
mod limits;
pub mod phh;
mod pots;
mod setup;
mod showdown;
mod street;
mod terms;
mod violation;

pub use action::{Action, Play};
pub use betting::Options;
pub use contest::{Award, Contest, Half, MAX_RUNS, Part};
pub use game_type::{GameType, Limit, ParseGameError};
pub use hand::{Hand, Phase, Player};
pub use pots::Pot;
pub use setup::{AnteKind, Entrant, Setup, SetupError};
pub use showdown::Verdict;
pub use street::Street;
pub use terms::{Terms, USUAL_CAP};
pub use violation::Violation;

/// A whole number of chips.
pub type Chips = u64;
