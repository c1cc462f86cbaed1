//! Decision modules, practice opponents and statistics on players.

mod pushfold;

pub use pushfold::{PushFold, StackError};
