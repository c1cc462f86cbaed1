//! What can be worked out from one seat: the players' habits, their likely cards, and what each
//! action is worth against them.

mod board;
mod habits;
mod line;
mod memo;
mod notes;
mod outlook;
mod range;
mod survey;

pub(crate) use board::{SLOTS, Texture, danger, slot};
pub(crate) use habits::{Seen, Tell};
pub(crate) use line::{Deed, Due, Facing, chips_in_play, facing, line, winnable};
pub(crate) use memo::Memo;
pub use notes::{Notes, Read};
pub use outlook::Prospect;
pub(crate) use outlook::{Outlook, Sight};
pub(crate) use survey::{Odds, Standing, Survey, Weights, spread};
