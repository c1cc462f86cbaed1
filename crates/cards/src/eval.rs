//! The hand evaluator.

use crate::{CardSet, HandRank};

/// Ranks the best five of five to seven cards.
///
/// ```
/// # use pokar_cards::{evaluate, parse_cards};
/// let hand = evaluate(parse_cards("Kh Kd 4c 4s Ah 9d 2c")?.into_iter().collect());
/// assert_eq!(hand.to_string(), "Two pair, kings and fours, ace kicker");
/// # Ok::<(), pokar_cards::ParseCardError>(())
/// ```
pub fn evaluate(cards: CardSet) -> HandRank {
    HandRank::by_rule(cards)
}
