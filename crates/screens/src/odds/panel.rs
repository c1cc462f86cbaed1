//! One player's odds at the table.

use egui::{Align2, Rect, Ui, vec2};
use pokar_cards::{CardSet, Category, EquityError};
use pokar_seat::odds::{Holding, Odds, Prospects, explain};
use pokar_seat::words::percent;

use super::cards::{self, SMALL_CARD};
use crate::job::{Crew, Job};
use crate::theme::{self, BLUE, BODY, GAP, GOLD, MUTED, PANEL, RAISED, SMALL, TEXT, TITLE};
use crate::widgets::{columns, strip, text};

pub(crate) struct OddsPanel(Job<Holding, Result<Odds, EquityError>>);

impl OddsPanel {
    pub(crate) fn new(crew: &Crew) -> Self {
        Self(Job::new(crew))
    }

    /// The odds, or else a line that says why there are none.
    fn odds(&mut self, ui: &mut Ui, prospects: &Prospects) -> Option<Odds> {
        if prospects.hand.opponents == 0 {
            text::hint(ui, "Nobody else is in the hand.");
            return None;
        }
        match self
            .0
            .ask(&prospects.hand, |hand, run| run.post(hand.odds()))
        {
            Some(Ok(odds)) => return Some(odds),
            Some(Err(error)) => text::error(ui, &explain(&error)),
            None => text::hint(ui, "Working out the odds…"),
        }
        None
    }

    /// Adds the hand's name, its chance to win and the pot odds, in a line or two.
    pub(crate) fn show_brief(&mut self, ui: &mut Ui, prospects: &Prospects) {
        let Some(odds) = self.odds(ui, prospects) else {
            return;
        };
        let parts = prospects.brief(&odds);
        let (whole, font) = (parts.join(" · "), theme::regular(SMALL + 1.0));
        let galley = (ui.painter()).layout(whole, font.clone(), TEXT, ui.available_width());
        // The name gives way where the figures need both lines.
        let first = usize::from(galley.rows.len() > 2);
        text::wrapped(ui, &parts[first..].join(" · "), font, TEXT);
    }

    /// Adds the odds in full.
    pub(crate) fn show(&mut self, ui: &mut Ui, prospects: &Prospects) {
        let Some(odds) = self.odds(ui, prospects) else {
            return;
        };
        text::wrapped(ui, &odds.name, theme::bold(TITLE - 2.0), TEXT);

        let figures = prospects.figures(&odds);
        let tiles = columns(strip(ui, 64.0), figures.len());
        for (((chance, caption), rect), ink) in figures.iter().zip(tiles).zip([GOLD, TEXT, BLUE]) {
            ui.painter().rect_filled(rect, theme::RADIUS, RAISED);
            let (top, bottom) = rect.split_top_bottom_at_fraction(0.62);
            text::line(
                ui,
                top,
                Align2::CENTER_BOTTOM,
                chance,
                theme::bold(26.0),
                ink,
            );
            text::line(
                ui,
                bottom,
                Align2::CENTER_TOP,
                caption,
                theme::regular(SMALL),
                MUTED,
            );
        }
        text::hint(ui, &prospects.basis());
        if let Some(heading) = odds.outs_heading() {
            text::heading(ui, &heading);
            outs(ui, odds.outs.as_deref().unwrap_or_default());
        }
        if !odds.to_come().is_empty() {
            text::heading(ui, "By the river");
            by_river(ui, odds.to_come());
        }
    }
}

fn outs(ui: &mut Ui, outs: &[(Category, CardSet)]) {
    for (category, cards) in outs {
        let row = strip(ui, SMALL_CARD.y - 6.0);
        let (name, rest) = row.split_left_right_at_x(row.left() + 110.0);
        let font = theme::regular(BODY - 1.0);
        text::line(
            ui,
            name,
            Align2::LEFT_CENTER,
            &category.to_string(),
            font,
            TEXT,
        );
        cards::paint_row(ui, rest, &cards.iter().rev().collect::<Vec<_>>(), 0);
    }
}

fn by_river(ui: &mut Ui, chances: &[(Category, f64)]) {
    for &(category, chance) in chances {
        let (row, font) = (strip(ui, 16.0), theme::regular(SMALL + 1.0));
        let (name, rest) = row.split_left_right_at_x(row.left() + 110.0);
        let (bar, figure) = rest.split_left_right_at_x(rest.right() - 56.0);
        text::line(
            ui,
            name,
            Align2::LEFT_CENTER,
            &category.to_string(),
            font.clone(),
            TEXT,
        );
        text::line(
            ui,
            figure,
            Align2::RIGHT_CENTER,
            &percent(chance, 1),
            font,
            TEXT,
        );
        paint_bar(ui, bar.shrink2(vec2(GAP / 2.0, 4.0)), chance, BLUE);
    }
}

/// Paints a track, filled from the left by a `part` from 0 to 1.
pub(super) fn paint_bar(ui: &Ui, track: Rect, part: f64, colour: egui::Color32) {
    let radius = track.height() / 2.0;
    ui.painter()
        .rect_filled(track, radius, PANEL.lerp_to_gamma(TEXT, 0.12));
    ui.painter().rect_filled(
        track.split_left_right_at_fraction(part as f32).0,
        radius,
        colour,
    );
}
