//! A pot at the showdown, before and after it is paid.

use crate::Chips;

/// The most times that a board can be run.
pub const MAX_RUNS: usize = 3;

/// A pot, or its part for one run of the board, that waits for its winners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    /// 0 is the main pot.
    pub pot: usize,
    /// Which board decides it, from 0.
    pub run: usize,
    /// Chips at stake.
    pub amount: Chips,
    /// Positions, in order.
    pub eligible: Vec<usize>,
}

/// A pot that was paid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    /// 0 is the main pot.
    pub pot: usize,
    /// Which board decided it, from 0.
    pub run: usize,
    /// Whether more than one player could have won it.
    pub contested: bool,
    /// Each winner's position and chips.
    pub shares: Vec<(usize, Chips)>,
}
