//! Cards counted by rank instead of one by one. A bag is some ranks, without their suits.

use std::ops::Add;

use crate::CardSet;
use crate::strength::CHOOSE;

/// A bag in whichever form an evaluator reads it.
pub(crate) trait Bag: Copy + Default + Add<Output = Self> {
    /// One card of this rank, where the two is 0.
    fn of(rank: usize) -> Self;

    /// The ranks of these cards.
    #[inline]
    fn of_cards(cards: CardSet) -> Self {
        let (mut bag, mut bits) = (Self::default(), cards.0);
        while bits != 0 {
            bag = bag + Self::of(bits.trailing_zeros() as usize % 16);
            bits &= bits - 1;
        }
        bag
    }
}

/// Calls `visit` with each bag of `count` cards of `deck`, and the number of ways to draw it.
pub(crate) fn each_bag<B: Bag>(deck: CardSet, count: usize, mut visit: impl FnMut(B, u32)) {
    let left: [u8; 13] =
        std::array::from_fn(|rank| (deck.0 >> rank & 0x0001_0001_0001_0001).count_ones() as u8);
    fill(&left, count, B::default(), 1, &mut visit);
}

/// Calls `visit` with each bag of `count` ranks below `left.len()` added to `bag`, and with
/// `ways` times the number of ways to draw it when `left[rank]` cards of each rank are left.
fn fill<B: Bag>(left: &[u8], count: usize, bag: B, ways: u32, visit: &mut impl FnMut(B, u32)) {
    if count == 0 {
        return visit(bag, ways);
    }
    for (rank, &cards) in left.iter().enumerate() {
        let mut bag = bag;
        let choose = |copies: usize| u32::from(CHOOSE[usize::from(cards)][copies]);
        for copies in 1..=count.min(usize::from(cards)) {
            bag = bag + B::of(rank);
            let ways = ways * choose(copies);
            match count - copies {
                0 => visit(bag, ways),
                more => fill(&left[..rank], more, bag, ways, visit),
            }
        }
    }
}

/// Covers the draws of `count` cards of `deck` with at least `fewest` in `suit`, which must leave
/// at most two of other suits. `visit` gets the ranks in the suit, as bits and as a bag, and then
/// each bag of the other cards with the number of ways to draw it.
pub(crate) fn each_suited<B: Bag>(
    deck: CardSet,
    count: usize,
    suit: usize,
    fewest: usize,
    mut visit: impl FnMut(u16, B, &[(B, u32)]),
) {
    let other_suits = deck - CardSet(0x1fff << (16 * suit));
    // Two ranks make 91 bags.
    let mut others = [(B::default(), 0); 91];
    for suited in fewest..=count {
        let mut found = 0;
        each_bag(other_suits, count - suited, |bag, ways| {
            others[found] = (bag, ways);
            found += 1;
        });
        let none = (0, B::default());
        each_subset(deck.ranks_in(suit), suited, none, &mut |ranks, bag| {
            visit(ranks, bag, &others[..found]);
        });
    }
}

/// Calls `visit` with each choice of `count` of the ranks in `from`, added to `chosen`.
fn each_subset<B: Bag>(
    mut from: u16,
    count: usize,
    chosen: (u16, B),
    visit: &mut impl FnMut(u16, B),
) {
    if count == 0 {
        return visit(chosen.0, chosen.1);
    }
    while from != 0 {
        let rank = from.trailing_zeros() as usize;
        from &= from - 1;
        let chosen = (chosen.0 | 1 << rank, chosen.1 + B::of(rank));
        each_subset(from, count - 1, chosen, visit);
    }
}
