//! What one frame shows.

use pokar_cards::{Card, Rank, Suit};
use pokar_vision::glam::Vec2;

use crate::Place;

/// The confidence below which the reader says "not sure".
const SURE: f32 = 0.8;

/// A rank or a suit, and the chance from 0 to 1 that it is right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Guess<T> {
    pub(crate) value: T,
    pub(crate) chance: f32,
}

impl<T: Copy> Guess<T> {
    pub(crate) fn best<const N: usize>(chances: [(T, f32); N]) -> Guess<T> {
        let likelier = |a: (T, f32), b: (T, f32)| if b.1 > a.1 { b } else { a };
        let (value, chance) = chances.into_iter().fold(chances[0], likelier);
        Guess { value, chance }
    }

    pub(crate) fn sure(self) -> Option<T> {
        (self.chance >= SURE).then_some(self.value)
    }
}

/// The rank and suit in one corner of a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Index {
    /// Where it is.
    pub place: Place,
    /// The chance that this is an index at all.
    pub(crate) presence: f32,
    pub(crate) rank: Guess<Rank>,
    pub(crate) suit: Guess<Suit>,
}

impl Index {
    /// An index read as `card`, with a confidence from 0 to 1.
    pub fn new(place: Place, card: Card, confidence: f32) -> Index {
        Index {
            place,
            presence: 1.0,
            rank: Guess::best([(card.rank(), confidence)]),
            suit: Guess::best([(card.suit(), 1.0)]),
        }
    }

    /// The card, or `None` if the reader is not sure.
    pub fn card(&self) -> Option<Card> {
        (self.confidence() >= SURE).then(|| self.guess())
    }

    /// From 0 to 1: the networks' estimate that this is an index and is rightly read.
    pub fn confidence(&self) -> f32 {
        self.presence * self.rank.chance * self.suit.chance
    }

    pub(crate) fn guess(&self) -> Card {
        Card::new(self.rank.value, self.suit.value)
    }
}

/// A card of which the reader is sure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    /// Which it is.
    pub card: Card,
    /// That of its clearest index.
    pub confidence: f32,
    /// The mean of its indices' centres: the card's middle if opposite corners show.
    pub center: Vec2,
}

/// The indices in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// Sure and unsure ones alike.
    pub indices: Vec<Index>,
}

impl Reading {
    /// Each card once, from left to right.
    pub fn cards(&self) -> Vec<Seen> {
        let seen = |card: Card| {
            let own = || self.indices.iter().filter(|i| i.card() == Some(card));
            Some(Seen {
                card,
                confidence: own().map(Index::confidence).reduce(f32::max)?,
                center: own().map(|index| index.place.center()).sum::<Vec2>()
                    / own().count() as f32,
            })
        };
        let mut cards: Vec<_> = Card::all().filter_map(seen).collect();
        cards.sort_by(|a, b| a.center.x.total_cmp(&b.center.x));
        cards
    }

    /// The indices that could not be read, and seem to belong to no card that was.
    pub fn unsure(&self) -> impl Iterator<Item = &Index> {
        let is_read = |card| self.indices.iter().any(|index| index.card() == Some(card));
        (self.indices.iter()).filter(move |index| !is_read(index.guess()))
    }
}
