//! The players and their chips, as a front end describes them.

use pokar_plumbing::Unit;
use serde::{Deserialize, Serialize};

/// Everything that stands on the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Clockwise, at most ten.
    pub seats: Vec<Seat>,
    /// The main pot, then the side pots. Bets still in front of the seats are not included.
    pub pots: Vec<u64>,
    /// The community cards dealt so far. One that nobody has entered is `None` and lies face down.
    pub board: Vec<Option<Card>>,
    /// The seat with the dealer button.
    pub button: Option<usize>,
    /// The seat to put nearest the viewer. The table turns when it changes.
    pub nearest: usize,
    /// Sets the denominations, so that a blind is a chip or two. Zero is taken as one.
    pub small_blind: u64,
    /// What the labels are written in.
    pub unit: Unit,
    /// What the chips' faces are written in: money at a table that plays in it.
    pub face_unit: Unit,
}

/// One player's place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// As its label shows it.
    pub name: String,
    /// Chips not yet put forward.
    pub stack: u64,
    /// Chips put forward in this betting round.
    pub bet: u64,
    /// Its part in the hand.
    pub status: Status,
    /// It is this seat's turn.
    pub to_act: bool,
    /// The table waits for it, and its device cannot be reached.
    pub offline: bool,
    /// Outlines the seat in gold: a winner, or a seat picked at a showdown.
    pub highlighted: bool,
    /// A few more characters under the count, such as "62%" or "+40".
    pub note: Option<String>,
    /// Hole cards that this device may show.
    pub cards: Vec<Card>,
    /// They lie face down, except while a finger holds them.
    pub face_down: bool,
}

/// A seat's part in the current hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// In the hand with chips to bet, or waiting for the next.
    #[default]
    Playing,
    /// It has given this hand up.
    Folded,
    /// In the hand, with no chips left to bet.
    AllIn,
    /// Sitting out, or out of chips.
    Out,
}

/// A card's face, as in `"Td"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// One of `23456789TJQKA`.
    pub rank: char,
    /// One of `cdhs`.
    pub suit: char,
}
