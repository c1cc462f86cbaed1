//! Every runout for known hands, counted by rank instead of card by card.
//!
//! If flushes did not exist, the 1.7 million boards would be 6,175 bags of ranks, each of which can
//! be dealt in a known number of ways. Flushes are then put right one suit at a time. A board can
//! make flushes in one suit only, so these corrections never overlap.

use crate::eval::{RankKey, flush};
use crate::strength::CHOOSE;
use crate::{CardSet, Holding};

/// Known hole cards and board cards, and the deck from which the rest of the board comes.
pub(crate) struct Runouts<const N: usize> {
    /// Each player's hole cards with the board so far.
    held: [CardSet; N],
    keys: [RankKey; N],
    deck: CardSet,
    to_come: usize,
}

/// Calls `visit` with each bag of `count` ranks below `left.len()` added to `key`, and with
/// `ways` times the number of ways to draw it when `left[rank]` cards of each rank are left.
fn each_bag(
    left: &[u8],
    count: usize,
    key: RankKey,
    ways: u32,
    visit: &mut impl FnMut(RankKey, u32),
) {
    if count == 0 {
        return visit(key, ways);
    }
    for (rank, &cards) in left.iter().enumerate() {
        let mut key = key;
        let choose = |copies: usize| u32::from(CHOOSE[usize::from(cards)][copies]);
        for copies in 1..=count.min(usize::from(cards)) {
            key = key + RankKey::of(rank);
            let ways = ways * choose(copies);
            match count - copies {
                0 => visit(key, ways),
                more => each_bag(&left[..rank], more, key, ways, visit),
            }
        }
    }
}

/// Calls `visit` with each choice of `count` of the ranks in `from`, added to `chosen`.
fn each_subset(
    mut from: u16,
    count: usize,
    chosen: (u16, RankKey),
    visit: &mut impl FnMut(u16, RankKey),
) {
    if count == 0 {
        return visit(chosen.0, chosen.1);
    }
    while from != 0 {
        let rank = from.trailing_zeros() as usize;
        from &= from - 1;
        each_subset(
            from,
            count - 1,
            (chosen.0 | 1 << rank, chosen.1 + RankKey::of(rank)),
            visit,
        );
    }
}

fn count_ranks(cards: CardSet) -> [u8; 13] {
    std::array::from_fn(|rank| (cards.0 >> rank & 0x0001_0001_0001_0001).count_ones() as u8)
}

impl<const N: usize> Runouts<N> {
    pub(crate) fn new(holes: [CardSet; N], board: CardSet, dead: CardSet) -> Runouts<N> {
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
    pub(crate) fn ignoring_flushes(&self, mut visit: impl FnMut(&[u16; N], u32)) {
        let left = count_ranks(self.deck);
        each_bag(
            &left,
            self.to_come,
            RankKey::default(),
            1,
            &mut |bag, ways| {
                visit(&self.keys.map(|key| (key + bag).strength()), ways);
            },
        );
    }

    /// Covers the runouts that give someone a flush in `suit`: `visit` gets the strengths that
    /// [`ignoring_flushes`](Self::ignoring_flushes) gave, the true ones, and how many runouts.
    pub(crate) fn flushes(&self, suit: usize, mut visit: impl FnMut(&[u16; N], &[u16; N], u32)) {
        let in_suit = self.held.map(|cards| cards.ranks_in(suit));
        let longest = in_suit
            .iter()
            .map(|ranks| ranks.count_ones() as usize)
            .max()
            .unwrap_or(0);
        let other_suits = count_ranks(self.deck - CardSet(0x1fff << (16 * suit)));
        // At most two cards are of other suits, and two ranks make 91 bags.
        let mut bags = [(RankKey::default(), 0); 91];
        for suited in 5usize.saturating_sub(longest)..=self.to_come {
            let mut count = 0;
            each_bag(
                &other_suits,
                self.to_come - suited,
                RankKey::default(),
                1,
                &mut |bag, ways| {
                    bags[count] = (bag, ways);
                    count += 1;
                },
            );
            let none = (0, RankKey::default());
            each_subset(self.deck.ranks_in(suit), suited, none, &mut |ranks, key| {
                let flushes = in_suit.map(|held| flush(held | ranks));
                let keys = self.keys.map(|held| held + key);
                for &(bag, ways) in &bags[..count] {
                    let plain = keys.map(|key| (key + bag).strength());
                    visit(
                        &plain,
                        &std::array::from_fn(|i| plain[i].max(flushes[i])),
                        ways,
                    );
                }
            });
        }
    }
}
