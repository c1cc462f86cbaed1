//! A panel over the screen that must be answered or dismissed.

use egui::scroll_area::ScrollSource;
use egui::{Align2, Color32, Context, Frame, Id, Modal, ScrollArea, Stroke, Ui, vec2};

use super::{icon, icon_button, is_wide, safe_rect, strip, text};
use crate::theme::{self, GAP, LINE, MARGIN, PANEL, RADIUS, TEXT, TITLE, TOUCH};

/// It rises from the bottom of an upright phone, and is centred elsewhere.
#[must_use]
pub(crate) struct Sheet<'a> {
    title: &'a str,
    width: f32,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(title: &'a str) -> Self {
        Self {
            title,
            width: 440.0,
        }
    }

    /// Lets it grow wide enough for two columns, where [`is_wide`] holds.
    pub(crate) fn wide(self) -> Self {
        Self {
            width: 660.0,
            ..self
        }
    }

    /// Returns what `contents` did, and whether the player dismissed the sheet with its cross, a
    /// tap outside it, Escape or the back gesture.
    pub(crate) fn show<R>(self, ctx: &Context, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
        let room = safe_rect(ctx).shrink(GAP);
        let (anchor, width) = match is_wide(ctx) {
            true => (Align2::CENTER_CENTER, self.width),
            false => (Align2::CENTER_BOTTOM, 480.0),
        };
        let id = Id::new(("sheet", self.title));
        let offset = anchor.pos_in_rect(&room) - anchor.pos_in_rect(&ctx.content_rect());
        let area = Modal::default_area(id)
            .anchor(anchor, offset)
            .fade_in(false);
        let frame = Frame::new()
            .fill(PANEL)
            .stroke(Stroke::new(1.0, LINE))
            .corner_radius(RADIUS + 6)
            .inner_margin(egui::Margin {
                top: 4,
                ..MARGIN.into()
            });
        let inside = vec2(width.min(room.width()), room.height()) - frame.total_margin().sum();

        let modal = Modal::new(id).area(area).frame(frame);
        let shown = modal
            .backdrop_color(Color32::from_black_alpha(150))
            .show(ctx, |ui| {
                ui.set_width(inside.x);
                ui.set_max_height(inside.y);
                let header = strip(ui, TOUCH);
                let (title, cross) = header.split_left_right_at_x(header.right() - TOUCH);
                let title = title.shrink2(vec2(4.0, 0.0));
                text::line(
                    ui,
                    title,
                    Align2::LEFT_CENTER,
                    self.title,
                    theme::bold(TITLE),
                    TEXT,
                );
                let crossed = icon_button(ui, cross, icon::CLOSE, "Close");
                let body = ScrollArea::vertical().scroll_source(ScrollSource::ALL);
                (
                    body.max_height(inside.y - TOUCH - GAP)
                        .show(ui, contents)
                        .inner,
                    crossed,
                )
            });
        let dismissed = shown.should_close();
        let (inner, crossed) = shown.inner;
        (inner, dismissed || crossed)
    }
}
