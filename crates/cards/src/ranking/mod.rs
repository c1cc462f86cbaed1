//! Ranking hands in any game, in parts, so that hands on the same board share the work on it.
//!
//! A hand's strength is the greater of two: what its ranks make if flushes are left aside, and its
//! flush. A low depends on the ranks alone.

mod any_five;
mod low;
mod omaha;
mod pairs;

pub(crate) use any_five::{AnyFive, short_deck};
pub use low::LowRank;
pub(crate) use omaha::{Omaha, omaha};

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
    type Hole: Copy;
    /// The ranks of a board, ready for use.
    type Board: Copy;

    fn hole(self, ranks: Self::Bag) -> Self::Hole;

    fn board(self, ranks: Self::Bag) -> Self::Board;

    /// The hand's score, flushes aside.
    fn unsuited(self, hole: Self::Hole, board: Self::Board) -> Score;

    /// The strength of the flush that these ranks of one suit make, or 0 if they make none.
    fn flush(self, hole: u16, board: u16) -> u16;

    /// The suit in which these cards make a flush, as a bit of [`CardSet::suits_with`], or 0.
    fn flush_suit(self, hole: CardSet, board: CardSet) -> u64;

    /// How many board cards of a suit make a flush with this many hole cards of it, if any do.
    fn flush_needs(self, held: u32) -> Option<u32>;

    /// A player's cards, with their ranks ready for use.
    #[inline(always)]
    fn held(self, cards: CardSet) -> (CardSet, Self::Hole) {
        (cards, self.hole(Self::Bag::of_cards(cards)))
    }

    /// A board, with its ranks ready for use.
    #[inline(always)]
    fn laid(self, cards: CardSet) -> (CardSet, Self::Board) {
        (cards, self.board(Self::Bag::of_cards(cards)))
    }

    /// The score of cards that are [held](Self::held), on a board that is [laid](Self::laid).
    #[inline(always)]
    fn score(self, hole: (CardSet, Self::Hole), board: (CardSet, Self::Board)) -> Score {
        let mut score = self.unsuited(hole.1, board.1);
        if let Some(bit) = self.flush_suit(hole.0, board.0).checked_ilog2() {
            let suit = bit as usize / 16;
            let flush = self.flush(hole.0.ranks_in(suit), board.0.ranks_in(suit));
            score.high = score.high.max(flush);
        }
        score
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
            let $game = $crate::ranking::Omaha::new(has_low);
            $body
        }
    }};
}
pub(crate) use with_ranking;
