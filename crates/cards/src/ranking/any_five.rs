//! The games in which any five of a player's cards and the board make the hand.

use crate::eval::flush;
use crate::{CardSet, HandRank, evaluate, strength};

/// The best five of any cards, by the rules of short deck.
pub(crate) fn short_deck(cards: CardSet) -> HandRank {
    let suits = [0, 1, 2, 3].map(|suit| cards.ranks_in(suit));
    let flushes = suits.map(|ranks| strength::in_short_deck(flush(ranks), ranks));
    let usual = evaluate(cards)
        .0
        .max(strength::short_straight(cards.ranks()));
    HandRank(flushes.into_iter().fold(usual, u16::max))
}
