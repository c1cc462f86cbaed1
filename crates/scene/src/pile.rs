//! Turns an amount into chips, and stands them in columns.

use glam::Vec2;

use crate::denomination::{Denomination, KINDS};

/// A chip's height, in radii. Real chips are thinner, but could not be counted on a phone.
pub(crate) const THICKNESS: f32 = 0.25;
/// A column is started afresh at this many chips, while the pile has room for another.
const FULL_COLUMN: usize = 10;
/// No column is taller. Beyond that the smallest chips are left out.
const TALLEST_COLUMN: usize = 16;

/// How much room a pile has, and how freely it is changed into smaller chips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PileShape {
    columns: usize,
    /// The pile aims at this many chips for each square root of its worth in small blinds, so
    /// that more looks like more.
    bulk: f64,
}

impl PileShape {
    pub(crate) const STACK: Self = Self {
        columns: 5,
        bulk: 3.2,
    };
    pub(crate) const POT: Self = Self {
        columns: 5,
        bulk: 2.2,
    };
    pub(crate) const BET: Self = Self {
        columns: 2,
        bulk: 1.0,
    };
    pub(crate) const SINGLE: Self = Self {
        columns: 1,
        bulk: 0.7,
    };
}

/// Chips that stand on one another.
#[derive(Debug)]
pub(crate) struct ChipColumn {
    /// From the middle of the pile.
    pub offset: Vec2,
    /// From the bottom up.
    pub chips: Vec<Denomination>,
}

/// The columns that add up to `amount`, the tallest at the back.
pub(crate) fn pile(amount: u64, small_blind: u64, shape: PileShape) -> Vec<ChipColumn> {
    let counts = count_out(amount, small_blind.max(1), shape);
    let chips: Vec<Denomination> = (0..KINDS)
        .rev()
        .flat_map(|kind| std::iter::repeat_n(Denomination(kind), counts[kind]))
        .take(shape.columns * TALLEST_COLUMN)
        .collect();
    let mut columns: Vec<&[Denomination]> = chips
        .chunk_by(|a, b| a == b)
        .flat_map(|alike| alike.chunks(FULL_COLUMN))
        .collect();
    if columns.len() > shape.columns {
        columns = chips.chunks(chips.len().div_ceil(shape.columns)).collect();
    }
    columns.sort_by_key(|column| std::cmp::Reverse(column.len()));
    let offsets = offsets(columns.len());
    columns
        .iter()
        .zip(offsets)
        .map(|(chips, &(x, y))| ChipColumn {
            offset: Vec2::new(x, y),
            chips: chips.to_vec(),
        })
        .collect()
}

/// How many of each chip: as few as possible, and then changed down until the pile is big enough.
fn count_out(amount: u64, small_blind: u64, shape: PileShape) -> [usize; KINDS] {
    let mut counts = [0; KINDS];
    let mut rest = amount;
    for kind in (0..KINDS).rev() {
        counts[kind] = (rest / Denomination(kind).value()) as usize;
        rest %= Denomination(kind).value();
    }
    let wanted = shape.bulk * (amount as f64 / small_blind as f64).sqrt();
    let wanted = (wanted as usize).min(shape.columns * FULL_COLUMN);
    let change =
        |kind: usize| (Denomination(kind).value() / Denomination(kind - 1).value()) as usize;
    let smallest = Denomination::smallest_in_play(small_blind).0;
    let most = |kind| {
        if kind == smallest {
            FULL_COLUMN
        } else {
            2 * FULL_COLUMN
        }
    };
    loop {
        let total: usize = counts.iter().sum();
        let next = (smallest + 1..KINDS)
            .filter(|&kind| counts[kind] > 0 && total + change(kind) - 1 <= wanted)
            .filter(|&kind| counts[kind - 1] + change(kind) <= most(kind - 1))
            .max_by_key(|&kind| 1000 * counts[kind] / (counts[kind - 1] + 6));
        let Some(kind) = next else { return counts };
        counts[kind] -= 1;
        counts[kind - 1] += change(kind);
    }
}

fn offsets(columns: usize) -> &'static [(f32, f32)] {
    match columns {
        0 | 1 => &[(0.0, 0.0)],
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

#[cfg(test)]
mod tests {
    use super::*;

    fn values(amount: u64, small_blind: u64, shape: PileShape) -> Vec<u64> {
        let pile = pile(amount, small_blind, shape);
        pile.iter()
            .flat_map(|column| &column.chips)
            .map(|chip| chip.value())
            .collect()
    }

    #[test]
    fn the_chips_add_up_to_the_amount() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let digits = random.u32(1..=7);
            let amount = random.u64(..10u64.pow(digits));
            let small_blind = [0, 1, 2, 5, 10, 25, 300, 5000][random.usize(..8)];
            for shape in [PileShape::STACK, PileShape::POT, PileShape::BET] {
                let sum: u64 = values(amount, small_blind, shape).iter().sum();
                assert_eq!(sum, amount, "{shape:?} at a small blind of {small_blind}");
            }
        }
    }

    #[test]
    fn a_blind_is_a_chip_or_two() {
        assert_eq!(values(1, 1, PileShape::BET), [1]);
        assert_eq!(values(50, 25, PileShape::BET), [25, 25]);
        assert_eq!(values(1000, 500, PileShape::BET), [1000]);
    }

    #[test]
    fn a_stack_holds_change_but_nothing_too_small_to_bet() {
        let chips = values(2500, 25, PileShape::STACK);
        assert!(chips.len() >= 20, "{chips:?}");
        assert_eq!(chips.iter().min(), Some(&25));
    }

    #[test]
    fn the_largest_amount_still_fits_its_place() {
        for shape in [PileShape::STACK, PileShape::BET, PileShape::SINGLE] {
            let pile = pile(u64::MAX, 1, shape);
            assert_eq!(pile.len(), shape.columns);
            assert!(
                pile.iter()
                    .all(|column| column.chips.len() <= TALLEST_COLUMN)
            );
        }
    }
}
