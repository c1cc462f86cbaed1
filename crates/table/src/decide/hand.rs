//! Commands that play a hand.

use pokar_rules::{Action, Hand, Phase, Violation};

use super::Draft;
use crate::event::{Act, GameEvent};
use crate::facts::list;
use crate::game::Live;
use crate::refusal::require;
use crate::{Blinds, GameType, Move, PlayerId, Refusal, RefusalKind};

impl Draft<'_> {
    pub(super) fn deal(&mut self) -> Result<(), Refusal> {
        self.deal_at(self.before.blinds_at(self.now), None)
    }

    pub(super) fn deal_at(
        &mut self,
        (blinds, level): (Blinds, Option<usize>),
        choice: Option<GameType>,
    ) -> Result<(), Refusal> {
        require!(self.game.live().is_none(), "this hand is not over yet");
        if !self.is_host() && !self.game.seated().any(|account| self.holds(account.id)) {
            return Err(Refusal::forbidden(
                "only the host or a seated player can deal",
            ));
        }
        if let Some(champion) = self.game.champion().filter(|_| self.game.is_tournament()) {
            let name = self.name(champion);
            return Err(Refusal::illegal(format!(
                "the tournament is over: {name} has won"
            )));
        }
        let deal = self.game.next_hand(blinds, level, choice)?;
        deal.button()
            .map_or(Ok(()), |dealer| self.chooser_only(dealer))?;
        self.emit(GameEvent::dealt(deal))
    }

    pub(super) fn act_for_own(&mut self, action: Move) -> Result<(), Refusal> {
        let live = self.live()?;
        let Phase::Betting(position) = live.hand.phase() else {
            return Err(Refusal::illegal("the betting is over: name the winner"));
        };
        let player = live.player(position);
        if !self.holds(player) {
            return Err(Refusal::forbidden(format!(
                "it is {}'s turn",
                self.name(player)
            )));
        }
        self.act(player, action)
    }

    pub(super) fn check_around(&mut self) -> Result<(), Refusal> {
        let street = self.live()?.hand.street();
        loop {
            self.act_for_own(Move::Check)?;
            self.play_on()?;
            let is_next = |live: &Live| {
                let turn = live.hand.options().filter(|_| live.hand.street() == street);
                turn.is_some_and(|turn| turn.call == 0 && self.holds(live.player(turn.player)))
            };
            if !self.game.live().is_some_and(is_next) {
                return Ok(());
            }
        }
    }

    pub(super) fn act_for(&mut self, player: PlayerId, action: Move) -> Result<(), Refusal> {
        self.own(player)?;
        self.act(player, action)
    }

    fn act(&mut self, player: PlayerId, action: Move) -> Result<(), Refusal> {
        let position = self.position(player)?;
        let opens = self
            .live()?
            .hand
            .options()
            .is_some_and(|turn| turn.current_bet == 0);
        let stack = self.live()?.hand.players()[position].stack;
        let action = match action {
            Move::Fold => Action::Fold,
            Move::Check => Action::Check,
            Move::Call => Action::Call,
            Move::RaiseTo(total) => Action::RaiseTo(total),
        };
        let paid = self.attempt(|hand| hand.act(position, action))?.paid;
        let act = Act::new(action, paid, opens);
        self.emit(GameEvent::Acted {
            player,
            act,
            all_in: paid == stack,
        })
    }

    pub(super) fn win(&mut self, winners: &[PlayerId]) -> Result<(), Refusal> {
        require!(
            winners.len() <= crate::MAX_SEATS,
            "too many winners are named"
        );
        let positions = winners.iter().map(|&winner| self.position(winner));
        let positions = positions.collect::<Result<Vec<_>, _>>()?;
        self.attempt(|hand| hand.award(&positions))?;
        let live = self.live()?;
        let contest = live
            .hand
            .contest()
            .into_iter()
            .flat_map(|pot| &pot.eligible);
        let (own, rivals): (Vec<_>, Vec<_>) = contest
            .map(|&p| live.player(p))
            .partition(|&player| self.holds(player));
        if !self.is_host() && own.is_empty() {
            return Err(Refusal::forbidden(
                "only the host or a player in this pot can award it",
            ));
        }
        if !self.is_host() && !rivals.is_empty() && winners.iter().any(|w| own.contains(w)) {
            let rivals = list(rivals.iter().map(|&rival| self.name(rival)));
            let message =
                format!("your claim is shown to {rivals}: a rival or the host must agree");
            return Err(Refusal::new(RefusalKind::Claimed, message));
        }
        self.award(&positions)
    }

    pub(super) fn win_all(&mut self, winner: PlayerId) -> Result<(), Refusal> {
        loop {
            self.win(&[winner])
                .map_err(|refusal| match refusal.kind() {
                    RefusalKind::Claimed => Refusal::forbidden(
                        "only a rival or the host can give you every pot: claim them one by one",
                    ),
                    _ => refusal,
                })?;
            if self.live()?.hand.contest().is_none() {
                return Ok(());
            }
        }
    }

    fn award(&mut self, winners: &[usize]) -> Result<(), Refusal> {
        let live = self.live()?;
        let paid = live.hand.awards().len();
        let shares = self.attempt(|hand| {
            hand.award(winners)?;
            Ok(hand.awards()[paid].shares.clone())
        })?;
        let shares = shares.iter().map(|&(p, chips)| (live.player(p), chips));
        self.emit(match live.hand.part().and_then(|part| part.half) {
            Some(half) => GameEvent::AwardedHalf(half, shares.collect()),
            None => GameEvent::Awarded(shares.collect()),
        })
    }

    pub(super) fn run_it(&mut self, runs: usize, player: Option<PlayerId>) -> Result<(), Refusal> {
        self.attempt(|hand| hand.run_it(runs))?;
        let live = self.live()?;
        let in_hand = live.hand.live().map(|position| live.player(position));
        let voters: Vec<PlayerId> = match player {
            Some(player) => {
                self.own(player)?;
                in_hand.filter(|&voter| voter == player).collect()
            }
            None => in_hand.filter(|&voter| self.holds(voter)).collect(),
        };
        require!(
            !voters.is_empty(),
            "only the players still in the hand have a say"
        );
        let runs = runs as u8;
        let agrees = |p: usize| live.agreed[p] == Some(runs) || voters.contains(&live.player(p));
        let is_unanimous = live.hand.live().all(agrees);
        for player in voters {
            self.emit(GameEvent::Agreed { player, runs })?;
        }
        if is_unanimous {
            self.emit(GameEvent::RunIt(runs))?;
        }
        Ok(())
    }

    pub(super) fn misdeal(&mut self) -> Result<(), Refusal> {
        self.host_only("call a misdeal")?;
        require!(
            self.game.live().is_some(),
            "no hand is in play: undo takes back a finished one"
        );
        self.emit(GameEvent::Misdealt)?;
        self.knock_out()
    }

    /// Takes every step that needs no person: folds for those who have gone, awards that the
    /// cards decide, and the end of the hand.
    pub(super) fn play_on(&mut self) -> Result<(), Refusal> {
        while let Some(live) = self.game.live().filter(|live| !live.derailed) {
            match (live.hand.phase(), live.hand.evident_winners()) {
                (Phase::Betting(position), _) if self.is_away(live.player(position)) => {
                    self.act(live.player(position), Move::Fold)?;
                }
                (Phase::Showdown, Some(winners)) => self.award(&winners)?,
                (Phase::Over, _) => {
                    self.emit(GameEvent::Ended(live.hand.stacks()))?;
                    self.pay_bounties()?;
                    self.knock_out()?;
                }
                _ => break,
            }
        }
        Ok(())
    }

    fn is_away(&self, player: PlayerId) -> bool {
        let account = self.game.account(player);
        account.is_some_and(|held| held.leaving || (held.sitting_out && self.game.is_tournament()))
    }

    /// Gives finishing places to a tournament's players who have no chips or have left. Of those
    /// who go out together, the one who began the hand with more finishes higher.
    pub(super) fn knock_out(&mut self) -> Result<(), Refusal> {
        if !self.game.is_tournament() {
            return Ok(());
        }
        let began_with = |player| {
            self.before
                .game
                .account(player)
                .map_or(0, |held| held.stack)
        };
        let accounts = self.game.field().filter(|held| held.out.is_none());
        let mut gone: Vec<_> = accounts
            .filter(|held| held.stack == 0 || held.chair.is_none())
            .map(|held| ((held.stack > 0, began_with(held.id)), held.id))
            .collect();
        gone.sort_unstable();
        for tied in gone.chunk_by(|a, b| a.0 == b.0) {
            self.emit(GameEvent::KnockedOut(
                tied.iter().map(|&(_, player)| player).collect(),
            ))?;
        }
        Ok(())
    }

    pub(super) fn live(&self) -> Result<&Live, Refusal> {
        let Some(live) = self.game.live() else {
            return Err(Refusal::illegal("no hand is in play: deal first"));
        };
        require!(
            !live.derailed,
            "this hand was begun under other rules: the host can undo it or call a misdeal"
        );
        Ok(live)
    }

    pub(super) fn position(&self, player: PlayerId) -> Result<usize, Refusal> {
        let position = self.live()?.position(player);
        position
            .ok_or_else(|| Refusal::illegal(format!("{} is not in this hand", self.name(player))))
    }

    /// Tries a step on a copy of the hand, and words a broken rule with the players' names.
    pub(super) fn attempt<T>(
        &self,
        step: impl FnOnce(&mut Hand) -> Result<T, Violation>,
    ) -> Result<T, Refusal> {
        let live = self.live()?;
        step(&mut live.hand.clone()).map_err(|violation| self.explain(live, &violation))
    }

    pub(super) fn explain(&self, live: &Live, violation: &Violation) -> Refusal {
        let name = |position| self.name(live.player(position));
        Refusal::illegal(violation.explain(name, |chips| self.chips(chips)))
    }
}
