//! Ranking hands in any game, in parts, so that hands on the same board share the work on it.
//!
//! A hand's strength is the greater of two: what its ranks make if flushes are left aside, and its
//! flush. A low depends on the ranks alone.

mod any_five;
mod low;
mod omaha;

pub(crate) use any_five::{AnyFive, short_deck};
pub use low::LowRank;
pub(crate) use omaha::Omaha;

use crate::CardSet;
use crate::bag::Bag;

/// A hand's strength for each half of the pot.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Score {
    pub(crate) high: u16,
    /// 0 if it has no low, or the game has none.
    pub(crate) low: u16,
}

/// How a game makes a hand of hole cards and a board.
pub(crate) trait Ranking: Copy + Sync {
    type Bag: Bag;
    /// The ranks of a player's cards, ready for use.
    type Hole: Copy + Default + Sync;
    /// The ranks of a board, ready for use.
    type Board;

    fn hole(self, ranks: Self::Bag) -> Self::Hole;

    fn board(self, ranks: Self::Bag) -> Self::Board;

    /// The hand's score, flushes aside.
    fn unsuited(self, hole: &Self::Hole, board: &Self::Board) -> Score;

    /// The strength of the flush that these ranks of one suit make, or 0 if they make none.
    fn flush(self, hole: u16, board: u16) -> u16;

    /// How many board cards of a suit make a flush with this many hole cards of it, if any do.
    fn flush_needs(self, held: u32) -> Option<u32>;

    /// A player's cards, with their ranks ready for use.
    #[inline]
    fn held(self, cards: CardSet) -> (CardSet, Self::Hole) {
        (cards, self.hole(Self::Bag::of_cards(cards)))
    }

    /// Writes the score of each of the [held](Self::held) hands.
    #[inline]
    fn score_all(
        self,
        hands: &[(CardSet, Self::Hole)],
        (suited, board): (Suited, &Self::Board),
        scores: &mut [Score],
    ) {
        for (score, (cards, hole)) in scores.iter_mut().zip(hands) {
            *score = self.unsuited(hole, board);
            if let Some((suit, ranks)) = suited {
                score.high = score.high.max(self.flush(cards.ranks_in(suit), ranks));
            }
        }
    }
}

/// Evaluates an expression with a game's [`Ranking`], of whichever type that is.
macro_rules! with_ranking {
    ($variant:expr, |$game:ident| $body:expr) => {{
        let (short, has_low) = ($variant == $crate::Variant::ShortDeck, $variant.has_low());
        if $variant.must_play().is_none() {
            let $game = $crate::ranking::AnyFive { short };
            $body
        } else {
            let $game = $crate::ranking::Omaha { has_low };
            $body
        }
    }};
}
pub(crate) use with_ranking;

/// The one suit in which a board allows a flush, if there is one, with the board's ranks in it.
pub(crate) type Suited = Option<(usize, u16)>;

#[inline]
pub(crate) fn suited(board: CardSet) -> Suited {
    let less_one = |ranks: u16| ranks & ranks.wrapping_sub(1);
    let past_two = [0, 1, 2, 3].map(|suit| u64::from(less_one(less_one(board.ranks_in(suit)))));
    let bits = past_two[0] | past_two[1] << 16 | past_two[2] << 32 | past_two[3] << 48;
    let suit = bits.checked_ilog2()? as usize / 16;
    Some((suit, board.ranks_in(suit)))
}
