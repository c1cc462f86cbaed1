//! The games of the hold'em family, as far as their cards go: what is dealt, and what wins.

use std::fmt;
use std::str::FromStr;

use crate::ranking::{omaha, short_deck};
use crate::{CardSet, Category, HandRank, LowRank, Rank, evaluate};

/// A game's cards: how many are dealt, from which deck, how many must play, and how hands rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Two cards each, of which any number play.
    #[default]
    Holdem,
    /// Four cards each, of which exactly two play.
    Omaha,
    /// Omaha with five cards each.
    Omaha5,
    /// Omaha, with half of each pot for the best low of eight or better.
    OmahaHiLo,
    /// Hold'em without the twos to fives. A flush beats a full house, and A-6-7-8-9 is a straight.
    ShortDeck,
    /// Hold'em with three cards each, of which one is thrown away before the flop.
    Pineapple,
}

/// All that tells one [`Variant`] from another.
struct Traits {
    key: &'static str,
    name: &'static str,
    /// What else players call it.
    nicknames: &'static [&'static str],
    dealt: usize,
    kept: usize,
    must_play: Option<usize>,
    lowest: Rank,
    has_low: bool,
}

const HOLDEM: Traits = Traits {
    key: "holdem",
    name: "hold'em",
    nicknames: &["Texas hold'em"],
    dealt: 2,
    kept: 2,
    must_play: None,
    lowest: Rank::Two,
    has_low: false,
};

const OMAHA: Traits = Traits {
    key: "omaha",
    name: "Omaha",
    nicknames: &["PLO", "PLO4"],
    dealt: 4,
    kept: 4,
    must_play: Some(2),
    ..HOLDEM
};

impl Variant {
    /// Every game, in the order in which they are offered.
    pub const ALL: &[Variant] = &[
        Self::Holdem,
        Self::Omaha,
        Self::Omaha5,
        Self::OmahaHiLo,
        Self::ShortDeck,
        Self::Pineapple,
    ];

    const fn traits(self) -> Traits {
        match self {
            Self::Holdem => HOLDEM,
            Self::Omaha => OMAHA,
            Self::Omaha5 => Traits {
                key: "omaha5",
                name: "five-card Omaha",
                nicknames: &["PLO5", "5-card Omaha"],
                dealt: 5,
                kept: 5,
                ..OMAHA
            },
            Self::OmahaHiLo => Traits {
                key: "omaha-hilo",
                name: "Omaha high-low",
                nicknames: &["hi-lo", "high-low", "Omaha 8", "PLO8"],
                has_low: true,
                ..OMAHA
            },
            Self::ShortDeck => Traits {
                key: "short-deck",
                name: "short deck",
                nicknames: &["six-plus"],
                lowest: Rank::Six,
                ..HOLDEM
            },
            Self::Pineapple => Traits {
                key: "pineapple",
                name: "pineapple",
                nicknames: &[],
                dealt: 3,
                ..HOLDEM
            },
        }
    }

    /// The word for it in commands and files, such as `omaha-hilo`.
    pub const fn key(self) -> &'static str {
        self.traits().key
    }

    /// How many cards each player is dealt.
    pub const fn dealt(self) -> usize {
        self.traits().dealt
    }

    /// How many of them a player still holds at the flop, and shows.
    pub const fn kept(self) -> usize {
        self.traits().kept
    }

    /// Exactly how many of a player's cards are in their best five, unless any number may be.
    pub const fn must_play(self) -> Option<usize> {
        self.traits().must_play
    }

    /// Whether the best low of eight or better takes half of each pot.
    pub const fn has_low(self) -> bool {
        self.traits().has_low
    }

    /// The cards with which it is played.
    pub fn deck(self) -> CardSet {
        CardSet::from_rank(self.traits().lowest)
    }

    /// The kinds of hand, weakest first.
    pub fn categories(self) -> [Category; 9] {
        let mut order = Category::ALL;
        if self == Self::ShortDeck {
            order.swap(Category::Flush as usize, Category::FullHouse as usize);
        }
        order
    }

    /// The best high hand of the cards that a player has [kept](Self::kept), on a board of three to
    /// five. Only ranks of the same game can be compared, and other numbers of cards give a rank
    /// that means nothing.
    #[inline]
    pub fn high(self, hole: CardSet, board: CardSet) -> HandRank {
        match self {
            Self::ShortDeck => short_deck(hole | board),
            _ if self.must_play().is_none() => evaluate(hole | board),
            _ => omaha(hole, board),
        }
    }

    /// Their best low, if the game has lows and they have one.
    pub fn low(self, hole: CardSet, board: CardSet) -> Option<LowRank> {
        LowRank::of(hole, board).filter(|_| self.has_low())
    }

    /// Five cards that make their [high](Self::high) hand. Where there is a choice, as many as can be
    /// are the board's.
    pub fn high_cards(self, hole: CardSet, board: CardSet) -> CardSet {
        self.best_five(hole, board, |hole, board| Some(self.high(hole, board)))
    }

    /// Five cards that make their [low](Self::low) hand, or none.
    pub fn low_cards(self, hole: CardSet, board: CardSet) -> CardSet {
        self.best_five(hole, board, |hole, board| self.low(hole, board))
    }

    /// The first five cards that may play and are worth as much as all of them.
    fn best_five<T: PartialEq>(
        self,
        hole: CardSet,
        board: CardSet,
        worth: impl Fn(CardSet, CardSet) -> Option<T>,
    ) -> CardSet {
        let (best, none, mut found) = (worth(hole, board), CardSet::default(), None);
        if best.is_none() || hole.len() > 5 || board.len() > 5 {
            return none;
        }
        for held in self.must_play().map_or(0..=5, |count| count..=count) {
            (hole - board).each_choice(held, none, &mut |own| {
                board.each_choice(5 - held, none, &mut |shared| {
                    if found.is_none() && worth(own, shared) == best {
                        found = Some(own | shared);
                    }
                });
            });
        }
        found.unwrap_or(none)
    }
}

/// Its name in running text: "Omaha high-low" or "short deck".
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.traits().name)
    }
}

/// A word that names no [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are holdem, omaha, omaha5, omaha-hilo, short-deck and pineapple")]
#[non_exhaustive]
pub struct ParseVariantError;

/// Reads a game's [key](Variant::key), its name or a nickname such as PLO, whatever its case, spaces and punctuation.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, ParseVariantError> {
        let bare = |text: &str| {
            text.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let is_meant = |variant: &Self| {
            let Traits {
                key,
                name,
                nicknames,
                ..
            } = variant.traits();
            let mut names = [&key, &name].into_iter().chain(nicknames);
            names.any(|name| bare(name) == bare(text))
        };
        (Self::ALL.iter().copied().find(is_meant)).ok_or(ParseVariantError)
    }
}
