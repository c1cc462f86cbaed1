//! A hand at the table: the engine's positions tied to players.

use std::sync::Arc;

use pokar_rules::{AnteKind, Entrant, Hand, Setup, Violation};

use super::Game;
use crate::event::{Deal, GameEvent, Mismatch, Positions, Stake, ensure};
use crate::{Chips, MAX_CHIPS, MAX_SEATS, PlayerId};

#[derive(Clone, Debug)]
pub(crate) struct Live {
    pub(crate) deal: Deal,
    /// Each position's chair.
    pub(crate) chairs: Vec<u8>,
    /// Where the deal's button and blinds lie now, since a newcomer can move the chairs along.
    pub(crate) marks: Positions,
    pub(crate) hand: Hand,
    /// How many runs of the board each position has agreed to.
    pub(crate) agreed: Vec<Option<u8>>,
    /// The engine refused a recorded step, as it may after a rule fix. It has stopped following
    /// this hand, whose recorded result still stands.
    pub(crate) derailed: bool,
    /// The stacks that the hand left, by position.
    pub(crate) result: Option<Vec<Chips>>,
}

impl Live {
    pub(crate) fn is_over(&self) -> bool {
        self.result.is_some()
    }

    pub(crate) fn position(&self, player: PlayerId) -> Option<usize> {
        self.deal.players.iter().position(|stake| stake.0 == player)
    }

    pub(crate) fn player(&self, position: usize) -> PlayerId {
        self.deal.players[position].0
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.deal.players.iter().map(|stake| stake.0)
    }

    pub(super) fn play(&mut self, event: &GameEvent) -> Result<(), Mismatch> {
        if !self.derailed {
            self.derailed = self.feed_engine(event)?.is_err();
        }
        Ok(())
    }

    fn feed_engine(&mut self, event: &GameEvent) -> Result<Result<(), Violation>, Mismatch> {
        let at = |player| {
            self.position(player)
                .ok_or(Mismatch("a player outside the hand"))
        };
        Ok(match *event {
            GameEvent::Acted { player, act, .. } => {
                let position = at(player)?;
                self.hand.act(position, act.into()).map(drop)
            }
            GameEvent::Shown(player, ref cards) => {
                let position = at(player)?;
                self.hand.show_cards(position, cards)
            }
            GameEvent::Mucked(player) => {
                let position = at(player)?;
                self.hand.concede(position)
            }
            GameEvent::Board { run, ref cards } => self.hand.set_board(run.into(), cards),
            GameEvent::Agreed { player, runs } => {
                let position = at(player)?;
                self.agreed[position] = Some(runs);
                Ok(())
            }
            GameEvent::RunIt(runs) => self.hand.run_it(runs.into()),
            GameEvent::Awarded(ref shares) | GameEvent::AwardedHalf(_, ref shares) => {
                let winners = shares.iter().map(|&(player, _)| at(player));
                let winners = winners.collect::<Result<Vec<_>, _>>()?;
                self.hand.award(&winners)
            }
            _ => Ok(()),
        })
    }
}

impl Game {
    pub(super) fn deal(&mut self, deal: &Deal) -> Result<(), Mismatch> {
        ensure(self.live().is_none(), "a hand is dealt during another")?;
        ensure(deal.hand == self.hands + 1, "a hand is out of order")?;
        let marked = [deal.chairs.button, deal.chairs.small, deal.chairs.big];
        ensure(
            marked.iter().all(|&c| usize::from(c) < MAX_SEATS),
            "an unknown chair",
        )?;
        let mut chairs = Vec::with_capacity(MAX_SEATS);
        let mut entrants = Vec::with_capacity(MAX_SEATS);
        for &Stake(player, ante, blind, post) in &deal.players {
            let account = self.account_mut(player)?;
            let chair = account.chair.filter(|chair| !chairs.contains(chair));
            chairs.push(chair.ok_or(Mismatch("a player is dealt in twice, or has left"))?);
            entrants.push(Entrant {
                stack: account.stack,
                ante,
                blind,
                post,
            });
        }
        let setup = Setup {
            entrants,
            min_bet: deal.min_bet,
            antes: if deal.big_blind_ante {
                AnteKind::Dead
            } else {
                AnteKind::Matched
            },
        };
        let hand = Hand::on_terms(setup, deal.ruling.into());
        let hand = hand.map_err(|_| Mismatch("an impossible deal"))?;
        self.course.called = None;
        self.hand = Some(Arc::new(Live {
            deal: deal.clone(),
            agreed: vec![None; chairs.len()],
            chairs,
            marks: deal.chairs,
            hand: hand.with_smallest_chip(self.settings.chip()),
            derailed: false,
            result: None,
        }));
        Ok(())
    }

    /// Pays out the hand. The button moves only now, so that a misdeal leaves it where it was. A
    /// bomb pot leaves it there too, so that nobody misses a blind for one.
    pub(super) fn end_hand(&mut self, stacks: &[Chips]) -> Result<(), Mismatch> {
        let live = self.live_mut()?;
        let entrants = &live.hand.setup().entrants;
        let adds_up = stacks.len() == entrants.len()
            && stacks.iter().all(|&stack| stack <= MAX_CHIPS)
            && stacks.iter().sum::<Chips>() == entrants.iter().map(|e| e.stack).sum::<Chips>();
        ensure(adds_up, "the chips of a hand do not add up")?;
        live.derailed |= live.hand.stacks() != stacks;
        live.result = Some(stacks.to_vec());
        let Some(live) = self.hand.as_deref() else {
            return Ok(());
        };
        let had_blinds = live.deal.ruling.kind.bomb.is_none();
        for account in &mut self.accounts {
            let position = live.position(account.id);
            if had_blinds {
                (account.owes_blind, account.straddling) = (position.is_none(), false);
                account.posting &= position.is_none();
            }
            if let Some(position) = position {
                (account.stack, account.has_played) = (stacks[position], true);
            }
            account.settle();
        }
        if had_blinds {
            (self.positions, self.next_button) = (Some(live.marks), None);
        }
        self.course.count(live.deal.ruling.kind);
        self.misdealt = None;
        self.hands += 1;
        self.remember_hand();
        Ok(())
    }

    pub(super) fn call_off(&mut self) -> Result<(), Mismatch> {
        let deal = self.live_mut()?.deal.clone();
        self.course.called = self.course.called.or(deal.ruling.kind.bomb);
        self.misdealt = self.is_tournament().then(|| Arc::new(deal));
        self.hand = None;
        self.accounts.iter_mut().for_each(super::Account::settle);
        Ok(())
    }
}
