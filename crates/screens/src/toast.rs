//! Short messages that float over the screen, and never over the table.

use std::sync::Arc;

use egui::{
    Align2, Color32, Context, Galley, Id, LayerId, Order, Pos2, Rect, Stroke, StrokeKind, Ui,
    UiBuilder, vec2,
};
use pokar_seat::words;

use super::theme::{self, BODY, GAP, GLASS, LINE, MARGIN, ORANGE, RADIUS, TEXT, TOUCH};
use super::widgets::{is_short, is_wide, safe_rect, text};
use crate::stage::Stage;

/// The one message on show. A newer one replaces it.
#[derive(Default)]
pub(super) struct Toast {
    message: Option<(String, Color32)>,
    /// When it goes, in egui's seconds. Set when it is first drawn.
    until: Option<f64>,
}

impl Toast {
    pub(super) fn inform(&mut self, message: impl ToString) {
        self.set(&message.to_string(), LINE);
    }

    pub(super) fn complain(&mut self, message: impl ToString) {
        self.set(&message.to_string(), ORANGE);
    }

    fn set(&mut self, message: &str, edge: Color32) {
        *self = Self {
            message: Some((words::sentence(message), edge)),
            until: None,
        };
    }

    /// Draws the message over any sheet, for as long as it takes to read. It takes no taps.
    pub(super) fn show(&mut self, ctx: &Context, stage: &mut Stage) {
        let Some((message, edge)) = &self.message else {
            return;
        };
        let now = ctx.input(|input| input.time);
        let until = *self
            .until
            .get_or_insert(now + 2.5 + 0.05 * message.len() as f64);
        if now >= until {
            return *self = Self::default();
        }
        ctx.request_repaint_after_secs((until - now) as f32);
        let room = room(ctx, stage.free);
        let layer = LayerId::new(Order::Tooltip, Id::new("toast"));
        let mut ui = Ui::new(
            ctx.clone(),
            layer.id,
            UiBuilder::new().layer_id(layer).max_rect(room),
        );
        let (plate, corner, galley) = paint_plate(&ui, room, Align2::CENTER_TOP, message, *edge);
        ui.painter().galley(corner, galley.clone(), TEXT);
        // A screen reader still finds a label that is clipped away, and a tap passes through it.
        ui.set_clip_rect(Rect::NOTHING);
        text::place(&ui, corner, galley);
        stage.make_way(plate);
    }
}

/// Where a toast goes: on the panel beside the table, or else on the one above it.
fn room(ctx: &Context, free: Option<Rect>) -> Rect {
    let safe = safe_rect(ctx);
    let Some(free) = free else {
        return safe.with_min_y(safe.top() + TOUCH);
    };
    let beside = safe.with_min_x(free.right());
    match is_wide(ctx) && beside.width() > 4.0 * TOUCH {
        true if is_short(ctx) => beside,
        true => beside.with_min_y(safe.top() + 1.5 * TOUCH),
        false => safe,
    }
}

/// Draws `message` on a plate at one side of `room`, and returns the plate.
pub(super) fn pill(ui: &Ui, room: Rect, side: Align2, message: &str, edge: Color32) -> Rect {
    let (plate, corner, galley) = paint_plate(ui, room, side, message, edge);
    text::place(ui, corner, galley);
    plate
}

/// Returns the plate, the corner of the text on it, and the text, which is yet to be painted.
fn paint_plate(
    ui: &Ui,
    room: Rect,
    side: Align2,
    message: &str,
    edge: Color32,
) -> (Rect, Pos2, Arc<Galley>) {
    let room = room.shrink(GAP);
    let width = room.width().min(480.0) - 2.0 * MARGIN;
    let galley = ui
        .painter()
        .layout(message.to_owned(), theme::regular(BODY - 1.0), TEXT, width);
    let padding = vec2(MARGIN, GAP + 2.0);
    let plate = side.align_size_within_rect(galley.size() + 2.0 * padding, room);
    ui.painter().rect(
        plate,
        RADIUS,
        GLASS.to_opaque(),
        Stroke::new(1.5, edge),
        StrokeKind::Inside,
    );
    (plate, plate.min + padding, galley)
}
