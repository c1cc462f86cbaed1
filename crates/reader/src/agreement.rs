//! Agreement over several frames, before anything is proposed to a player.

use std::collections::VecDeque;

use pokar_cards::{Card, CardSet};

use crate::{Index, Reading};

/// How many of the newest readings are remembered.
const WINDOW: usize = 6;
/// A card must be read in this many of them.
const LEAST_VOTES: usize = 3;

/// How a scan stands. Cards are listed from left to right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Too few cards are agreed so far; here they are.
    Looking(Vec<Card>),
    /// The same, while something in view stays unreadable or is read in more than one way.
    NotSure(Vec<Card>),
    /// The same, while this card is in view although it is known to be elsewhere.
    Elsewhere(Vec<Card>, Card),
    /// More cards are in view than were asked for, and choosing among them would be a guess.
    TooMany,
    /// Exactly the cards asked for.
    Agreed(Vec<Card>),
}

/// Gathers the readings of one scan.
#[derive(Clone, Debug)]
pub struct Agreement {
    wanted: usize,
    expected: CardSet,
    elsewhere: CardSet,
    recent: VecDeque<Reading>,
}

impl Agreement {
    /// Looks for `wanted` cards. Those in `expected` may well be in view and are passed over, as
    /// the flop is when the turn is scanned. Those in `elsewhere` are never proposed either.
    pub fn new(wanted: usize, expected: CardSet, elsewhere: CardSet) -> Agreement {
        Agreement {
            wanted,
            expected,
            elsewhere: elsewhere - expected,
            recent: VecDeque::new(),
        }
    }

    /// Adds the next frame's reading.
    pub fn add(&mut self, reading: Reading) -> Verdict {
        if self.recent.len() == WINDOW {
            self.recent.pop_front();
        }
        self.recent.push_back(reading);

        let (mut agreed, mut disputed, mut pending, mut misplaced) = (vec![], false, false, None);
        for card in (!self.expected).iter() {
            let votes = self.recent.iter().filter(|r| shows(r, card)).count();
            let known = self.elsewhere.contains(card);
            if votes < LEAST_VOTES {
                // A card that has only just come into view may be one too many.
                pending |= !known && self.recent.back().is_some_and(|r| shows(r, card));
            } else if known {
                misplaced = Some(card);
            } else if votes <= 2 * self.objections(card) {
                disputed = true;
            } else {
                agreed.push((self.last_seen(card), card));
            }
        }
        agreed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let cards: Vec<_> = agreed.into_iter().map(|(_, card)| card).collect();
        let unreadable = self.recent.iter().filter(|r| r.unsure().next().is_some());
        if cards.len() > self.wanted {
            Verdict::TooMany
        } else if cards.len() == self.wanted && !disputed && !pending {
            Verdict::Agreed(cards)
        } else if let Some(card) = misplaced {
            Verdict::Elsewhere(cards, card)
        } else if disputed || unreadable.count() >= LEAST_VOTES {
            Verdict::NotSure(cards)
        } else {
            Verdict::Looking(cards)
        }
    }

    /// In how many readings another card stands where this one stood in the reading before or after.
    fn objections(&self, card: Card) -> usize {
        let objects = |at: &usize| {
            let reading = &self.recent[*at];
            let neighbours = [at.wrapping_sub(1), at + 1].map(|near| self.recent.get(near));
            let own = neighbours.into_iter().flatten().flat_map(|r| &r.indices);
            let replaced = |own: &Index| {
                let rival = |other: &Index| other.card().is_some_and(|rival| rival != card);
                (reading.indices.iter()).any(|i| rival(i) && own.place.overlaps(i.place))
            };
            !shows(reading, card) && own.filter(|i| i.card() == Some(card)).any(replaced)
        };
        (0..self.recent.len()).filter(objects).count()
    }

    /// How far to the right the card was.
    fn last_seen(&self, card: Card) -> f32 {
        let mut newest_first = self.recent.iter().rev().flat_map(Reading::cards);
        let seen = newest_first.find(|seen| seen.card == card);
        seen.map_or(0.0, |seen| seen.center.x)
    }
}

fn shows(reading: &Reading, card: Card) -> bool {
    (reading.indices.iter()).any(|index| index.card() == Some(card))
}
