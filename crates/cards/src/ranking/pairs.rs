//! What each two ranks make with the best three of each board, flushes aside.
//!
//! The tables take 2 MiB, which is too much to download. So they are made when the first Omaha
//! hand is ranked, in about 2 ms.

use std::ops::Add;
use std::sync::LazyLock;

use super::low::low_ranks;
use crate::bag::{Bag, each_bag};
use crate::{CardSet, strength};

/// The ways to pick two ranks, which may be alike.
const PAIRS: usize = 91;
/// The most cards in a hand or on a board.
const MOST: usize = 5;
/// The bags of up to that many ranks.
const BAGS: usize = 8555;
/// How many ranks are in the lower part of a [`Key`], and how many bits that part has.
const LOWER: usize = 7;
const LOWER_BITS: u32 = 17;

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

/// The key of each set of ranks.
static KEYS: [u32; 1 << 13] = {
    let (mut keys, mut ranks) = ([0; 1 << 13], 1usize);
    while ranks < keys.len() {
        let digit = match ranks.trailing_zeros().checked_sub(LOWER as u32) {
            None => 5u32.pow(ranks.trailing_zeros()),
            Some(above) => 5u32.pow(above) << LOWER_BITS,
        };
        keys[ranks] = keys[ranks & (ranks - 1)] + digit;
        ranks += 1;
    }
    keys
};

/// How many cards there are of each rank, as the digits of two numbers in base five: one for the
/// lower ranks, and one for the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key(u32);

impl Key {
    #[inline]
    fn parts(self) -> (usize, usize) {
        let key = self.0 as usize;
        (key % (1 << LOWER_BITS), key >> LOWER_BITS)
    }

    /// The rank of each card, lowest first.
    fn ranks(self) -> Vec<usize> {
        let (lower, upper) = self.parts();
        let mut digits = lower + upper * 5usize.pow(LOWER as u32);
        let mut ranks = Vec::with_capacity(MOST);
        for rank in 0..13 {
            ranks.extend(std::iter::repeat_n(rank, digits % 5));
            digits /= 5;
        }
        ranks
    }
}

impl Bag for Key {
    #[inline]
    fn of(rank: usize) -> Key {
        Key(KEYS[1 << rank])
    }

    #[inline]
    fn of_cards(cards: CardSet) -> Key {
        let of_suit = |suit| KEYS[usize::from(cards.ranks_in(suit)) % KEYS.len()];
        Key(of_suit(0) + of_suit(1) + of_suit(2) + of_suit(3))
    }
}

impl Add for Key {
    type Output = Key;

    #[inline]
    fn add(self, other: Key) -> Key {
        Key(self.0 + other.0)
    }
}

/// What is known of a bag as a player's cards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hole {
    /// Each two of its cards, as a place in a [`Row`]. Those of the first four cards come first,
    /// and a smaller hand repeats its first.
    pairs: [u8; 10],
    has_fifth: bool,
    pub(super) low: u8,
}

/// What each pair makes on one board, and then the board's low ranks. It runs on into the next rows,
/// so that any byte is an index, which spares a bounds check.
pub(crate) type Row = [u16; 256];
const ROW: usize = PAIRS + 1;

/// The low ranks of a board.
#[inline]
pub(super) fn lows(board: &Row) -> u8 {
    board[PAIRS] as u8
}

impl Hole {
    /// The strength of its best two cards on this board.
    #[inline(always)]
    pub(super) fn on(&self, board: &Row) -> u16 {
        let made = |pair: usize| board[usize::from(self.pairs[pair])];
        let two = |first: usize| made(first).max(made(first + 1));
        let of_four = two(0).max(two(2)).max(two(4));
        match self.has_fifth {
            true => of_four.max(two(6).max(two(8))),
            false => of_four,
        }
    }
}

/// A [`Hole`] and a [`Row`] for each bag of up to five ranks. Larger bags get those of some other.
pub(super) struct Tables {
    /// A bag's place is the sum of one number for each part of its key.
    lower: Box<[u16; 1 << LOWER_BITS]>,
    upper: Box<[u16; 1 << (32 - LOWER_BITS)]>,
    holes: Box<[Hole; BAGS]>,
    rows: Box<[u16; BAGS * ROW + 256]>,
    highest: Box<[[u16; 2]; 1 << 13]>,
}

