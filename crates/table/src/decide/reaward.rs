//! Giving a past pot to its real winners, and the bounties that follow from a hand.

use super::Draft;
use crate::event::{Bounty, GameEvent};
use crate::game::Live;
use crate::refusal::require;
use crate::{Half, MAX_SEATS, PlayerId, Refusal};

impl Draft<'_> {
    pub(super) fn reaward(
        &mut self,
        hand: u64,
        (pot, run, half): (usize, Option<usize>, Option<Half>),
        winners: &[PlayerId],
    ) -> Result<(), Refusal> {
        self.host_only("give a past pot to another winner")?;
        require!(winners.len() <= MAX_SEATS, "too many winners are named");
        if self.game.is_tournament() {
            self.between_hands("give a past pot to another winner")?;
        }
        let past = self.past(hand)?;
        let meant = past
            .hand
            .contested()
            .enumerate()
            .filter(|(_, (part, paid))| {
                paid.pot == pot
                    && run.is_none_or(|run| run == paid.run)
                    && (half.is_none() || half == part.half)
            });
        let awards: Vec<usize> = meant.map(|(award, _)| award).collect();
        require!(
            !awards.is_empty(),
            "hand {hand} had no showdown for that pot: give chips to put it right"
        );
        let (steps, bounties) = (self.events.len(), self.game.books.bounties.clone());
        for award in awards {
            let changes = self.changes(self.past(hand)?, award, winners)?;
            if !changes.is_empty() {
                let (award, winners) = (award as u8, winners.to_vec());
                self.emit(GameEvent::Reawarded {
                    hand,
                    award,
                    winners,
                    changes,
                })?;
            }
        }
        require!(self.events.len() > steps, "that pot went that way already");
        let taken = |player| {
            bounties
                .iter()
                .find(|bounty| (bounty.hand, bounty.from) == (hand, player))
        };
        self.pay_bounties_of(hand, |player| taken(player).map(|bounty| bounty.count))?;
        self.knock_out()
    }

    fn past(&self, hand: u64) -> Result<&Live, Refusal> {
        let played = self.game.hands;
        require!(played > 0, "no hand is finished yet");
        let past = self.game.finished(hand);
        let past = past.ok_or_else(|| {
            Refusal::illegal(format!("the finished hands are numbered 1 to {played}"))
        })?;
        require!(
            !past.derailed,
            "the steps of hand {hand} cannot be followed: give chips to put it right"
        );
        Ok(past)
    }

    /// What each stack gains or loses if this award goes to `winners`.
    fn changes(
        &self,
        past: &Live,
        award: usize,
        winners: &[PlayerId],
    ) -> Result<Vec<(PlayerId, i64)>, Refusal> {
        let position = |&winner: &PlayerId| {
            let outsider =
                || Refusal::illegal(format!("{} was not in that hand", self.name(winner)));
            past.position(winner).ok_or_else(outsider)
        };
        let positions = winners
            .iter()
            .map(position)
            .collect::<Result<Vec<_>, _>>()?;
        let mut amended = past.hand.clone();
        amended
            .reaward(award, &positions)
            .map_err(|violation| self.explain(past, &violation))?;
        let stacks = amended.stacks().into_iter().zip(past.hand.stacks());
        let changes = past
            .players()
            .zip(stacks.map(|(new, old)| new as i64 - old as i64));
        let changes: Vec<_> = changes.filter(|&(_, chips)| chips != 0).collect();
        for &(player, chips) in changes.iter().filter(|_| self.game.is_tournament()) {
            let stack = self.own_seat(player)?.stack;
            require!(
                stack as i64 + chips >= 0,
                "{} has only {} of the {} to give back, and a tournament's chips cannot be made",
                self.name(player),
                self.chips(stack),
                self.chips(chips.unsigned_abs())
            );
        }
        Ok(changes)
    }

    /// Pays the bounties of the hand that has just ended.
    pub(super) fn pay_bounties(&mut self) -> Result<(), Refusal> {
        self.pay_bounties_of(self.game.hands, |_| None)
    }

    /// Whoever won the last pot that a player was in takes that player's bounties. `known` says
    /// how many they were, where the hand has been paid before.
    fn pay_bounties_of(
        &mut self,
        hand: u64,
        known: impl Fn(PlayerId) -> Option<u32>,
    ) -> Result<(), Refusal> {
        let rules = self.game.settings.tournament.as_ref();
        let has_bounties = rules.is_some_and(|rules| rules.bounty.is_some());
        let Some(past) = has_bounties.then(|| self.game.finished(hand)).flatten() else {
            return Ok(());
        };
        let bounty = |position: usize| {
            let (from, decided) = (past.player(position), past.hand.decided());
            let pots = decided.filter(|(pot, _)| pot.eligible.contains(&position));
            let last = pots.map(|(pot, _)| pot.pot).max().unwrap_or(0);
            let awards = past.hand.awards().iter().filter(|award| award.pot == last);
            let mut to: Vec<_> = awards
                .flat_map(|award| &award.shares)
                .map(|share| past.player(share.0))
                .collect();
            to.sort_unstable();
            to.dedup();
            let account = self.game.account(from)?;
            // One who has chips again has bought them during the hand, with a new bounty.
            let open = self
                .game
                .bounties_on(account)
                .saturating_sub((account.stack > 0).into());
            let count = known(from).unwrap_or(open);
            (count > 0 && !to.is_empty()).then_some(Bounty {
                hand,
                from,
                to,
                count,
            })
        };
        let stacks = past.result.iter().flatten().enumerate();
        let busted = stacks.filter(|&(_, &stack)| stack == 0);
        let bounties: Vec<Bounty> = busted
            .filter_map(|(position, _)| bounty(position))
            .collect();
        bounties
            .into_iter()
            .try_for_each(|bounty| self.emit(GameEvent::Bounty(bounty)))
    }
}
