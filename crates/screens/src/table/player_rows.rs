//! What the list of players and one player's sheet both show.

use egui::Ui;
use pokar_seat::{amount, words};
use pokar_table::{MAX_NAME, Name, Role, Seat, Status, View};

use super::Cx;
use crate::theme::{GAP, TOUCH};
use crate::widgets::{Button, Field, strip};

/// Adds a field and its button, and returns the name once it is entered and valid.
pub(super) fn name_row(
    ui: &mut Ui,
    cx: &mut Cx,
    typed: &mut String,
    label: &str,
    verb: &str,
) -> Option<Name> {
    let row = strip(ui, TOUCH);
    let (field, button) = row.split_left_right_at_x(row.right() - 96.0);
    let field = Field::new(typed, label)
        .limit(MAX_NAME)
        .at(ui, field.with_max_x(field.right() - GAP));
    let tapped = Button::new(verb)
        .primary()
        .enabled(!typed.trim().is_empty())
        .fired(ui, button);
    if !tapped && !Field::entered(&field) {
        return None;
    }
    typed
        .parse()
        .inspect_err(|refusal| cx.env.toast.complain(refusal))
        .ok()
}

/// A player's state in a line.
pub(super) fn describe(view: &View, seat: &Seat) -> String {
    let status = match seat.status {
        Status::Playing => None,
        Status::Folded => Some("folded"),
        Status::AllIn => Some("all-in"),
        Status::Waiting if seat.owes_blind && !seat.posting => Some("waits for the big blind"),
        Status::Waiting if view.street.is_none() => Some("waits for the button to pass"),
        Status::Waiting => Some("not in this hand"),
        Status::SittingOut => Some("sitting out"),
        Status::Busted => seat.place.is_none().then_some("out of chips"),
        Status::Left => Some("has left"),
    };
    let flags = [
        (seat.button, "dealer"),
        (
            seat.sitting_out && seat.status != Status::SittingOut,
            "sits out next",
        ),
        (seat.leaving, "leaves after this hand"),
        (seat.owes_blind && seat.posting, "posts a blind"),
        (seat.straddling, "straddles"),
        (!seat.online && seat.chair.is_some(), "offline"),
        (seat.mine && view.role != Role::Hotseat, "on this device"),
    ];
    let mut facts: Vec<String> = seat
        .chair
        .iter()
        .map(|chair| format!("seat {}", chair + 1))
        .collect();
    facts.extend(
        seat.place
            .map(|place| format!("finished {}", words::ordinal(place))),
    );
    facts.extend(
        status
            .into_iter()
            .chain(
                flags
                    .into_iter()
                    .filter_map(|(on, flag)| on.then_some(flag)),
            )
            .map(String::from),
    );
    facts.extend(
        (seat.queued > 0).then(|| format!("{} more after this hand", amount::chips(seat.queued))),
    );
    words::sentence(&facts.join(" · "))
}
