//! Decision modules, practice opponents and statistics on players.
//!
//! A [`Module`] sees one seat's [`Situation`] and gives an [`Opinion`]. A [`Profile`] says which
//! modules vote, and an [`Advisor`] holds the vote.
//!
//! ```
//! use pokar_coach::{Advisor, Notes, Profile, Situation};
//! use pokar_rules::{Action, Hand, Setup};
//!
//! let coach = Advisor::new(&Profile::open("coach")?);
//! let hand = Hand::new(Setup::with_blinds(&[200, 200], 1, 2))?;
//! let (aces, notes) = (["As".parse()?, "Ah".parse()?], Notes::default());
//! let advice = coach.hint(&Situation::new(&hand, aces, &notes, &["Ann", "Bo"], 0)?);
//! assert!(matches!(advice.best(), Action::RaiseTo(_)), "{}", advice.reason());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod advisor;
mod chart;
mod course;
mod dice;
mod duel;
mod evolve;
mod module;
mod modules;
mod phrasing;
mod postflop;
mod preflop;
mod profile;
mod pushfold;
mod reading;
mod review;
mod self_play;
mod situation;
pub mod stats;
#[cfg(test)]
mod testing;

pub use advisor::{Advice, Advisor};
pub use chart::{Chart, Mix};
pub use duel::Duel;
pub use evolve::{Evolution, EvolveError, Plan, Trait, Trial};
pub use module::{Kind, Module, Opinion, Setting};
pub use modules::MODULES;
pub use phrasing::Phrasing;
#[doc(hidden)]
pub use preflop::{measure_crowds, solve_flops, solve_ranges};
pub use profile::{Profile, ProfileError};
pub use pushfold::{PushFold, StackError};
pub use reading::{Notes, Prospect, Read};
pub use review::Slip;
pub use situation::{Situation, SituationError};

/// Told the share of some work that is done, from 0 to 1. Answering `false` stops the work.
pub type Watch<'a> = &'a (dyn Fn(f64) -> bool + Sync);
