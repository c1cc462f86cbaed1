//! What is heard at the table.

use serde::{Deserialize, Serialize};

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sound {
    /// Chips are put forward, or taken back.
    Bet {
        /// Their worth in small blinds.
        blinds: u64,
    },
    /// The bets go into the pot.
    Sweep {
        /// Their worth in small blinds.
        blinds: u64,
    },
    /// The pot is paid.
    Win {
        /// Its worth in small blinds.
        blinds: u64,
    },
    /// A check.
    Knock,
    /// Cards are thrown in.
    Fold,
    /// A tournament's next level or break has begun.
    Bell,
    /// Two halves of a handful are shuffled into one.
    Riffle {
        /// How many there are in both.
        chips: usize,
    },
}
