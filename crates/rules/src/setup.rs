//! What a hand starts from: stacks and forced bets.

use crate::{Chips, Terms};

/// One deck deals 22 players and a board with its three burn cards.
pub(crate) const MAX_PLAYERS: usize = 22;
/// Leaves room to add any stacks and bets of one hand without overflow.
const MAX_AMOUNT: Chips = 1 << 56;

/// One player's stack and the forced bets that they owe. A short stack pays what it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    /// Chips before any forced bet.
    pub stack: Chips,
    /// Counts toward neither a call nor a raise.
    pub ante: Chips,
    /// A blind or a straddle. The action starts left of the largest.
    pub blind: Chips,
    /// A newcomer's live blind, which does not change the order of play.
    pub post: Chips,
}

/// How much of the antes a short stack can win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnteKind {
    /// All of them, as with a big-blind ante.
    #[default]
    Dead,
    /// From each player, as much as it paid itself.
    Matched,
}

/// A hand before its forced bets are posted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// From the left of the button round to the button.
    pub entrants: Vec<Entrant>,
    /// The least bet of a round: the big blind.
    pub min_bet: Chips,
    /// How the antes enter the pots.
    pub antes: AnteKind,
}

/// Why a [`Setup`] cannot be dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Too few or too many players.
    #[error("a hand takes 2 to {MAX_PLAYERS} players, not {0}")]
    PlayerCount(usize),
    /// The player at this position has no chips.
    #[error("p{} has no chips", .0 + 1)]
    EmptyStack(usize),
    /// The least bet is zero.
    #[error("the least bet must be more than zero")]
    ZeroMinBet,
    /// An amount is past the limit.
    #[error("an amount is over the limit of {MAX_AMOUNT} chips")]
    TooLarge,
    /// The deck of this game serves only this many players.
    #[error("one deck serves at most {0} players in this game")]
    DeckTooSmall(usize),
    /// A bomb pot has no betting before the flop.
    #[error("a bomb pot has antes, and no blinds")]
    BlindInBombPot,
}

impl Setup {
    /// A hand with two blinds in their usual places, and no ante.
    pub fn with_blinds(stacks: &[Chips], small: Chips, big: Chips) -> Self {
        let blinds = if stacks.len() == 2 {
            [big, small]
        } else {
            [small, big]
        };
        let entrant = |(position, &stack): (usize, &Chips)| Entrant {
            stack,
            blind: blinds.get(position).copied().unwrap_or(0),
            ..Entrant::default()
        };
        Self {
            entrants: stacks.iter().enumerate().map(entrant).collect(),
            min_bet: big,
            antes: AnteKind::Dead,
        }
    }

    pub(crate) fn check(&self, terms: &Terms) -> Result<(), SetupError> {
        if !(2..=MAX_PLAYERS).contains(&self.entrants.len()) {
            return Err(SetupError::PlayerCount(self.entrants.len()));
        }
        if self.entrants.len() > terms.most_players() {
            return Err(SetupError::DeckTooSmall(terms.most_players()));
        }
        if terms.is_bomb_pot && self.entrants.iter().any(|e| e.blind.max(e.post) > 0) {
            return Err(SetupError::BlindInBombPot);
        }
        if let Some(position) = self.entrants.iter().position(|e| e.stack == 0) {
            return Err(SetupError::EmptyStack(position));
        }
        if self.min_bet == 0 || terms.big_bet == Some(0) {
            return Err(SetupError::ZeroMinBet);
        }
        let amounts = self
            .entrants
            .iter()
            .flat_map(|e| [e.stack, e.ante, e.blind, e.post]);
        if amounts
            .chain([self.min_bet, terms.dead_blind])
            .chain(terms.big_bet)
            .any(|amount| amount > MAX_AMOUNT)
        {
            return Err(SetupError::TooLarge);
        }
        Ok(())
    }

    /// The ante and the live bet that the player at `position` really pays.
    pub(crate) fn forced_bets(&self, position: usize) -> (Chips, Chips) {
        let entrant = self.entrants[position];
        let live = entrant.blind.max(entrant.post);
        let others = || {
            self.entrants
                .iter()
                .enumerate()
                .filter(|(p, _)| *p != position)
        };
        let largest_other_ante = others()
            .map(|(_, e)| e.ante.min(e.stack))
            .max()
            .unwrap_or(0);
        let ante = match self.antes {
            AnteKind::Dead => entrant.ante,
            AnteKind::Matched => entrant.ante.min(largest_other_ante),
        };
        // One who antes for the whole table posts the blind first; others ante first.
        if largest_other_ante == 0 {
            let live = live.min(entrant.stack);
            (ante.min(entrant.stack - live), live)
        } else {
            let ante = ante.min(entrant.stack);
            (ante, live.min(entrant.stack - ante))
        }
    }

    /// The position that acts last before the flop.
    pub(crate) fn last_blind(&self) -> usize {
        if let [big, button] = self.entrants[..]
            && big.blind > 0
            && big.blind >= button.blind
        {
            return 0;
        }
        (0..self.entrants.len())
            .max_by_key(|&p| self.entrants[p].blind)
            .unwrap_or(0)
    }
}
