//! Turns an amount into a pile whose size shows its worth beside the others on the table.
//!
//! One [`Scale`] gives every stack, bet and pot its size, which is counted in levels of one chip's
//! height. The chips are then counted out to fill that size. An amount cannot be made of just any
//! number of chips, so those of a column may be thinner or thicker than a level.

use glam::Vec2;

use crate::Table;
use crate::denomination::{ChipSet, Denomination};

/// A level's height, in radii. Real chips are thinner, but could not be counted on a phone.
pub(crate) const THICKNESS: f32 = 0.25;
/// No column has more levels.
const TALLEST: usize = 12;
/// How a pile grows: so many columns rise to so many levels, and then the next stage begins.
const STAGES: [(usize, usize); 6] = [(3, 5), (3, 7), (4, 7), (4, 9), (5, 9), (5, TALLEST)];

/// The room that a pile has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PileShape {
    columns: usize,
    /// Two columns stand one behind the other.
    is_narrow: bool,
}

impl PileShape {
    pub(crate) const STACK: Self = Self::wide(5);

    const fn wide(columns: usize) -> Self {
        Self {
            columns,
            is_narrow: false,
        }
    }

    /// A bet at a table of so many seats.
    pub(crate) fn bet(seats: usize) -> Self {
        Self::wide(if seats <= 6 { 3 } else { 2 })
    }

    /// One of so many pots.
    pub(crate) fn pot(pots: usize) -> Self {
        match pots {
            0 | 1 => Self::STACK,
            2 => Self::wide(3),
            3 | 4 => Self {
                columns: 2,
                is_narrow: true,
            },
            _ => Self::wide(1),
        }
    }

    /// How far its chips reach in front of its middle and behind it.
    pub(crate) fn depth(self) -> f32 {
        let reach = self.offsets(self.columns).iter().map(|&(_, y)| y.abs());
        1.0 + reach.fold(0.0, f32::max)
    }

    fn capacity(self) -> usize {
        self.columns * TALLEST
    }

    /// The levels in each column. No column of a larger pile is lower.
    fn heights(self, size: usize) -> Vec<usize> {
        let mut heights = vec![0; self.columns];
        let mut rest = size;
        for (columns, top) in STAGES {
            for height in heights.iter_mut().take(columns) {
                let added = (top - *height).min(rest);
                *height += added;
                rest -= added;
            }
        }
        heights.retain(|&height| height > 0);
        heights
    }

    /// Where so many columns stand, the tallest at the back.
    fn offsets(self, columns: usize) -> &'static [(f32, f32)] {
        match columns {
            0 | 1 => &[(0.0, 0.0)],
            2 if self.is_narrow => &[(0.0, 1.03), (0.0, -1.03)],
            2 => &[(-1.03, 0.15), (1.03, -0.15)],
            3 => &[(-1.04, 0.9), (1.04, 0.9), (0.0, -0.9)],
            4 => &[(-0.52, 0.9), (1.56, 0.9), (-1.56, -0.9), (0.52, -0.9)],
            _ => &[
                (0.0, 0.9),
                (-2.08, 0.9),
                (2.08, 0.9),
                (-1.04, -0.9),
                (1.04, -0.9),
            ],
        }
    }
}

/// Chips that stand on one another.
#[derive(Debug)]
pub(crate) struct ChipColumn {
    /// From the middle of the pile.
    pub offset: Vec2,
    /// From the bottom up.
    pub chips: Vec<Denomination>,
    /// The height of each.
    pub thickness: f32,
}

/// How large a pile each amount makes on one table.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    set: ChipSet,
    /// Levels for each square root of an amount. At that rate, a blind and a deep stack can both
    /// be seen for what they are.
    rate: f64,
}

impl Scale {
    /// All the table's chips would just fill a stack's place, so the scale holds through a hand.
    /// It is smaller only while a bet or a side pot would not fit its own place.
    pub(crate) fn of(table: &Table) -> Self {
        let pots = table.pots.iter().filter(|&&pot| pot > 0);
        let (bet, pot) = (
            PileShape::bet(table.seats.len()),
            PileShape::pot(pots.clone().count()),
        );
        let bets = table.seats.iter().map(|seat| (seat.bet as f64, bet));
        let put_in = bets.chain(pots.map(|&amount| (amount as f64, pot)));
        let stacks = table.seats.iter().map(|seat| seat.stack as f64);
        let all = stacks.chain(put_in.clone().map(|pile| pile.0)).sum();
        let rates = put_in
            .chain([(all, PileShape::STACK)])
            .map(|(amount, shape)| shape.capacity() as f64 / amount.max(1.0).sqrt());
        Self {
            set: ChipSet::new(table.small_blind),
            rate: rates.fold(f64::INFINITY, f64::min),
        }
    }

