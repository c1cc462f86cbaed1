//! The night's latest hands, as a coach needs them.

use pokar_rules::Hand;

use crate::game::Live;
use crate::{Night, PlayerId};

/// A hand and who played it. It holds no card that has not been shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SeatedHand<'a> {
    /// Its number, from 1.
    pub number: u64,
    /// The rules' own record of it.
    pub hand: &'a Hand,
    /// The players, by position.
    pub players: Vec<PlayerId>,
    /// Their names, by position.
    pub names: Vec<&'a str>,
}

impl SeatedHand<'_> {
    /// A player's position, if they were dealt in.
    pub fn position(&self, player: PlayerId) -> Option<usize> {
        self.players.iter().position(|&other| other == player)
    }
}

impl Night {
    /// The hand in play, or else the last, unless it was called off or begun under other rules.
    pub fn latest_hand(&self) -> Option<SeatedHand<'_>> {
        self.seated_hand(self.game.hand.as_deref()?)
    }

    /// The hands between the one numbered `after` and the latest, in order.
    pub fn earlier_hands(&self, after: u64) -> impl Iterator<Item = SeatedHand<'_>> {
        let first = self
            .checkpoints
            .partition_point(|(_, game)| game.hands <= after);
        let before_deals = &self.checkpoints[first..];
        let hands = before_deals.iter().map(|(_, game)| game.hand.as_deref());
        hands.filter_map(|live| self.seated_hand(live?))
    }

    fn seated_hand<'a>(&'a self, live: &'a Live) -> Option<SeatedHand<'a>> {
        (!live.derailed).then(|| SeatedHand {
            number: live.deal.hand,
            hand: &live.hand,
            players: live.players().collect(),
            names: live.players().map(|id| self.roster.call(id)).collect(),
        })
    }
}
