//! Hand strengths worked out from the rules, with no tables. The build script shares this file.
//!
//! A strength's top four bits hold its category. The rest number its leading ranks, then its
//! kickers, each group by its place among all groups of as many ranks. A set of ranks is a bit
//! mask with the two lowest. A flush in short deck is kept in the room above the full houses.

const HIGH_CARD: usize = 0;
const PAIR: usize = 1;
const TWO_PAIR: usize = 2;
const TRIPS: usize = 3;
const STRAIGHT: usize = 4;
const FLUSH: usize = 5;
const FULL_HOUSE: usize = 6;
const QUADS: usize = 7;
const STRAIGHT_FLUSH: usize = 8;

/// What short deck adds to the strength of a flush.
const LIFT: u16 = 0x1800;
/// A-6-7-8-9, which in short deck is a straight to the nine.
const SHORT_STRAIGHT: u16 = 1 << 12 | 0xf << 4;
const NINE: u16 = 1 << 7;

/// How many leading ranks and how many kickers decide between two hands of a category.
const SHAPE: [(usize, usize); 9] = [
    (5, 0),
    (1, 3),
    (2, 1),
    (1, 2),
    (1, 0),
    (5, 0),
    (1, 1),
    (1, 1),
    (1, 0),
];

/// `CHOOSE[n][k]` is the number of ways to pick `k` of `n`.
pub(crate) const CHOOSE: [[u16; 6]; 14] = {
    let mut table = [[1, 0, 0, 0, 0, 0]; 14];
    let mut cell = 6;
    while cell < 14 * 6 {
        let (n, k) = (cell / 6, cell % 6);
        if k > 0 {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
        }
        cell += 1;
    }
    table
};

/// The place of the `count` highest ranks in `ranks` among all groups of that many.
fn place(mut ranks: u16, count: usize) -> u16 {
    let mut place = 0;
    for k in (1..=count).rev() {
        let Some(top) = ranks.checked_ilog2() else {
            break;
        };
        place += CHOOSE[top as usize][k];
        ranks ^= 1 << top;
    }
    place
}

/// The inverse of [`place`], highest rank first.
fn group_at(mut place: u16, count: usize) -> impl Iterator<Item = usize> {
    (1..=count).rev().map(move |k| {
        let top = (0..13).rfind(|&n| CHOOSE[n][k] <= place).unwrap_or(0);
        place -= CHOOSE[top][k];
        top
    })
}

fn strength(category: usize, leading: u16, kickers: u16) -> u16 {
    let (leads, kicks) = SHAPE[category];
    (category as u16) << 12 | (place(leading, leads) * CHOOSE[13][kicks] + place(kickers, kicks))
}

/// The same hand's strength outside short deck.
pub(crate) const fn usual(strength: u16) -> u16 {
    match strength.wrapping_sub(((FLUSH as u16) << 12) + LIFT) {
        ..0x800 => strength - LIFT,
        _ => strength,
    }
}

/// The ranks that decide ties, in the order in which they count.
pub(crate) fn deciding_ranks(strength: u16) -> impl Iterator<Item = usize> {
    let (leads, kicks) = SHAPE[usize::from(strength >> 12)];
    let (within, groups) = (strength & 0xfff, CHOOSE[13][kicks]);
    group_at(within / groups, leads).chain(group_at(within % groups, kicks))
}

pub(crate) fn highest(ranks: u16) -> u16 {
    ranks.checked_ilog2().map_or(0, |top| 1 << top)
}

/// The top card of every straight in `ranks`.
fn straights(ranks: u16) -> u16 {
    let run = ranks << 1 | ranks >> 12;
    (run & run << 1 & run << 2 & run << 3 & run << 4) >> 1
}

#[inline]
pub(crate) fn is_straight_flush(strength: u16) -> bool {
    usize::from(strength >> 12) == STRAIGHT_FLUSH
}

/// The five ranks of every straight in `ranks`, highest first.
pub(crate) fn each_straight(ranks: u16) -> impl Iterator<Item = u16> {
    let mut tops = straights(ranks);
    std::iter::from_fn(move || {
        let top = tops.checked_ilog2()?;
        tops ^= 1 << top;
        let run = 0x1f << (top - 3);
        Some(run >> 1 | (run & 1) << 12)
    })
}

/// The straight that only short deck has, or 0 if `ranks` lacks it.
#[inline]
pub(crate) fn short_straight(ranks: u16) -> u16 {
    match ranks & SHORT_STRAIGHT {
        SHORT_STRAIGHT => strength(STRAIGHT, NINE, 0),
        _ => 0,
    }
}

/// What `flush`, the usual strength of these ranks of one suit, becomes in short deck.
#[inline]
pub(crate) fn in_short_deck(flush: u16, ranks: u16) -> u16 {
    match usize::from(flush >> 12) {
        FLUSH if short_straight(ranks) != 0 => strength(STRAIGHT_FLUSH, NINE, 0),
        FLUSH => flush + LIFT,
        _ => flush,
    }
}

/// The best hand among the ranks held in each suit.
pub(crate) fn of_suits(suits: [u16; 4]) -> u16 {
    suits
        .into_iter()
        .map(of_flush)
        .fold(of_ranks(suits), u16::max)
}

/// The best flush among the ranks of one suit, or 0 if they are too few.
pub(crate) fn of_flush(ranks: u16) -> u16 {
    match straights(ranks) {
        0 if ranks.count_ones() < 5 => 0,
        0 => strength(FLUSH, ranks, 0),
        tops => strength(STRAIGHT_FLUSH, tops, 0),
    }
}

/// The best hand among the ranks held in each suit, flushes aside.
pub(crate) fn of_ranks([c, d, h, s]: [u16; 4]) -> u16 {
    let any = c | d | h | s;
    let pairs = (c & d) | (h & s) | ((c | d) & (h | s));
    let trips = highest((c & d & (h | s)) | (h & s & (c | d)));
    let quads = highest(c & d & h & s);
    if quads != 0 {
        strength(QUADS, quads, any ^ quads)
    } else if trips != 0 && pairs != trips {
        strength(FULL_HOUSE, trips, pairs ^ trips)
    } else if straights(any) != 0 {
        strength(STRAIGHT, straights(any), 0)
    } else if trips != 0 {
        strength(TRIPS, trips, any ^ trips)
    } else if pairs != highest(pairs) {
        let both = highest(pairs) | highest(pairs ^ highest(pairs));
        strength(TWO_PAIR, both, any ^ both)
    } else if pairs != 0 {
        strength(PAIR, pairs, any ^ pairs)
    } else {
        strength(HIGH_CARD, any, 0)
    }
}