    /// The levels in a pile of `amount`. They never fall as it rises.
    fn size(&self, amount: u64) -> usize {
        let small_chips = amount.div_ceil(self.set.smallest());
        // However deep the table, a small bet gains a level each time that it doubles.
        let doublings = small_chips.checked_ilog2().map_or(0, |log| log + 1);
        let by_share = (self.rate * (amount as f64).sqrt()).round() as u64;
        let size = by_share.max(u64::from(doublings).min(TALLEST as u64));
        size.min(small_chips)
            .min(PileShape::STACK.capacity() as u64) as usize
    }

    /// The columns that add up to `amount`. Each has its largest chips on top, where they show.
    pub(crate) fn pile(&self, amount: u64, shape: PileShape) -> Vec<ChipColumn> {
        let size = self.size(amount).min(shape.capacity());
        let chips = self.set.count_out(amount, size);
        let heights = shape.heights(size);
        let mut below = 0;
        let column = |(&height, &(x, y)): (&usize, &(f32, f32))| {
            let share = below * chips.len() / size..(below + height) * chips.len() / size;
            below += height;
            (!share.is_empty()).then(|| ChipColumn {
                offset: Vec2::new(x, y),
                thickness: THICKNESS * height as f32 / share.len() as f32,
                chips: chips[share].iter().rev().copied().collect(),
            })
        };
        let columns = heights.iter().zip(shape.offsets(heights.len()));
        columns.filter_map(column).collect()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::Seat;

    /// The scale of six players with `stack` each.
    pub(crate) fn scale(stack: u64, small_blind: u64) -> Scale {
        let seat = Seat {
            stack,
            ..Seat::default()
        };
        Scale::of(&Table {
            seats: vec![seat; 6],
            small_blind,
            ..Table::default()
        })
    }

    fn values(amount: u64, small_blind: u64, shape: PileShape) -> Vec<u64> {
        let pile = scale(amount.max(100 * small_blind), small_blind).pile(amount, shape);
        pile.iter()
            .flat_map(|column| &column.chips)
            .map(|chip| chip.value)
            .collect()
    }

    #[test]
    fn the_chips_add_up_to_the_amount() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let digits = random.u32(1..=7);
            let amount = random.u64(..10u64.pow(digits));
            let small_blind = [0, 1, 2, 5, 10, 25, 300, 5000][random.usize(..8)];
            for shape in [1, 2, 3, 9].map(PileShape::pot) {
                let sum: u64 = values(amount, small_blind, shape).iter().sum();
                assert_eq!(sum, amount, "{shape:?} at a small blind of {small_blind}");
            }
        }
    }

    #[test]
    fn a_blind_is_a_chip_or_two() {
        let bet = PileShape::bet(6);
        assert_eq!(values(1, 1, bet), [1]);
        assert_eq!(values(50, 25, bet), [25, 25]);
        assert_eq!(values(500, 500, bet), [500]);
        assert_eq!(values(1000, 500, bet), [500, 500]);
        for small in [5, 10, 25] {
            assert_eq!(values(small, small, bet), [small]);
            assert_eq!(values(2 * small, small, bet), [small, small]);
        }
    }

    #[test]
    fn a_stack_holds_change_but_nothing_too_small_to_bet() {
        for small_blind in [5, 10, 25] {
            let chips = values(100 * small_blind, small_blind, PileShape::STACK);
            assert!(chips.len() >= 20, "{chips:?}");
            assert_eq!(chips.iter().min(), Some(&small_blind));
        }
    }

    #[test]
    fn the_chips_of_a_real_stack_are_about_a_level_thick() {
        for small_blind in [1, 5, 10, 25, 100] {
            let scale = scale(200 * small_blind, small_blind);
            for blinds in 20..1200 {
                for column in scale.pile(blinds * small_blind, PileShape::STACK) {
                    let levels = column.thickness / THICKNESS;
                    assert!((0.45..1.7).contains(&levels), "{blinds} of {small_blind}");
                }
            }
        }
    }

    #[test]
    fn the_largest_amount_still_fits_its_place() {
        for shape in [1, 2, 3, 9].map(PileShape::pot) {
            let pile = scale(0, 1).pile(u64::MAX, shape);
            assert_eq!(pile.len(), shape.columns);
            let levels = |column: &ChipColumn| {
                (column.chips.len() as f32 * column.thickness / THICKNESS).round() as usize
            };
            assert!(pile.iter().all(|column| levels(column) <= TALLEST));
        }
    }
}
