//! The hand evaluator: one addition a card, and two table reads a hand. `build.rs` makes the
//! tables, which take 160 KiB.

use std::ops::Add;

use crate::{Card, CardSet, HandRank, strength};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

// Between the two parts of a key that the tables read lie five counters. Each suit has four bits
// that start at 3, so its fifth card sets the top one. The count of all cards starts at 9, so
// only 7 makes it 16. One test then finds every hand that the rank tables cannot answer.
const SUITS_AT: u32 = 24;
const COUNT_AT: u32 = 40;
const NO_CARDS: u64 = 0x3333 << SUITS_AT | 9 << COUNT_AT;
const FIVE_OF_A_SUIT: u64 = 0x8888 << SUITS_AT;
const NOT_SEVEN: u64 = 0b10_1111 << COUNT_AT;

/// Each card's key, then each card's bit. Any byte is a valid index, which spares a bounds check.
static CARDS: [[u64; 256]; 2] = {
    let mut table = [[0; 256]; 2];
    let mut card = 0;
    while card < 52 {
        let (rank, suit) = (card / 4, card as u32 % 4);
        table[0][card] = RANK_KEYS[rank] | 1 << (SUITS_AT + 4 * suit) | 1 << COUNT_AT;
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
    Holding::from(cards).rank()
}

/// Cards gathered one at a time for ranking. In a loop this is faster than [`evaluate`], because
/// hands that share cards share the work on them.
///
/// Adding a card that is already held gives a meaningless rank.
///
/// ```
/// # use pokar_cards::{Category, Holding, parse_cards};
/// let turn = parse_cards("Ah Kh 2h 7h Tc 3d")?.into_iter().fold(Holding::default(), |h, c| h + c);
/// assert_eq!((turn + "9h".parse()?).rank().category(), Category::Flush);
/// # Ok::<(), pokar_cards::ParseCardError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Holding {
    key: u64,
    cards: CardSet,
}

impl Default for Holding {
    #[inline]
    fn default() -> Holding {
        Holding {
            key: NO_CARDS,
            cards: CardSet::default(),
        }
    }
}

impl Add<Card> for Holding {
    type Output = Holding;

    #[inline]
    fn add(self, card: Card) -> Holding {
        let index = usize::from(card.index());
        Holding {
            key: self.key.wrapping_add(CARDS[0][index]),
            cards: self.cards | CardSet(CARDS[1][index]),
        }
    }
}

impl From<CardSet> for Holding {
    fn from(cards: CardSet) -> Holding {
        cards.by_suit().fold(Holding::default(), Add::add)
    }
}

impl Holding {
    /// What [`evaluate`] gives for these cards.
    #[inline]
    pub fn rank(self) -> HandRank {
        if self.key & (FIVE_OF_A_SUIT | NOT_SEVEN) == 0 {
            return HandRank(unsuited(self.key));
        }
        std::hint::cold_path();
        if self.key & NOT_SEVEN != 0 {
            return by_rule(self.cards);
        }
        // Seven cards with a flush have too few left over for a full house or four of a kind.
        let suit = ((self.key & FIVE_OF_A_SUIT).trailing_zeros() - SUITS_AT) / 4;
        HandRank(flush(self.cards.ranks_in(suit as usize)))
    }

    /// The cards of both, which must have none in common.
    #[inline]
    pub(crate) fn with(self, other: Holding) -> Holding {
        Holding {
            key: self.key.wrapping_add(other.key).wrapping_sub(NO_CARDS),
            cards: self.cards | other.cards,
        }
    }

    pub(crate) fn ranks(self) -> RankKey {
        RankKey(self.key & (u64::MAX << ROW_SHIFT | 0xffff))
    }
}

#[cold]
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

impl RankKey {
    pub(crate) fn of(rank: usize) -> RankKey {
        RankKey(RANK_KEYS[rank])
    }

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
    fn the_tables_agree_with_the_rules_for_any_number_of_cards() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut deck: Vec<Card> = Card::all().collect();
        for round in 0..300_000 {
            rng.shuffle(&mut deck);
            let count = if round % 10 == 0 {
                rng.usize(0..=52)
            } else {
                7
            };
            let cards = deck[..count].iter().copied().collect();
            assert_eq!(evaluate(cards), by_rule(cards), "{cards:?}");
        }
    }

    #[test]
    fn the_tables_take_160_kib() {
        assert_eq!(
            size_of_val(&SHIFTS) + size_of_val(&SLOTS) + size_of_val(&FLUSHES),
            160 << 10
        );
    }
}
