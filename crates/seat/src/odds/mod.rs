//! Which odds a device may have now, and what they rest on.

mod all_in;
mod chances;

use std::fmt;

use pokar_cards::{Card, EquityError, Variant};
use pokar_table::{Cards, Chips, GameType, Seat, View};
use serde::{Deserialize, Serialize};

pub use self::all_in::AllIn;
pub use self::chances::{Holding, Odds};
use crate::entry::known_cards;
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
    game: GameType,
    /// One, or two that are dealt side by side.
    boards: Vec<Cards>,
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
            game: view.kind.game,
            boards: boards(view)?.into_iter().map(Cards).collect(),
            opponents: view.live().count() - 1,
            call: turn.map_or(0, |turn| turn.call),
            pot: turn.map_or(view.pot(), |turn| turn.at_stake),
        })
    }

    /// What the player knows who holds `hole`.
    pub fn holding(self, hole: Vec<Card>) -> Prospects {
        Prospects {
            hand: Holding {
                variant: self.game.variant,
                hole,
                boards: self.boards.into_iter().map(|board| board.0).collect(),
                opponents: self.opponents,
            },
            call: self.call,
            pot: self.pot,
        }
    }
}

/// What one player knows of their hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prospects {
    /// Their cards, the board and their opponents.
    pub hand: Holding,
    /// What a call would cost, or 0.
    pub call: Chips,
    /// All that they can win, bets included and their own call not.
    pub pot: Chips,
}

impl Prospects {
    /// A hand on one board against `opponents`, with nothing to call.
    pub fn new(variant: Variant, hole: &[Card], board: Vec<Card>, opponents: usize) -> Self {
        let hand = Holding {
            variant,
            hole: hole.to_vec(),
            boards: vec![board],
            opponents,
        };
        Self {
            hand,
            call: 0,
            pot: 0,
        }
    }

    /// What the player in `seat` knows, if this device may give them odds.
    pub fn of(view: &View, seat: &Seat) -> Result<Self, NoOdds> {
        check(view)?;
        let hole = Some(known_cards(seat)).filter(|hole| !hole.is_empty());
        let hole = hole.ok_or(NoOdds::Cards)?;
        Ok(Situation::of(view, seat)?.holding(hole.to_vec()))
    }

    /// The share of the pot at which a call breaks even.
    pub fn pot_odds(&self) -> Option<f64> {
        (self.call > 0).then(|| self.call as f64 / (self.pot as f64 + self.call as f64))
    }

    /// The two chances that say most. Where a pot goes in parts, the first is the share of it.
    fn chances(&self, Odds { share, .. }: &Odds) -> Vec<(f64, &'static str)> {
        match (self.hand.variant.has_low(), self.hand.boards.len()) {
            (_, 2..) => vec![(share.equity, "of the pot")],
            (true, _) => vec![(share.equity, "of the pot"), (share.win, "to scoop")],
            (false, _) => vec![(share.win, "to win"), (share.tie, "to split")],
        }
    }

    /// The hand's name, and then its chances in a few words each.
    pub fn brief(&self, odds: &Odds) -> Vec<String> {
        let chances = self.chances(odds).into_iter().enumerate();
        let chances = chances.filter(|&(place, (chance, _))| place == 0 || chance >= 0.05);
        let chances =
            chances.map(|(_, (chance, caption))| format!("{} {caption}", percent(chance, 0)));
        let price = (self.pot_odds()).map(|need| format!("a call needs {}", percent(need, 0)));
        [odds.name.clone()]
            .into_iter()
            .chain(chances)
            .chain(price)
            .collect()
    }

    /// The chief chances, each with its caption.
    pub fn figures(&self, odds: &Odds) -> Vec<(String, &'static str)> {
        let price = self.pot_odds().map(|need| (need, "needed to call"));
        (self.chances(odds).into_iter())
            .chain(price)
            .map(|(chance, caption)| (percent(chance, 0), caption))
            .collect()
    }

    /// What the chances rest on.
    pub fn basis(&self) -> String {
        let mut basis = match self.hand.opponents {
            1 => "Against one random hand.".to_owned(),
            count => format!("Against {count} random hands."),
        };
        if self.call > 0 {
            let [call, pot] = [self.call, self.pot].map(amount::chips);
            basis += &format!(" A call is {call} to win {pot}.");
        }
        basis
    }
}

/// The board that matters now, and with two boards, any after it.
fn boards(view: &View) -> Result<Vec<Vec<Card>>, NoOdds> {
    let boards = match view.kind.has_two_boards() {
        true => view.boards[view.showdown.as_ref().map_or(0, |pot| pot.run)..].to_vec(),
        false => vec![view.known_board().to_vec()],
    };
    view.is_board_known().then_some(boards).ok_or(NoOdds::Board)
}
