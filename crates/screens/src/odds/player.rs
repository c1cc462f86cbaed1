//! One player's line in the calculator: what they hold, and their chances.

use egui::{Align2, Rect, Ui};
use pokar_cards::{Share, Variant};
use pokar_seat::words::percent;

use super::cards;
use super::editor::Holding;
use super::panel::paint_bar;
use crate::theme::{self, BODY, GAP, MUTED, SERIES, SMALL, TEXT, TITLE};
use crate::widgets::text;

/// The least width in which a player's number is written beside their cards.
const TITLE_WIDTH: f32 = 50.0;

pub(super) fn title(index: usize) -> String {
    format!("Player {}", index + 1)
}

pub(super) fn paint(
    ui: &Ui,
    rect: Rect,
    game: Variant,
    (index, holding): (usize, &Holding),
    share: Option<&Share>,
) {
    let (room, figures) = rect.split_left_right_at_x(rect.right() - 140.0);
    let room = room.with_max_y(room.bottom() - GAP);
    let (mut top, bottom) = room.split_top_bottom_at_fraction(0.45);
    if holding.cards().is_empty() {
        let (summary, font) = (holding.summary(game), theme::bold(BODY));
        text::paint(ui, bottom, Align2::LEFT_CENTER, &summary, font, TEXT);
    } else {
        cards::paint_row(ui, room, holding.cards(), game.dealt());
        top.min.x += game.dealt() as f32 * (cards::SMALL_CARD.x + 4.0) + 6.0;
    }
    if top.width() >= TITLE_WIDTH {
        let font = theme::regular(SMALL);
        text::paint(ui, top, Align2::LEFT_BOTTOM, &title(index), font, MUTED);
    }
    let track = (rect.with_min_y(rect.bottom() - 6.0)).with_max_y(rect.bottom() - 2.0);
    let equity = share.map_or(0.0, |share| share.equity);
    paint_bar(ui, track, equity, SERIES[index]);
    if let Some(share) = share {
        paint_share(ui, figures.with_max_y(room.bottom()), game, share);
    }
}

fn paint_share(ui: &Ui, rect: Rect, game: Variant, share: &Share) {
    let (top, bottom) = rect.split_top_bottom_at_fraction(0.62);
    let parts = match game.has_low() {
        true => format!(
            "scoop {} · low {}",
            percent(share.win, 0),
            percent(share.low, 0)
        ),
        false => format!(
            "win {} · tie {}",
            percent(share.win, 1),
            percent(share.tie, 1)
        ),
    };
    let (equity, large, small) = (
        percent(share.equity, 1),
        theme::bold(TITLE),
        theme::regular(SMALL),
    );
    text::line(ui, top, Align2::RIGHT_BOTTOM, &equity, large, TEXT);
    text::line(ui, bottom, Align2::RIGHT_TOP, &parts, small, MUTED);
}
