//! What can be worked out from one seat: the players' habits, their likely cards, and what each
//! action is worth against them.

mod board;
mod habits;
mod line;
mod memo;
mod notes;
mod outlook;
mod range;

pub(crate) use board::danger;
pub(crate) use line::{Deed, chips_in_play, line};
pub(crate) use memo::Memo;
pub use notes::{Notes, Read};
pub use outlook::Prospect;
pub(crate) use outlook::{Outlook, Sight};
