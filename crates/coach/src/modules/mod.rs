//! The decision modules that ship with PokAR.

mod fixed;
mod opponent_model;
mod pot_odds;
mod short_stack;
mod threshold;

use pokar_rules::{Action, Street};

use crate::{Kind, Situation};

/// Every kind of module that a profile can name, unless its program adds more.
pub const MODULES: &[Kind] = &[
    pot_odds::KIND,
    threshold::KIND,
    short_stack::KIND,
    opponent_model::KIND,
    fixed::ALWAYS_CALL,
    fixed::ALWAYS_RAISE,
];

/// Whether a call would be the first chips that anyone puts in by choice, from outside the blinds.
/// It cannot win the blinds and invites a raise, so good players raise or fold.
fn would_limp(situation: &Situation) -> bool {
    let (hand, options) = (situation.hand(), situation.options());
    options.raise.is_some()
        && hand.players()[options.player].bet == 0
        && hand.plays().iter().all(|play| play.action == Action::Fold)
        && hand.street() == Street::Preflop
}

/// A chance as people say it. No estimate is good enough to claim 0% or 100%.
pub(crate) fn percent(chance: f64) -> String {
    format!("{:.0}%", (chance * 100.0).clamp(1.0, 99.0))
}

/// From 0 to 1 as `excess` passes zero, mostly within `width` of it.
fn soft_step(excess: f64, width: f64) -> f64 {
    (0.5 + excess / (2.0 * width)).clamp(0.0, 1.0)
}
