//! Teaching the reader a deck, one card at a time.

use egui::{Align2, Key, Ui};
use pokar_cards::{Card, Rank, Suit};
use pokar_sight::CardNews;

use crate::env::Env;
use crate::stage::Request;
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

    pub(super) fn hear(&mut self, news: &CardNews) {
        match news {
            CardNews::Taught => self.step += 1,
            CardNews::Forgotten => self.step = 0,
            _ => {}
        }
    }

    /// Fills three rows, and says whether the lesson is over.
    pub(super) fn show(&mut self, ui: &mut Ui, env: &mut Env) -> bool {
        let Some(card) = self.card() else {
            return true;
        };
        let row = strip(ui, TOUCH);
        let step = format!("Teaching a deck: card {} of {}", self.step + 1, RANKS.len());
        text::line(ui, row, Align2::LEFT_CENTER, &step, theme::bold(BODY), TEXT);
        let deck = env.sensors.deck;
        let row = strip(ui, TOUCH);
        if Button::new("Learn this card")
            .primary()
            .enabled(env.sensors.picture.is_some() && !deck.changing)
            .fired(ui, row)
        {
            env.request(Request::TeachCard(card));
            self.forgetting = false;
        }
        let places = columns(strip(ui, TOUCH), 3);
        let forget = if self.forgetting {
            "Forget it"
        } else {
            "Forget all"
        };
        if Button::new(forget)
            .tone(Tone::Danger)
            .enabled(deck.taught && !deck.changing)
            .fired(ui, places[0])
        {
            if self.forgetting {
                env.request(Request::ForgetDeck);
            }
            self.forgetting = !self.forgetting;
        }
        if Button::new("Skip")
            .enabled(!deck.changing)
            .fired(ui, places[1])
        {
            (self.step, self.forgetting) = (self.step + 1, false);
        }
        Button::new("Done")
            .keys(&[Key::Escape])
            .fired(ui, places[2])
    }
}
