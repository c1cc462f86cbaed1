//! Two hole cards as the counting needs them.

use crate::range::FULL;
use crate::{Card, CardSet};

/// One hand of a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Combo {
    /// The higher card first.
    pub(super) cards: [Card; 2],
    pub(super) set: CardSet,
    /// Out of [`FULL`].
    pub(super) weight: u32,
}

impl Combo {
    pub(super) fn share(&self) -> f64 {
        f64::from(self.weight) / f64::from(FULL)
    }
}
