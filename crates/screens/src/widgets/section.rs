//! A list from `seat`, as rows.

use egui::Ui;
use pokar_seat::listing::{Section, Tint};

use super::{Row, text};
use crate::theme::{BLUE, GOLD, MUTED, ORANGE, TEXT};

pub(crate) fn section(ui: &mut Ui, section: &Section) {
    if !section.heading.is_empty() {
        text::heading(ui, &section.heading);
    }
    section.before.inspect(|words| text::hint(ui, words));
    for row in &section.rows {
        let colour = match row.tint {
            Tint::Gain => BLUE,
            Tint::Loss => ORANGE,
            Tint::Even => MUTED,
            Tint::Notable => GOLD,
            _ => TEXT,
        };
        Row::new(&row.title)
            .note(&row.note)
            .tinted_value(&row.value, colour)
            .show(ui);
    }
    section.after.inspect(|words| text::hint(ui, words));
}
