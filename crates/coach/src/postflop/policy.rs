//! Sound play after the flop, for every hand of a range at once.
//!
//! A hand bets for value if it does well against the hands that would call. The weak hands with the
//! best draws bluff, in proportion to those. A hand calls if the equity that it can expect to keep
//! beats the price.

use pokar_rules::{Action, Hand, Street};

use super::cut::Cut;
use crate::course::ramp;
use crate::reading::{Odds, Standing, Survey, Weights, winnable};

/// The numbers of a way to play. Each list is for the flop, the turn and the river.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The equity that a bet for value wants against the hands that would call.
    pub value: [f32; 3],
    /// The bluffs for each bet for value.
    pub bluffs: [f32; 3],
    /// The equity that a call wants beyond its price.
    pub margin: [f32; 3],
    /// The equity that a raise wants, with deep stacks.
    pub raise: f32,
    /// The share of a weak hand's equity that is lost to later bets, from the flop.
    pub pressure: f32,
}

/// Who bet or raised last in the round before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    Ours,
    /// This rival, who has yet to act.
    Behind(usize),
    /// This rival, who has now checked.
    Passed(usize),
    Nobody,
}

/// All that is public about a decision. Amounts are in chips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// 0 is the flop.
    pub round: usize,
    pub pot: f32,
    pub call: f32,
    /// What is left to play for after a call.
    pub behind: f32,
    /// What a bet or raise adds to a call, or 0 if there can be none.
    pub bet: f32,
    pub rivals: usize,
    /// The rivals who have yet to match the bet.
    pub waiting: usize,
    pub is_last: bool,
    pub lead: Lead,
}

/// The chances of each way to play one hand. The rest checks or calls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub fold: f32,
    pub value: f32,
    pub bluff: f32,
}

/// How one range is played at one turn.
pub(crate) struct Policy {
    style: Style,
    turn: Turn,
    /// The share of a rival's range that folds to a bet.
    folds: f32,
    /// The hands whose [`merit`] makes them bluffs.
    bluffs: Cut,
}

impl Choice {
    pub(crate) fn courses(self) -> [f32; 3] {
        let raise = self.value + self.bluff;
        [self.fold, f32::max(1.0 - self.fold - raise, 0.0), raise]
    }
}

impl Turn {
    /// The turn of whoever is to act after the flop, with the usual size of bet.
    pub(crate) fn of(hand: &Hand, survey: &Survey) -> Option<Self> {
        let (options, players, street) = (hand.options()?, hand.players(), hand.street());
        let (own, round) = (options.player, street.board_len().checked_sub(3)?);
        let rivals = || hand.live().filter(|&rival| rival != own);
        let level = players[own].bet + options.call;
        let reach = rivals()
            .map(|rival| players[rival].stack + players[rival].bet)
            .max()?;
        let behind = (players[own].stack - options.call).min(reach.saturating_sub(level)) as f32;
        let (pot, call) = (winnable(hand, level) as f32, options.call as f32);

        let before = [Street::Preflop, Street::Flop, Street::Turn][round];
        let mut plays = hand.plays().iter();
        let raiser =
            plays.rfind(|play| play.street == before && matches!(play.action, Action::RaiseTo(_)));
        let lead = match raiser.map(|play| play.player) {
            Some(raiser) if raiser == own => Lead::Ours,
            Some(raiser) if players[raiser].folded || players[raiser].all_in => Lead::Nobody,
            Some(raiser) if raiser > own => Lead::Behind(raiser),
            Some(raiser) => Lead::Passed(raiser),
            None => Lead::Nobody,
        };
        // A dry flop needs only a small bet, and so does a pot that is large beside the stacks.
        let share = match round {
            _ if call > 0.0 => 0.6,
            0 if survey.wetness < 0.45 || behind < 3.0 * pot => 1.0 / 3.0,
            0 => 0.5,
            1 => 2.0 / 3.0,
            _ => 0.75,
        };
        let bet = share * (pot + call);
        let can_act = |rival: &usize| !players[*rival].all_in;
        Some(Self {
            round,
            pot,
            call,
            behind,
            bet: match options.raise {
                None => 0.0,
                Some(_) if bet > 0.6 * behind => behind,
                Some(_) => bet,
            },
            rivals: rivals().count(),
            waiting: rivals()
                .filter(can_act)
                .filter(|&rival| players[rival].bet < options.current_bet)
                .count(),
            is_last: rivals().filter(can_act).all(|rival| rival < own),
            lead,
        })
    }

