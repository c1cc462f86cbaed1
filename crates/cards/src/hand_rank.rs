//! The strength of a five-card hand, and its name.

use std::fmt;

use crate::{CardSet, Rank};

/// The kinds of poker hand, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

impl Category {
    /// Every category, weakest first. `category as usize` is its place here.
    pub const ALL: [Category; 9] = {
        use Category::*;
        [
            HighCard,
            Pair,
            TwoPair,
            ThreeOfAKind,
            Straight,
            Flush,
            FullHouse,
            FourOfAKind,
            StraightFlush,
        ]
    };
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Category::HighCard => "High card",
            Category::Pair => "Pair",
            Category::TwoPair => "Two pair",
            Category::ThreeOfAKind => "Three of a kind",
            Category::Straight => "Straight",
            Category::Flush => "Flush",
            Category::FullHouse => "Full house",
            Category::FourOfAKind => "Four of a kind",
            Category::StraightFlush => "Straight flush",
        })
    }
}

/// The strength of a hand: the greater wins, and equals split. It displays as the hand's name,
/// such as "Two pair, kings and fours, ace kicker".
// The top four bits hold the category. The rest number its leading ranks, then its kickers,
// each group by its place among the groups of as many ranks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandRank(pub(crate) u16);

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

/// `CHOOSE[n][k]` is the number of ways to pick `k` of `n` ranks.
const CHOOSE: [[u16; 6]; 14] = {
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
fn group_at(mut place: u16, count: usize) -> impl Iterator<Item = Rank> {
    (1..=count).rev().map(move |k| {
        let top = (0..13).rfind(|&n| CHOOSE[n][k] <= place).unwrap_or(0);
        place -= CHOOSE[top][k];
        Rank::ALL[top]
    })
}

fn highest(ranks: u16) -> u16 {
    ranks.checked_ilog2().map_or(0, |top| 1 << top)
}

/// The top card of every straight in `ranks`.
fn straights(ranks: u16) -> u16 {
    let run = ranks << 1 | ranks >> 12;
    (run & run << 1 & run << 2 & run << 3 & run << 4) >> 1
}

impl HandRank {
    fn new(category: Category, leading: u16, kickers: u16) -> HandRank {
        let (leads, kicks) = SHAPE[category as usize];
        let within = place(leading, leads) * CHOOSE[13][kicks] + place(kickers, kicks);
        HandRank((category as u16) << 12 | within)
    }

    /// Ranks the best five cards straight from the rules, with no tables.
    pub(crate) fn by_rule(cards: CardSet) -> HandRank {
        let suits = [0, 1, 2, 3].map(|suit| cards.ranks_in(suit));
        let flushes = suits.iter().filter(|ranks| ranks.count_ones() >= 5);
        flushes
            .map(|&ranks| HandRank::of_flush(ranks))
            .fold(HandRank::of_ranks(suits), Ord::max)
    }

    /// The best hand among five or more ranks of one suit.
    pub(crate) fn of_flush(ranks: u16) -> HandRank {
        match straights(ranks) {
            0 => HandRank::new(Category::Flush, ranks, 0),
            tops => HandRank::new(Category::StraightFlush, tops, 0),
        }
    }

    /// The best hand among the ranks held in each suit, flushes aside.
    pub(crate) fn of_ranks([c, d, h, s]: [u16; 4]) -> HandRank {
        let any = c | d | h | s;
        let pairs = (c & d) | (h & s) | ((c | d) & (h | s));
        let trips = highest((c & d & (h | s)) | (h & s & (c | d)));
        let quads = highest(c & d & h & s);
        if quads != 0 {
            HandRank::new(Category::FourOfAKind, quads, any ^ quads)
        } else if trips != 0 && pairs != trips {
            HandRank::new(Category::FullHouse, trips, pairs ^ trips)
        } else if straights(any) != 0 {
            HandRank::new(Category::Straight, straights(any), 0)
        } else if trips != 0 {
            HandRank::new(Category::ThreeOfAKind, trips, any ^ trips)
        } else if pairs != highest(pairs) {
            let both = highest(pairs) | highest(pairs ^ highest(pairs));
            HandRank::new(Category::TwoPair, both, any ^ both)
        } else if pairs != 0 {
            HandRank::new(Category::Pair, pairs, any ^ pairs)
        } else {
            HandRank::new(Category::HighCard, any, 0)
        }
    }

    /// The kind of hand.
    pub const fn category(self) -> Category {
        Category::ALL[self.0 as usize >> 12]
    }

    /// The ranks that decide ties, in the order in which they count.
    fn deciding_ranks(self) -> Vec<Rank> {
        let (leads, kicks) = SHAPE[self.category() as usize];
        let (within, groups) = (self.0 & 0xfff, CHOOSE[13][kicks]);
        group_at(within / groups, leads)
            .chain(group_at(within % groups, kicks))
            .collect()
    }
}

pub(crate) fn plural(rank: Rank) -> String {
    format!(
        "{}{}",
        rank.name(),
        if rank == Rank::Six { "es" } else { "s" }
    )
}

impl fmt::Display for HandRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let category = self.category();
        let ranks = self.deciding_ranks();
        let (one, many) = (|i: usize| ranks[i].name(), |i: usize| plural(ranks[i]));
        f.pad(&match category {
            Category::HighCard => format!("{category}, {}, {} kicker", one(0), one(1)),
            Category::Pair => format!("Pair of {}, {} kicker", many(0), one(1)),
            Category::TwoPair => {
                format!("{category}, {} and {}, {} kicker", many(0), many(1), one(2))
            }
            Category::ThreeOfAKind | Category::FourOfAKind => {
                format!("{category}, {}, {} kicker", many(0), one(1))
            }
            Category::FullHouse => format!("{category}, {} full of {}", many(0), many(1)),
            Category::StraightFlush if ranks[0] == Rank::Ace => "Royal flush".to_owned(),
            Category::Straight | Category::Flush | Category::StraightFlush => {
                format!("{category}, {} high", one(0))
            }
        })
    }
}

impl fmt::Debug for HandRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{:?}", self.category(), self.deciding_ranks())
    }
}
