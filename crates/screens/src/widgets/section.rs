//! A list from `seat`, as rows.

use egui::Ui;
use pokar_seat::listing::{Section, Tint};

use super::{Row, text};
use crate::theme::{BLUE, GOLD, MUTED, ORANGE, TEXT};

pub(crate) fn section(ui: &mut Ui, section: &Section) {
    section_with(ui, section, |_| None);
}

/// The same, where each row for which `icon` gives one can be tapped. Returns the row that was.
pub(crate) fn section_with(
    ui: &mut Ui,
    section: &Section,
    icon: impl Fn(usize) -> Option<char>,
) -> Option<usize> {
    let mut tapped = None;
    if !section.heading.is_empty() {
        text::heading(ui, &section.heading);
    }
    section.before.inspect(|words| text::hint(ui, words));
    for (index, row) in section.rows.iter().enumerate() {
        let colour = match row.tint {
            Tint::Gain => BLUE,
            Tint::Loss => ORANGE,
            Tint::Even => MUTED,
            Tint::Notable => GOLD,
            _ => TEXT,
        };
        let row = Row::new(&row.title)
            .note(&row.note)
            .tinted_value(&row.value, colour);
        match icon(index) {
            Some(icon) => tapped = row.icon(icon).tapped(ui).then_some(index).or(tapped),
            None => row.show(ui),
        }
    }
    section.after.inspect(|words| text::hint(ui, words));
    tapped
}