    /// The share of a sound player's range that folds to the bet. It is a little over the share at
    /// which a bluff breaks even.
    pub(crate) fn sound_folds(&self) -> f32 {
        let even = self.bet / (self.pot + self.call + self.bet);
        even + 0.1 * (1.0 - even)
    }

    /// From 0, with deep stacks, to 1 when the rest would go in with one bet.
    fn commitment(&self) -> f32 {
        (1.25 - 0.5 * self.behind / (self.pot + self.call)).clamp(0.0, 1.0)
    }
}

/// From 0 to 1 as `excess` passes zero.
fn step(excess: f32) -> f32 {
    ramp(excess, 0.04)
}

/// How good a bluff a hand is, from 0 to 1: it should be able to improve, and not to win as it is.
pub(super) fn merit(turn: &Turn, odds: Odds) -> f32 {
    match turn.round {
        2 => 1.0 - odds.ahead,
        _ => (0.3 + 1.6 * odds.promise - 0.3 * odds.ahead).clamp(0.0, 1.0),
    }
}

impl Policy {
    /// `odds` go with the survey's holdings. `folds` is the share of a rival's range that folds to the bet.
    pub(crate) fn new(
        style: Style,
        turn: Turn,
        folds: f32,
        survey: &Survey,
        odds: &[Odds],
        range: &Weights,
    ) -> Self {
        let mut policy = Self {
            style,
            turn,
            folds,
            bluffs: Cut::NONE,
        };
        if turn.call > 0.0 || turn.bet == 0.0 {
            return policy;
        }
        let hands = || {
            (survey.holdings.iter().zip(odds))
                .map(|(held, &odds)| (held, odds, range[usize::from(held.slot)]))
        };
        let value: f32 = hands()
            .map(|(held, odds, weight)| weight * policy.worth(held, odds))
            .sum();
        let whole: f32 = hands().map(|(.., weight)| weight).sum();
        let crowd = if turn.rivals > 1 {
            0.8 / turn.rivals as f32
        } else {
            1.0
        };
        let balanced = value * style.bluffs[turn.round] * if turn.is_last { 1.0 } else { 0.85 };
        // Against a player who folds too much, a bluff needs no good hands behind it.
        let wanted = crowd
            * (balanced * policy.softness().min(1.0)
                + 0.3 * whole * (policy.softness() - 1.0).max(0.0));
        let weak = hands().map(|(held, odds, weight)| {
            (
                merit(&turn, odds),
                weight * (1.0 - policy.worth(held, odds)) * policy.is_weak(held, odds),
            )
        });
        policy.bluffs = Cut::of(weak, wanted);
        policy
    }

    /// How many times as many bluffs these rivals invite as sound ones would.
    pub(crate) fn softness(&self) -> f32 {
        (1.0 + 7.0 * (self.folds - self.turn.sound_folds())).clamp(0.0, 3.0)
    }

    /// From 0 to 1: whether a hand has too little to lose by a bluff.
    fn is_weak(&self, held: &Standing, odds: Odds) -> f32 {
        if held.outs >= 8 {
            1.0
        } else {
            step([0.5, 0.4, 0.25][self.turn.round] - odds.ahead)
        }
    }

