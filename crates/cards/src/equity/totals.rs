//! Adding up showdowns.

use super::{MAX_PLAYERS, Share};
use crate::ranking::Score;

/// The players who hold the greatest strength, as bits.
#[inline]
pub(super) fn winners(strengths: &[u16]) -> usize {
    let best = strengths
        .iter()
        .fold(0, |best, &strength| best.max(strength));
    strengths.iter().rev().fold(0, |bits, &strength| {
        bits << 1 | usize::from(strength == best)
    })
}

/// The weight of showdowns, by the bits of their winners.
pub(super) struct Tally([f64; 1 << MAX_PLAYERS]);

impl Tally {
    pub(super) fn new() -> Tally {
        Tally([0.0; 1 << MAX_PLAYERS])
    }

    #[inline]
    pub(super) fn add(&mut self, winners: usize, weight: f64) {
        self.0[winners % (1 << MAX_PLAYERS)] += weight;
    }

    pub(super) fn totals(&self, players: usize) -> Totals {
        let mut totals = Totals::default();
        for (winners, &weight) in self.0[..1 << players].iter().enumerate().skip(1) {
            if weight == 0.0 {
                continue;
            }
            totals.weight += weight;
            let ways = winners.count_ones();
            for player in (0..players).filter(|player| winners >> player & 1 == 1) {
                let [equity, win, tie, high, _] = &mut totals.players[player];
                *equity += weight / f64::from(ways);
                *if ways == 1 { win } else { tie } += weight;
                *high += weight;
            }
        }
        totals
    }
}

/// The weight of all showdowns, and each player's part of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) weight: f64,
    /// Equity, wins, ties, best highs and best lows.
    pub(super) players: [[f64; 5]; MAX_PLAYERS],
}

impl Totals {
    pub(super) fn add(mut self, other: Totals) -> Totals {
        self.weight += other.weight;
        let parts = other.players.as_flattened();
        self.players
            .as_flattened_mut()
            .iter_mut()
            .zip(parts)
            .for_each(|(sum, part)| *sum += part);
        self
    }

    /// Adds a showdown, in which the best low takes half of the pot if there is one.
    #[inline]
    pub(super) fn add_showdown(&mut self, scores: &[Score], weight: f64) {
        let best = scores.iter().fold(Score::default(), |best, score| Score {
            high: best.high.max(score.high),
            low: best.low.max(score.low),
        });
        let (mut highs, mut lows) = (0usize, 0usize);
        for (player, score) in scores.iter().enumerate() {
            highs |= usize::from(score.high == best.high) << player;
            lows |= usize::from(score.low == best.low && best.low != 0) << player;
        }
        let half = if lows == 0 { weight } else { weight / 2.0 };
        let is_scoop = (highs | lows).is_power_of_two();
        self.weight += weight;
        let mut winners = highs | lows;
        while winners != 0 {
            let player = winners.trailing_zeros() as usize;
            winners &= winners - 1;
            let [equity, win, tie, high, low] = &mut self.players[player];
            *if is_scoop { win } else { tie } += weight;
            for (sharers, chance) in [(highs, high), (lows, low)] {
                if sharers >> player & 1 == 1 {
                    *equity += half / f64::from(sharers.count_ones());
                    *chance += weight;
                }
            }
        }
    }

    pub(super) fn shares(&self, players: usize) -> Vec<Share> {
        // The exact methods subtract, so with uneven weights an impossible outcome can be left
        // with a rounding error of either sign.
        let chance = |part: f64| match part / self.weight {
            ..1e-14 => 0.0,
            chance => chance.min(1.0),
        };
        let share = |&[equity, win, tie, high, low]: &[f64; 5]| Share {
            equity: chance(equity),
            win: chance(win),
            tie: chance(tie),
            high: chance(high),
            low: chance(low),
            standard_error: 0.0,
        };
        self.players[..players].iter().map(share).collect()
    }
}

/// Calls a function whose const parameter is the number of players, so that its loops unroll.
macro_rules! for_players {
    ($count:expr, $function:ident($($argument:expr),*)) => {
        match $count {
            2 => $function::<2>($($argument),*),
            3 => $function::<3>($($argument),*),
            4 => $function::<4>($($argument),*),
            5 => $function::<5>($($argument),*),
            6 => $function::<6>($($argument),*),
            7 => $function::<7>($($argument),*),
            8 => $function::<8>($($argument),*),
            9 => $function::<9>($($argument),*),
            _ => $function::<{ super::MAX_PLAYERS }>($($argument),*),
        }
    };
}
pub(super) use for_players;
