//! Text that wraps or shrinks to stay in its place.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Galley, Label, Pos2, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType,
};
use pokar_seat::words;

use crate::theme::{self, BODY, GAP, MUTED, ORANGE, SMALL, TEXT};

/// No text shrinks below this many points.
const LEAST_SIZE: f32 = 11.0;

/// Lays out one line no wider than `width`: a little smaller if that is enough, else cut short.
pub(crate) fn fit(
    ui: &Ui,
    text: &str,
    mut font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<Galley> {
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

/// Lays out text that is too long for [`fit`], a little smaller and in two rows at most.
pub(crate) fn fit_in_two_rows(
    ui: &Ui,
    text: &str,
    mut font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<Galley> {
    font.size = (font.size * 0.88).floor();
    let mut job = LayoutJob::simple(text.to_owned(), font, colour, width);
    job.wrap.max_rows = 2;
    ui.painter().layout_job(job)
}

/// The first of `wordings` that fits `width` with little shrinking, or else the last.
pub(crate) fn longest_that_fits<'a>(
    ui: &Ui,
    wordings: impl IntoIterator<Item = &'a str>,
    font: &FontId,
    width: f32,
) -> &'a str {
    let mut chosen = "";
    for wording in wordings {
        chosen = wording;
        if ui
            .painter()
            .layout_no_wrap(wording.to_owned(), font.clone(), TEXT)
            .size()
            .x
            <= 1.1 * width
        {
            break;
        }
    }
    chosen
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
    let galley = fit(ui, text, font, colour, rect.width());
    place(
        ui,
        align.align_size_within_rect(galley.size(), rect).min,
        galley,
    )
}

/// Paints text that is already laid out, where screen readers and tests find it.
pub(crate) fn place(ui: &Ui, corner: Pos2, galley: Arc<Galley>) -> Rect {
    let taken = Rect::from_min_size(corner, galley.size());
    let id = ui
        .id()
        .with((galley.text(), corner.x as i32, corner.y as i32));
    let response = ui.interact(taken, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, galley.text()));
    ui.painter().galley(corner, galley, TEXT);
    taken
}

/// Wraps `text` in `rect`, in type as near the size of `font` as fits.
pub(crate) fn paragraph(ui: &Ui, rect: Rect, text: &str, mut font: FontId, colour: Color32) {
    loop {
        let galley = ui
            .painter()
            .layout(text.to_owned(), font.clone(), colour, rect.width());
        if galley.size().y <= rect.height() || font.size <= LEAST_SIZE {
            let taken = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect);
            place(ui, taken.min, galley);
            return;
        }
        font.size -= 1.0;
    }
}

/// Fills `room` from the bottom with as many of `lines` as fit, the first lowest.
pub(crate) fn log(ui: &Ui, room: Rect, lines: impl Iterator<Item = String>) {
    let (mut bottom, colour) = (room.bottom(), MUTED.gamma_multiply(0.8));
    for line in lines.filter(|line| !line.is_empty()) {
        let galley = ui
            .painter()
            .layout(line, theme::regular(SMALL + 1.0), colour, room.width());
        let top = bottom - galley.size().y;
        if top < room.top() {
            break;
        }
        ui.painter()
            .galley(Pos2::new(room.left(), top), galley, colour);
        bottom = top - 6.0;
    }
    if bottom < room.bottom() {
        ui.painter()
            .hline(room.x_range(), room.bottom() + GAP, (1.0, theme::LINE));
    }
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
    wrapped(
        ui,
        &words::sentence(text),
        theme::regular(BODY - 1.0),
        ORANGE,
    );
}

/// Begins a section of a page.
pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(GAP);
    wrapped(ui, text, theme::bold(SMALL + 1.0), MUTED);
}
