//! Teaching the reader a deck, one card at a time.

use egui::{Align2, Key, Ui};
use pokar_cards::{Card, Rank, Suit};

use super::worker::{Answer, Job, Worker};
use crate::env::Env;
use crate::theme::{self, BODY, TEXT, TOUCH};
use crate::widgets::{Button, Tone, columns, strip, text};

/// One card of each rank, with the suits in turn. The courts come first, since they differ most.
const RANKS: [Rank; 13] = {
    use Rank::*;
    [
        King, Queen, Jack, Ace, Ten, Nine, Eight, Seven, Six, Five, Four, Three, Two,
    ]
};

#[derive(Default)]
pub(super) struct Lesson {
    step: usize,
    /// The worker has yet to answer a tap.
    waiting: bool,
    /// Forgetting takes two taps, and this is between them.
    forgetting: bool,
}

impl Lesson {
    fn card(&self) -> Option<Card> {
        let rank = RANKS.get(self.step)?;
        Some(Card::new(*rank, Suit::ALL[3 - self.step % 4]))
    }

    pub(super) fn advice(&self) -> String {
        if self.forgetting {
            return "Forget every card that was taught?".to_owned();
        }
        self.card().map_or_else(String::new, |card| {
            let (rank, suit) = (card.rank().name(), card.suit().name());
            format!("Show the {rank} of {suit} alone")
        })
    }

    pub(super) fn hear(&mut self, answer: &Answer) {
        match answer {
            Answer::Read(_) => return,
            Answer::Taught => self.step += 1,
            Answer::Forgotten => self.step = 0,
            Answer::Failed(_) => {}
        }
        self.waiting = false;
    }

    /// Fills three rows, and says whether the lesson is over.
    pub(super) fn show(&mut self, ui: &mut Ui, env: &Env, worker: &mut Worker) -> bool {
        let Some(card) = self.card() else {
            return true;
        };
        let row = strip(ui, TOUCH);
        let step = format!("Teaching a deck: card {} of {}", self.step + 1, RANKS.len());
        text::line(ui, row, Align2::LEFT_CENTER, &step, theme::bold(BODY), TEXT);
        let picture = env.sensors.picture.as_ref();
        let row = strip(ui, TOUCH);
        if Button::new("Learn this card")
            .primary()
            .enabled(picture.is_some() && !self.waiting)
            .fired(ui, row)
            && let Some(picture) = picture
        {
            worker.send(Job::Teach(picture.frame.clone(), card));
            (self.waiting, self.forgetting) = (true, false);
        }
        let places = columns(strip(ui, TOUCH), 3);
        let forget = if self.forgetting {
            "Forget it"
        } else {
            "Forget all"
        };
        if Button::new(forget)
            .tone(Tone::Danger)
            .enabled(worker.has_deck && !self.waiting)
            .fired(ui, places[0])
        {
            self.waiting = self.forgetting;
            self.forgetting = !self.forgetting;
            if self.waiting {
                worker.send(Job::Forget);
            }
        }
        if Button::new("Skip")
            .enabled(!self.waiting)
            .fired(ui, places[1])
        {
            (self.step, self.forgetting) = (self.step + 1, false);
        }
        Button::new("Done")
            .keys(&[Key::Escape])
            .fired(ui, places[2])
    }
}
