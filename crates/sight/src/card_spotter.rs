//! The work on cards, which takes the time of several frames.

use pokar_cards::Card;
use pokar_reader::{Deck, Reader, TeachError};

use crate::Glance;

/// Reads the cards of one deck.
#[derive(Default)]
#[non_exhaustive]
pub struct CardSpotter {
    reader: Reader,
    /// What has been taught. Most decks are read well with nothing.
    pub deck: Deck,
}

impl CardSpotter {
    /// Fills in [`Glance::cards`].
    pub fn look(&self, glance: &mut Glance) {
        glance.cards = Some(self.reader.read(&glance.frame, &self.deck));
    }

    /// The deck as it would be after a glance at `card` alone. It is not yet put to use, so that
    /// the caller can first see that it is kept.
    pub fn taught(&self, glance: &Glance, card: Card) -> Result<Deck, TeachError> {
        let mut deck = self.deck.clone();
        self.reader.teach(&glance.frame, card, &mut deck)?;
        Ok(deck)
    }
}
