//! Moves that are chosen before their turn. Only the player's own device knows of one.

use pokar_table::{Chips, Fact, Link, Mark, Move, Status, Street, Wording};

use super::Offers;
use crate::ViewExt;

/// A move chosen in advance. It stands for as long as it is [on offer](Offers::advances).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advance {
    deal: Option<Mark>,
    street: Option<Street>,
    /// The bet at which the player stays in. With none, they put no more chips in.
    price: Option<Chips>,
}

/// An [`Advance`] that can be chosen now, or can still stand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AdvanceOffer {
    /// Which it is.
    pub advance: Advance,
    /// Its name on a button.
    pub label: String,
    /// The move to send at once if it has been chosen, since its turn has come.
    pub due: Option<Move>,
}

impl Advance {
    /// What to tell a player whose advance is no longer on offer, though they have yet to act.
    pub const WITHDRAWN: &str = "Your move in advance is withdrawn, since the betting has changed";

    /// Whether it checks or calls, and never folds.
    pub fn stays_in(self) -> bool {
        self.price.is_some()
    }
}

impl Offers<'_> {
    /// Checking or else folding, and staying in at this price. A device that several players look
    /// at has none, and an undo withdraws both.
    pub fn advances(&self) -> Vec<AdvanceOffer> {
        let view = self.view;
        let is_undone = matches!(view.last_step.first(), Some(Fact::Undone(_)));
        let is_private = !view.is_shared() && view.features().linked;
        let turn = view
            .turn
            .as_ref()
            .filter(|_| is_private && view.link == Link::Up && !is_undone);
        let seat = view
            .own_player()
            .filter(|seat| seat.status == Status::Playing);
        let Some((turn, seat)) = turn.zip(seat) else {
            return Vec::new();
        };
        let call = match turn.mine {
            true => turn.call,
            false => view.current_bet.saturating_sub(seat.bet).min(seat.stack),
        };
        let (give_up, stay_in) = match call {
            0 if seat.has_acted && !turn.mine => return Vec::new(),
            0 => (
                ("check/fold".to_owned(), Move::Check),
                ("check".to_owned(), Move::Check),
            ),
            _ if call == seat.stack => (
                ("fold".to_owned(), Move::Fold),
                ("call all-in".to_owned(), Move::Call),
            ),
            _ => (
                ("fold".to_owned(), Move::Fold),
                (format!("call {}", self.voice.chips(call)), Move::Call),
            ),
        };
        let offer = |(words, action): (String, Move), price| AdvanceOffer {
            advance: Advance {
                deal: view.deal,
                street: view.street,
                price,
            },
            label: format!("Will {words}"),
            due: turn.mine.then_some(action),
        };
        vec![offer(give_up, None), offer(stay_in, Some(view.current_bet))]
    }
}
