//! What has happened at the table and what is due, as types. Words are made from them last.

mod gather;
mod payouts;
mod prompts;
mod wording;
mod words;

use std::sync::Arc;

use pokar_cards::{Card, HandRank, LowRank};
use pokar_rules::{Half, Street};

use crate::{Bomb, Chips, DeviceId, HandKind, Move, Name, PlayerId, Settings};

pub use prompts::{Awaited, Dealing};
pub use wording::{Plain, Wording};
pub(crate) use words::list;

/// A player, with the name that they have now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Who {
    /// Names the player in commands.
    pub id: PlayerId,
    /// Their name in full.
    pub name: String,
}

/// A device, which people know by its first player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WhichDevice {
    /// Names the device in commands.
    pub id: DeviceId,
    /// The first player on it, if it has one.
    pub owner: Option<Who>,
}

/// Which of a hand's pots is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WhichPot {
    /// 0 for the main pot, or a side pot's number. `None` if the hand has one pot.
    pub side: Option<usize>,
    /// The run of the board, from 0. `None` if the board is run once.
    pub run: Option<usize>,
    /// Which half it is, in a high-low game. `None` for the whole.
    pub half: Option<Half>,
    /// `run` is one of two boards that were dealt side by side.
    pub has_two_boards: bool,
}

/// A pot that has been paid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payout {
    /// The winners, and what each got.
    pub shares: Vec<(Who, Chips)>,
    /// The pot. A step's own facts give only its half.
    pub pot: WhichPot,
    /// The winning hand, if its cards are known. A step's own facts leave it out.
    pub hand: Option<HandRank>,
    /// The winning low, likewise.
    pub low: Option<LowRank>,
    /// Where a set number must play, each winner's own cards that made `hand`.
    pub high_cards: Vec<Vec<Card>>,
    /// Those that made `low`.
    pub low_cards: Vec<Vec<Card>>,
}

/// A betting action that was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Acted {
    /// Who took it.
    pub player: Who,
    /// What it was.
    pub action: Move,
    /// What a call cost, or the total of a bet or raise. Otherwise zero.
    pub chips: Chips,
    /// It was the first bet of its round.
    pub opens: bool,
    /// It took the player's last chip.
    pub all_in: bool,
    /// The host took it for an absent player.
    pub by_host: bool,
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// The night began.
    Opened,
    /// The stakes or house rules became these.
    Configured(Arc<Settings>),
    /// These players sat down.
    Seated(Vec<Who>),
    /// A player bought chips.
    Bought(Who, Chips),
    /// The host changed a stack from the first amount to the second.
    Corrected(Who, Chips, Chips),
    /// The first player gave chips to the second.
    Gave(Who, Who, Chips),
    /// A player sat out (`true`), or came back.
    SittingOut(Who, bool),
    /// A player chose to post a big blind (`true`), or to wait for it.
    Posting(Who, bool),
    /// A player announced a straddle (`true`), or took it back.
    Straddling(Who, bool),
    /// A player left the table.
    Left(Who),
    /// A player moved to this chair, from 0.
    Reseated(Who, usize),
    /// A player was given the button.
    Button(Who),
    /// The hand with this number was dealt.
    Dealt(u64),
    /// The blinds were posted, with the button at this player.
    BlindsPosted(Who),
    /// A betting round began, with these board cards known.
    Round(Street, Vec<Card>),
    /// A player folded, checked, called, bet or raised.
    Acted(Acted),
    /// A player tabled their cards.
    Shown(Who, Vec<Card>),
    /// A player gave up at the showdown.
    Mucked(Who),
    /// The board of this run, from 0, was entered. With no cards, it was cleared.
    Board(usize, Vec<Card>),
    /// A player agreed to this many runs of the board.
    Agreed(Who, usize),
    /// The board is run this many times.
    RunIt(usize),
    /// A pot was paid.
    Won(Payout),
    /// Nobody put in a chip against the big blind, so there was no pot.
    TookBlindBack(Who),
    /// A player gained this much in a hand that was played under other rules.
    Gained(Who, Chips),
    /// These players went out of the tournament together.
    KnockedOut(Vec<Who>),
    /// The hand was called off.
    Misdealt,
    /// The blind clock was stopped (`true`), or started again.
    Paused(bool),
    /// The blind clock was moved to this level, from 1.
    Level(usize),
    /// A device joined with no player.
    Joined(DeviceId),
    /// A device was shut out.
    Removed(DeviceId),
    /// A device became the host.
    TookOver(WhichDevice),
    /// A player took this name.
    Renamed(PlayerId, Name),
    /// A player's seat moved to this device.
    Assigned(Who, DeviceId),
    /// The step that brought these about was taken back.
    Undone(Facts),
    /// A new buy-in changed what this many finished hands were worth.
    Repriced(u64),
    /// The host went on after a restart, without word from every device.
    Resumed,
    /// A repair ended a hand whose last steps were lost, with the stacks that a later hand showed.
    Restored,
    /// The players now sit in another order.
    Arranged,
    /// The hand with this number is the last, or that call is taken back.
    LastHand(Option<u64>),
    /// A player bought the add-on, of this many chips.
    AddedOn(Who, Chips),
    /// These players took the bounty on that one.
    Bounty(Vec<Who>, Who),
    /// A pot of the hand with this number went to these players after all.
    Reawarded(u64, Vec<Who>),
    /// The first player paid the second this much, in the unit of the results.
    Paid(Who, Who, u64),
    /// The record of such a payment was taken back.
    Unpaid(Who, Who, u64),
    /// The night is settled through this player or, with none, by the fewest payments.
    Banker(Option<Who>),
    /// The host ended the night.
    Ended,
    /// The hand with this number was dealt, and is not plain no-limit hold'em.
    DealtAs(u64, HandKind),
    /// The next hand was called as this bomb pot, or that call was taken back.
    BombCalled(Option<Bomb>),
    /// Everyone paid for this bomb pot, with the button at this player.
    BombPosted(Who, Bomb),
}

/// All that happened in one step, or all that a hand paid, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts(pub(crate) Vec<Fact>);

impl std::ops::Deref for Facts {
    type Target = [Fact];

    fn deref(&self) -> &[Fact] {
        &self.0
    }
}
