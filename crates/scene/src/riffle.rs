//! Riffling: chips come off a stack in two halves, are shuffled into one, and go back.
//!
//! It is only to be seen and heard. The table knows nothing of it.

use glam::Vec3;

use crate::pile::{ChipColumn, THICKNESS};
use crate::tween::ease;

/// The time to take the chips off the stack, to cut them, or to put them back.
const CARRY_SECONDS: f64 = 0.3;
/// The time that it takes the two halves of a riffle to become one.
pub const RIFFLE_SECONDS: f64 = 0.55;
const ROUND_SECONDS: f64 = CARRY_SECONDS + RIFFLE_SECONDS;
/// The most chips in each half.
const HALF: usize = 6;
/// Where the shuffled chips stand, from the middle of their pile, and how far aside each half does.
const SPOT: Vec3 = Vec3::new(0.0, -2.7, 0.0);
const ASIDE: f32 = 1.06;

/// A chip of a pile, as its column and its level there.
pub(crate) type Perch = (usize, usize);

/// One seat's chips being riffled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Riffle {
    pub seat: usize,
    /// The stack that they came from.
    pub stack: u64,
    began: f64,
    /// The shuffles begun or promised. Each is a carry and a riffle, and one more carry ends it.
    rounds: usize,
    /// The shuffles that have been heard.
    heard: usize,
}

impl Riffle {
    pub(crate) fn new(seat: usize, stack: u64, now: f64) -> Self {
        Self {
            seat,
            stack,
            began: now,
            rounds: 1,
            heard: 0,
        }
    }

    /// Promises another shuffle, unless the chips are already on their way back.
    pub(crate) fn keep_going(&mut self, now: f64) {
        let left = self.began + self.rounds as f64 * ROUND_SECONDS - now;
        if (0.0..CARRY_SECONDS).contains(&left) {
            self.rounds += 1;
        }
    }

    pub(crate) fn is_over(&self, now: f64) -> bool {
        now >= self.began + self.rounds as f64 * ROUND_SECONDS + CARRY_SECONDS
    }

    /// Whether the halves have begun to mesh since this was last asked.
    pub(crate) fn take_shuffle(&mut self, now: f64) -> bool {
        let begun = (now - self.began + RIFFLE_SECONDS) / ROUND_SECONDS;
        let begun = (begun as usize).min(self.rounds);
        std::mem::replace(&mut self.heard, begun) < begun
    }

    /// Where the `index`th of `count` chips in the hand is, from the middle of the pile. At rest
    /// it lies at `home`.
    pub(crate) fn place(&self, index: usize, count: usize, home: Vec3, now: f64) -> Vec3 {
        let round = (((now - self.began) / ROUND_SECONDS) as usize).min(self.rounds);
        let time = now - self.began - round as f64 * ROUND_SECONDS;
        let half = count / 2;
        // A perfect shuffle: the lower half takes the even levels, and the upper the odd.
        let shuffled = |level: usize| 2 * (level % half) + level / half;
        let level = (0..round).fold(index, |level, _| shuffled(level));

        let in_one = |level: usize| SPOT + Vec3::Z * level as f32 * THICKNESS;
        let side = if level < half { -ASIDE } else { ASIDE };
        let in_half = in_one(level % half) + Vec3::X * side;
        if time < CARRY_SECONDS || round == self.rounds {
            let progress = (time / CARRY_SECONDS) as f32;
            return match round {
                0 => carry(home, in_half, progress),
                _ if round == self.rounds => carry(in_one(level), home, progress),
                _ => cut(in_one(level), in_half, progress),
            };
        }
        // The halves open like a fan, and then close into each other from the bottom up.
        let progress = ((time - CARRY_SECONDS) / RIFFLE_SECONDS) as f32;
        let end = in_one(shuffled(level));
        let wait = 0.35 + 0.4 * shuffled(level) as f32 / count as f32;
        let across = in_half.lerp(end, ease((progress - wait) / 0.25));
        across.with_z(in_half.lerp(end, ease(progress / 0.35)).z)
    }
}

fn carry(from: Vec3, to: Vec3, progress: f32) -> Vec3 {
    let progress = ease(progress);
    from.lerp(to, progress) + Vec3::Z * 3.0 * progress * (1.0 - progress)
}

