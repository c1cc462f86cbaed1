//! What each limit allows a bet or raise to be.

use std::ops::RangeInclusive;

use crate::{Chips, Hand, Limit, Street, Violation};

/// The bets and raises of the round in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Round {
    /// The bet to match. Before the flop it is a whole big blind, even if that player is short.
    pub(crate) bet: Chips,
    /// What a full bet or raise adds.
    full_raise: Chips,
    /// In fixed limit, the last total that counted as a bet or raise, and how many have.
    counted: Chips,
    count: usize,
}

impl Hand {
    /// Begins the round of this street, in which `bet` stands already.
    pub(crate) fn open_round(&mut self, bet: Chips) {
        let full_raise = match self.terms.game.limit {
            Limit::Fixed => self.terms.fixed_bet(self.setup.min_bet, self.street),
            Limit::No | Limit::Pot => bet.max(self.setup.min_bet),
        };
        self.round = Round {
            bet,
            full_raise,
            counted: bet,
            count: usize::from(bet > 0),
        };
    }

    pub(crate) fn record_raise(&mut self, total: Chips) {
        let round = &mut self.round;
        if self.terms.game.limit != Limit::Fixed {
            round.full_raise = round.full_raise.max(total - round.bet);
        } else if 2 * (total - round.counted) >= round.full_raise {
            // An all-in of half a bet counts as a whole one. A smaller one can only be completed.
            (round.counted, round.count) = (total, round.count + 1);
        }
        round.bet = total;
    }

    /// The totals to which the limit lets a player bet or raise, whatever their stack.
    pub(crate) fn sizes(&self, player: usize) -> Result<RangeInclusive<Chips>, Violation> {
        let (round, limit) = (self.round, self.terms.game.limit);
        let full_raise = round.full_raise;
        // Short all-ins reopen the betting only once they add up to enough.
        let faced = self.players[player].acted_at.map(|then| round.bet - then);
        if limit == Limit::Fixed {
            let total = round.counted + full_raise;
            return match (self.terms.cap, faced) {
                (Some(cap), _) if round.count > cap.into() => Err(Violation::Capped { cap }),
                (_, Some(faced)) if 2 * faced < full_raise => Err(Violation::UnderHalfABet {
                    player,
                    faced,
                    bet: full_raise,
                }),
                _ => Ok(total..=total),
            };
        }
        if let Some(faced) = faced.filter(|&faced| faced < full_raise) {
            return Err(Violation::NotReopened {
                player,
                faced,
                full_raise,
            });
        }
        let least = round.bet + full_raise;
        Ok(match limit {
            Limit::Pot => least..=least.max(round.bet + self.pot_after_call(player)),
            _ => least..=Chips::MAX,
        })
    }

    /// The pot once this player has called, as pot limit counts it: before the flop, a short or a
    /// dead blind counts in full (TDA rule 54).
    pub fn pot_after_call(&self, player: usize) -> Chips {
        let is_preflop = self.street == Street::Preflop && self.terms.game.limit == Limit::Pot;
        let counted = |(position, entrant): (usize, &crate::Entrant)| {
            let held = &self.players[position];
            held.staked
                + match () {
                    () if position == player => self.round.bet,
                    () if is_preflop => held.bet.max(entrant.blind).max(entrant.post),
                    () => held.bet,
                }
        };
        let unposted = if is_preflop { self.terms.dead_blind } else { 0 };
        let entrants = self.setup.entrants.iter().enumerate();
        self.dead + unposted + entrants.map(counted).sum::<Chips>()
    }
}
