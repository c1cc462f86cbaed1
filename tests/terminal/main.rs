//! The binary, played as a script plays it.

mod formats;
mod hotseat;
mod linked;
mod seat;
