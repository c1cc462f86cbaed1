//! A checked question: who may hold what, and which cards are known.

use super::combo::Combo;
use super::{EquityError, MAX_PLAYERS, Place, coexist};
use crate::{Card, CardSet, Range};

/// Hands or ranges for 2 to 10 players, with a board and dead cards, that can all be dealt.
///
/// A deal's chance is in proportion to the product of its hands' weights.
///
/// ```
/// # use pokar_cards::{Options, Progress, Spot};
/// let spot = Spot::new(&["QsQh".parse()?, "AdKd".parse()?], &[], &[])?;
/// let queens = spot.equity(&Options::default(), &Progress::default())?.players[0];
/// assert!((queens.equity - 0.5378554).abs() < 1e-7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// Each player's hands, less those that need a card known to be elsewhere.
    pub(super) players: Vec<Vec<Combo>>,
    pub(super) board: CardSet,
    pub(super) dead: CardSet,
}

impl Spot {
    /// Checks that the cards can be dealt, and otherwise says which are at fault.
    pub fn new(ranges: &[Range], board: &[Card], dead: &[Card]) -> Result<Spot, EquityError> {
        check_sizes(ranges.len(), board)?;
        let combo = |(cards, weight)| Combo {
            cards,
            set: CardSet::from_iter(cards),
            weight,
        };
        let mut players: Vec<Vec<Combo>> = ranges
            .iter()
            .map(|range| range.whole_weights().map(combo).collect())
            .collect();

        let held = players.iter().enumerate().flat_map(|(player, hands)| {
            certain(hands)
                .by_suit()
                .map(move |card| (card, Place::Player(player)))
        });
        distinct(held, board, dead)?;
        let needed = 2 * players.len() + 5 + dead.len();
        if needed > 52 {
            return Err(EquityError::DeckTooSmall(needed - 52));
        }

        let set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
        let (board, dead) = (set(board), set(dead));
        for (player, hands) in players.iter_mut().enumerate() {
            hands.retain(|hand| !hand.set.meets(board | dead));
            if hands.is_empty() {
                return Err(EquityError::NoHandLeft(player));
            }
        }
        coexist::check(&players, !(board | dead))?;

        while drop_blocked_hands(&mut players) {}
        Ok(Spot {
            players,
            board,
            dead,
        })
    }

    /// How many board cards are still to come.
    pub(super) fn to_come(&self) -> usize {
        5 - self.board.len()
    }

    /// The cards that are on the board, dead, or in the only hand that a player can hold.
    pub(super) fn known(&self) -> CardSet {
        let fixed = self.players.iter().filter(|hands| hands.len() == 1);
        fixed.fold(self.board | self.dead, |known, hands| known | hands[0].set)
    }

    /// The players, from the fewest hands to the most.
    pub(super) fn narrowest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.players.len()).collect();
        order.sort_by_key(|&player| self.players[player].len());
        order
    }
}

pub(super) fn check_sizes(players: usize, board: &[Card]) -> Result<(), EquityError> {
    match (players, board.len()) {
        (2..=MAX_PLAYERS, ..=5) => Ok(()),
        (2..=MAX_PLAYERS, cards) => Err(EquityError::BoardSize(cards)),
        _ => Err(EquityError::PlayerCount(players)),
    }
}

/// All of these cards, unless one is named twice.
pub(super) fn distinct(
    held: impl Iterator<Item = (Card, Place)>,
    board: &[Card],
    dead: &[Card],
) -> Result<CardSet, EquityError> {
    let (mut places, mut all) = ([None; 52], CardSet::default());
    let on_board = board.iter().map(|&card| (card, Place::Board));
    let out_of_play = dead.iter().map(|&card| (card, Place::Dead));
    for (card, place) in held.chain(on_board).chain(out_of_play) {
        if let Some(first) = places[usize::from(card.index())].replace(place) {
            return Err(EquityError::DuplicateCard(card, first, place));
        }
        all.insert(card);
    }
    Ok(all)
}

/// The cards that are in every one of these hands.
fn certain(hands: &[Combo]) -> CardSet {
    hands
        .iter()
        .map(|hand| hand.set)
        .reduce(|a, b| a & b)
        .unwrap_or_default()
}

/// Drops the hands that need a card which another player is certain to hold. That can make more
/// cards certain, so it says whether it dropped any.
fn drop_blocked_hands(players: &mut [Vec<Combo>]) -> bool {
    let held = players
        .iter()
        .fold(CardSet::default(), |held, hands| held | certain(hands));
    let mut dropped = false;
    for hands in players {
        let (blocked, before) = (held - certain(hands), hands.len());
        hands.retain(|hand| !hand.set.meets(blocked));
        dropped |= hands.len() < before;
    }
    dropped
}

/// The number of ways to pick `k` of `n`.
pub(super) fn choose(n: usize, k: usize) -> f64 {
    (0..k).fold(1.0, |ways, i| {
        ways * n.saturating_sub(i) as f64 / (i + 1) as f64
    })
}
