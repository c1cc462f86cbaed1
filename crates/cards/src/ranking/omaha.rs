//! The games in which a hand is exactly two hole cards and three of the board.
//!
//! `build.rs` makes a table of 85 KiB, with a row for each three ranks and a column for each two.
//! The greatest of a board's ten rows says what any two ranks make on it, and a hand then takes one
//! read for each two of its cards.

use std::ops::Add;

use super::{Ranking, Score, low, suited};
use crate::CardSet;
use crate::bag::Bag;
use crate::eval::flush;
use crate::strength::{self, highest};

include!(concat!(env!("OUT_DIR"), "/omaha.rs"));

/// The ways to pick two and three of five. Those that need only the first few come first.
#[rustfmt::skip]
const TWOS: [[usize; 2]; 10] =
    [[0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3], [0, 4], [1, 4], [2, 4], [3, 4]];
#[rustfmt::skip]
const THREES: [[usize; 3]; 10] = [
    [0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3], [0, 1, 4],
    [0, 2, 4], [1, 2, 4], [0, 3, 4], [1, 3, 4], [2, 3, 4],
];

#[derive(Clone, Copy)]
pub(crate) struct Omaha {
    pub(crate) has_low: bool,
}

/// How many cards there are of each rank, in four bits each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts(u64);

impl Bag for Counts {
    #[inline]
    fn of(rank: usize) -> Counts {
        Counts(1 << (4 * rank))
    }
}

impl Add for Counts {
    type Output = Counts;

    #[inline]
    fn add(self, other: Counts) -> Counts {
        Counts(self.0 + other.0)
    }
}

impl Counts {
    /// The first five ranks, lowest first, then how many there are, and the low ones among them.
    #[inline]
    fn sorted(mut self) -> ([usize; 5], usize, u8) {
        let (mut ranks, mut count, mut bits) = ([0; 5], 0, 0);
        while self.0 != 0 && count < 5 {
            let rank = self.0.trailing_zeros() as usize / 4;
            self.0 -= Counts::of(rank).0;
            (ranks[count], count, bits) = (rank, count + 1, bits | 1 << rank);
        }
        (ranks, count, low::low_ranks(bits))
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Hole {
    columns: [u8; 10],
    count: u8,
    low: u8,
}

pub(crate) struct Board {
    /// What the two ranks of each column make.
    made: [i16; COLUMNS],
    low: u8,
}

impl Omaha {
    /// The score of two to five hole cards on a board of three to five.
    #[inline]
    pub(crate) fn of(self, hole: CardSet, board: CardSet) -> Score {
        let (made, mut score) = (self.board(Counts::of_cards(board)), [Score::default()]);
        self.score_all(&[self.held(hole)], (suited(board), &made), &mut score);
        score[0]
    }
}

impl Ranking for Omaha {
    type Bag = Counts;
    type Hole = Hole;
    type Board = Board;

    #[inline]
    fn hole(self, ranks: Counts) -> Hole {
        let (ranks, count, low) = ranks.sorted();
        Hole {
            columns: TWOS.map(|two| strength::bag_place(two.map(|i| ranks[i])) as u8),
            count: strength::CHOOSE[count][2] as u8,
            low,
        }
    }

    #[inline]
    fn board(self, ranks: Counts) -> Board {
        let (ranks, count, low) = ranks.sorted();
        let mut made = [0; COLUMNS];
        for three in &THREES[..usize::from(strength::CHOOSE[count][3])] {
            let row = &MADE[strength::bag_place(three.map(|i| ranks[i]))];
            for (best, &strength) in made.iter_mut().zip(row) {
                *best = strength.max(*best);
            }
        }
        Board { made, low }
    }

    #[inline]
    fn unsuited(self, hole: &Hole, board: &Board) -> Score {
        let columns = hole.columns[..usize::from(hole.count)].iter();
        let made = columns.map(|&column| board.made[usize::from(column)]);
        Score {
            high: made.fold(0, i16::max) as u16,
            low: match self.has_low {
                true => low::best(hole.low, board.low).into(),
                false => 0,
            },
        }
    }

    #[inline]
    fn flush(self, hole: u16, board: u16) -> u16 {
        let top = |ranks: u16, count| (0..count).fold(0, |top, _| top | highest(ranks ^ top));
        let mut best = flush(top(hole, 2) | top(board, 3));
        for straight in strength::each_straight(hole | board) {
            if (straight & hole).count_ones() == 2 {
                best = best.max(flush(straight));
            }
        }
        best
    }

    fn flush_needs(self, held: u32) -> Option<u32> {
        (held >= 2).then_some(3)
    }
}
