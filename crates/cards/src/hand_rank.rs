//! The strength of a five-card hand, and its name.

use std::fmt;

use crate::{Rank, strength};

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandRank(pub(crate) u16);

impl HandRank {
    /// The kind of hand.
    pub const fn category(self) -> Category {
        Category::ALL[strength::usual(self.0) as usize >> 12]
    }

    /// Its name with no kicker, such as "Pair of kings".
    pub fn short_name(self) -> String {
        let (category, ranks) = (self.category(), self.deciding_ranks());
        let (one, many) = (|i: usize| ranks[i].name(), |i: usize| plural(ranks[i]));
        match category {
            Category::HighCard => format!("{category}, {}", one(0)),
            Category::Pair => format!("Pair of {}", many(0)),
            Category::TwoPair => format!("{category}, {} and {}", many(0), many(1)),
            Category::ThreeOfAKind | Category::FourOfAKind => format!("{category}, {}", many(0)),
            Category::FullHouse => format!("{category}, {} full of {}", many(0), many(1)),
            Category::StraightFlush if ranks[0] == Rank::Ace => "Royal flush".to_owned(),
            Category::Straight | Category::Flush | Category::StraightFlush => {
                format!("{category}, {} high", one(0))
            }
        }
    }

    /// The ranks that decide ties, in the order in which they count.
    fn deciding_ranks(self) -> Vec<Rank> {
        strength::deciding_ranks(strength::usual(self.0))
            .map(|rank| Rank::ALL[rank])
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
        let (name, ranks) = (self.short_name(), self.deciding_ranks());
        let kicker = match self.category() {
            Category::HighCard
            | Category::Pair
            | Category::ThreeOfAKind
            | Category::FourOfAKind => 1,
            Category::TwoPair => 2,
            _ => return f.pad(&name),
        };
        f.pad(&format!("{name}, {} kicker", ranks[kicker].name()))
    }
}

impl fmt::Debug for HandRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{:?}", self.category(), self.deciding_ranks())
    }
}
