//! What the table waits for, and what to do with the deck.

use pokar_plumbing::spelled;
use pokar_rules::Street;

use super::{WhichPot, Who, Wording};
use crate::{HandKind, Variant};

const DISCARD: &str = "discard one each";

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
    /// This player's choice of the next game.
    Choice(Who),
    /// Another game or fewer players, since the deck serves only this many at these cards.
    FewerPlayers(Variant, usize),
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
            Self::Choice(who) => format!("{} picks the game", who.tell(words)),
            Self::FewerPlayers(variant, most) => format!("A deck serves only {most} at {variant}"),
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
    /// "Burn one, deal the flop". It is [`Self::tell_in`] for hold'em.
    pub fn tell(&self, words: &dyn Wording) -> String {
        self.tell_in(HandKind::default(), words)
    }

    /// What to do in a hand of this kind.
    pub fn tell_in(&self, kind: HandKind, words: &dyn Wording) -> String {
        let variant = kind.game.variant;
        let has_discard = variant.kept() < variant.dealt();
        let on_both = ["", " on both boards"][usize::from(kind.has_two_boards())];
        let steps = match *self {
            Self::Hands(ref first) => {
                let count = spelled(variant.dealt());
                let deck = ["", " from sixes up"][usize::from(variant.deck().len() < 52)];
                let deal = format!("deal {count} cards each{deck}");
                match kind.bomb {
                    None => vec![format!("{deal}, {} first", first.tell(words))],
                    Some(bomb) => {
                        let flop = ["the flop", "two flops"][usize::from(bomb.has_two_boards)];
                        let discard = has_discard.then(|| DISCARD.into());
                        [deal]
                            .into_iter()
                            .chain(discard)
                            .chain([flop.into()])
                            .collect()
                    }
                }
            }
            Self::Street(Street::Flop) if has_discard => {
                vec![DISCARD.into(), "burn and deal the flop".into()]
            }
            Self::Street(street) => vec![format!("burn one, deal the {street}{on_both}")],
            Self::Show => vec!["show your cards".into()],
            Self::Rest {
                after,
                show_first,
                runs,
            } => {
                let first = match (show_first, has_discard && after == Street::Preflop) {
                    (false, _) => None,
                    (true, false) => Some("show your cards".into()),
                    (true, true) => Some("show two of your cards".into()),
                };
                let rest = match after {
                    Street::Preflop => "flop, turn and river",
                    Street::Flop => "turn and river",
                    Street::Turn | Street::River => "river",
                };
                let times = match kind.has_two_boards() {
                    true => on_both,
                    false => ["", "", " twice", " three times"][runs.min(3)],
                };
                let deal = format!("burn and deal the {rest}{times}");
                first.into_iter().chain([deal]).collect()
            }
        };
        let mut sentence = steps.join(", then ");
        sentence[..1].make_ascii_uppercase();
        sentence
    }
}
