//! A pot at the showdown, before and after it is paid.

use serde::{Deserialize, Serialize};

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

/// A half of a pot in a high-low game. The high half has the odd chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Half {
    /// It goes to the best hand.
    High,
    /// It goes to the best low or, if there is none, to the winners of the high half.
    Low,
}

/// What one award is for: a [`Contest`], which may be half of a pot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Its chips, and who can win them.
    pub contest: Contest,
    /// Which half it is, in a high-low game.
    pub half: Option<Half>,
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

impl Award {
    /// The winners' positions, in order.
    pub fn winners(&self) -> impl Iterator<Item = usize> + '_ {
        self.shares.iter().map(|&(winner, _)| winner)
    }
}
