//! What a view can say of the night's money and its past pots, with no copy of the night.

use super::View;
use crate::{Chips, Chop, Plain, PlayerId, Settlement, Standing, WhichPot};

/// A pot of a finished hand that more than one player could have won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastPot {
    /// Which of the hand's pots it was.
    pub which: WhichPot,
    /// Chips in it.
    pub amount: Chips,
    /// Who could have won it.
    pub eligible: Vec<PlayerId>,
    /// Who has it now.
    pub winners: Vec<PlayerId>,
}

impl View {
    /// As [`Night::settlement`](crate::Night::settlement). With over a dozen players in a night,
    /// finding the fewest payments can take a good part of a second.
    pub fn settlement(&self) -> Settlement {
        self.referee.game.settlement(&self.referee.roster)
    }

    /// The settlement's standings alone, which are always quick.
    pub fn standings(&self) -> Vec<Standing> {
        self.referee.game.standings(&self.referee.roster)
    }

    /// The player through whom the night is settled.
    pub fn banker(&self) -> Option<PlayerId> {
        self.referee.game.books.banker
    }

    /// A tournament's prize for each paid place, the winner's first, in the settlement's unit.
    pub fn prizes(&self) -> Vec<i64> {
        self.referee.game.ladder()
    }

    /// What each player who is still in a tournament would get, if it were ended so.
    pub fn chop(&self, chop: &Chop) -> Vec<(PlayerId, u64)> {
        let game = &self.referee.game;
        let mut prizes = game.chop(chop, &Plain).unwrap_or_default();
        prizes.retain(|&(player, _)| game.survivors().any(|held| held.id == player));
        prizes
    }

    /// The pots that a finished hand's showdown decided, the main pot first.
    pub fn past_pots(&self, hand: u64) -> Vec<PastPot> {
        let Some(past) = self.referee.game.finished(hand) else {
            return Vec::new();
        };
        let pots = past.hand.contested().map(|(part, award)| PastPot {
            which: past.which_pot(part),
            amount: part.contest.amount,
            eligible: (part.contest.eligible.iter())
                .map(|&position| past.player(position))
                .collect(),
            winners: award.winners().map(|winner| past.player(winner)).collect(),
        });
        let mut pots: Vec<PastPot> = pots.collect();
        pots.sort_by_key(|pot| (pot.which.side, pot.which.run, pot.which.half));
        pots
    }
}