impl Tables {
    #[inline]
    fn place(&self, key: Key) -> usize {
        let (lower, upper) = key.parts();
        let place = usize::from(self.lower[lower]) + usize::from(self.upper[upper]);
        if place >= BAGS {
            std::hint::cold_path();
            return 0;
        }
        place
    }

    #[inline]
    pub(super) fn hole(&self, key: Key) -> &Hole {
        &self.holes[self.place(key)]
    }

    #[inline]
    pub(super) fn row(&self, key: Key) -> &Row {
        let row = self.rows[self.place(key) * ROW..].first_chunk();
        row.unwrap_or(&[0; 256])
    }

    /// The highest two of these ranks, and the highest three.
    #[inline]
    pub(super) fn highest(&self, ranks: u16) -> [u16; 2] {
        self.highest[usize::from(ranks) % self.highest.len()]
    }

    fn new() -> Tables {
        let mut tables = Tables::blank();
        for size in 0..=MOST {
            each_bag(!CardSet::default(), size, |key: Key, _| {
                let (place, ranks) = (tables.place(key), key.ranks());
                let low = low_ranks(ranks.iter().fold(0, |bits, rank| bits | 1 << rank));
                let made = tables.made(key, &ranks);
                tables.rows[place * ROW..][..PAIRS].copy_from_slice(&made);
                tables.rows[place * ROW + PAIRS] = low.into();
                tables.holes[place] = Hole {
                    pairs: pairs_of(&ranks),
                    has_fifth: size == MOST,
                    low,
                };
            });
        }
        for (ranks, highest) in (0..).zip(tables.highest.iter_mut()) {
            let one_more = |top: u16| top | strength::highest(ranks ^ top);
            let two = one_more(one_more(0));
            *highest = [two, one_more(two)];
        }
        tables
    }

    /// Gives every bag a place. Lower parts are numbered from the smallest, so those that fit beside
    /// an upper part are the first so many.
    fn blank() -> Tables {
        let lower_cards = CardSet(((1 << LOWER) - 1) * 0x0001_0001_0001_0001);
        let (mut lower, mut count) = (filled(0), 0);
        let up_to: [u16; MOST + 1] = std::array::from_fn(|size| {
            each_bag(lower_cards, size, |key: Key, _| {
                lower[key.parts().0] = count;
                count += 1;
            });
            count
        });
        let (mut upper, mut count) = (filled(0), 0);
        for size in 0..=MOST {
            each_bag(!lower_cards, size, |key: Key, _| {
                upper[key.parts().1] = count;
                count += up_to[MOST - size];
            });
        }
        debug_assert_eq!(usize::from(count), BAGS);
        Tables {
            lower,
            upper,
            holes: filled(Hole::default()),
            rows: filled(0),
            highest: filled([0; 2]),
        }
    }

    /// What each pair makes on a board, once every smaller board has its row.
    fn made(&self, board: Key, ranks: &[usize]) -> [u16; PAIRS] {
        let mut made = [0; PAIRS];
        if ranks.len() > 3 {
            for &rank in ranks {
                let without = self.row(Key(board.0 - Key::of(rank).0));
                made = std::array::from_fn(|pair| made[pair].max(without[pair]));
            }
            return made;
        }
        // Each card goes in the first suit that lacks its rank.
        let with = |[c, d, h, s]: [u16; 4], rank: usize| {
            let bit = 1 << rank;
            [c | bit, d | c & bit, h | d & bit, s | h & bit]
        };
        let suits = ranks.iter().copied().fold([0; 4], with);
        for (low, high) in (0..13).flat_map(|high| (0..=high).map(move |low| (low, high))) {
            made[pair(low, high)] = strength::of_ranks(with(with(suits, low), high));
        }
        made
    }
}

/// An array that is never on the stack.
fn filled<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    let array = vec![item; N].try_into();
    array.unwrap_or_else(|_| unreachable!("the length is N"))
}

fn pair(low: usize, high: usize) -> usize {
    high * (high + 1) / 2 + low
}

fn pairs_of(ranks: &[usize]) -> [u8; 10] {
    let with_lower = |high: usize| (0..high).map(move |low| pair(ranks[low], ranks[high]) as u8);
    let mut pairs = (0..ranks.len()).flat_map(with_lower).peekable();
    let first = pairs.peek().copied().unwrap_or(0);
    [(); 10].map(|()| pairs.next().unwrap_or(first))
}
