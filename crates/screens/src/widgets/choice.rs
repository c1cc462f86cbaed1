//! Picking one of a few.

use egui::Ui;

use super::{Button, Row, cells};
use crate::theme::TOUCH;

/// Adds an on-off switch, and says whether it was changed.
pub(crate) fn toggle(ui: &mut Ui, on: &mut bool, title: &str, note: &str) -> bool {
    let changed = Row::new(title).note(note).switch(*on).tapped(ui);
    *on ^= changed;
    changed
}

/// Adds a row of buttons of which one is picked, and says whether the pick changed.
pub(crate) fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    picked: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let before = *picked;
    for (&(value, label), rect) in choices.iter().zip(cells(ui, choices.len(), 5, TOUCH)) {
        if Button::new(label)
            .selected(value == before)
            .at(ui, rect)
            .clicked()
        {
            *picked = value;
        }
    }
    *picked != before
}
