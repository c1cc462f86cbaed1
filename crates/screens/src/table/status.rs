//! What the table screen says: the last step, what is awaited, and what to do with the deck.

use egui::{Align2, Rect, Ui, Vec2, pos2};
use pokar_seat::status::{self, Stress};
use pokar_seat::{Snapshot, ViewExt};
use pokar_table::{Facts, Link, Mark};

use super::Cx;
use super::cards::CardsPage;
use crate::theme::{self, BODY, GAP, GOLD, MARGIN, MUTED, ORANGE, SMALL, TEXT, TOUCH};
use crate::widgets::{Button, icon, text};

/// The heights of the three lines, from the top.
const LINES: [f32; 3] = [18.0, 26.0, 18.0];
pub(super) const HEIGHT: f32 = LINES[0] + LINES[1] + LINES[2];
/// What a line grows by when it wraps.
const SECOND_ROW: f32 = 16.0;

#[derive(Default)]
pub(super) struct Status {
    /// The last steps, and the step after which they were read.
    log: (Option<Mark>, Vec<Facts>),
}

impl Status {
    /// Fills `room` from the bottom. What it has above [`HEIGHT`] lets long lines wrap, and on a
    /// desktop holds the steps before the last.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx, room: Rect, standing_in: bool) {
        let (view, aids) = (cx.view, cx.env.preferences.aids);
        let mut right = room.right();
        // A showdown has a button of its own for the cards.
        if view.turn.is_some() && view.link == Link::Up && view.features().real_deck {
            let corner = room.with_min_y(room.bottom() - HEIGHT);
            let place =
                Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(TOUCH + 4.0), corner);
            right = place.left() - GAP;
            if Button::tile(icon::CARDS, "Cards").fired(ui, place) {
                cx.open(CardsPage::new(cx));
            }
        }
        let (width, small) = (right - room.left(), theme::regular(SMALL + 1.0));
        let (headline, stress) = status::headline(view, cx.voice);
        let colour = match stress {
            Stress::Quiet => MUTED,
            Stress::Warning => ORANGE,
            Stress::Event => GOLD,
            _ => TEXT,
        };
        let prompt = match view.turn.as_ref().filter(|_| standing_in) {
            Some(turn) => Some(format!("You are acting for {}", cx.name(turn.player))),
            None => status::prompt(view, cx.voice, aids.dealing_prompts),
        };
        // A step can be many sentences, of which the first matter most.
        let sentences = status::last_step(view, cx.voice);
        let cuts: Vec<String> = (1..=sentences.len())
            .rev()
            .map(|count| sentences[..count].join(". "))
            .collect();
        let last = text::longest_that_fits(ui, cuts.iter().map(String::as_str), &small, width);
        let lines = [
            (
                if aids.last_action { last } else { "" },
                small.clone(),
                MUTED,
            ),
            (&headline, theme::bold(BODY + 3.0), colour),
            (&prompt.unwrap_or_default(), small, GOLD),
        ];

        // The last step gives way if the lines under it need its room.
        let mut bottom = room.bottom();
        for ((words, font, colour), mut height) in lines.into_iter().zip(LINES).rev() {
            let mut galley = text::fit(ui, words, font.clone(), colour, width);
            if bottom - height < room.top() - 0.5 {
                break;
            }
            if galley.elided && bottom - height - SECOND_ROW >= room.top() - 0.5 {
                galley = text::fit_in_two_rows(ui, words, font, colour, width);
                height += SECOND_ROW;
            }
            if !words.is_empty() {
                text::place(
                    ui,
                    pos2(room.left(), bottom - (height + galley.size().y) / 2.0),
                    galley,
                );
            }
            bottom -= height;
        }
        if aids.last_action {
            self.show_log(
                ui,
                cx,
                room.with_max_y(bottom).shrink2(Vec2::Y * (MARGIN + GAP)),
            );
        }
    }

    /// Lists the steps before the last, the newest lowest.
    fn show_log(&mut self, ui: &Ui, cx: &mut Cx, room: Rect) {
        if room.height() < 2.0 * LINES[0] {
            return;
        }
        if self.log.0 != Some(cx.view.mark) {
            let steps = |snapshot: Snapshot| snapshot.night().last_steps(40).collect();
            self.log = (
                Some(cx.view.mark),
                cx.sitting.snapshot().map(steps).unwrap_or_default(),
            );
        }
        let steps = self.log.1.iter().rev().skip(1);
        text::log(ui, room, steps.map(|step| step.tell(cx.voice)));
    }
}
