//! What a hand's own steps say of the stacks before it.

use pokar_rules::Phase;

use crate::event::{Act, Deal, Entry, GameEvent};
use crate::game::Game;
use crate::{Chips, MAX_CHIPS};

impl GameEvent {
    /// Whether this can happen only while a hand is in play.
    pub(super) fn is_in_hand(&self) -> bool {
        use GameEvent::{
            Acted, Agreed, Awarded, AwardedHalf, Board, Ended, Misdealt, Mucked, RunIt, Shown,
        };
        matches!(
            self,
            Acted { .. }
                | Shown(..)
                | Mucked(_)
                | Board { .. }
                | Agreed { .. }
                | RunIt(_)
                | Awarded(_)
                | AwardedHalf(..)
                | Ended(_)
                | Misdealt
        )
    }
}

/// The stacks with which a hand began, by position. `steps` begin with its deal, and must go on to
/// its end with none missing. `game` must have its players seated.
pub(super) fn before_hand(game: &Game, deal: &Deal, steps: &[Entry]) -> Option<Vec<Chips>> {
    let unbroken = steps.chunk_by(|a, b| a.seq + 1 == b.seq).next()?;
    let events = unbroken.iter().flat_map(Entry::game_events);
    let events: Vec<&GameEvent> = events.filter(|event| event.is_in_hand()).collect();
    // The hand is played with deep stacks, but for those that an all-in gives away.
    let mut stacks = vec![MAX_CHIPS; deal.players.len()];
    'again: loop {
        let mut game = game.clone();
        (game.hand, game.hands) = (None, deal.hand.checked_sub(1)?);
        for (stake, &stack) in deal.players.iter().zip(&stacks) {
            game.accounts
                .iter_mut()
                .find(|held| held.id == stake.0)?
                .stack = stack;
        }
        game.apply(&GameEvent::dealt(deal.clone())).ok()?;
        for &event in &events {
            let live = game.live().filter(|live| !live.derailed)?;
            match *event {
                GameEvent::Acted {
                    player,
                    act: act @ (Act::Call(chips) | Act::Bet(chips) | Act::Raise(chips)),
                    all_in: true,
                } if stacks[live.position(player)?] == MAX_CHIPS => {
                    let position = live.position(player)?;
                    let seat = &live.hand.players()[position];
                    let counted = if matches!(act, Act::Call(_)) {
                        0
                    } else {
                        seat.bet
                    };
                    let whole = (MAX_CHIPS - seat.stack - counted).checked_add(chips);
                    stacks[position] = whole.filter(|&whole| whole < MAX_CHIPS)?;
                    continue 'again;
                }
                GameEvent::Ended(ref ends) => {
                    let played = live.hand.stacks();
                    let is_over = live.hand.phase() == Phase::Over && ends.len() == played.len();
                    let start = |at: usize| {
                        let start = ends[at].checked_add(stacks[at])?.checked_sub(played[at]);
                        start.filter(|&start| start <= MAX_CHIPS)
                    };
                    return is_over.then(|| (0..ends.len()).map(start).collect())?;
                }
                _ => game.apply(event).ok()?,
            }
        }
        return None;
    }
}
