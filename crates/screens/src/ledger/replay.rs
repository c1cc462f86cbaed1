//! Stepping through a finished hand, on the table.

use egui::{Align2, Key, Ui, Vec2};
use pokar_seat::offers::Offer;
use pokar_seat::{Voice, games, staging, words};
use pokar_table::{HandRecord, Mark, Night};

use super::Live;
use crate::env::Env;
use crate::theme::{self, BODY, GAP, MUTED, SMALL, TEXT, TOUCH};
use crate::widgets::{
    Button, Dock, Tone, columns, icon, icon_button, pressed, strip, text, within,
};

/// The height kept for what happened in a step.
const WORDS: f32 = 64.0;
const HEIGHT: f32 = 2.0 * TOUCH + WORDS + 2.0 * GAP + 8.0;

pub(super) struct Replay {
    record: HandRecord,
    step: usize,
    /// How many hands the night has.
    played: u64,
    voice: Voice,
    /// The step at which the record was read.
    mark: Mark,
    /// The player who sat down first, so that the table does not turn with the button.
    nearest: usize,
}

impl Replay {
    pub(super) fn open(night: &Night, number: u64) -> Option<Self> {
        let (record, all) = (night.hand_record(number)?, night.players());
        let nearest = all
            .iter()
            .find_map(|name| record.players.iter().position(|player| player == name));
        Some(Self {
            record,
            step: 0,
            played: night.hands_played(),
            voice: Voice::of_night(night),
            mark: night.mark(),
            nearest: nearest.unwrap_or(0),
        })
    }

    /// Shows one step, and says whether the player went back. `taken` gets the offer that is tapped.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        env: &mut Env,
        night: &Night,
        live: Option<Live>,
        taken: &mut Option<Offer>,
    ) -> bool {
        if self.mark != night.mark() {
            let Some(fresh) = Self::open(night, self.record.number) else {
                return true;
            };
            // A pot that has gone to another winner is shown being paid.
            let is_same = fresh.record.outcome == self.record.outcome;
            let step = if is_same {
                self.step
            } else {
                fresh.record.frames.len().saturating_sub(1)
            };
            *self = Self { step, ..fresh };
        }
        let reaward = live
            .and_then(|(offers, _)| offers.reaward(self.record.number))
            .filter(Offer::is_open);
        let height = HEIGHT + reaward.as_ref().map_or(0.0, |_| TOUCH + GAP);
        let Some(frame) = self.record.frames.get(self.step) else {
            return true;
        };
        let dock = Dock::new(ui, height);
        env.stage.free = Some(dock.free);
        env.stage.table = staging::replay(&self.record, frame, &self.voice, self.nearest);
        let words = frame.facts.tell(&self.voice);
        let earlier = self.record.frames[..self.step].iter().rev();
        let earlier: Vec<String> = earlier.map(|frame| frame.facts.tell(&self.voice)).collect();
        let place = format!(
            "{} · step {} of {}",
            words::sentence(&frame.street.to_string()),
            self.step + 1,
            self.record.frames.len()
        );
        within(ui, "replay", dock.inside, |ui| {
            let back = self.header(ui, night, &place);
            let spare = dock.inside.height() - height;
            if spare > 3.0 * GAP {
                let room = strip(ui, spare - GAP);
                text::log(ui, room.shrink2(Vec2::Y * GAP), earlier.into_iter());
            }
            let rect = strip(ui, WORDS);
            within(ui, "words", rect, |ui| {
                text::wrapped(ui, &words, theme::bold(BODY + 1.0), TEXT)
            });
            self.steps(ui);
            *taken = reaward.filter(|offer| Button::new(&offer.label).show(ui).clicked());
            back
        })
    }

    fn header(&mut self, ui: &mut Ui, night: &Night, place: &str) -> bool {
        let row = strip(ui, TOUCH);
        let (arrow, rest) = row.split_left_right_at_x(row.left() + TOUCH);
        let (title, hands) = rest.split_left_right_at_x(rest.right() - 2.0 * TOUCH);
        let (upper, lower) = title.split_top_bottom_at_fraction(0.55);
        let number = self.record.number;
        text::line(
            ui,
            upper,
            Align2::LEFT_BOTTOM,
            &games::short_hand_title(&self.record),
            theme::bold(BODY + 1.0),
            TEXT,
        );
        text::line(
            ui,
            lower,
            Align2::LEFT_TOP,
            place,
            theme::regular(SMALL),
            MUTED,
        );

        let (earlier, later) = hands.split_left_right_at_fraction(0.5);
        let neighbours = [
            (
                earlier,
                icon::UP,
                "Earlier hand",
                Key::ArrowUp,
                number.saturating_sub(1),
            ),
            (later, icon::DOWN, "Later hand", Key::ArrowDown, number + 1),
        ];
        for (rect, icon, label, key, number) in neighbours {
            let keys = [key];
            let button = Button::symbol(icon, label).tone(Tone::Quiet).keys(&keys);
            if button
                .enabled((1..=self.played).contains(&number))
                .fired(ui, rect)
                && let Some(other) = Self::open(night, number)
            {
                *self = other;
            }
        }
        icon_button(ui, arrow, icon::BACK, "Back") || pressed(ui, Key::Escape)
    }

    fn steps(&mut self, ui: &mut Ui) {
        let last = self.record.frames.len().saturating_sub(1);
        let moves = [
            (icon::FIRST, "First step", Key::Home, 0),
            (
                icon::PREVIOUS,
                "Previous step",
                Key::ArrowLeft,
                self.step.saturating_sub(1),
            ),
            (
                icon::NEXT,
                "Next step",
                Key::ArrowRight,
                last.min(self.step + 1),
            ),
            (icon::LAST, "Last step", Key::End, last),
        ];
        let from = self.step;
        for ((icon, label, key, to), rect) in
            moves.into_iter().zip(columns(strip(ui, TOUCH + 8.0), 4))
        {
            if Button::symbol(icon, label)
                .enabled(to != from)
                .keys(&[key])
                .fired(ui, rect)
            {
                self.step = to;
            }
        }
    }
}
