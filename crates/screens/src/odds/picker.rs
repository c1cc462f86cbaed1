//! Entering cards with two taps each: a rank, then a suit. The same letters work on a keyboard.

use egui::{Align2, Key, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use pokar_cards::{Card, CardSet, Rank, Suit};

use super::cards::{self, Face};
use crate::theme::{GAP, GOLD, RADIUS, TEXT, TOUCH};
use crate::widgets::{Button, cells, columns, icon, pressed, strip};

const SLOT_HEIGHT: f32 = 66.0;

#[derive(Default)]
pub(crate) struct CardPicker {
    /// The first tap of a card.
    rank: Option<Rank>,
    face_down: bool,
    /// The cards that the game is played without.
    absent: CardSet,
}

fn typed(ui: &Ui, letter: char) -> bool {
    let key = Key::from_name(&letter.to_ascii_uppercase().to_string());
    key.is_some_and(|key| pressed(ui, key))
}

/// How many things to tap fit side by side.
fn across(ui: &Ui) -> usize {
    (((ui.available_width() + GAP) / (TOUCH + GAP)) as usize).max(1)
}

impl CardPicker {
    /// Draws picked cards face down, for a screen that others can see.
    pub(crate) fn face_down(self) -> Self {
        Self {
            face_down: true,
            ..self
        }
    }

    /// Offers only these cards, and has no key for a rank that they lack.
    pub(crate) fn deck(self, deck: CardSet) -> Self {
        Self {
            absent: !deck,
            ..self
        }
    }

    /// Lets the player fill `cards` up to `slots`, from the cards that are not `taken`, or take
    /// one back. Says whether `cards` changed.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        cards: &mut Vec<Card>,
        slots: usize,
        taken: CardSet,
    ) -> bool {
        let free = match cards.len() < slots {
            true => !(taken | self.absent | cards.iter().copied().collect()),
            false => CardSet::default(),
        };
        let is_among = |cards: CardSet, rank| {
            (Suit::ALL.iter()).any(|&suit| cards.contains(Card::new(rank, suit)))
        };
        let has_rank = |rank| is_among(free, rank);
        self.rank = self.rank.filter(|&rank| has_rank(rank));
        let before = (self.rank, cards.len());

        let mut taken_back = self.slots(ui, cards, slots);
        let mut ranks = Rank::ALL.to_vec();
        ranks.retain(|&rank| is_among(!self.absent, rank));
        // Two rows of keys where they fit, which a phone on its side needs, and otherwise rows of five.
        let count = ranks.len() + 1;
        let keys = match across(ui) {
            7.. => cells(ui, count, count.div_ceil(2), TOUCH),
            _ => cells(ui, count.next_multiple_of(5), 5, TOUCH),
        };
        for (&rank, &rect) in ranks.iter().rev().zip(&keys) {
            let label = cards::rank_text(rank);
            let key = Button::new(&label)
                .selected(self.rank == Some(rank))
                .enabled(has_rank(rank));
            if key.at(ui, rect).clicked() || has_rank(rank) && typed(ui, rank.letter()) {
                self.rank = Some(rank);
            }
        }
        let erase = Button::symbol(icon::BACKSPACE, "Take back").enabled(before != (None, 0));
        let erased = erase
            .at(ui, keys[ranks.len()].union(keys[keys.len() - 1]))
            .clicked()
            || pressed(ui, Key::Backspace);
        if erased && self.rank.take().is_none() {
            taken_back = cards.len().checked_sub(1);
        }
        for (suit, rect) in Suit::ALL.into_iter().zip(columns(strip(ui, TOUCH), 4)) {
            let card = self
                .rank
                .map(|rank| Card::new(rank, suit))
                .filter(|&c| free.contains(c));
            if suit_key(ui, rect, suit, card.is_some()) {
                cards.extend(card);
                self.rank = None;
            }
        }
        if let Some(index) = taken_back {
            cards.remove(index);
        }
        // What was drawn above is now out of date.
        let changed = taken_back.is_some() || cards.len() != before.1;
        if changed || self.rank != before.0 {
            ui.request_repaint();
        }
        changed
    }

    /// Draws the cards so far, and returns the place of one that was tapped.
    fn slots(&self, ui: &mut Ui, cards: &[Card], slots: usize) -> Option<usize> {
        let across = across(ui);
        // Rows past the one being filled would only push the keys away.
        let shown = slots
            .min((cards.len() / across + 1) * across)
            .max(cards.len());
        let mut tapped = None;
        for first in (0..shown).step_by(across) {
            let count = across.min(shown - first);
            let size = vec2((TOUCH + GAP) * count as f32 - GAP, SLOT_HEIGHT);
            let row = Align2::CENTER_CENTER.align_size_within_rect(size, strip(ui, SLOT_HEIGHT));
            for (index, rect) in (first..).zip(columns(row, count)) {
                let is_next = index == cards.len();
                let face = match (cards.get(index), self.rank) {
                    (Some(_), _) if self.face_down => Face::Down,
                    (Some(&card), _) => Face::Up(card),
                    (None, Some(rank)) if is_next && !self.face_down => Face::Rank(rank),
                    (None, _) => Face::Empty,
                };
                cards::paint(ui, rect, face);
                if is_next {
                    ui.painter()
                        .rect_stroke(rect, 7, Stroke::new(2.0, GOLD), StrokeKind::Inside);
                }
                let label = match face {
                    Face::Up(card) => format!("Take back the {}", cards::spoken(card)),
                    Face::Down => format!("Take back card {}", index + 1),
                    Face::Rank(_) | Face::Empty => continue,
                };
                let response = ui.interact(rect, ui.id().with(("slot", index)), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
                tapped = tapped.or(response.clicked().then_some(index));
            }
        }
        tapped
    }
}

fn suit_key(ui: &mut Ui, rect: Rect, suit: Suit, enabled: bool) -> bool {
    let sense = if enabled {
        Sense::click()
    } else {
        Sense::hover()
    };
    let response = ui.interact(rect, ui.id().with(suit.name()), sense);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, suit.name()));
    let fill = if enabled {
        TEXT
    } else {
        TEXT.gamma_multiply(0.35)
    };
    let ring = if response.has_focus() {
        Stroke::new(3.0, GOLD)
    } else {
        Stroke::NONE
    };
    ui.painter()
        .rect(rect, RADIUS, fill, ring, StrokeKind::Inside);
    cards::paint_suit(ui, rect.center(), suit, 38.0);
    enabled && (response.clicked() || typed(ui, suit.letter()))
}
