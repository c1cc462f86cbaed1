//! How to play every hand before the flop: by the solved ranges, or by the price where they do not fit.

use pokar_rules::Chips;

use super::betting::Betting;
use super::crowds::equity;
use super::flops::{Against, GAINS};
use super::pots::Likeness;
use super::ranges::Strategy;
use super::spot::Role;
use super::turn::Turn;
use crate::Situation;
use crate::chart::{ByHand, HANDS};
use crate::course::ramp;

/// A call that leaves less than this share of the pot behind is as good as all-in.
const COMMITTED: f32 = 0.4;

/// How to play every hand, for the player to act.
pub(crate) struct Plan {
    pub strategy: Strategy,
    pub raise_to: Chips,
    /// That is all of the smaller stack.
    pub is_shove: bool,
    /// Against the rivals who are in, if there are any.
    pub equity: Option<ByHand>,
    /// The calls were decided by the price, and not looked up.
    pub is_priced: bool,
    /// A call would leave too little to fold later.
    pub is_committed: bool,
}

impl Betting {
    /// `margin` is what a call must gain, as a share of itself, when it is decided by the price.
    pub(crate) fn plan(&self, situation: &Situation, margin: f32) -> Plan {
        let (hand, options) = (situation.hand(), situation.options());
        let turn = Turn::of(hand, options.player, self);
        // A raise that puts a short raiser all-in need not risk more against the others.
        let total = turn.usual_raise(&self.line);
        let (raise_to, is_shove) = ((total * turn.unit).round() as Chips, total >= turn.depth);
        // The solved games have too few players for a row of limpers.
        let is_limped_round = self.line.is_limped_round();
        let solved = turn.solved(&self.line).filter(|_| !is_limped_round);
        let is_in = |&rival: &usize| {
            self.line.roles[self.seats[rival]] != Role::Fresh || hand.players()[rival].all_in
        };
        let (entered, waiting): (Vec<usize>, Vec<usize>) = situation.rivals().partition(is_in);
        if let (Some(strategy), true) = (solved, entered.is_empty()) {
            return Plan {
                strategy,
                raise_to,
                is_shove,
                equity: None,
                is_priced: false,
                is_committed: false,
            };
        }

        let owes = |rival: &usize| {
            !hand.players()[*rival].all_in && hand.players()[*rival].bet < options.current_bet
        };
        let to_act = situation.rivals().filter(owes).count();
        // Those who have yet to match the bet will mostly fold.
        let free = waiting.iter().filter(|_| is_limped_round);
        let mut staying = Vec::from_iter(
            entered
                .iter()
                .chain(free)
                .copied()
                .filter(|rival| !owes(rival)),
        );
        if staying.is_empty() {
            staying = [&entered[..], &waiting].concat();
        }
        let ranges: Vec<_> = staying
            .iter()
            .map(|&rival| Against::range(&self.ranges[rival]))
            .collect();
        let (call, pot) = (
            options.call as f32,
            (situation.winnable() + options.call) as f32,
        );
        let left = |player: usize| hand.players()[player].stack;
        let most = staying.iter().map(|&rival| left(rival)).max().unwrap_or(0);
        let behind = most.min(left(options.player) - options.call) as f32;
        let like = |&rival: &usize| {
            Likeness::of(
                turn.game,
                &self.line,
                turn.seat,
                self.seats[rival],
                behind / pot,
            )
        };
        let (equity, rivals) = (equity(&ranges), Vec::from_iter(staying.iter().map(like)));
        let share = GAINS.collected(equity, &rivals);

        let is_priced = call > 0.0 && (solved.is_none() || !self.is_usual || to_act == 0);
        // Each player behind may wake up with a better hand, and more hands raise a limp.
        let threat = match is_limped_round {
            true => 0.08 * waiting.len() as f32,
            false => 0.045 * to_act as f32,
        };
        let needed = call * (1.0 + margin * f32::from(behind > 0.0) + threat);
        let fair = 1.0 / (rivals.len() + 1) as f32;
        let mut strategy = solved.unwrap_or([[0.0; HANDS], [1.0; HANDS], [0.0; HANDS]]);
        let rest = situation.at_risk().saturating_sub(options.call) as f32;
        let is_committed = is_priced && is_shove && rest < COMMITTED * pot;
        let good = match self.line.raises {
            0 if !is_shove => 1.3 * fair,
            0 | 1 if is_shove => fair + 0.05,
            _ => fair + 0.12,
        };
        for hand in (0..HANDS).filter(|_| is_priced || solved.is_none()) {
            let calls = match call > 0.0 {
                true => ramp(share[hand] * pot - needed, 0.03 * call),
                false => 1.0,
            };
            let raises = match solved {
                _ if turn.is_all_in => 0.0,
                _ if is_committed => f32::from(calls > 0.5 && equity[hand] > 0.75 * fair),
                Some([.., raises]) if self.is_usual => raises[hand],
                _ => f32::from(equity[hand] > good),
            };
            strategy[0][hand] = (1.0 - raises) * (1.0 - calls);
            strategy[1][hand] = (1.0 - raises) * calls;
            strategy[2][hand] = raises;
        }
        Plan {
            strategy,
            raise_to,
            is_shove,
            equity: Some(equity),
            is_priced,
            is_committed,
        }
    }
}
