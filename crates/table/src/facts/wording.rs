//! How names and amounts are written in a sentence.

use crate::cards::spaced;
use crate::{Card, Cents, Chips};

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

    /// A result, a prize or a payment, in the unit of the table's [`Settlement`](crate::Settlement).
    fn owed(&self, amount: u64) -> String {
        amount.to_string()
    }

    /// Some cards.
    fn cards(&self, cards: &[Card]) -> String {
        spaced(cards)
    }
}

/// Whole names and bare digits, whatever the table plays in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain;

impl Wording for Plain {}
