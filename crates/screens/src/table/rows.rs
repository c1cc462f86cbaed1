//! Where the table's controls go.

use egui::Rect;

use crate::theme::{GAP, TOUCH};

const MAIN_ROW: f32 = 60.0;
/// The height of both rows.
pub(super) const CONTROLS: f32 = TOUCH + GAP + MAIN_ROW;

/// The two rows of controls.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// Bet sizes and side matters.
    pub minor: Rect,
    /// The moves, nearest the thumb.
    pub main: Rect,
}

impl Rows {
    pub(super) fn of(rect: Rect) -> Self {
        Self {
            minor: rect.with_max_y(rect.top() + TOUCH),
            main: rect.with_min_y(rect.bottom() - MAIN_ROW),
        }
    }
}
