//! Everyone's share of the pot, once all the hands are face up.

use pokar_cards::{Card, EquityError, Options, Progress, Share, Variant};
use pokar_table::{PlayerId, Seat, View};

use super::chances::mean_shares;
use super::{NoOdds, boards};
use crate::ViewExt;

/// A showdown with every hand face up. Its odds are no secret, so every table has them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AllIn {
    /// The players who can win, clockwise, and their cards.
    pub hands: Vec<(PlayerId, Vec<Card>)>,
    variant: Variant,
    /// Those that are still to be awarded.
    boards: Vec<Vec<Card>>,
    /// The cards of every board.
    known: Vec<Card>,
}

impl AllIn {
    /// `None` unless every hand is shown.
    pub fn of(view: &View) -> Option<Result<Self, NoOdds>> {
        view.showdown.as_ref()?;
        let shown = |seat: &Seat| (!seat.tabled.is_empty()).then(|| (seat.id, seat.tabled.clone()));
        let hands: Vec<_> = view.live().map(shown).collect::<Option<_>>()?;
        Some(boards(view).map(|boards| Self {
            hands,
            variant: view.kind.game.variant,
            boards,
            known: view.boards.concat(),
        }))
    }

    /// Each hand's exact share of the pot. This is slow work.
    pub fn shares(&self, progress: &Progress) -> Result<Vec<Share>, EquityError> {
        let hands: Vec<Vec<Card>> = self.hands.iter().map(|hand| hand.1.clone()).collect();
        mean_shares(
            self.variant,
            &hands,
            &self.boards,
            &self.known,
            &Options::default(),
            progress,
        )
    }

    /// The same as each player's equity, or none if it cannot be worked out.
    pub fn equities(&self, progress: &Progress) -> Vec<(PlayerId, f64)> {
        let hands = self
            .hands
            .iter()
            .zip(self.shares(progress).unwrap_or_default());
        hands.map(|(hand, share)| (hand.0, share.equity)).collect()
    }
}