/// The upper half slides clear of the lower before it comes down.
fn cut(from: Vec3, to: Vec3, progress: f32) -> Vec3 {
    let across = from.lerp(to, ease(progress / 0.6));
    across.with_z(from.lerp(to, ease((progress - 0.55) / 0.45)).z)
}

/// The chips to riffle: an even number from the tops of the columns, in two colours if there are.
pub(crate) fn handful(pile: &[ChipColumn]) -> Vec<Perch> {
    let top = |column: usize| pile[column].chips.last();
    let mut order: Vec<usize> = (0..pile.len()).collect();
    if let Some(other) = order.iter().position(|&column| top(column) != top(0)) {
        order.swap(1, other);
    }
    let mut hand = Vec::new();
    for layer in 0..2 {
        for &column in &order {
            let levels = (0..pile[column].chips.len()).rev();
            let taken = levels.skip(layer * HALF).take(HALF);
            hand.extend(taken.map(|level| (column, level)));
        }
    }
    hand.truncate(hand.len().min(2 * HALF) / 2 * 2);
    hand.sort_by_key(|&(column, level)| (order.iter().position(|&c| c == column), level));
    hand
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pile::PileShape;
    use crate::pile::tests::scale;

    fn places(riffle: &Riffle, now: f64) -> Vec<Vec3> {
        let home =
            |index: usize| Vec3::new(2.1 * (index / 4) as f32, 0.9, 0.25 * (index % 4) as f32);
        (0..8)
            .map(|index| riffle.place(index, 8, home(index), now))
            .collect()
    }

    /// The chips from the bottom up, once they stand in one column.
    fn order(riffle: &Riffle, now: f64) -> Vec<usize> {
        let places = places(riffle, now);
        assert!(places.iter().all(|at| at.with_z(0.0).distance(SPOT) < 0.01));
        let mut order: Vec<usize> = (0..8).collect();
        order.sort_by(|&a, &b| places[a].z.total_cmp(&places[b].z));
        order
    }

    fn three_rounds() -> Riffle {
        let mut riffle = Riffle::new(0, 100, 0.0);
        (0..110).for_each(|frame| riffle.keep_going(f64::from(frame) / 60.0));
        assert_eq!(riffle.rounds, 3);
        riffle
    }

    #[test]
    fn the_halves_interleave_and_three_shuffles_sort_eight_chips() {
        let riffle = three_rounds();
        assert_eq!(order(&riffle, ROUND_SECONDS), [0, 4, 1, 5, 2, 6, 3, 7]);
        assert_eq!(
            order(&riffle, 3.0 * ROUND_SECONDS),
            [0, 1, 2, 3, 4, 5, 6, 7]
        );
    }

    #[test]
    fn no_chip_jumps_or_passes_through_another_and_all_go_home() {
        let riffle = three_rounds();
        let (start, mut last, mut now) = (places(&riffle, 0.0), places(&riffle, 0.0), 0.0);
        while !riffle.is_over(now) {
            now += 0.004;
            let next = places(&riffle, now);
            let in_hand = (CARRY_SECONDS..3.0 * ROUND_SECONDS).contains(&now);
            for (index, at) in next.iter().enumerate() {
                assert!(at.distance(last[index]) < 0.15, "a jump at {now}");
                let clear = |other: &Vec3| {
                    (at.z - other.z).abs() > 0.9 * THICKNESS || (at.x - other.x).abs() > 1.95
                };
                assert!(
                    !in_hand || next[..index].iter().all(clear),
                    "a clash at {now}"
                );
            }
            last = next;
        }
        assert!(
            last.iter()
                .zip(start)
                .all(|(at, home)| at.distance(home) < 1e-4)
        );
    }

    #[test]
    fn a_handful_is_even_and_leaves_no_chip_in_the_air() {
        for amount in (0..300).chain([2500, 25_000_000, u64::MAX]) {
            let pile = scale(amount, 1).pile(amount, PileShape::STACK);
            let hand = handful(&pile);
            let chips: usize = pile.iter().map(|column| column.chips.len()).sum();
            assert_eq!(hand.len(), chips.min(2 * HALF) / 2 * 2, "{amount}");
            for &(column, level) in &hand {
                let is_top = level + 1 == pile[column].chips.len();
                assert!(is_top || hand.contains(&(column, level + 1)), "{amount}");
            }
        }
    }
}
