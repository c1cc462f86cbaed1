//! Which odds a device may have now, and what they rest on.

use std::fmt;

use pokar_cards::{Card, EquityError, HandOdds, Options, Progress, Range, Share, Spot};
use pokar_table::{Cards, Chips, PlayerId, Seat, View};
use serde::{Deserialize, Serialize};

use crate::words::{self, percent};
use crate::{ViewExt, amount};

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

/// Why the odds could not be worked out, for the player.
pub fn explain(error: &EquityError) -> String {
    match error {
        EquityError::DuplicateCard(card, ..) => {
            let card = words::spoken(*card);
            format!("the {card} is entered twice: check your cards and the board")
        }
        other => other.to_string(),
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

/// All that a player's odds rest on but their own cards. It is no secret, so a host can tell a
/// page, which adds the cards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Situation {
    board: Cards,
    opponents: usize,
    call: Chips,
    pot: Chips,
}

impl Situation {
    /// That of the player in `seat`, if this device may give them odds.
    pub fn of(view: &View, seat: &Seat) -> Result<Self, NoOdds> {
        check(view)?;
        view.live()
            .find(|live| live.id == seat.id)
            .ok_or(NoOdds::Cards)?;
        let turn = view.turn.as_ref().filter(|turn| turn.player == seat.id);
        Ok(Self {
            board: Cards(board(view)?),
            opponents: view.live().count() - 1,
            call: turn.map_or(0, |turn| turn.call),
            pot: turn.map_or(view.pot(), |turn| turn.at_stake),
        })
    }

    /// What the player knows who holds `hole`.
    pub fn holding(self, hole: [Card; 2]) -> Prospects {
        Prospects {
            call: self.call,
            pot: self.pot,
            ..Prospects::new(hole, self.board.0, self.opponents)
        }
    }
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
        let hole = seat.hole.or(seat.shown).ok_or(NoOdds::Cards)?;
        Ok(Situation::of(view, seat)?.holding(hole))
    }

    /// The share of the pot at which a call breaks even.
    pub fn pot_odds(&self) -> Option<f64> {
        (self.call > 0).then(|| self.call as f64 / (self.pot as f64 + self.call as f64))
    }

    /// The hand's chances against random hands. This is slow work.
    pub fn odds(&self) -> Result<HandOdds, EquityError> {
        HandOdds::new(self.hole, &self.board, self.opponents)
    }

    /// The hand's name, and then its chances in a few words each.
    pub fn brief(&self, odds: &HandOdds) -> Vec<String> {
        let win = format!("{} to win", percent(odds.share.win, 0));
        let tie =
            (odds.share.tie >= 0.05).then(|| format!("{} to split", percent(odds.share.tie, 0)));
        let price = (self.pot_odds()).map(|need| format!("a call needs {}", percent(need, 0)));
        [Some(odds.name.clone()), Some(win), tie, price]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The chief chances, each with its caption.
    pub fn figures(&self, odds: &HandOdds) -> Vec<(String, &'static str)> {
        let price = self.pot_odds().map(|need| (need, "needed to call"));
        let figures = [(odds.share.win, "to win"), (odds.share.tie, "to split")].into_iter();
        figures
            .chain(price)
            .map(|(chance, caption)| (percent(chance, 0), caption))
            .collect()
    }

    /// What the chances rest on.
    pub fn basis(&self) -> String {
        let mut basis = match self.opponents {
            1 => "Against one random hand.".to_owned(),
            count => format!("Against {count} random hands."),
        };
        if self.call > 0 {
            let [call, pot] = [self.call, self.pot].map(amount::chips);
            basis += &format!(" A call is {call} to win {pot}.");
        }
        basis
    }

    /// How many outs there are, on the streets that have any.
    pub fn outs_heading(&self, odds: &HandOdds) -> Option<String> {
        let count = odds.outs.iter().map(|(_, cards)| cards.len() as u64).sum();
        (3..5).contains(&self.board.len()).then(|| match count {
            0 => "No outs".to_owned(),
            _ => words::count(count, "out"),
        })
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

    /// The same as each player's equity, or none if it cannot be worked out.
    pub fn equities(&self, progress: &Progress) -> Vec<(PlayerId, f64)> {
        let hands = self
            .hands
            .iter()
            .zip(self.shares(progress).unwrap_or_default());
        hands.map(|(hand, share)| (hand.0, share.equity)).collect()
    }
}

fn board(view: &View) -> Result<Vec<Card>, NoOdds> {
    let board = view.is_board_known().then(|| view.known_board().to_vec());
    board.ok_or(NoOdds::Board)
}
