//! The betting automaton: whose turn it is, and what they may do.

use std::ops::RangeInclusive;

use crate::{Action, Chips, Hand, Limit, Phase, Play, Violation};

/// What the player to act may do. Folding is always allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The position of the player.
    pub player: usize,
    /// What a call takes from their stack. At zero they may check instead.
    pub call: Chips,
    /// The totals to which they may bet or raise. With no limit, the largest is all-in.
    pub raise: Option<RangeInclusive<Chips>>,
    /// The bet that stands. At zero a raise is called a bet.
    pub current_bet: Chips,
}

impl Hand {
    /// What the player to act may do, if anyone is to act.
    pub fn options(&self) -> Option<Options> {
        let Phase::Betting(player) = self.phase else {
            return None;
        };
        Some(Options {
            player,
            call: self.call_cost(player),
            raise: self.raise_range(player).ok(),
            current_bet: self.round.bet,
        })
    }

    /// The rule that forbids the player to act any bet or raise, if one does. Of two, it is the
    /// one about their own stack.
    pub fn why_no_raise(&self) -> Option<Violation> {
        let Phase::Betting(player) = self.phase else {
            return None;
        };
        let too_short = self
            .is_too_short_to_raise(player)
            .then_some(Violation::TooShortToRaise(player));
        too_short.or_else(|| self.raise_range(player).err())
    }

    /// Plays an action. If it closes the round, the next round or the showdown begins; if it
    /// leaves one player, the pot is theirs.
    pub fn act(&mut self, player: usize, action: Action) -> Result<Play, Violation> {
        let paid = self.price(player, action)?;
        Ok(self.carry_out(player, action, paid))
    }

    /// Plays an action that takes `paid` from the player's stack, whatever the rules say of it.
    pub(crate) fn carry_out(&mut self, player: usize, action: Action, paid: Chips) -> Play {
        if let Action::RaiseTo(total) = action {
            self.record_raise(total);
        }
        let actor = &mut self.players[player];
        actor.folded = action == Action::Fold;
        actor.stack -= paid;
        actor.bet += paid;
        actor.all_in = actor.stack == 0;
        actor.acted_at = Some(self.round.bet);
        let play = Play {
            player,
            street: self.street,
            action,
            paid,
        };
        self.plays.push(play);
        self.pass_turn(player);
        play
    }

    /// What `action` would take from the player's stack, if it is legal.
    fn price(&self, player: usize, action: Action) -> Result<Chips, Violation> {
        let actor = self.live_player(player)?;
        match self.phase {
            _ if actor.all_in => return Err(Violation::AllIn(player)),
            Phase::Betting(to_act) if to_act == player => {}
            Phase::Betting(to_act) => return Err(Violation::OutOfTurn { player, to_act }),
            Phase::Showdown | Phase::Over => return Err(Violation::BettingOver),
        }
        let call = self.call_cost(player);
        match action {
            Action::Check if call > 0 => Err(Violation::CannotCheck { call }),
            Action::Call if call == 0 => Err(Violation::NothingToCall),
            Action::Fold | Action::Check => Ok(0),
            Action::Call => Ok(call),
            Action::RaiseTo(total) => {
                let (least, most) = self.raise_range(player)?.into_inner();
                if (least..=most).contains(&total) {
                    Ok(total - actor.bet)
                } else if total > most && most == actor.stack + actor.bet {
                    Err(Violation::OverStack { player, most })
                } else if self.terms.game.limit == Limit::Fixed {
                    Err(Violation::NotTheFixedSize { total: most })
                } else if total > most {
                    Err(Violation::OverThePot { most })
                } else if self.round.bet == 0 {
                    Err(Violation::BetTooSmall { least })
                } else {
                    Err(Violation::RaiseTooSmall { least })
                }
            }
        }
    }

    fn rivals(&self, player: usize) -> impl Iterator<Item = &crate::Player> {
        self.live()
            .filter(move |&p| p != player)
            .map(|p| &self.players[p])
    }

    fn has_rival_with_chips(&self, player: usize) -> bool {
        self.rivals(player).any(|rival| rival.stack > 0)
    }

    fn call_cost(&self, player: usize) -> Chips {
        // A short big blind still costs a whole one, but only while someone could match that.
        let target = if self.has_rival_with_chips(player) {
            self.round.bet
        } else {
            self.rivals(player)
                .map(|rival| rival.bet)
                .max()
                .unwrap_or(0)
        };
        let actor = &self.players[player];
        target.saturating_sub(actor.bet).min(actor.stack)
    }

    fn is_too_short_to_raise(&self, player: usize) -> bool {
        self.players[player].stack + self.players[player].bet <= self.round.bet
    }

    fn raise_range(&self, player: usize) -> Result<RangeInclusive<Chips>, Violation> {
        let actor = &self.players[player];
        let most = actor.stack + actor.bet;
        if !self
            .rivals(player)
            .any(|rival| rival.stack + rival.bet > self.round.bet)
        {
            return Err(Violation::NobodyToRaise);
        }
        if self.is_too_short_to_raise(player) {
            return Err(Violation::TooShortToRaise(player));
        }
        let (least, limit) = self.sizes(player)?.into_inner();
        Ok(least.min(most)..=limit.min(most))
    }

    fn must_act(&self, player: usize) -> bool {
        let actor = &self.players[player];
        let has_option = || actor.acted_at.is_none() && self.has_rival_with_chips(player);
        !actor.folded && actor.stack > 0 && (self.call_cost(player) > 0 || has_option())
    }

    /// Gives the turn to the next player left of `previous`, closing rounds as they end.
    pub(crate) fn pass_turn(&mut self, previous: usize) {
        let count = self.players.len();
        let mut order = (1..=count).map(|step| (previous + step) % count);
        if self.live().count() > 1
            && let Some(next) = order.find(|&player| self.must_act(player))
        {
            self.phase = Phase::Betting(next);
            return;
        }
        self.collect_bets();
        let can_bet = self.live().filter(|&p| self.players[p].stack > 0).count() > 1;
        match self.street.next() {
            Some(street) if can_bet => {
                self.street = street;
                self.open_round(0);
                self.pass_turn(count - 1);
            }
            _ => self.begin_showdown(),
        }
    }

    /// Returns what nobody called, and sweeps the other bets into the pot.
    fn collect_bets(&mut self) {
        if let Some(top) = self.live().max_by_key(|&p| self.players[p].bet) {
            let others = self.players.iter().enumerate().filter(|(p, _)| *p != top);
            let called = others.map(|(_, other)| other.bet).max().unwrap_or(0);
            let bettor = &mut self.players[top];
            let uncalled = bettor.bet.saturating_sub(called);
            bettor.bet -= uncalled;
            bettor.stack += uncalled;
            bettor.all_in = bettor.stack == 0;
        }
        for player in &mut self.players {
            player.staked += std::mem::take(&mut player.bet);
            player.acted_at = None;
        }
    }
}
