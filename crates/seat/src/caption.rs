//! What the label above a pile of chips says.

use pokar_scene::{Seat, Status, Subject, Table};
use serde::Serialize;

/// The words of one label.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Caption {
    /// The exact amount: "Pot 12,345".
    pub count: String,
    /// The same where there is less room: "Pot 12.3k".
    pub compact: String,
    /// The count says that a player is all-in, and gives no amount.
    pub is_all_in: bool,
    /// A seat's note, or else why it is not in the hand.
    pub remark: Option<String>,
}

impl Caption {
    /// The label that gives `chips` for `subject`.
    pub fn of(table: &Table, subject: Subject, chips: u64) -> Self {
        let (prefix, seat) = match subject {
            Subject::Seat(seat) => ("", table.seats.get(seat)),
            Subject::Pot(0) => ("Pot ", None),
            Subject::Pot(_) => ("Side ", None),
            _ => ("", None),
        };
        let is_all_in = chips == 0 && seat.is_some_and(|seat| seat.status == Status::AllIn);
        let write = |amount: String| match is_all_in {
            true => "All in".to_owned(),
            false => format!("{prefix}{amount}"),
        };
        Self {
            count: write(table.unit.write(chips)),
            compact: write(table.unit.compact(chips)),
            is_all_in,
            remark: seat.and_then(remark),
        }
    }
}

fn remark(seat: &Seat) -> Option<String> {
    let idle = match seat.status {
        Status::Folded => Some("folded"),
        Status::Out => Some("out"),
        Status::Playing | Status::AllIn => None,
    };
    seat.note.clone().or(idle.map(String::from))
}
