//! What a night records beside its stacks: payments, bounties and its end.

use std::sync::Arc;

use super::past::Amendment;
use super::{Account, Game};
use crate::event::{Bounty, Mismatch, Paid, ensure};
use crate::limits::{MAX_PAYMENT, MAX_RECORDS};
use crate::{MAX_SEATS, PlayerId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Books {
    pub(crate) paid: Vec<Paid>,
    pub(crate) banker: Option<PlayerId>,
    pub(crate) bounties: Vec<Bounty>,
    pub(crate) amendments: Vec<Amendment>,
    /// The night is over, with these prizes if it was a tournament.
    pub(crate) closed: Option<Vec<(PlayerId, u64)>>,
}

impl Game {
    pub(crate) fn is_closed(&self) -> bool {
        self.books.closed.is_some()
    }

    /// The bounties on a player that nobody has taken.
    pub(crate) fn bounties_on(&self, account: &Account) -> u32 {
        let own = self
            .books
            .bounties
            .iter()
            .filter(|bounty| bounty.from == account.id);
        account.entries - own.map(|bounty| bounty.count).sum::<u32>()
    }

    pub(super) fn take_bounty(&mut self, bounty: &Bounty) -> Result<(), Mismatch> {
        let open = self
            .account(bounty.from)
            .map_or(0, |held| self.bounties_on(held));
        let are_known = bounty
            .to
            .iter()
            .all(|&winner| self.account(winner).is_some());
        let has_winners = (1..=MAX_SEATS).contains(&bounty.to.len()) && are_known;
        ensure(
            (1..=open).contains(&bounty.count) && has_winners,
            "an impossible bounty",
        )?;
        Arc::make_mut(&mut self.books).bounties.push(bounty.clone());
        Ok(())
    }

    pub(super) fn record_payment(&mut self, paid: Paid) -> Result<(), Mismatch> {
        ensure(
            self.books.paid.len() < MAX_RECORDS,
            "too many payments are recorded",
        )?;
        ensure(paid.amount <= MAX_PAYMENT, "a payment is too large")?;
        self.account_mut(paid.from)?;
        self.account_mut(paid.to)?;
        Arc::make_mut(&mut self.books).paid.push(paid);
        Ok(())
    }

    pub(super) fn strike_payment(&mut self, paid: Paid) -> Result<(), Mismatch> {
        let index = self
            .books
            .paid
            .iter()
            .rposition(|&recorded| recorded == paid);
        let index = index.ok_or(Mismatch("no such payment is recorded"))?;
        Arc::make_mut(&mut self.books).paid.remove(index);
        Ok(())
    }

    pub(super) fn name_banker(&mut self, banker: Option<PlayerId>) -> Result<(), Mismatch> {
        banker.map(|player| self.account_mut(player)).transpose()?;
        Arc::make_mut(&mut self.books).banker = banker;
        Ok(())
    }

    /// Those still in a tournament take their places by their stacks, so that going home changes
    /// nothing.
    pub(super) fn close(&mut self, prizes: &[(PlayerId, u64)]) -> Result<(), Mismatch> {
        ensure(
            self.live().is_none() && !self.is_closed(),
            "the night ends during a hand, or twice",
        )?;
        let total: i128 = prizes.iter().map(|&(_, prize)| i128::from(prize)).sum();
        ensure(total == self.prices().pool, "the prizes do not add up")?;
        for &(player, _) in prizes {
            self.account_mut(player)?.has_played = true;
        }
        if self.is_tournament() && self.champion().is_none() {
            let mut left: Vec<_> = self.survivors().map(|held| (held.stack, held.id)).collect();
            left.sort_unstable();
            for tied in left.chunk_by(|a, b| a.0 == b.0) {
                self.knock_out(&tied.iter().map(|&(_, player)| player).collect::<Vec<_>>())?;
            }
        }
        Arc::make_mut(&mut self.books).closed = Some(prizes.to_vec());
        Ok(())
    }
}
