//! The games in which a hand is exactly two hole cards and three of the board.

use super::pairs::{Hole, Key, Row, TABLES, Tables, lows};
use super::{Ranking, Score, low};
use crate::eval::flush;
use crate::strength::{each_straight, is_straight_flush};
use crate::{CardSet, HandRank};

#[derive(Clone, Copy)]
pub(crate) struct Omaha {
    tables: &'static Tables,
    has_low: bool,
}

/// The best high hand of two to five hole cards on a board of three to five.
pub(crate) fn omaha(hole: CardSet, board: CardSet) -> HandRank {
    let game = Omaha::new(false);
    let board = game.laid(board);
    HandRank(game.score(game.held(hole), board).high)
}

impl Omaha {
    #[inline]
    pub(crate) fn new(has_low: bool) -> Omaha {
        let tables = &*TABLES;
        Omaha { tables, has_low }
    }
}

impl Ranking for Omaha {
    type Bag = Key;
    type Hole = &'static Hole;
    type Board = &'static Row;

    #[inline]
    fn hole(self, ranks: Key) -> &'static Hole {
        self.tables.hole(ranks)
    }

    #[inline]
    fn board(self, ranks: Key) -> &'static Row {
        self.tables.row(ranks)
    }

    #[inline(always)]
    fn unsuited(self, hole: &Hole, board: &Row) -> Score {
        Score {
            high: hole.on(board),
            low: match self.has_low {
                true => low::best(hole.low, lows(board)).into(),
                false => 0,
            },
        }
    }

    #[inline(always)]
    fn flush(self, hole: u16, board: u16) -> u16 {
        let best = flush(self.tables.highest(hole)[0] | self.tables.highest(board)[1]);
        match is_straight_flush(flush(hole | board)) {
            true => best.max(straight_flush(hole, board)),
            false => best,
        }
    }

    #[inline]
    fn flush_suit(self, hole: CardSet, board: CardSet) -> u64 {
        hole.suits_with(2) & board.suits_with(3)
    }

    fn flush_needs(self, held: u32) -> Option<u32> {
        (held >= 2).then_some(3)
    }
}

#[cold]
fn straight_flush(hole: u16, board: u16) -> u16 {
    let may_play = |straight: &u16| (straight & hole).count_ones() == 2;
    each_straight(hole | board).find(may_play).map_or(0, flush)
}
