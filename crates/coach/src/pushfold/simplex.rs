//! The equilibrium as a linear program, solved exactly by the simplex method.
//!
//! Let `effect[b]` be what a call with hand `b` changes for the small blind. It is linear in the
//! pushes, and the big blind calls wherever it is negative. So the small blind maximises
//!
//! ```text
//! Σ steal[a] · push[a]  +  Σ min(0, effect[b])      with 0 ≤ push[a] ≤ 1.
//! ```
//!
//! At a vertex, half of these variables are pinned: a push at 0 or 1, or an effect at 0. The rest
//! follow from them. The prices of the pinned effects are the big blind's mixed calls.

use super::game::{Game, Strategy};
use super::matchups::HANDS;

/// Gains and rates below this are rounding.
const NOISE: f64 = 1e-12;
/// Far more than any stack takes. It only rules out an endless loop.
const MAX_STEPS: usize = 20_000;

#[derive(Clone, Copy)]
enum Variable {
    Push {
        hand: usize,
        value: f64,
    },
    Effect {
        hand: usize,
        value: f64,
        calls: bool,
    },
}

impl Variable {
    /// What the objective gains as it rises by 1.
    fn slope(self, game: &Game) -> f64 {
        match self {
            Variable::Push { hand, .. } => game.steal[hand],
            Variable::Effect { calls, .. } => f64::from(calls),
        }
    }

    /// How far it can go up or down before it must be pinned.
    fn room(self, up: bool) -> f64 {
        match self {
            Variable::Push { value, .. } if up => 1.0 - value,
            Variable::Push { value, .. } => value,
            Variable::Effect { value, calls, .. } if calls == up => value.abs(),
            Variable::Effect { .. } => f64::INFINITY,
        }
    }

    /// A pinned variable as it sets off up or down, unless a bound is in the way.
    fn released(self, up: bool) -> Option<Variable> {
        match self {
            Variable::Push { .. } => (self.room(up) > 0.5).then_some(self),
            Variable::Effect { hand, value, .. } => Some(Variable::Effect {
                hand,
                value,
                calls: !up,
            }),
        }
    }

    fn shift(&mut self, by: f64) {
        let (Variable::Push { value, .. } | Variable::Effect { value, .. }) = self;
        *value += by;
    }

    /// Takes the rounding out of a variable that has reached its bound.
    fn pin(&mut self) {
        let (Variable::Push { value, .. } | Variable::Effect { value, .. }) = self;
        *value = value.round().abs();
    }
}

struct Tableau<'a> {
    game: &'a Game,
    pinned: [Variable; HANDS],
    free: [Variable; HANDS],
    /// How fast each free variable moves with each pinned one.
    rates: Vec<[f64; HANDS]>,
}

/// The small blind's pushes and the big blind's calls.
pub(super) fn solve(game: &Game) -> (Strategy, Strategy) {
    let mut tableau = Tableau::pushing_everything(game);
    for _ in 0..MAX_STEPS {
        let Some((column, up)) = tableau.release_steepest() else {
            break;
        };
        tableau.advance(column, up);
    }
    tableau.strategies()
}

impl<'a> Tableau<'a> {
    /// Folding everything would be a worse start: every effect is 0 there, and the method stalls.
    fn pushing_everything(game: &'a Game) -> Tableau<'a> {
        let effect = |hand| {
            let value = game.when_called(&[1.0; HANDS], hand);
            let calls = value < 0.0;
            Variable::Effect { hand, value, calls }
        };
        Tableau {
            game,
            pinned: std::array::from_fn(|hand| Variable::Push { hand, value: 1.0 }),
            free: std::array::from_fn(effect),
            rates: (0..HANDS)
                .map(|b| std::array::from_fn(|a| game.called[a][b]))
                .collect(),
        }
    }

    /// What the objective gains through the free variables as each pinned one rises by 1.
    fn prices(&self) -> [f64; HANDS] {
        let mut prices = [0.0; HANDS];
        for (variable, rates) in self.free.iter().zip(&self.rates) {
            add(&mut prices, variable.slope(self.game), rates);
        }
        prices
    }

    /// Frees the pinned variable that gains the most, and gives its column and whether it rises.
    fn release_steepest(&mut self) -> Option<(usize, bool)> {
        let prices = self.prices();
        let moves = (0..HANDS).flat_map(|column| [(column, true), (column, false)]);
        let (_, column, up, variable) = moves
            .filter_map(|(column, up)| {
                let variable = self.pinned[column].released(up)?;
                let gain = sign(up) * (prices[column] + variable.slope(self.game));
                (gain > NOISE).then_some((gain, column, up, variable))
            })
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        self.pinned[column] = variable;
        Some((column, up))
    }

    /// Moves the released variable until it, or one that follows it, must be pinned.
    fn advance(&mut self, column: usize, up: bool) {
        let (mut distance, mut stopper) = (self.pinned[column].room(up), None);
        for (row, variable) in self.free.iter().enumerate() {
            let rate = sign(up) * self.rates[row][column];
            let reach = variable.room(rate > 0.0).max(0.0) / rate.abs();
            if rate.abs() > NOISE && reach < distance {
                (distance, stopper) = (reach, Some(row));
            }
        }
        self.pinned[column].shift(sign(up) * distance);
        for (variable, rates) in self.free.iter_mut().zip(&self.rates) {
            variable.shift(sign(up) * distance * rates[column]);
        }
        if let Some(row) = stopper {
            self.pivot(row, column);
        }
        self.pinned[column].pin();
    }

    fn pivot(&mut self, row: usize, column: usize) {
        std::mem::swap(&mut self.free[row], &mut self.pinned[column]);
        let inverse = 1.0 / self.rates[row][column];
        let mut solved = self.rates[row].map(|rate| -rate * inverse);
        solved[column] = inverse;
        for rates in &mut self.rates {
            let factor = std::mem::take(&mut rates[column]);
            add(rates, factor, &solved);
        }
        self.rates[row] = solved;
    }

    fn strategies(&self) -> (Strategy, Strategy) {
        let (mut push, mut call) = ([0.0; HANDS], [0.0; HANDS]);
        let free = self.free.iter().map(|v| (v, v.slope(self.game)));
        let pinned = self.pinned.iter().zip(self.prices().map(|price| -price));
        for (&variable, price) in free.chain(pinned) {
            match variable {
                Variable::Push { hand, value } => push[hand] = value.clamp(0.0, 1.0),
                Variable::Effect { hand, .. } => call[hand] = price.clamp(0.0, 1.0),
            }
        }
        (push, call)
    }
}

fn sign(up: bool) -> f64 {
    if up { 1.0 } else { -1.0 }
}

fn add(sum: &mut [f64; HANDS], factor: f64, row: &[f64; HANDS]) {
    if factor != 0.0 {
        sum.iter_mut().zip(row).for_each(|(s, r)| *s += factor * r);
    }
}
