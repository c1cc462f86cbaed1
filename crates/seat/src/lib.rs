//! What one player's device knows and may do, for every front end.

pub mod amount;
pub mod coaching;
pub mod practice;
pub mod sitting;
pub mod statistics;
pub mod time;
pub mod words;
