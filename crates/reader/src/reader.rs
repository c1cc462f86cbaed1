//! The two networks and a taught deck, put together.

use pokar_cards::{Card, CardSet};
use pokar_vision::Frame;

use crate::deck::Marks;
use crate::finder::Finder;
use crate::namer::Namer;
use crate::picture::Picture;
use crate::{Deck, Index, Reading, TeachError};

/// What is less likely than this to be an index is not reported, even as unsure.
const LEAST_PRESENCE: f32 = 0.5;

/// Reads cards anywhere in a frame. It works on the calling thread, and keeps no picture.
pub struct Reader {
    finder: Finder,
    namer: Namer,
}

impl Default for Reader {
    /// Unpacks the embedded networks, in a few milliseconds.
    fn default() -> Reader {
        Reader {
            finder: Finder::load(),
            namer: Namer::load(),
        }
    }
}

impl Reader {
    /// Reads every index in the frame. Most decks need no teaching: pass `Deck::default()`.
    pub fn read(&self, frame: &Frame, deck: &Deck) -> Reading {
        let Some(picture) = Picture::new(frame) else {
            return Reading::default();
        };
        let mut indices = self.indices(&picture);
        if !deck.is_empty() {
            for index in &mut indices {
                deck.correct(index, &picture);
            }
        }
        Reading { indices }
    }

    /// Adds to the deck what `card` looks like, from a frame that shows it and no other card.
    pub fn teach(&self, frame: &Frame, card: Card, deck: &mut Deck) -> Result<(), TeachError> {
        let picture = Picture::new(frame).ok_or(TeachError::NoIndex)?;
        let indices = self.indices(&picture);
        let shown: Vec<_> = (indices.iter().filter(|index| index.presence > 0.8))
            .filter_map(|index| Some((index, Marks::at(&picture, index.place, 1.0)?)))
            .collect();
        let (first, clearest) = shown.first().ok_or(TeachError::NoIndex)?;
        let read: CardSet = indices.iter().filter_map(Index::card).collect();
        let unlike = shown.iter().any(|(index, marks)| {
            let suits = first.suit.sure().zip(index.suit.sure());
            clearest.is_unlike(marks) || suits.is_some_and(|(one, other)| one != other)
        });
        if shown.len() > 4 || read.len() > 1 || unlike {
            return Err(TeachError::SeveralCards);
        }
        // Opposite corners differ in light and slant, so two serve better than one.
        for (index, marks) in shown.into_iter().take(2) {
            deck.add(card, marks, Some(index));
        }
        Ok(())
    }

    fn indices(&self, picture: &Picture) -> Vec<Index> {
        let mut indices = self.namer.name(picture, &self.finder.find(picture));
        indices.retain(|index| index.presence >= LEAST_PRESENCE);
        indices
    }
}
