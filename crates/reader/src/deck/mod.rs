//! What a user has shown of one deck, and reading by likeness to it.

mod file;

use pokar_cards::{Card, Rank, Suit};
use pokar_vision::glam::{Affine2, Vec2};

use crate::glyph::Glyph;
use crate::picture::Picture;
use crate::{Guess, Index, Place};

/// The newest examples of each card are kept, up to this many.
const MOST_EXAMPLES: usize = 4;
/// A likeness below this is no match, and one above the next is a certain one.
const UNLIKE: f32 = 0.7;
const ALIKE: f32 = 0.85;
/// A rival that is this much less alike is e times less likely.
const MARGIN: f32 = 0.02;

/// Why a card could not be taught.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TeachError {
    /// Nothing in the frame looks like a rank above a suit.
    #[error("no corner index can be seen; show the card face up, closer and in even light")]
    NoIndex,
    /// The frame shows indices that differ.
    #[error("more than one card can be seen; show one at a time")]
    SeveralCards,
    /// The named place of a layout is empty, or outside the frame.
    #[error("nothing is printed at the place {0:?}; check its rectangles in the layout")]
    EmptyPlace(String),
    /// The cards given do not match the layout's places one for one.
    #[error("the layout has {places} places, but {cards} cards were given; write _ for a gap")]
    #[allow(missing_docs)]
    WrongCount { places: usize, cards: usize },
}

/// Templates of a deck's ranks and suits. They are small masks of the indices, not pictures.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deck {
    examples: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq)]
struct Example {
    card: Card,
    marks: Marks,
    /// What the networks took it for.
    read_as: Option<Card>,
}

/// The signs of one index.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marks {
    pub(crate) rank: Glyph,
    /// Without it, the rank's colour alone gives the suit.
    pub(crate) pip: Option<Glyph>,
}

impl Marks {
    /// The marks of the index at a place, taken to be `stretch` times as wide as the place says.
    pub(crate) fn at(picture: &Picture, place: Place, stretch: f32) -> Option<Marks> {
        let glyph = |top: f32, foot: f32| {
            let size = Vec2::new(0.5 * stretch, foot - top);
            let middle = Vec2::new(0.0, top.midpoint(foot));
            let window = Affine2::from_scale_angle_translation(size, 0.0, middle);
            Glyph::cut(picture, place.0 * window)
        };
        Some(Marks {
            rank: glyph(-0.56, 0.12)?,
            pip: Some(glyph(0.08, 0.56)?),
        })
    }

    /// Whether the two cannot be corners of one card.
    pub(crate) fn is_unlike(&self, other: &Marks) -> bool {
        self.rank.likeness(&other.rank) < UNLIKE - 0.1
    }

    fn suit_likeness(&self, other: &Marks) -> f32 {
        match (&self.pip, &other.pip) {
            (Some(pip), Some(other)) => pip.likeness(other) - 0.25 * pip.tint_distance(other),
            _ => 1.0 - 0.5 * self.rank.tint_distance(&other.rank),
        }
    }
}

impl Deck {
    /// The file in the data folder that holds the deck which the app uses.
    pub const FILE_NAME: &str = "deck.json";

    /// Whether nothing has been taught.
    pub fn is_empty(&self) -> bool {
        self.examples.is_empty()
    }

    /// The ranks of which no card has been shown, lowest first.
    pub fn missing_ranks(&self) -> Vec<Rank> {
        let missing = |&rank: &Rank| self.examples.iter().all(|e| e.card.rank() != rank);
        Rank::ALL.into_iter().filter(missing).collect()
    }

    /// The suits of which no card has been shown.
    pub fn missing_suits(&self) -> Vec<Suit> {
        let missing = |&suit: &Suit| self.examples.iter().all(|e| e.card.suit() != suit);
        Suit::ALL.into_iter().filter(missing).collect()
    }

    pub(crate) fn add(&mut self, card: Card, marks: Marks, read: Option<&Index>) {
        // Showing a card again under another name corrects the first lesson. Without pips, though,
        // two suits can look the same, and both must stay so that neither is guessed.
        self.examples.retain(|old| {
            let same = old.marks.rank.likeness(&marks.rank) > 0.99
                && old.marks.suit_likeness(&marks) > 0.99;
            !same || (old.card.rank() == card.rank() && old.card != card && marks.pip.is_none())
        });
        let own = |example: &Example| example.card == card;
        if self.examples.iter().filter(|e| own(e)).count() >= MOST_EXAMPLES
            && let Some(oldest) = self.examples.iter().position(own)
        {
            self.examples.remove(oldest);
        }
        self.examples.push(Example {
            card,
            marks,
            read_as: read.map(Index::guess),
        });
    }

    /// The rank and suit that are most like any of these views of one index.
    pub(crate) fn recognise(&self, views: &[Marks]) -> (Guess<Rank>, Guess<Suit>) {
        let (mut ranks, mut suits) = (Rank::ALL.map(|r| (r, 0.0)), Suit::ALL.map(|s| (s, 0.0)));
        for Example { card, marks, .. } in &self.examples {
            let (rank, suit) = (card.rank() as usize, card.suit() as usize);
            for view in views {
                ranks[rank].1 = marks.rank.likeness(&view.rank).max(ranks[rank].1);
                suits[suit].1 = marks.suit_likeness(view).max(suits[suit].1);
            }
        }
        (most_alike(ranks), most_alike(suits))
    }

    /// Overrules the networks where the templates know better.
    pub(crate) fn correct(&self, index: &mut Index, picture: &Picture) {
        let views = [0.88, 1.0, 1.14].map(|stretch| Marks::at(picture, index.place, stretch));
        let (rank, suit) = self.recognise(&views.into_iter().flatten().collect::<Vec<_>>());
        index.rank = self.weigh(index.rank, rank, Card::rank);
        index.suit = self.weigh(index.suit, suit, Card::suit);
    }

    /// A template may resemble a sign that was never taught. So it beats a sure network only where
    /// the network made that very mistake during the teaching.
    fn weigh<T: Copy + PartialEq>(
        &self,
        network: Guess<T>,
        taught: Guess<T>,
        part: fn(Card) -> T,
    ) -> Guess<T> {
        let known_mistake = self.examples.iter().any(|example| {
            part(example.card) == taught.value && example.read_as.map(part) == Some(network.value)
        });
        if taught.value == network.value {
            let chance = taught.chance.max(network.chance);
            Guess { chance, ..network }
        } else if (known_mistake && taught.chance > 0.4)
            || (network.sure().is_none() && taught.sure().is_some())
        {
            taught
        } else {
            network
        }
    }
}

fn most_alike<T: Copy, const N: usize>(likenesses: [(T, f32); N]) -> Guess<T> {
    let best = Guess::best(likenesses);
    let weights = likenesses.map(|(_, likeness)| ((likeness - best.chance) / MARGIN).exp());
    let quality = ((best.chance - UNLIKE) / (ALIKE - UNLIKE)).clamp(0.0, 1.0);
    Guess {
        value: best.value,
        chance: quality / weights.iter().sum::<f32>(),
    }
}
