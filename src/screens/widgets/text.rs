//! Text that wraps or shrinks to stay in its place.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Galley, Label, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType,
};

use crate::screens::theme::{self, BODY, GAP, MUTED, ORANGE, SMALL, TEXT};

/// Lays out one line no wider than `width`: a little smaller if that is enough, else cut short.
pub(crate) fn fit(
    ui: &Ui,
    text: &str,
    mut font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<Galley> {
    const LEAST_SIZE: f32 = 11.0;
    let width = width.max(1.0);
    let natural = ui
        .painter()
        .layout_no_wrap(text.to_owned(), font.clone(), colour);
    if natural.size().x <= width && natural.rows.len() == 1 {
        return natural;
    }
    // Whole sizes only, since each size adds its glyphs to the font atlas.
    let least = (font.size * 0.7).floor().max(LEAST_SIZE).min(font.size);
    font.size = (font.size * (width - 2.0) / natural.size().x)
        .floor()
        .clamp(least, font.size);
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

/// Paints one line, fitted into `rect`, and returns the room that it took.
pub(crate) fn paint(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> Rect {
    let galley = fit(ui, text, font, colour, rect.width());
    let taken = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(taken.min, galley, colour);
    taken
}

/// Like [`paint`], for text that stands alone, so that screen readers and tests find it.
pub(crate) fn line(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> Rect {
    let taken = paint(ui, rect, align, text, font, colour);
    let id = ui.id().with((text, rect.left() as i32, rect.top() as i32));
    let response = ui.interact(taken, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    taken
}

/// Paints an icon in the middle of `rect`.
pub(crate) fn glyph(ui: &Ui, rect: Rect, icon: char, size: f32, colour: Color32) {
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon,
        theme::icons(size),
        colour,
    );
}

/// Adds a paragraph that wraps at the width of `ui`.
pub(crate) fn wrapped(ui: &mut Ui, text: &str, font: FontId, colour: Color32) {
    ui.add(Label::new(RichText::new(text).font(font).color(colour)).wrap());
}

pub(crate) fn body(ui: &mut Ui, text: &str) {
    wrapped(ui, text, theme::regular(BODY), TEXT);
}

/// Adds a quieter explanation.
pub(crate) fn hint(ui: &mut Ui, text: &str) {
    wrapped(ui, text, theme::regular(SMALL + 1.0), MUTED);
}

pub(crate) fn error(ui: &mut Ui, text: &str) {
    wrapped(ui, &sentence(text), theme::regular(BODY - 1.0), ORANGE);
}

/// Begins a section of a page.
pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(GAP);
    wrapped(ui, text, theme::bold(SMALL + 1.0), MUTED);
}

/// Gives a message written for the middle of a line its capital.
pub(crate) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// Writes `1234567` as `1,234,567`.
pub(crate) fn chips(amount: u64) -> String {
    let digits = amount.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chips_are_grouped_in_threes() {
        let written = [0, 999, 1000, 12_345_678].map(chips);
        assert_eq!(written, ["0", "999", "1,000", "12,345,678"]);
    }
}
