//! The night's finished hands, for statistics.

use pokar_rules::Hand;

use crate::{Chips, Night};

/// A finished hand and who played it. Lists are by position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FinishedHand<'a> {
    /// The rules' own record of it. If they now refuse one of its steps, it stops there.
    pub hand: &'a Hand,
    /// The players' names, as they are now.
    pub names: Vec<&'a str>,
    /// The stacks that it left, which stand whatever `hand` says.
    pub stacks: &'a [Chips],
    /// When it was dealt, in milliseconds since 1970 by the host's clock.
    pub dealt_ms: u64,
}

impl Night {
    /// The finished hands, in order. One that was undone or called off is not among them.
    pub fn finished_hands(&self) -> impl Iterator<Item = FinishedHand<'_>> {
        let deals = self.checkpoints.iter().map(|&(count, _)| count);
        deals.zip(self.games().skip(1)).filter_map(|(deal, after)| {
            let live = self.game.amended(after.hand.as_deref()?);
            Some(FinishedHand {
                stacks: live.result.as_deref()?,
                hand: &live.hand,
                names: live.players().map(|id| self.roster.call(id)).collect(),
                dealt_ms: self.entries[*self.standing.get(deal)?].at,
            })
        })
    }
}
