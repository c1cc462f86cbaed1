//! Which odds a device may have now, and what they rest on.

use std::fmt;

use pokar_cards::{Card, EquityError, HandOdds, Options, Progress, Range, Share, Spot};
use pokar_table::{Chips, PlayerId, Seat, View};

use crate::ViewExt;

/// Why there are no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoOdds {
    /// No hand is in play.
    Hand,
    /// The table allows none during a hand.
    Permission,
    /// The player's cards are not known here, or they have folded.
    Cards,
    /// Board cards that have been bet on are not known. Odds without them would mislead.
    Board,
}

impl fmt::Display for NoOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hand => "no hand is in play",
            Self::Permission => "odds are off at this table",
            Self::Cards => "note your cards first",
            Self::Board => "enter the board first",
        })
    }
}

/// Whether the table allows working out any odds now, as with the calculator.
pub fn are_allowed(view: &View) -> bool {
    view.street.is_none() || view.settings.live_odds
}

/// Whether any player can have odds on their own hand now.
pub fn check(view: &View) -> Result<(), NoOdds> {
    view.street.ok_or(NoOdds::Hand)?;
    are_allowed(view).then_some(()).ok_or(NoOdds::Permission)
}

/// What one player knows of their hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prospects {
    /// Their two cards.
    pub hole: [Card; 2],
    /// The board so far.
    pub board: Vec<Card>,
    /// How many others are still in the hand.
    pub opponents: usize,
    /// What a call would cost, or 0.
    pub call: Chips,
    /// All that they can win, bets included and their own call not.
    pub pot: Chips,
}

impl Prospects {
    /// A hand against `opponents`, with nothing to call.
    pub fn new(hole: [Card; 2], board: Vec<Card>, opponents: usize) -> Self {
        Self {
            hole,
            board,
            opponents,
            call: 0,
            pot: 0,
        }
    }

    /// What the player in `seat` knows, if this device may give them odds.
    pub fn of(view: &View, seat: &Seat) -> Result<Self, NoOdds> {
        check(view)?;
        let is_live = view.live().any(|live| live.id == seat.id);
        let hole = seat.hole.or(seat.shown).filter(|_| is_live);
        let turn = view.turn.as_ref().filter(|turn| turn.player == seat.id);
        let hole = hole.ok_or(NoOdds::Cards)?;
        Ok(Self {
            call: turn.map_or(0, |turn| turn.call),
            pot: turn.map_or(view.pot(), |turn| turn.at_stake),
            ..Self::new(hole, board(view)?, view.live().count() - 1)
        })
    }

    /// The share of the pot at which a call breaks even.
    pub fn pot_odds(&self) -> Option<f64> {
        (self.call > 0).then(|| self.call as f64 / (self.pot as f64 + self.call as f64))
    }

    /// The hand's chances against random hands. This is slow work.
    pub fn odds(&self) -> Result<HandOdds, EquityError> {
        HandOdds::new(self.hole, &self.board, self.opponents)
    }
}

/// A showdown with every hand face up. Its odds are no secret, so every table has them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AllIn {
    /// The players who can win, clockwise, and their cards.
    pub hands: Vec<(PlayerId, [Card; 2])>,
    board: Vec<Card>,
    /// The cards of the other runs.
    dead: Vec<Card>,
}

impl AllIn {
    /// `None` unless every hand is shown.
    pub fn of(view: &View) -> Option<Result<Self, NoOdds>> {
        view.showdown.as_ref()?;
        let shown = view.live().map(|seat| Some((seat.id, seat.shown?)));
        let hands: Vec<_> = shown.collect::<Option<_>>()?;
        Some(board(view).map(|board| {
            let mut dead = view.boards.concat();
            dead.retain(|card| !board.contains(card));
            dead.sort_unstable();
            dead.dedup();
            Self { hands, board, dead }
        }))
    }

    /// Each hand's exact share of the pot. This is slow work.
    pub fn shares(&self, progress: &Progress) -> Result<Vec<Share>, EquityError> {
        let ranges: Vec<Range> = self.hands.iter().map(|&(_, hand)| hand.into()).collect();
        let spot = Spot::new(&ranges, &self.board, &self.dead)?;
        Ok(spot.equity(&Options::default(), progress)?.players)
    }
}

fn board(view: &View) -> Result<Vec<Card>, NoOdds> {
    let board = view.is_board_known().then(|| view.known_board().to_vec());
    board.ok_or(NoOdds::Board)
}
