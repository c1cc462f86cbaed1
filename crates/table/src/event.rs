//! The log's entries. This is the stored format: docs/reference/formats.md describes it, and a
//! saved sample tests it. Events record outcomes, so that a later rule fix cannot change an old
//! night.

use std::net::SocketAddr;

use pokar_rules::{Action, Half, Terms};
use serde::{Deserialize, Serialize};

use crate::{
    Bomb, Cards, Chips, DeviceId, DeviceKey, HandKind, Name, PlayerId, Settings, TableId, format_1,
};

/// One step of a night: all that one command brought about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub(crate) epoch: u64,
    pub(crate) seq: u64,
    /// Milliseconds since 1970, by the host's clock.
    pub(crate) at: u64,
    pub(crate) by: DeviceId,
    /// Picked by the sender, so that a request that comes twice is applied once.
    pub(crate) nonce: u32,
    pub(crate) events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Game(GameEvent),
    Roster(RosterEvent),
    Clock(ClockEvent),
    /// Takes back the game events of the step with this `seq`.
    Undone(u64),
}

/// What happens to seats and chips. Only these can be undone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameEvent {
    Configured(#[serde(with = "format_1")] Box<Settings>),
    Seated {
        player: PlayerId,
        chair: u8,
    },
    Bought {
        player: PlayerId,
        chips: Chips,
    },
    Corrected {
        player: PlayerId,
        from: Chips,
        to: Chips,
    },
    Moved {
        from: PlayerId,
        to: PlayerId,
        chips: Chips,
    },
    SittingOut(PlayerId, bool),
    Posting(PlayerId, bool),
    Straddling(PlayerId, bool),
    Left(PlayerId),
    Reseated {
        player: PlayerId,
        chair: u8,
    },
    Button(PlayerId),
    Dealt(Deal),
    Acted {
        player: PlayerId,
        act: Act,
        all_in: bool,
    },
    Shown(PlayerId, Cards),
    Mucked(PlayerId),
    Board {
        run: u8,
        cards: Cards,
    },
    Agreed {
        player: PlayerId,
        runs: u8,
    },
    RunIt(u8),
    Awarded(Vec<(PlayerId, Chips)>),
    /// The stacks after the hand, by position. They stand whatever the engine would say.
    Ended(Vec<Chips>),
    /// Players who share a finishing place, below all who are still in.
    KnockedOut(Vec<PlayerId>),
    Misdealt,
    // Those that follow are of format 2.
    /// As `Configured`, for settings that format 1 cannot hold.
    Ruled(Box<Settings>),
    /// Each chair's new number. Its player moves with it, and so do the button and the blinds.
    Arranged(Vec<u8>),
    /// The number of the night's last hand.
    LastHand(Option<u64>),
    AddedOn {
        player: PlayerId,
        chips: Chips,
    },
    Bounty(Bounty),
    /// The pot at `award` among a finished hand's contested ones goes to other winners. The
    /// bounties of that hand go back.
    Reawarded {
        hand: u64,
        award: u8,
        winners: Vec<PlayerId>,
        changes: Vec<(PlayerId, i64)>,
    },
    Paid(Paid),
    Unpaid(Paid),
    Banker(Option<PlayerId>),
    /// The night is over. In a tournament, these are the prizes.
    Closed(Vec<(PlayerId, u64)>),
    /// As `Dealt`, for a hand that is not plain no-limit hold'em.
    DealtAs(#[serde(with = "with_ruling")] Deal),
    BombCalled(Option<Bomb>),
    /// As `Awarded`, for half of a high-low pot.
    AwardedHalf(Half, Vec<(PlayerId, Chips)>),
}

/// Money that changed hands, in the unit of the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Paid {
    pub(crate) from: PlayerId,
    pub(crate) to: PlayerId,
    pub(crate) amount: u64,
}

/// The bounties on a player who lost every chip, which the winners share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bounty {
    pub(crate) hand: u64,
    pub(crate) from: PlayerId,
    pub(crate) to: Vec<PlayerId>,
    /// One for each buy-in since the player's last was taken.
    pub(crate) count: u32,
}

/// Who is dealt in, and what they owe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Deal {
    pub(crate) hand: u64,
    pub(crate) chairs: Positions,
    pub(crate) min_bet: Chips,
    pub(crate) big_blind_ante: bool,
    pub(crate) level: Option<usize>,
    /// From the left of the button round to the button.
    pub(crate) players: Vec<Stake>,
    /// Format 1 has no place for it, so only `DealtAs` stores it.
    #[serde(skip)]
    pub(crate) ruling: Ruling,
}

impl Deal {
    pub(crate) fn button(&self) -> Option<PlayerId> {
        self.players.last().map(|stake| stake.0)
    }

    pub(crate) fn has(&self, player: PlayerId) -> bool {
        self.players.iter().any(|stake| stake.0 == player)
    }
}

/// A hand's game, and the house rules that bear on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub(crate) kind: HandKind,
    pub(crate) cap: Option<u8>,
    pub(crate) dead_blind: Chips,
}

impl Default for Ruling {
    fn default() -> Self {
        Self {
            kind: HandKind::default(),
            cap: Terms::default().cap,
            dead_blind: 0,
        }
    }
}

impl From<Ruling> for Terms {
    fn from(ruling: Ruling) -> Self {
        let mut terms = ruling.kind.terms();
        (terms.cap, terms.dead_blind) = (ruling.cap, ruling.dead_blind);
        terms
    }
}

/// A deal, and then its ruling.
mod with_ruling {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Deal;

