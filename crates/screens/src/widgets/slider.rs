//! Picking an amount with a finger.

use std::ops::RangeInclusive;

use egui::{Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::theme::{GOLD, LINE, TOUCH};

const KNOB: f32 = 14.0;

/// Adds a slider that stands at `amount`, and gives where a finger has put it. Each stretch of it
/// multiplies the amount alike, so that small bets have as much room as large ones.
pub(super) fn slider(
    ui: &mut Ui,
    amount: u64,
    range: &RangeInclusive<u64>,
    step: u64,
) -> Option<u64> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), TOUCH), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, amount as f64, "Size"));
    let (least, most) = (*range.start(), *range.end());
    let span = (most.max(2) as f32 / least.max(1) as f32)
        .ln()
        .max(f32::EPSILON);
    let track = Rect::from_center_size(rect.center(), vec2(rect.width() - 2.0 * KNOB, 6.0));
    let along = (amount.max(1) as f32 / least.max(1) as f32).ln() / span;
    let knob = pos2(
        track.left() + along.clamp(0.0, 1.0) * track.width(),
        track.center().y,
    );
    ui.painter().rect_filled(track, 3, LINE);
    ui.painter().rect_filled(track.with_max_x(knob.x), 3, GOLD);
    ui.painter().circle_filled(knob, KNOB, GOLD);

    let along = (response.interact_pointer_pos()?.x - track.left()) / track.width();
    ui.request_repaint();
    let steps = (least as f32 * (along * span).exp() / step.max(1) as f32).round();
    Some(match along {
        ..=0.0 => least,
        1.0.. => most,
        _ => (steps as u64).saturating_mul(step).clamp(least, most),
    })
}
