//! The players and their chips, as a front end describes them.

use glam::Vec2;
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
    /// Those of a second board, in a hand that has two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_board: Option<Vec<Option<Card>>>,
    /// How many cards each seat needs room for. It has room for two at least.
    #[serde(default)]
    pub hole_cards: usize,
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
    /// The cards are not on the real table, as in a practice, so they are drawn on an anchor too.
    pub virtual_cards: bool,
    /// The real cards that the camera has read. Those that the table knows are outlined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lying: Vec<Lying>,
    /// What a real hand is doing to its chips.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handling: Option<Handling>,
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
    /// Those of them that are seen to play no part in its hand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub idle_cards: Vec<Card>,
    /// They lie face down, except while a finger holds them.
    pub face_down: bool,
    /// What its shown cards make, such as "Pair of kings".
    pub hand: Option<String>,
    /// Its share of the pot in an all-in, such as "62%".
    pub chances: Option<String>,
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

/// What a real hand does to the stack of the seat with this index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Handling {
    /// It has taken chips along, to this x and z of mat space.
    Carry(usize, [f32; 2]),
    /// It plays with them.
    Riffle(usize),
}

/// A real card that lies face up on the real table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
#[non_exhaustive]
pub struct Lying {
    /// What it was read as.
    pub card: Card,
    /// Its x and z in mat space, in metres. They go round it either way, from any corner.
    pub corners: [Vec2; 4],
}

impl Lying {
    /// `card`, with these `corners`.
    pub fn new(card: Card, corners: [Vec2; 4]) -> Self {
        Self { card, corners }
    }
}

/// A [`Lying`] without `glam`'s types, which serde does not know.
#[derive(Serialize, Deserialize)]
struct Written {
    card: Card,
    corners: [[f32; 2]; 4],
}

impl From<Written> for Lying {
    fn from(Written { card, corners }: Written) -> Self {
        Self::new(card, corners.map(Vec2::from))
    }
}

impl From<Lying> for Written {
    fn from(Lying { card, corners }: Lying) -> Self {
        let corners = corners.map(Into::into);
        Self { card, corners }
    }
}
