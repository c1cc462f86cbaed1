//! A screen that fills the window: a title, a scrolling body and perhaps a footer.

use egui::scroll_area::ScrollSource;
use egui::{Align2, Key, Margin, Rect, ScrollArea, Ui, Vec2, pos2, vec2};

use super::{icon, icon_button, is_short, pressed, safe_rect, text, within};
use crate::theme::{self, GAP, INK, MARGIN, TEXT, TITLE, TOUCH};

const HEADER: f32 = TOUCH + GAP;

#[must_use]
pub(crate) struct Page<'a> {
    title: &'a str,
    width: f32,
    footer: Option<f32>,
    scrolls: bool,
}

/// What is left for the caller once a page is drawn.
pub(crate) struct Shown<R> {
    pub inner: R,
    /// The player asked to go back, by the arrow, Escape or the platform's gesture.
    pub back: bool,
    /// The place kept by [`Page::footer`].
    pub footer: Rect,
}

impl<'a> Page<'a> {
    pub(crate) fn new(title: &'a str) -> Self {
        Self {
            title,
            width: 560.0,
            footer: None,
            scrolls: true,
        }
    }

    /// Lets the body grow wide enough for two columns.
    pub(crate) fn wide(self) -> Self {
        Self {
            width: 960.0,
            ..self
        }
    }

    /// Keeps `height` points under the body, for buttons that should not scroll away. Where
    /// height is scarce, the place is beside the title instead.
    pub(crate) fn footer(self, height: f32) -> Self {
        Self {
            footer: Some(height),
            ..self
        }
    }

    /// Leaves the scrolling to the body.
    pub(crate) fn fixed(self) -> Self {
        Self {
            scrolls: false,
            ..self
        }
    }

    pub(crate) fn show<R>(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> Shown<R> {
        ui.painter().rect_filled(ui.viewport_rect(), 0, INK);
        let safe = safe_rect(ui);
        let size = vec2(safe.width().min(self.width), safe.height());
        let column = Rect::from_center_size(safe.center(), size);

        let (header, mut body) = column.split_top_bottom_at_y(column.top() + HEADER);
        let arrow = Rect::from_min_size(header.min + Vec2::splat(GAP / 2.0), Vec2::splat(TOUCH));
        let back = icon_button(ui, arrow, icon::BACK, "Back") || pressed(ui, Key::Escape);
        let mut room = header
            .with_min_x(arrow.right() + GAP / 2.0)
            .with_max_x(header.right() - MARGIN);

        let corner = column.max - Vec2::splat(MARGIN);
        let top = corner.y - self.footer.unwrap_or(0.0);
        let mut footer = Rect::from_min_max(pos2(column.left() + MARGIN, top), corner);
        if self.footer.is_some() && is_short(ui) {
            room.max.x = column.center().x;
            footer = Rect::from_x_y_ranges(room.right() + GAP..=corner.x, arrow.y_range());
        } else if self.footer.is_some() {
            body.max.y = footer.top() - GAP;
        }
        text::line(
            ui,
            room,
            Align2::LEFT_CENTER,
            self.title,
            theme::bold(TITLE),
            TEXT,
        );
        let inner = within(ui, self.title, body, |ui| {
            ui.shrink_clip_rect(body);
            if !self.scrolls {
                return within(ui, "body", body.shrink2(vec2(MARGIN, 0.0)), contents);
            }
            let side = MARGIN as i8;
            let margin = Margin {
                left: side,
                right: side,
                top: 2,
                bottom: side,
            };
            let area = ScrollArea::vertical()
                .scroll_source(ScrollSource::ALL)
                .auto_shrink(false);
            area.content_margin(margin).show(ui, contents).inner
        });
        Shown {
            inner,
            back,
            footer,
        }
    }
}
