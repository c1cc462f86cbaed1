//! A pot at the showdown, before and after it is paid.

use crate::{Chips, Violation};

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

impl Contest {
    /// The winners in order, if each passes `check`, is in this pot and is named once.
    pub(crate) fn judge(
        &self,
        winners: &[usize],
        check: impl Fn(usize) -> Result<(), Violation>,
    ) -> Result<Vec<usize>, Violation> {
        for (index, &winner) in winners.iter().enumerate() {
            check(winner)?;
            if !self.eligible.contains(&winner) {
                return Err(Violation::NotInPot(winner));
            }
            if winners[..index].contains(&winner) {
                return Err(Violation::NamedTwice(winner));
            }
        }
        if winners.is_empty() {
            return Err(Violation::NoWinner);
        }
        let mut winners = winners.to_vec();
        winners.sort_unstable();
        Ok(winners)
    }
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
