//! Choosing a move before its turn.

use egui::{Rect, Ui};

use super::Cx;
use crate::widgets::{Button, columns};

/// A second tap withdraws the choice.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx, row: Rect) {
    for (offer, rect) in cx.offers.advances().into_iter().zip(columns(row, 2)) {
        let is_chosen = cx.sitting.advance_move() == Some(offer.advance);
        let button = Button::new(&offer.label).selected(is_chosen);
        if button.enabled(cx.armed).fired(ui, rect) {
            cx.sitting
                .choose_in_advance((!is_chosen).then_some(offer.advance));
            ui.request_repaint();
        }
    }
}
