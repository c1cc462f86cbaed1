//! What the table waits for, and what to do with the deck.

use pokar_rules::Street;

use super::{WhichPot, Who, Wording};

/// What the table waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Awaited {
    /// The host, which is out of reach.
    Host,
    /// The other devices' logs, so that this one can become the host.
    Takeover,
    /// Nothing: this device is no longer at the table.
    Nothing,
    /// A misdeal, since the hand was begun under other rules.
    Misdeal,
    /// This player's move.
    Move(Who),
    /// The winners of this pot.
    Winner(WhichPot),
    /// The end of a hand whose pots are all paid.
    End,
    /// This player's deal of the hand with this number.
    Deal(Who, u64),
    /// Nothing: this player has won the tournament.
    TournamentWon(Who),
    /// A rebuy or a newcomer, since this player has every chip.
    AllChipsWon(Who),
    /// Enough players for a hand.
    Players,
    /// In a practice, the cards of this street.
    Cards(Street),
    /// In a practice, the hands being turned over.
    Showing,
    /// In a practice, this player's rebuy.
    Rebuy(Who),
    /// The other devices' logs, which may have steps that the host lacks.
    Others,
    /// The end of the night, since the hand that was called as the last is over.
    Closing,
    /// Nothing: the host has ended the night.
    Ended,
}

impl Awaited {
    /// "Waiting for Bo".
    pub fn tell(&self, words: &dyn Wording) -> String {
        match self {
            Self::Host => "The host is out of reach".into(),
            Self::Takeover => "Taking over as host".into(),
            Self::Others => "Checking with the other devices".into(),
            Self::Nothing => "This device is no longer at the table".into(),
            Self::Misdeal => "This hand was begun under other rules: call a misdeal".into(),
            Self::Move(who) => format!("Waiting for {}", who.tell(words)),
            Self::Winner(pot) => format!("Who wins {pot}?"),
            Self::End => "The hand is over".into(),
            Self::Deal(who, hand) => format!("{} deals hand {hand}", who.tell(words)),
            Self::TournamentWon(who) => format!("{} wins the tournament", who.tell(words)),
            Self::AllChipsWon(who) => format!("{} has all the chips", who.tell(words)),
            Self::Closing => "That was the last hand".into(),
            Self::Ended => "The night has ended".into(),
            Self::Players => "Waiting for more players".into(),
            Self::Cards(street) => format!("Dealing the {street}"),
            Self::Showing => "Turning the cards over".into(),
            Self::Rebuy(who) => format!("{} has no chips", who.tell(words)),
        }
    }
}

/// What to do with the real deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dealing {
    /// Deal the hole cards, beginning with this player.
    Hands(Who),
    /// Burn a card, and deal this street.
    Street(Street),
    /// Table the hands.
    Show,
    /// Deal the rest of the board, with no more betting.
    #[non_exhaustive]
    Rest {
        /// The street on which the betting ended.
        after: Street,
        /// Some hands have yet to be tabled.
        show_first: bool,
        /// How many times it is dealt.
        runs: usize,
    },
}

impl Dealing {
    /// "Burn one, deal the flop".
    pub fn tell(&self, words: &dyn Wording) -> String {
        match *self {
            Self::Hands(ref first) => format!("Deal two cards each, {} first", first.tell(words)),
            Self::Street(street) => format!("Burn one, deal the {street}"),
            Self::Show => "Show your cards".into(),
            Self::Rest {
                after,
                show_first,
                runs,
            } => {
                let burn = match show_first {
                    true => "Show your cards, then burn",
                    false => "Burn",
                };
                let rest = match after {
                    Street::Preflop => "flop, turn and river",
                    Street::Flop => "turn and river",
                    Street::Turn | Street::River => "river",
                };
                let times = ["", "", " twice", " three times"][runs.min(3)];
                format!("{burn} and deal the {rest}{times}")
            }
        }
    }
}
