//! What one device's player likes, whichever table they sit at.

use serde::{Deserialize, Serialize};

use crate::amount::Counting;
use crate::sizes::Sizes;

/// How amounts are counted, and which sizes of bet have buttons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tastes {
    /// The unit of stacks and bets.
    pub counting: Counting,
    /// The sizes for a raise.
    pub raises: Sizes,
    /// The sizes for the first bet of a round.
    pub bets: Sizes,
}

impl Default for Tastes {
    fn default() -> Self {
        Self {
            counting: Counting::default(),
            raises: Sizes::raises(),
            bets: Sizes::bets(),
        }
    }
}