    pub(super) fn serialize<S: Serializer>(deal: &Deal, out: S) -> Result<S::Ok, S::Error> {
        (deal, deal.ruling).serialize(out)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Deal, D::Error> {
        Deserialize::deserialize(input).map(|(deal, ruling)| Deal { ruling, ..deal })
    }
}

/// The chairs of the button and the blinds. The first two may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Positions {
    pub(crate) button: u8,
    pub(crate) small: u8,
    pub(crate) big: u8,
}

impl Positions {
    pub(crate) fn marks(self, chair: u8) -> bool {
        [self.button, self.small, self.big].contains(&chair)
    }
}

/// A player, then their ante, their blind or straddle, and their post as a newcomer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stake(
    pub(crate) PlayerId,
    pub(crate) Chips,
    pub(crate) Chips,
    pub(crate) Chips,
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Act {
    Fold,
    Check,
    /// The chips paid.
    Call(Chips),
    Bet(Chips),
    /// The total for the round.
    Raise(Chips),
}

impl Act {
    /// An action as it is recorded. `opens` says that nobody had bet in the round.
    pub(crate) fn new(action: Action, paid: Chips, opens: bool) -> Self {
        match action {
            Action::Fold => Self::Fold,
            Action::Check => Self::Check,
            Action::Call => Self::Call(paid),
            Action::RaiseTo(total) if opens => Self::Bet(total),
            Action::RaiseTo(total) => Self::Raise(total),
        }
    }
}

impl From<Act> for Action {
    fn from(act: Act) -> Self {
        match act {
            Act::Fold => Self::Fold,
            Act::Check => Self::Check,
            Act::Call(_) => Self::Call,
            Act::Bet(total) | Act::Raise(total) => Self::RaiseTo(total),
        }
    }
}

/// What happens to devices and names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RosterEvent {
    Opened {
        table: TableId,
        linked: bool,
    },
    Joined(DeviceKey),
    Addresses(DeviceId, Vec<SocketAddr>),
    Removed(DeviceId),
    /// The entry's sender is the host from here on.
    TookOver,
    Named(PlayerId, Name),
    Assigned(PlayerId, DeviceId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ClockEvent {
    Paused(bool),
    Level(usize),
}

impl Entry {
    pub(crate) fn game_events(&self) -> impl Iterator<Item = &GameEvent> {
        self.events.iter().filter_map(|event| match event {
            Event::Game(event) => Some(event),
            _ => None,
        })
    }

    pub(crate) fn deal(&self) -> Option<&Deal> {
        self.game_events().find_map(GameEvent::deal)
    }

    /// Whether this step let a device in. Undoing a slip must not throw a friend out.
    pub(crate) fn is_join(&self) -> bool {
        let joins = |event: &Event| matches!(event, Event::Roster(RosterEvent::Joined(_)));
        self.events.iter().any(joins)
    }
}

impl GameEvent {
    /// The event that brings in these settings, in the earliest format that holds them.
    pub(crate) fn configured(settings: Settings) -> Self {
        match format_1::holds(&settings) {
            true => Self::Configured(Box::new(settings)),
            false => Self::Ruled(Box::new(settings)),
        }
    }

    /// The event of this deal, likewise.
    pub(crate) fn dealt(deal: Deal) -> Self {
        match deal.ruling == Ruling::default() {
            true => Self::Dealt(deal),
            false => Self::DealtAs(deal),
        }
    }

    /// The deal that this is.
    pub(crate) fn deal(&self) -> Option<&Deal> {
        match self {
            Self::Dealt(deal) | Self::DealtAs(deal) => Some(deal),
            _ => None,
        }
    }

    /// The settings that this brings in.
    pub(crate) fn settings(&self) -> Option<&Settings> {
        match self {
            Self::Configured(settings) | Self::Ruled(settings) => Some(settings),
            _ => None,
        }
    }

    /// Whether a release that knows only journal format 1 reads this as it is meant.
    pub(crate) fn is_of_format_1(&self) -> bool {
        /// The chairs that a table of format 1 has.
        const CHAIRS: u8 = 9;
        match self {
            Self::Configured(settings) => settings.tournament.as_ref().is_none_or(|rules| {
                !rules.has_fine_payouts() && rules.payouts.len() <= CHAIRS.into()
            }),
            Self::Seated { chair, .. } | Self::Reseated { chair, .. } => *chair < CHAIRS,
            Self::Ruled(_)
            | Self::Arranged(_)
            | Self::LastHand(_)
            | Self::AddedOn { .. }
            | Self::Bounty(_)
            | Self::Reawarded { .. }
            | Self::Paid(_)
            | Self::Unpaid(_)
            | Self::Banker(_)
            | Self::Closed(_)
            | Self::DealtAs(_)
            | Self::BombCalled(_)
            | Self::AwardedHalf(..) => false,
            _ => true,
        }
    }

    /// Whether this is a player's own affair, on which nobody else's move can depend.
    pub(crate) fn is_personal(&self) -> bool {
        matches!(
            self,
            Self::Seated { .. }
                | Self::Bought { .. }
                | Self::AddedOn { .. }
                | Self::SittingOut(..)
                | Self::Posting(..)
                | Self::Left(_)
        )
    }
}

/// Why an event cannot follow those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Mismatch(pub(crate) &'static str);

pub(crate) fn ensure(holds: bool, fault: &'static str) -> Result<(), Mismatch> {
    if holds { Ok(()) } else { Err(Mismatch(fault)) }
}
