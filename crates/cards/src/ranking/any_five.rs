//! The games in which any five of a player's cards and the board make the hand.

use std::ops::Add;

use super::{Ranking, Score};
use crate::bag::Bag;
use crate::eval::{RankKey, flush};
use crate::{CardSet, HandRank, evaluate, strength};

/// The best five of any cards, by the rules of short deck.
pub(crate) fn short_deck(cards: CardSet) -> HandRank {
    let flushes = [0, 1, 2, 3].map(|suit| short_flush(cards.ranks_in(suit)));
    let usual = evaluate(cards)
        .0
        .max(strength::short_straight(cards.ranks()));
    HandRank(flushes.into_iter().fold(usual, u16::max))
}

/// Two hole cards on a board of five.
#[derive(Clone, Copy)]
pub(crate) struct AnyFive {
    /// Whether hands rank as in short deck.
    pub(crate) short: bool,
}

/// A bag's key, and which ranks are in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ranks(RankKey, u16);

impl Bag for Ranks {
    #[inline]
    fn of(rank: usize) -> Ranks {
        Ranks(RankKey::of(rank), 1 << rank)
    }
}

impl Add for Ranks {
    type Output = Ranks;

    #[inline]
    fn add(self, other: Ranks) -> Ranks {
        Ranks(self.0 + other.0, self.1 | other.1)
    }
}

impl Ranking for AnyFive {
    type Bag = Ranks;
    type Hole = Ranks;
    type Board = Ranks;

    fn hole(self, ranks: Ranks) -> Ranks {
        ranks
    }

    fn board(self, ranks: Ranks) -> Ranks {
        ranks
    }

    #[inline]
    fn unsuited(self, hole: Ranks, board: Ranks) -> Score {
        let Ranks(key, ranks) = hole + board;
        let high = match self.short {
            true => key.strength().max(strength::short_straight(ranks)),
            false => key.strength(),
        };
        Score { high, low: 0 }
    }

    #[inline]
    fn flush(self, hole: u16, board: u16) -> u16 {
        match self.short {
            true => short_flush(hole | board),
            false => flush(hole | board),
        }
    }

    #[inline]
    fn flush_suit(self, hole: CardSet, board: CardSet) -> u64 {
        (hole | board).suits_with(5)
    }

    fn flush_needs(self, held: u32) -> Option<u32> {
        Some(5 - held)
    }
}

#[inline]
fn short_flush(ranks: u16) -> u16 {
    strength::in_short_deck(flush(ranks), ranks)
}
