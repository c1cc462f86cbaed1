//! How names and amounts are written in a sentence.

use crate::{Cents, Chips};

/// A front end's way of writing names and amounts. Each method writes them in full by default.
pub trait Wording {
    /// What to call the player who has this name.
    fn name(&self, name: &str) -> String {
        name.to_owned()
    }

    /// An amount of chips.
    fn chips(&self, chips: Chips) -> String {
        chips.to_string()
    }

    /// A sum of money.
    fn money(&self, sum: Cents) -> String {
        sum.to_string()
    }
}

/// Whole names and bare digits, as in the strings of a [`View`](crate::View).
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain;

impl Wording for Plain {}
