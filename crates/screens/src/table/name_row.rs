//! Typing a player's name.

use egui::Ui;
use pokar_table::{MAX_NAME, Name};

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
