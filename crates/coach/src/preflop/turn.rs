//! Which solved game a real turn before the flop is most like.

use pokar_rules::{Chips, Hand};

use super::betting::Betting;
use super::ranges::{Game, Strategy};
use super::spot::Line;
use crate::reading::chips_in_play;

/// One player's turn, in the terms of the solved games.
pub(super) struct Turn {
    pub seat: usize,
    pub game: Game,
    /// The chips in a big blind, or in a straddle if there is one. The next two are in these.
    pub unit: f32,
    level: f32,
    pub depth: f32,
    /// The bet is all that this player can lose to its maker.
    pub is_all_in: bool,
}

impl Turn {
    pub(super) fn of(hand: &Hand, player: usize, betting: &Betting) -> Self {
        let (setup, players) = (hand.setup(), hand.players());
        let blinds = setup.entrants.iter().map(|entrant| entrant.blind);
        let unit = blinds.fold(setup.min_bet, Chips::max) as f32;
        let whole = |player: usize| (players[player].stack + players[player].bet) as f32 / unit;
        let rivals = || hand.live().filter(|&rival| rival != player);
        let is_leader = |rival: &usize| betting.line.leader == Some(betting.seats[*rival]);
        let raiser = rivals().find(is_leader).filter(|_| betting.line.raises > 0);
        let reach = raiser.map_or_else(|| rivals().map(whole).fold(0.0, f32::max), whole);
        let depth = whole(player).min(reach).max(1.0);
        let bets = || players.iter().map(|player| player.bet);
        let level = f32::max(bets().max().unwrap_or(0) as f32 / unit, 1.0);
        let antes = chips_in_play(hand).saturating_sub(bets().sum()) as f32 / unit;
        Self {
            seat: betting.seats[player],
            game: Game::nearest(players.len(), depth, antes),
            unit,
            level,
            depth,
            is_all_in: betting.line.raises > 0 && level >= depth,
        }
    }

    pub(super) fn solved(&self, line: &Line) -> Option<Strategy> {
        self.game.strategy(line.spot(self.seat, self.is_all_in))
    }

    pub(super) fn usual_raise(&self, line: &Line) -> f32 {
        line.usual_raise(self.seat, self.level, self.depth)
    }
}
