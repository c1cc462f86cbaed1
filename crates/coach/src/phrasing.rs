//! How a reason writes names and amounts.

use pokar_rules::Chips;

/// What the players are called in a reason, and how its amounts are written.
#[derive(Clone, Copy, Debug)]
pub struct Phrasing<'a> {
    names: &'a [&'a str],
    chips: fn(Chips) -> String,
}

impl<'a> Phrasing<'a> {
    /// `names` are by position. The notes go on knowing each player by their whole name.
    pub fn new(names: &'a [&'a str], chips: fn(Chips) -> String) -> Self {
        Self { names, chips }
    }

    pub(crate) fn plain(names: &'a [&'a str]) -> Self {
        Self::new(names, |chips| chips.to_string())
    }

    pub(crate) fn name(self, position: usize) -> Option<&'a str> {
        self.names.get(position).copied()
    }

    pub(crate) fn chips(self, chips: Chips) -> String {
        (self.chips)(chips)
    }
}
