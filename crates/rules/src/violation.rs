//! Why a step is against the rules.

use std::fmt;

use pokar_cards::Card;

use crate::{Chips, MAX_RUNS, Street};

/// A rule that a step would break. Players are given by position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// Nobody has this position.
    NoSuchPlayer(usize),
    /// Every pot has been awarded.
    HandOver,
    /// The player is out of the hand.
    Folded(usize),
    /// The player has no chips to act with.
    AllIn(usize),
    /// Another player is to act.
    OutOfTurn { player: usize, to_act: usize },
    /// The hand is at its showdown.
    BettingOver,
    /// There is a bet to call.
    CannotCheck { call: Chips },
    /// There is no bet to call.
    NothingToCall,
    /// The bet is under the big blind, and not all-in.
    BetTooSmall { least: Chips },
    /// The raise is under the last full raise, and not all-in.
    RaiseTooSmall { least: Chips },
    /// The player has not that many chips.
    OverStack { player: usize, most: Chips },
    /// Calling takes all the player's chips.
    TooShortToRaise(usize),
    /// No opponent has chips beyond the bet.
    NobodyToRaise,
    /// The player has acted, and faces less than a full raise since.
    NotReopened {
        player: usize,
        faced: Chips,
        full_raise: Chips,
    },
    /// The showdown has not begun.
    StillBetting { to_act: usize },
    /// The player has no claim on this side pot.
    NotInPot(usize),
    /// The player is among the winners twice.
    NamedTwice(usize),
    /// The list of winners is empty.
    NoWinner,
    /// In an all-in, every hand is tabled.
    MuckWhenAllIn,
    /// A tabled hand speaks for itself.
    MuckWhenTabled(usize),
    /// No board has this many cards.
    BoardSize(usize),
    /// This round's betting must end before more cards are dealt.
    BoardTooEarly(Street),
    /// The card is elsewhere in this hand.
    DuplicateCard(Card),
    /// The board is not run that many times.
    NoSuchRun { runs: usize },
    /// The number of runs is out of range.
    RunCount,
    /// It is too early or too late to agree on more runs.
    CannotRunAgain,
    /// In pot limit, the bet or raise is larger than the pot.
    OverThePot { most: Chips },
    /// In fixed limit, the bet or raise is not to this total.
    NotTheFixedSize { total: Chips },
    /// In fixed limit, the round has had its bet and this many raises.
    Capped { cap: u8 },
    /// In fixed limit, the player has acted, and faces less than half a bet since.
    UnderHalfABet {
        player: usize,
        faced: Chips,
        bet: Chips,
    },
    /// A player of this game shows another number of cards.
    HandSize { count: usize, kept: usize },
    /// This game is played without that card.
    NotInDeck(Card),
    /// A hand with two boards is not run again.
    TwoBoards,
    /// Too few cards are left for this many runs.
    DeckRunsOut { runs: usize },
}

impl Violation {
    /// The rule in words, with the caller's names for positions and its way of writing amounts.
    pub fn explain(
        &self,
        name: impl Fn(usize) -> String,
        amount: impl Fn(Chips) -> String,
    ) -> String {
        match *self {
            Self::NoSuchPlayer(player) => format!("there is no {} in this hand", name(player)),
            Self::HandOver => "the hand is over".into(),
            Self::Folded(player) => format!("{} has folded", name(player)),
            Self::AllIn(player) => format!("{} is all-in", name(player)),
            Self::OutOfTurn { player, to_act } => {
                format!("{} is to act, not {}", name(to_act), name(player))
            }
            Self::BettingOver => "the betting is over: nobody is left to bet against".into(),
            Self::CannotCheck { call } => format!("cannot check: it is {} to call", amount(call)),
            Self::NothingToCall => "there is nothing to call: check or raise".into(),
            Self::BetTooSmall { least } => format!("the least bet is {}", amount(least)),
            Self::RaiseTooSmall { least } => format!("the least raise is to {}", amount(least)),
            Self::OverStack { player, most } => {
                format!("{} has only {}", name(player), amount(most))
            }
            Self::TooShortToRaise(player) => {
                format!("{} has too few chips to raise: call or fold", name(player))
            }
            Self::NobodyToRaise => "no opponent has chips to call a raise".into(),
            Self::NotReopened {
                player,
                faced,
                full_raise,
            } => format!(
                "{} has acted and faces {}, less than a full raise of {}, so may only call or fold",
                name(player),
                amount(faced),
                amount(full_raise)
            ),
            Self::StillBetting { to_act } => {
                format!("the betting is not over: {} is to act", name(to_act))
            }
            Self::NotInPot(player) => {
                format!(
                    "{} is not in this side pot, which is awarded first",
                    name(player)
                )
            }
            Self::NamedTwice(player) => format!("{} is named twice", name(player)),
            Self::NoWinner => "name at least one winner".into(),
            Self::MuckWhenAllIn => "all hands must be shown once a player is all-in".into(),
            Self::MuckWhenTabled(player) => {
                format!(
                    "{} has shown, and a shown hand cannot be mucked",
                    name(player)
                )
            }
            Self::BoardSize(count) => format!("a board has 3, 4 or 5 cards, not {count}"),
            Self::BoardTooEarly(street) => {
                format!("no more cards are dealt until the {street} betting is over")
            }
            Self::DuplicateCard(card) => format!("{card} is in this hand twice"),
            Self::NoSuchRun { runs: 1 } => "the board is run only once".into(),
            Self::NoSuchRun { runs } => format!("the board is run only {runs} times"),
            Self::RunCount => format!("a board is run 1 to {MAX_RUNS} times"),
            Self::CannotRunAgain => {
                "running it again takes an all-in with cards to come, and no pot awarded".into()
            }
            Self::OverThePot { most } => {
                format!("the limit is the pot: the most is {}", amount(most))
            }
            Self::NotTheFixedSize { total } => {
                format!("the limit is fixed: the only size is {}", amount(total))
            }
            Self::Capped { cap: 1 } => "the round is capped at a bet and one raise".into(),
            Self::Capped { cap } => format!("the round is capped at a bet and {cap} raises"),
            Self::UnderHalfABet { player, faced, bet } => format!(
                "{} has acted and faces {}, less than half a bet of {}, so may only call or fold",
                name(player),
                amount(faced),
                amount(bet)
            ),
            Self::HandSize { count, kept } => format!("a player shows {kept} cards, not {count}"),
            Self::NotInDeck(card) => format!("this game's deck has no {card}"),
            Self::TwoBoards => "this hand has two boards, and is not run again".into(),
            Self::DeckRunsOut { runs } => {
                format!("the deck has too few cards left to run it {runs} times")
            }
        }
    }
}

/// Names the players as hand histories do: p1, p2 and so on.
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |position: usize| format!("p{}", position.saturating_add(1));
        f.write_str(&self.explain(name, |chips| chips.to_string()))
    }
}

impl std::error::Error for Violation {}
