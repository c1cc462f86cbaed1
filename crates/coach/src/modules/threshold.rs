//! A ladder of thresholds on equity against random hands, for each street.

use pokar_rules::{Action, Street};

use super::percent;
use crate::reading::danger;
use crate::{Kind, Module, Opinion, Setting, Situation};

const fn rung(key: &'static str, default: f64) -> Setting {
    Setting::new(key, default, 0.0..=22.0).tuned(0.4..=2.0)
}

const fn caution(key: &'static str) -> Setting {
    Setting::new(key, 0.3, 0.0..=1.0).tuned(0.0..=0.9)
}

pub(super) const KIND: Kind = Kind {
    name: "threshold",
    settings: &[
        Setting::new("guard", 0.15, 0.0..=22.0).tuned(0.04..=0.5),
        rung("preflop.call", 1.0),
        rung("preflop.least_raise", 1.2).rung(),
        rung("preflop.half_pot", 1.4).rung(),
        rung("preflop.pot", 1.6).rung(),
        caution("preflop.caution"),
        rung("flop.call", 1.0),
        rung("flop.least_raise", 1.2).rung(),
        rung("flop.half_pot", 1.4).rung(),
        rung("flop.pot", 1.6).rung(),
        caution("flop.caution"),
        rung("turn.call", 1.0),
        rung("turn.least_raise", 1.2).rung(),
        rung("turn.half_pot", 1.4).rung(),
        rung("turn.pot", 1.6).rung(),
        caution("turn.caution"),
        rung("river.call", 1.0),
        rung("river.least_raise", 1.2).rung(),
        rung("river.half_pot", 1.4).rung(),
        rung("river.pot", 1.6).rung(),
        caution("river.caution"),
    ],
    build: |values| {
        let ladder = |street: usize| Ladder {
            rungs: std::array::from_fn(|rung| values[1 + 5 * street + rung]),
            caution: values[5 + 5 * street],
        };
        Box::new(Threshold {
            guard: values[0],
            ladders: std::array::from_fn(ladder),
        })
    },
};

struct Threshold {
    /// The fair shares taken off a hand's equity where one card makes a straight or a flush.
    guard: f64,
    ladders: [Ladder; 4],
}

struct Ladder {
    /// Call, least raise, half pot and pot, in fair shares.
    rungs: [f64; 4],
    /// How far towards certainty every rung climbs when the bet to match is 100 big blinds.
    caution: f64,
}

impl Module for Threshold {
    fn opinion(&self, situation: &Situation) -> Option<Opinion> {
        let street = situation.hand().street();
        let ladder = &self.ladders[street as usize];
        let players = (situation.rivals().count() + 1) as f64;
        let equity = situation.raw_equity();

        let (hand, options) = (situation.hand(), situation.options());
        let to_match = hand.players()[options.player].bet + options.call;
        let in_big_blinds = to_match as f64 / hand.setup().min_bet as f64;
        // The big blind itself says nothing about anybody's cards.
        let beyond = in_big_blinds - if street == Street::Preflop { 1.0 } else { 0.0 };
        let climb = ladder.caution * (beyond / 100.0).clamp(0.0, 1.0).sqrt();
        let reached = |shares: f64| {
            let is_reached = |&&rung: &&f64| shares >= rung + (players - rung).max(0.0) * climb;
            ladder.rungs.iter().filter(is_reached).count()
        };
        let (threat, made) = danger(situation.hole(), situation.board());
        let step = reached(equity * players - self.guard * threat);
        let has_raised = hand.plays().iter().any(|play| {
            (play.player, play.street) == (options.player, street)
                && matches!(play.action, Action::RaiseTo(_))
        });
        let action = match step {
            0 => situation.legal(Action::Fold),
            1 => situation.legal(Action::Call),
            // Two ladders would otherwise trade least raises until a stack is gone.
            2 if has_raised => situation.legal(Action::Call),
            _ => situation.raise_by([0.0, 0.5, 1.0][step - 2]),
        };

        let verdict = match action {
            _ if step < reached(equity * players) => {
                format!("but the board makes a {made} likely for someone else")
            }
            Action::Fold => "which is too little at this price".into(),
            Action::Check => "which is too little to bet on".into(),
            Action::Call => "which is enough to stay in".into(),
            Action::RaiseTo(_) => "which is enough to put more in".into(),
        };
        let reason = format!(
            "Your hand wins {} against random cards, where a fair share is {}, {verdict}.",
            percent(equity),
            percent(1.0 / players)
        );
        Some(Opinion::sure(action, reason))
    }
}
