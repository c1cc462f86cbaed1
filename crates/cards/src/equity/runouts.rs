//! Every runout for known hands, counted by rank instead of card by card.
//!
//! If flushes did not exist, the 1.7 million boards would be 6,175 bags of ranks, each of which can
//! be dealt in a known number of ways. Flushes are then put right one suit at a time. A board can
//! make flushes in one suit only, so these corrections never overlap.

use crate::bag::{each_bag, each_suited};
use crate::eval::{RankKey, flush};
use crate::{CardSet, Holding};

/// Known hole cards and board cards, and the deck from which the rest of the board comes.
pub(super) struct Runouts<const N: usize> {
    /// Each player's hole cards with the board so far.
    held: [CardSet; N],
    keys: [RankKey; N],
    deck: CardSet,
    to_come: usize,
}

impl<const N: usize> Runouts<N> {
    pub(super) fn new(holes: [CardSet; N], board: CardSet, dead: CardSet) -> Runouts<N> {
        let held = holes.map(|hole| hole | board);
        Runouts {
            held,
            keys: held.map(|cards| Holding::from(cards).ranks()),
            deck: held.iter().fold(!dead, |deck, &cards| deck - cards),
            to_come: 5 - board.len(),
        }
    }

    /// Covers every runout: `visit` gets the players' strengths, flushes aside, and how many
    /// runouts give them.
    pub(super) fn ignoring_flushes(&self, mut visit: impl FnMut(&[u16; N], u32)) {
        each_bag(self.deck, self.to_come, |bag: RankKey, ways| {
            visit(&self.keys.map(|key| (key + bag).strength()), ways);
        });
    }

    /// Covers the runouts that give someone a flush in `suit`: `visit` gets the strengths that
    /// [`ignoring_flushes`](Self::ignoring_flushes) gave, the true ones, and how many runouts.
    pub(super) fn flushes(&self, suit: usize, mut visit: impl FnMut(&[u16; N], &[u16; N], u32)) {
        let in_suit = self.held.map(|cards| cards.ranks_in(suit));
        let longest = in_suit
            .iter()
            .map(|ranks| ranks.count_ones() as usize)
            .max()
            .unwrap_or(0);
        let fewest = 5usize.saturating_sub(longest);
        each_suited(
            self.deck,
            self.to_come,
            suit,
            fewest,
            |ranks, key, others| {
                let flushes = in_suit.map(|held| flush(held | ranks));
                let keys = self.keys.map(|held| held + key);
                for &(bag, ways) in others {
                    let plain = keys.map(|key| (key + bag).strength());
                    visit(
                        &plain,
                        &std::array::from_fn(|i| plain[i].max(flushes[i])),
                        ways,
                    );
                }
            },
        );
    }
}