    /// From 0 to 1: whether a hand is good enough to bet or raise for value.
    pub(crate) fn worth(&self, held: &Standing, odds: Odds) -> f32 {
        let Self {
            style, turn, folds, ..
        } = *self;
        let to_come = if turn.round < 2 {
            turn.commitment()
        } else {
            0.0
        };
        if turn.call > 0.0 {
            return step(
                odds.equity - style.raise
                    + 0.22 * to_come
                    + 0.3 * (turn.sound_folds() - folds).max(0.0),
            );
        }
        // However weak the rival looks, nobody calls the river with less than this.
        if turn.round == 2 && held.made < 0.6 {
            return 0.0;
        }
        // The hands that fold are those that it beats, but for their few outs.
        let folds = if turn.round == 2 {
            folds
        } else {
            folds.min(turn.sound_folds())
        };
        let called = (odds.equity - folds * [0.85, 0.91, 0.98][turn.round]) / (1.0 - folds);
        let place = if turn.is_last { 0.0 } else { 0.03 };
        // With more callers, a smaller share of the pot is enough.
        let callers = turn.rivals as f32 * (1.0 - folds) / (1.0 - folds.powi(turn.rivals as i32));
        let enough = (style.value[turn.round] + place) * 2.0 / (1.0 + callers);
        step(called - enough + 0.1 * to_come)
    }

    /// The share of the pot that a hand can expect to collect after a call.
    fn kept(&self, held: &Standing, odds: Odds) -> f32 {
        let Self { style, turn, .. } = *self;
        let room =
            f32::min(turn.behind / (turn.pot + turn.call), 1.0) * [1.0, 0.6, 0.0][turn.round];
        let strength = ((odds.equity - 0.25) / 0.45).clamp(0.0, 1.0);
        let loss = style.pressure * if turn.is_last { 0.7 } else { 1.15 } * (1.0 - strength);
        // A straight or a flush that comes in wins a further bet.
        let gain = f32::min(f32::from(held.outs) / 8.0, 1.0)
            * [0.75, 1.5, 0.0][turn.round]
            * style.pressure;
        odds.equity * (1.0 + room * (gain - loss)) - 0.025 * turn.waiting as f32
    }

    pub(crate) fn choice(&self, held: &Standing, odds: Odds) -> Choice {
        let Self { style, turn, .. } = *self;
        let worth = if turn.bet > 0.0 {
            self.worth(held, odds)
        } else {
            0.0
        };
        if turn.call == 0.0 {
            let bluff = (1.0 - worth)
                * self.is_weak(held, odds)
                * self.bluffs.holds(merit(&turn, odds), 0.012);
            // Some good hands check too, or a check would be an invitation.
            let keenness = match turn.lead {
                Lead::Behind(_) => {
                    [0.08, 0.1, 0.25][turn.round]
                        + 0.5 * turn.commitment() * f32::from(turn.round == 2)
                }
                _ if turn.is_last => [0.9, 0.9, 1.0][turn.round],
                _ => 0.75,
            };
            return Choice {
                fold: 0.0,
                value: keenness * worth,
                bluff: keenness * bluff,
            };
        }
        let margin = if turn.behind > 0.0 || turn.round == 2 {
            style.margin[turn.round]
        } else {
            0.0
        };
        let calls = step(self.kept(held, odds) - turn.call / (turn.pot + turn.call) - margin);
        let value = worth
            * if turn.round == 2 {
                1.0
            } else if turn.is_last {
                0.6
            } else {
                0.75
            };
        let zeal = match (held.outs, turn.round) {
            _ if turn.bet == 0.0 || turn.rivals > 1 || turn.call > 0.45 * turn.pot => 0.0,
            (12.., 0) => 0.6,
            (8.., 0) => 0.25,
            (8.., _) => 0.12,
            (4.., 0) => 0.08,
            _ => 0.0,
        };
        let bluff =
            (1.0 - worth) * calls * f32::min(zeal * self.softness(), 0.9) * step(0.45 - odds.ahead);
        Choice {
            fold: (1.0 - worth) * (1.0 - calls),
            value,
            bluff,
        }
    }
}
