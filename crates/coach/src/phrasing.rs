//! How a reason writes names and amounts.

use std::fmt;
use std::panic::RefUnwindSafe;

use pokar_rules::Chips;

/// The bounds keep a situation fit for other threads.
type Writer<'a> = dyn Fn(Chips) -> String + Sync + RefUnwindSafe + 'a;

/// What the players are called in a reason, and how its amounts are written.
#[derive(Clone, Copy)]
pub struct Phrasing<'a> {
    names: &'a [&'a str],
    chips: &'a Writer<'a>,
}

impl<'a> Phrasing<'a> {
    /// `names` are by position. The notes go on knowing each player by their whole name.
    pub fn new(names: &'a [&'a str], chips: &'a Writer<'a>) -> Self {
        Self { names, chips }
    }

    pub(crate) fn plain(names: &'a [&'a str]) -> Self {
        Self::new(names, &|chips| chips.to_string())
    }

    pub(crate) fn name(self, position: usize) -> Option<&'a str> {
        self.names.get(position).copied()
    }

    pub(crate) fn chips(self, chips: Chips) -> String {
        (self.chips)(chips)
    }
}

impl fmt::Debug for Phrasing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Phrasing").finish_non_exhaustive()
    }
}
