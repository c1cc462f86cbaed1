//! Why equity cannot be worked out.

use std::fmt;

use crate::{Card, Variant};

/// Where a card was named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// On the board.
    Board,
    /// Among the dead cards.
    Dead,
    /// In every hand of this player, counted from 0.
    Player(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Board => f.write_str("on the board"),
            Place::Dead => f.write_str("among the dead cards"),
            Place::Player(player) => write!(f, "in player {}'s hand", player + 1),
        }
    }
}

/// Why equity cannot be worked out. Players count from 0 in the fields, and from 1 in the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EquityError {
    /// There are this many players, which is too few or too many.
    #[error("equity needs 2 to 10 hands or ranges, not {0}")]
    PlayerCount(usize),
    /// The board has this many cards, which is too many.
    #[error("a board has at most five cards, not {0}")]
    BoardSize(usize),
    /// One card is in two places.
    #[error("{0} is {places}: change one of them", places = both(*.1, *.2))]
    DuplicateCard(Card, Place, Place),
    /// The deck would run out by this many cards.
    #[error("too many dead cards: the deck is {0} short of dealing every hand and the board")]
    DeckTooSmall(usize),
    /// This game's deck serves only this many players.
    #[error("{0} has cards for {1} players at most")]
    TooManyPlayers(Variant, usize),
    /// In this game, this player cannot have this many cards.
    #[error("{0} deals {dealt} cards each, and player {player} has {2}", dealt = .0.dealt(), player = .1 + 1)]
    HandSize(Variant, usize, usize),
    /// This game is played without this card.
    #[error("{1} is played without {0}: change that card")]
    NotInDeck(Card, Variant),
    /// This player's range is empty, or would be without the known cards.
    #[error(
        "player {} has no hand left once the board and the dead cards are out: widen that range",
        .0 + 1
    )]
    NoHandLeft(usize),
    /// These players cannot all be dealt a hand, though any fewer of them can.
    #[error(
        "players {} cannot all hold a hand from their ranges, which need the same cards: widen one",
        list(.0)
    )]
    CannotCoexist(Vec<usize>),
    /// A long search found no way to deal the hands, nor proof that there is none.
    #[error("the ranges overlap so much that no way to deal them was found: widen one")]
    NoDealFound,
    /// An exact count would take more than a day.
    #[error("counting every deal would take more than a day: sample instead, or narrow the ranges")]
    TooManyDeals,
    /// The run was stopped before it had a result.
    #[error("stopped before there was a result")]
    Stopped,
}

fn both(first: Place, second: Place) -> String {
    if first == second {
        format!("{first} twice")
    } else {
        format!("both {first} and {second}")
    }
}

fn list(players: &[usize]) -> String {
    let numbers: Vec<String> = players
        .iter()
        .map(|player| (player + 1).to_string())
        .collect();
    match numbers.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => numbers.concat(),
    }
}
