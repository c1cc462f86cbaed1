//! What is advised with each starting hand, in one spot.

use pokar_cards::{Card, StartingHand};

/// How many starting hands there are. Lists of them follow the order of [`StartingHand::all`].
pub(crate) const HANDS: usize = 169;

/// A number for each starting hand.
pub(crate) type ByHand = [f32; HANDS];

pub(crate) fn times(a: &ByHand, b: &ByHand) -> ByHand {
    std::array::from_fn(|hand| a[hand] * b[hand])
}

/// Adds `weight` times `part` to `sum`.
pub(crate) fn add(sum: &mut ByHand, part: &ByHand, weight: f32) {
    for (sum, part) in sum.iter_mut().zip(part) {
        *sum += weight * part;
    }
}

/// The place of two cards among the starting hands.
pub(crate) fn place([a, b]: [Card; 2]) -> usize {
    let (high, low) = (12 - a.max(b).rank() as usize, 12 - a.min(b).rank() as usize);
    if a.suit() == b.suit() {
        13 * high + low
    } else {
        13 * low + high
    }
}

/// The ways to hold the starting hand at a place.
pub(crate) fn combos(place: usize) -> f32 {
    match (place / 13).cmp(&(place % 13)) {
        std::cmp::Ordering::Less => 4.0,
        std::cmp::Ordering::Equal => 6.0,
        std::cmp::Ordering::Greater => 12.0,
    }
}

/// The range that a piece of advice comes from: how every hand is played in the same spot.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart(Vec<Mix>);

/// How one starting hand is played. The shares of folding, staying and raising add up to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mix {
    /// How much of the hand comes to this spot, if it is played as advised, from 0 to 1.
    pub held: f32,
    /// The share of that which folds.
    pub fold: f32,
    /// The share that checks or calls.
    pub stay: f32,
    /// The share that bets or raises.
    pub raise: f32,
}

impl Mix {
    /// What it mostly does: 0 folds, 1 stays and 2 raises. `None` if it is hardly ever in this spot.
    pub fn course(self) -> Option<usize> {
        let shares = [self.fold, self.stay, self.raise];
        let most = (0..3).max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        most.filter(|_| self.held >= 0.1)
    }
}

impl Chart {
    /// `mix` gives how much of the hand at a place is held, and its folds, stays and raises.
    pub(crate) fn new(mix: impl Fn(usize) -> (f32, [f32; 3])) -> Self {
        let mix = |place| {
            let (held, [fold, stay, raise]) = mix(place);
            Mix {
                held,
                fold,
                stay,
                raise,
            }
        };
        Self((0..HANDS).map(mix).collect())
    }

    /// Every starting hand, in the order of the grid.
    pub fn hands(&self) -> impl Iterator<Item = (StartingHand, Mix)> + '_ {
        StartingHand::all().zip(self.0.iter().copied())
    }

    /// How the whole range is played. `held` is its share of all hands.
    pub fn whole(&self) -> Mix {
        let sum = |share: fn(&Mix) -> f32| -> f32 {
            let weighted = self.0.iter().enumerate();
            weighted
                .map(|(place, mix)| combos(place) * mix.held * share(mix))
                .sum()
        };
        let held = sum(|_| 1.0).max(f32::MIN_POSITIVE);
        Mix {
            held: held / 1326.0,
            fold: sum(|mix| mix.fold) / held,
            stay: sum(|mix| mix.stay) / held,
            raise: sum(|mix| mix.raise) / held,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_follow_the_grid() {
        for (index, hand) in StartingHand::all().enumerate() {
            assert!(
                hand.combos()
                    .all(|[a, b]| place([a, b]) == index && place([b, a]) == index)
            );
            assert_eq!(hand.combos().count() as f32, combos(index));
        }
    }
}
