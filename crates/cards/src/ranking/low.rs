//! Lows of eight or better. A set of low ranks is a byte, with the ace in its lowest bit.

use std::fmt;

use crate::CardSet;

/// A low hand of eight or better: the greater wins, and equals split. It displays as "8-6-4-2-A".
// The bits are the three low ranks that it lacks, so the hand that lacks the highest is greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LowRank(u8);

impl LowRank {
    /// Whether any hand has a low on this board, which takes three low ranks.
    pub fn is_possible(board: CardSet) -> bool {
        low_ranks(board.ranks()).count_ones() >= 3
    }

    /// The best low of two cards of `hole` and three of `board`.
    pub(crate) fn of(hole: CardSet, board: CardSet) -> Option<LowRank> {
        let lacking = best(low_ranks(hole.ranks()), low_ranks(board.ranks()));
        (lacking != 0).then_some(LowRank(lacking))
    }
}

/// The low ranks among `ranks`, which has the two in its lowest bit.
#[inline]
pub(super) fn low_ranks(ranks: u16) -> u8 {
    (ranks << 1 | ranks >> 12) as u8
}

#[inline]
fn without_lowest(ranks: u8, count: usize) -> u8 {
    (0..count).fold(ranks, |ranks, _| ranks & ranks.wrapping_sub(1))
}

/// The bits of the best [`LowRank`] of two ranks of `hole` and three of `board`, or 0.
///
/// A rank that both have can come from either. So five ranks make a hand unless more than two are
/// only in the hole, or more than three only on the board, and the lowest such five are the best.
#[inline]
pub(super) fn best(hole: u8, board: u8) -> u8 {
    let spare = without_lowest(hole & !board, 2) | without_lowest(board & !hole, 3);
    let usable = (hole | board) ^ spare;
    match without_lowest(usable, 4) {
        0 => 0,
        from_fifth => !(usable ^ without_lowest(from_fifth, 1)),
    }
}

impl fmt::Display for LowRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = (0..8).rev().filter(|bit| self.0 >> bit & 1 == 0);
        let names: Vec<&str> = held.map(|bit| &"A2345678"[bit..=bit]).collect();
        f.pad(&names.join("-"))
    }
}
