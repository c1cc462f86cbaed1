//! The hand evaluator: one addition a card, and two table reads a hand. `build.rs` makes the
//! tables, which take 160 KiB.

use std::ops::Add;

use crate::bag::Bag;
use crate::{Card, CardSet, HandRank, strength};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

// Between the two parts of a key that the tables read, clear of the lower one's carries, each suit
// has a byte. A card adds 26 to it, so the fifth sets its top bit and the seventh still fits.
const SUITS_AT: u32 = 19;
const ONE_OF_A_SUIT: u64 = 26 << SUITS_AT;
const TOP_BITS: u32 = 0x8080_8080;
const FIVE_OF_A_SUIT: u64 = (TOP_BITS as u64) << SUITS_AT;

/// Each card's key, then each card's bit. Any byte is a valid index, which spares a bounds check.
static CARDS: [[u64; 256]; 2] = {
    let mut table = [[0; 256]; 2];
    let mut card = 0;
    while card < 52 {
        let (rank, suit) = (card / 4, card as u32 % 4);
        table[0][card] = RANK_KEYS[rank] | ONE_OF_A_SUIT << (8 * suit);
        table[1][card] = 1 << (16 * suit + rank as u32);
        card += 1;
    }
    table
};

/// Ranks the best five of five to seven cards.
///
/// With fewer than five cards the result has the right [`category`](HandRank::category), but its
/// kickers mean nothing.
///
/// ```
/// # use pokar_cards::{evaluate, parse_cards};
/// let hand = evaluate(parse_cards("Kh Kd 4c 4s Ah 9d 2c")?.into_iter().collect());
/// assert_eq!(hand.to_string(), "Two pair, kings and fours, ace kicker");
/// # Ok::<(), pokar_cards::ParseCardError>(())
/// ```
pub fn evaluate(cards: CardSet) -> HandRank {
    match cards.len() {
        7 => Holding::from(cards).rank(),
        _ => by_rule(cards),
    }
}

/// Seven cards gathered in any order for ranking. In a loop this is faster than [`evaluate`], because
/// hands that share cards share the work on them.
///
/// Nothing is checked: any but seven different cards give a meaningless rank.
///
/// ```
/// # use pokar_cards::{Card, Category, Holding, parse_cards};
/// let turn = parse_cards("Ah Kh 2h 7h Tc 3d")?.into_iter().fold(Holding::default(), |h, c| h + c);
/// assert_eq!((turn + "9h".parse::<Card>()?).rank().category(), Category::Flush);
/// # Ok::<(), pokar_cards::ParseCardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Holding {
    key: u64,
    cards: CardSet,
}

impl Add<Card> for Holding {
    type Output = Holding;

    #[inline]
    fn add(self, card: Card) -> Holding {
        let index = usize::from(card.index());
        self + Holding {
            key: CARDS[0][index],
            cards: CardSet(CARDS[1][index]),
        }
    }
}

/// The cards of both, which must have none in common.
impl Add for Holding {
    type Output = Holding;

    #[inline]
    #[expect(clippy::suspicious_arithmetic_impl, reason = "sets add by union")]
    fn add(self, other: Holding) -> Holding {
        Holding {
            key: self.key.wrapping_add(other.key),
            cards: self.cards | other.cards,
        }
    }
}

impl From<CardSet> for Holding {
    fn from(cards: CardSet) -> Holding {
        cards.by_suit().fold(Holding::default(), Add::add)
    }
}

impl Holding {
    /// What [`evaluate`] gives for these seven cards.
    #[inline]
    pub fn rank(self) -> HandRank {
        if self.key & FIVE_OF_A_SUIT == 0 {
            return HandRank(unsuited(self.key));
        }
        std::hint::cold_path();
        // Seven cards with a flush have too few left over for a full house or four of a kind.
        let suit = ((self.key >> SUITS_AT) as u32 & TOP_BITS).trailing_zeros() / 8;
        // No flush is 0. `max` only keeps the compiler from merging this table read with the one
        // above, which would slow the common path by a tenth.
        HandRank(flush(self.cards.ranks_in(suit as usize)).max(1))
    }

    pub(crate) fn ranks(self) -> RankKey {
        RankKey(self.key & (u64::MAX << ROW_SHIFT | 0xffff))
    }
}

fn by_rule(cards: CardSet) -> HandRank {
    HandRank(strength::of_suits(
        [0, 1, 2, 3].map(|suit| cards.ranks_in(suit)),
    ))
}

#[inline]
fn unsuited(key: u64) -> u16 {
    let shift = SHIFTS[(key >> ROW_SHIFT) as usize];
    SLOTS[usize::from((key as u16).wrapping_add(shift))]
}

/// The strength of the best flush among the ranks of one suit, or 0 if they are too few.
#[inline]
pub(crate) fn flush(ranks: u16) -> u16 {
    FLUSHES[usize::from(ranks & 0x1fff)]
}

/// A bag of ranks, without their suits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RankKey(u64);

impl Bag for RankKey {
    #[inline]
    fn of(rank: usize) -> RankKey {
        RankKey(RANK_KEYS[rank])
    }
}

impl RankKey {
    /// The strength of exactly seven ranks, flushes aside.
    #[inline]
    pub(crate) fn strength(self) -> u16 {
        unsuited(self.0)
    }
}

impl Add for RankKey {
    type Output = RankKey;

    #[inline]
    fn add(self, other: RankKey) -> RankKey {
        RankKey(self.0.wrapping_add(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_the_rules_on_every_hand() {
        fn check(deck: &[Card], held: Holding) {
            if held.cards.len() == 7 {
                return assert_eq!(held.rank(), by_rule(held.cards), "{:?}", held.cards);
            }
            for (place, &card) in deck.iter().enumerate() {
                check(&deck[..place], held + card);
            }
        }
        check(&Card::all().collect::<Vec<_>>(), Holding::default());
    }

    #[test]
    fn the_tables_take_160_kib() {
        assert_eq!(
            size_of_val(&SHIFTS) + size_of_val(&SLOTS) + size_of_val(&FLUSHES),
            160 << 10
        );
    }
}
