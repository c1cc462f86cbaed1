//! What stands on the table.

mod table;

pub use table::{Card, Seat, Status, Table};
