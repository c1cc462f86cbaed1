//! The share of a pot that a starting hand collects once there is a flop.
//!
//! It is the hand's equity, and what it gains or loses by the betting in [the solved pots](super::pots)
//! that are most like this one.

use std::sync::LazyLock;

use super::pots::{Likeness, POTS};
use crate::chart::{ByHand, HANDS, add, combos};
use crate::pushfold::MATCHUPS;

/// A stored gain is an `i16` of these parts of a pot.
const STEPS: f32 = 1000.0;

pub(super) static GAINS: LazyLock<Gains> =
    LazyLock::new(|| Gains::from_bytes(include_bytes!("flops.bin")));

/// What each single hand of a rival's means to each of ours.
static SINGLES: LazyLock<Vec<Against>> = LazyLock::new(|| {
    let against = |theirs: usize| {
        let chance: ByHand =
            std::array::from_fn(|own| MATCHUPS[own][theirs].chance as f32 * 1326.0 / combos(own));
        let equity = std::array::from_fn(|own| {
            chance[own] * (1.0 + MATCHUPS[own][theirs].edge as f32) / 2.0
        });
        Against { chance, equity }
    };
    (0..HANDS).map(against).collect()
});

/// What a rival's range means to each of our hands.
pub(super) struct Against {
    /// The chance that they hold a hand of the range.
    pub chance: ByHand,
    /// That times our equity against it.
    equity: ByHand,
}

impl Against {
    pub(super) fn range(range: &ByHand) -> Self {
        let (mut chance, mut equity) = ([0.0; HANDS], [0.0; HANDS]);
        for (single, &weight) in SINGLES
            .iter()
            .zip(range)
            .filter(|(_, weight)| **weight > 0.0)
        {
            add(&mut chance, &single.chance, weight);
            add(&mut equity, &single.equity, weight);
        }
        Self { chance, equity }
    }
}

/// Each hand's equity against one range, or an estimate of it against several at once.
pub(super) fn equity<'a>(rivals: impl IntoIterator<Item = &'a Against>) -> ByHand {
    let mut odds = [1.0; HANDS];
    for rival in rivals {
        for (hand, odds) in odds.iter_mut().enumerate() {
            *odds += (rival.chance[hand] + 1e-12) / (rival.equity[hand] + 5e-13) - 1.0;
        }
    }
    odds.map(|odds| 1.0 / odds)
}

/// The pots that each hand collects beyond its equity: in each of [`POTS`], for the player who acts
/// first and for the one who acts last.
pub(super) struct Gains(pub Vec<[ByHand; 2]>);

impl Gains {
    pub(super) fn none() -> Self {
        Self(vec![[[0.0; HANDS]; 2]; POTS.len()])
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let mut gains = Self::none();
        for (gain, stored) in gains
            .0
            .iter_mut()
            .flatten()
            .flatten()
            .zip(bytes.as_chunks().0)
        {
            *gain = f32::from(i16::from_le_bytes(*stored)) / STEPS;
        }
        gains
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let store = |gain: &f32| ((gain * STEPS).round() as i16).to_le_bytes();
        self.0.iter().flatten().flatten().flat_map(store).collect()
    }

    /// The share of the pot that each hand collects, from its `equity` and a likeness for each rival.
    pub(super) fn collected(&self, mut equity: ByHand, rivals: &[Likeness]) -> ByHand {
        // With more players, each has less of the pot to gain or lose.
        let each = 2.0 / (rivals.len() * (rivals.len() + 1)) as f32;
        for rival in rivals {
            for (pot, weight) in rival.pots {
                add(
                    &mut equity,
                    &self.0[pot][usize::from(rival.acts_last)],
                    each * weight,
                );
            }
        }
        equity
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_gains_are_whole_and_are_read_as_they_were_written() {
        assert!(GAINS.to_bytes() == include_bytes!("flops.bin"));
    }
}
