//! The binary, played as a script plays it.

mod cards;
mod coach;
mod completions;
mod formats;
mod hotseat;
mod linked;
mod practice;
mod pushfold;
mod seat;
mod stats;
