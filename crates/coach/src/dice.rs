//! Seeded chance: seeds derived from seeds, and a deck.

use pokar_cards::{Card, CardSet};

/// A seed for one numbered part of the work that `seed` stands for (SplitMix64's finaliser).
pub(crate) fn mix(seed: u64, part: u64) -> u64 {
    let scramble = |mut bits: u64| {
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    scramble(scramble(seed.wrapping_add(0x9e37_79b9_7f4a_7c15)).wrapping_add(part))
}

/// Cards that are shuffled as they are drawn.
pub(crate) struct Deck {
    cards: Vec<Card>,
    drawn: usize,
    rng: fastrand::Rng,
}

impl Deck {
    pub(crate) fn without(gone: impl IntoIterator<Item = Card>, seed: u64) -> Self {
        Self {
            cards: (!CardSet::from_iter(gone)).iter().collect(),
            drawn: 0,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    /// The next card. No hand that the rules allow needs more than the deck holds.
    #[inline]
    pub(crate) fn draw(&mut self) -> Card {
        // `u32` draws the same numbers on every platform, which `usize` does not.
        let chosen = self.rng.u32(self.drawn as u32..self.cards.len() as u32);
        self.cards.swap(self.drawn, chosen as usize);
        self.drawn += 1;
        self.cards[self.drawn - 1]
    }

    /// The next card that is not in `taken`, which it joins.
    pub(crate) fn draw_into(&mut self, taken: &mut CardSet) -> Card {
        loop {
            let card = self.draw();
            if taken.insert(card) {
                return card;
            }
        }
    }

    /// Puts every drawn card back.
    pub(crate) fn gather(&mut self) {
        self.drawn = 0;
    }
}
