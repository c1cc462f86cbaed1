//! The push/fold game at one stack: what each choice pays, and what a best response gains.

use super::matchups::{HANDS, MATCHUPS};

/// How often each starting hand is played, from 0 to 1.
pub(super) type Strategy = [f64; HANDS];

/// What the small blind wins, over always folding, is the sum of `push[a] * steal[a]` and of
/// `push[a] * call[b] * called[a][b]`. The big blind loses as much.
///
/// Amounts are in units of what the big blind posts, and are weighted by the chance of the cards.
pub(super) struct Game {
    /// What a push gains over a fold, if the big blind folds.
    pub(super) steal: [f64; HANDS],
    /// What a call changes in that.
    pub(super) called: Vec<[f64; HANDS]>,
    /// What the big blind posts, in big blinds: less than 1 when the stack is.
    unit: f64,
}

impl Game {
    pub(super) fn new(stack_bb: f64) -> Game {
        let unit = stack_bb.min(1.0);
        let (small_blind, stack) = (stack_bb.min(0.5) / unit, stack_bb / unit);
        let dealt = |hand: usize| MATCHUPS[hand].iter().map(|m| m.chance).sum::<f64>();
        Game {
            steal: std::array::from_fn(|hand| dealt(hand) * (small_blind + 1.0)),
            called: MATCHUPS
                .iter()
                .map(|row| row.map(|m| m.chance * (stack * m.edge - 1.0)))
                .collect(),
            unit,
        }
    }

    /// What the small blind gains by its best response to `call`, plus what the big blind gains by
    /// its best response to `push`, in big blinds a hand.
    pub(super) fn exploitability(&self, push: &Strategy, call: &Strategy) -> f64 {
        let regret = |gain: f64, frequency: f64| gain.max(0.0) - gain * frequency;
        let both = (0..HANDS).map(|hand| {
            let by_pushing = self.steal[hand] + dot(&self.called[hand], call);
            regret(by_pushing, push[hand]) + regret(-self.when_called(push, hand), call[hand])
        });
        self.unit * both.sum::<f64>()
    }

    /// What a call with `hand` changes for a small blind that plays `push`.
    pub(super) fn when_called(&self, push: &Strategy, hand: usize) -> f64 {
        let rows = self.called.iter().zip(push);
        rows.map(|(row, frequency)| row[hand] * frequency).sum()
    }
}

fn dot(a: &[f64; HANDS], b: &[f64; HANDS]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
