//! Pot equity of hands and ranges, exact or sampled.
//!
//! There are two exact methods. [`matchups`] lists the ways to deal the hands and counts runouts by
//! rank; it suits narrow ranges. [`sweep`] lists the runouts and counts hands; it suits wide ones.
//! Each estimates its own cost, and the cheaper is run. [`sample`] is for all that is left.
//! Those are for hold'em, and [`variant`] has the other games.

mod coexist;
mod combo;
mod dealer;
mod error;
mod matchups;
mod runouts;
mod sample;
mod spot;
mod sweep;
mod totals;
pub(crate) mod variant;
mod work;

pub use error::{EquityError, Place};
pub use spot::Spot;
pub use variant::VariantSpot;
pub use work::Progress;

use totals::Totals;

pub(crate) const MAX_PLAYERS: usize = 10;

/// [`Method::Auto`] is exact up to this estimate, in nanoseconds of one 2 GHz core. The choice
/// ignores the machine and the threads, so that every device gives the same answer.
const QUICK: f64 = 1.5e9;
/// [`Method::Exact`] is refused beyond this estimate: a day.
const HOPELESS: f64 = 86_400e9;

/// How equity is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Exactly if that takes about a second or less, otherwise by Monte Carlo.
    #[default]
    Auto,
    /// Count every deal.
    Exact,
    /// Sample deals until the standard error is met.
    MonteCarlo,
}

/// Settings for [`Spot::equity`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Whether to count or to sample.
    pub method: Method,
    /// The most threads to use. The result does not depend on it.
    pub threads: usize,
    /// Monte Carlo gives the same result for the same seed.
    pub seed: u64,
    /// Monte Carlo stops when no player's equity has a larger standard error than this.
    pub standard_error: f64,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            method: Method::Auto,
            threads: 1,
            seed: 0,
            standard_error: 0.0002,
        }
    }
}

/// One player's chances, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The mean share of the pot.
    pub equity: f64,
    /// The chance of winning it all.
    pub win: f64,
    /// The chance of winning a smaller part of it.
    pub tie: f64,
    /// The chance of holding the best high hand, alone or not.
    pub high: f64,
    /// The chance of holding the best low, alone or not; 0 in a game without lows.
    pub low: f64,
    /// The standard error of `equity`; 0 when it is exact.
    pub standard_error: f64,
}

/// The result of [`Spot::equity`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equity {
    /// The players' chances, in the order of their ranges.
    pub players: Vec<Share>,
    /// Whether every deal was counted.
    pub exact: bool,
    /// How many showdowns were sampled; 0 when it is exact.
    pub samples: u64,
}

impl Spot {
    /// Works out each player's chances at a showdown.
    ///
    /// Another thread may watch or stop the run through `progress`. A stopped Monte Carlo run
    /// returns its estimate so far. Part of a count is no estimate, so a stopped exact run returns
    /// [`EquityError::Stopped`].
    pub fn equity(&self, options: &Options, progress: &Progress) -> Result<Equity, EquityError> {
        self.equity_within(QUICK, options, progress)
    }

    /// As [`Spot::equity`], with `quick` in place of [`QUICK`].
    pub(crate) fn equity_within(
        &self,
        quick: f64,
        options: &Options,
        progress: &Progress,
    ) -> Result<Equity, EquityError> {
        let plan = || {
            let (by_matchups, by_sweep) = (matchups::cost(self), sweep::cost(self));
            let count = if by_matchups <= by_sweep {
                matchups::run
            } else {
                sweep::run
            };
            let count = move || count(self, options.threads, progress);
            (by_matchups.min(by_sweep), count)
        };
        let sample = || sample::run(self, options, progress);
        count_or_sample(self.players.len(), quick, options, progress, plan, sample)
    }
}

/// Takes the method that `options` asks for. `plan` gives the cost of a count, and the count.
fn count_or_sample<Count: FnOnce() -> Totals>(
    players: usize,
    quick: f64,
    options: &Options,
    progress: &Progress,
    plan: impl FnOnce() -> (f64, Count),
    sample: impl FnOnce() -> Result<Equity, EquityError>,
) -> Result<Equity, EquityError> {
    let limit = match options.method {
        Method::Auto => quick,
        Method::Exact => HOPELESS,
        Method::MonteCarlo => return sample(),
    };
    let (cost, count) = plan();
    if cost > limit {
        return match options.method {
            Method::Exact => Err(EquityError::TooManyDeals),
            _ => sample(),
        };
    }
    let totals = count();
    if progress.is_stopped() {
        return Err(EquityError::Stopped);
    }
    progress.set(1.0);
    Ok(Equity {
        players: totals.shares(players),
        exact: true,
        samples: 0,
    })
}

#[cfg(test)]
mod tests;
