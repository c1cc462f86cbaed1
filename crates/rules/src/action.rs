//! What a player does in their turn.

use crate::{Chips, Street};

/// A betting action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Gives up the hand. Allowed even when checking is free.
    Fold,
    /// Passes, with nothing to call.
    Check,
    /// Matches the bet, or goes all-in for less.
    Call,
    /// Bets or raises, to this total for the round.
    RaiseTo(Chips),
}

/// A betting action as it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The position of the player.
    pub player: usize,
    /// The round in which it was played.
    pub street: Street,
    /// What they did.
    pub action: Action,
    /// The chips that left their stack.
    pub paid: Chips,
}
