//! A set of cards in one machine word.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};

use crate::{Card, Rank};

/// A set of cards. `|` is the union, `&` the intersection, `-` the difference, and `!` the rest
/// of the deck.
// Each suit has 16 bits, clubs lowest, and within a suit the two is bit 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(pub(crate) u64);

const DECK: u64 = 0x1fff_1fff_1fff_1fff;

impl CardSet {
    /// Every card of this rank or a higher one.
    pub(crate) const fn from_rank(lowest: Rank) -> CardSet {
        let below = (1 << lowest as u32) - 1;
        CardSet(DECK & !(below * 0x0001_0001_0001_0001))
    }

    /// Whether the card is in the set.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 & bit(card) != 0
    }

    /// Adds a card, and says whether it is new.
    #[inline]
    pub const fn insert(&mut self, card: Card) -> bool {
        let new = !self.contains(card);
        self.0 |= bit(card);
        new
    }

    /// How many cards the set holds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no card.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cards, lowest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Card> + Clone {
        Card::all().filter(move |&card| self.contains(card))
    }

    /// The cards, clubs first. This is quicker than [`iter`](CardSet::iter).
    pub(crate) fn by_suit(self) -> impl Iterator<Item = Card> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let place = bits.trailing_zeros() as u8;
            bits = bits.checked_sub(1)? & bits;
            Card::from_index(place % 16 * 4 + place / 16)
        })
    }

    /// Calls `visit` with each choice of `count` of the cards, added to `chosen`.
    pub(crate) fn each_choice(
        self,
        count: usize,
        chosen: CardSet,
        visit: &mut impl FnMut(CardSet),
    ) {
        if count == 0 {
            return visit(chosen);
        }
        let mut left = self.0;
        while left != 0 {
            let card = left & left.wrapping_neg();
            left ^= card;
            CardSet(left).each_choice(count - 1, chosen | CardSet(card), visit);
        }
    }

    /// Whether the two sets have a card in common.
    pub(crate) const fn meets(self, other: CardSet) -> bool {
        self.0 & other.0 != 0
    }

    /// The ranks held in any suit, as bits with the two lowest.
    pub(crate) const fn ranks(self) -> u16 {
        self.ranks_in(0) | self.ranks_in(1) | self.ranks_in(2) | self.ranks_in(3)
    }

    /// One bit among the 16 of each suit that has at least `count` cards.
    #[inline]
    pub(crate) fn suits_with(self, count: usize) -> u64 {
        const ONES: u64 = 0x0001_0001_0001_0001;
        const TOPS: u64 = ONES << 15;
        let left = (1..count).fold(self.0, |left, _| left & ((left | TOPS) - ONES));
        (left + (TOPS - ONES)) & TOPS
    }

    /// The ranks held in one suit, as bits with the two lowest.
    pub(crate) const fn ranks_in(self, suit: usize) -> u16 {
        (self.0 >> (16 * suit)) as u16
    }
}

#[inline]
const fn bit(card: Card) -> u64 {
    1 << (card.index() % 4 * 16 + card.index() / 4)
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> CardSet {
        CardSet(bit(card))
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        CardSet(cards.into_iter().fold(0, |bits, card| bits | bit(card)))
    }
}

impl BitOr for CardSet {
    type Output = CardSet;
    #[inline]
    fn bitor(self, other: CardSet) -> CardSet {
        CardSet(self.0 | other.0)
    }
}

impl BitOrAssign for CardSet {
    #[inline]
    fn bitor_assign(&mut self, other: CardSet) {
        self.0 |= other.0;
    }
}

impl BitAnd for CardSet {
    type Output = CardSet;
    #[inline]
    fn bitand(self, other: CardSet) -> CardSet {
        CardSet(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = CardSet;
    #[inline]
    fn sub(self, other: CardSet) -> CardSet {
        CardSet(self.0 & !other.0)
    }
}

impl Not for CardSet {
    type Output = CardSet;
    #[inline]
    fn not(self) -> CardSet {
        CardSet(DECK & !self.0)
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
