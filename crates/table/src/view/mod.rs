//! The table as one device sees it: all that a screen needs, with no rule left to work out.

mod books;
mod build;
mod prompts;
mod referee;
mod seats;

use std::ops::RangeInclusive;
use std::sync::Arc;

use pokar_cards::Card;
use pokar_rules::{Street, Violation};

use crate::{
    Awaited, Blinds, Chips, Clock, Command, Dealing, DeviceId, Facts, HandKind, Mark, Move, Name,
    PlayerId, Settings, TableId, WhichDevice, WhichPot,
};

use referee::Referee;

pub use books::PastPot;
pub(crate) use build::{Viewer, board_dealt, pot_sizes};

/// The table after one step, as one device sees it.
///
/// Each sentence in it is made from the typed facts beside it, with amounts as they are typed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Which night this is.
    pub table: TableId,
    /// Changes when another device takes over as host.
    pub epoch: u64,
    /// The step shown. Send it with each command, so that a stale tap is refused.
    pub mark: Mark,
    /// The stakes and house rules.
    pub settings: Arc<Settings>,
    /// This device's part.
    pub role: Role,
    /// Whether this device is in touch with the host.
    pub link: Link,
    /// The host has steps that this device is still fetching.
    pub behind: bool,
    /// A command of this device waits for the host's answer.
    pub pending: bool,
    /// The players clockwise, then those who have left.
    pub seats: Vec<Seat>,
    /// The devices at the table, less those removed.
    pub devices: Vec<Device>,
    /// The number of the hand in play or last played. Zero before the first.
    pub hand: u64,
    /// The step that dealt that hand. A hand that is dealt again keeps its number, but not this.
    pub deal: Option<Mark>,
    /// The betting round. `None` between hands.
    pub street: Option<Street>,
    /// The blinds of the hand in play, or else of the next.
    pub blinds: Blinds,
    /// That hand replaces a tournament's misdeal, so it has the same level and no new player.
    pub is_replay: bool,
    /// The main pot, then the side pots. Bets in front of the seats are not included.
    pub pots: Vec<Chips>,
    /// The known cards of each run's board, in this hand or the last. There is always one.
    pub boards: Vec<Vec<Card>>,
    /// How many board cards have been dealt, known or not.
    pub board_due: usize,
    /// Whose turn it is, and their choices.
    pub turn: Option<Turn>,
    /// The pot that waits for its winners.
    pub showdown: Option<Showdown>,
    /// The pots paid in this hand or the last, in words: "Ann wins 40: Flush, ace high".
    pub results: Vec<String>,
    /// The facts of `results`.
    pub outcome: Facts,
    /// The last step, in words: "Bo raises to 6".
    pub last: String,
    /// The facts of `last`.
    pub last_step: Facts,
    /// The betting action in the last step, if it had one.
    pub last_move: Option<Move>,
    /// What the table waits for, in words: "Waiting for Bo".
    pub waiting: String,
    /// The fact of `waiting`.
    pub awaited: Awaited,
    /// What to do with the real deck now: "Burn one, deal the flop".
    pub dealing: Option<String>,
    /// The fact of `dealing`.
    pub to_deal: Option<Dealing>,
    /// The commands with which this device can carry the game forward now.
    pub legal: Vec<Command>,
    /// The step that [`Command::Undo`] from this device would take back, in words.
    pub undo: Option<String>,
    /// The facts of `undo`.
    pub undo_step: Option<Facts>,
    /// A tournament's blind clock.
    pub clock: Option<Clock>,
    /// Who has won the tournament, or in a cash game has every chip.
    pub champion: Option<PlayerId>,
    /// Steps that this device had and the table dropped, in words.
    pub set_aside: Vec<String>,
    /// The total that a call matches in this betting round.
    pub current_bet: Chips,
    /// The number of the hand that has been called as the last, unless play has gone beyond it.
    pub last_hand: Option<u64>,
    /// The host has ended the night.
    pub is_ended: bool,
    /// The game of the hand in play or last played. `boards` and the seats' cards are of that hand.
    pub kind: HandKind,
    /// The game of the next hand, as things stand. In dealer's choice, the dealer may pick another.
    pub next_kind: HandKind,
    /// The next hand has been called as a bomb pot, which is more than that one is due.
    pub is_bomb_called: bool,
    pub(crate) referee: Referee,
}

/// A device's part at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The one device, passed around. It has the host's powers.
    Hotseat,
    /// Decides every step.
    Host,
    /// Follows the host.
    Guest,
    /// Plays one seat of a [`PracticeTable`](crate::PracticeTable).
    Practice,
}

/// The state of a device's link with the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// In touch, or this is the host.
    Up,
    /// The host does not answer. The table is paused, and a takeover is possible.
    HostLost,
    /// This device is collecting the others' logs, to become the host or to go on as the host.
    TakingOver,
    /// This device is no longer at the table.
    Removed,
}

/// One player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// Names the player in commands.
    pub id: PlayerId,
    /// Unique at the table.
    pub name: Name,
    /// Their chair, clockwise from 0. `None` once they have left.
    pub chair: Option<usize>,
    /// Chips behind.
    pub stack: Chips,
    /// Chips put forward in this betting round.
    pub bet: Chips,
    /// Chips bought that arrive when the hand ends.
    pub queued: Chips,
    /// Their part in the hand, or in the next.
    pub status: Status,
    /// Acts last after the flop, in the hand in play or else the next.
    pub button: bool,
    /// The device that plays this seat.
    pub device: DeviceId,
    /// That is this device.
    pub mine: bool,
    /// That device is in touch.
    pub online: bool,
    /// Has asked to sit out, which in a cash game begins with the next hand.
    pub sitting_out: bool,
    /// Leaves when the hand ends.
    pub leaving: bool,
    /// Must wait for the big blind, or post one.
    pub owes_blind: bool,
    /// Has chosen to post.
    pub posting: bool,
    /// Straddles the next hand.
    pub straddling: bool,
    /// What a straddle on the next hand would cost, if they may make one now.
    pub can_straddle: Option<Chips>,
    /// May buy chips now. In a tournament, only one starting stack.
    pub can_rebuy: bool,
    /// How many runs of the board they have agreed to.
    pub runs: Option<usize>,
    /// Chips won in this hand or the last.
    pub won: Chips,
    /// `tabled`, where those are two cards.
    pub shown: Option<[Card; 2]>,
    /// `noted`, where those are two cards.
    pub hole: Option<[Card; 2]>,
    /// Their finishing place in a tournament, from 1.
    pub place: Option<usize>,
    /// They have been dealt no hand yet.
    pub is_new: bool,
    /// They have acted in this betting round.
    pub has_acted: bool,
    /// The cards that they have tabled, in this hand or the last, if any.
    pub tabled: Vec<Card>,
    /// The cards noted on this device, which no other knows, if any.
    pub noted: Vec<Card>,
}

/// A player's part in the hand in play or, between hands, in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// In the hand, with chips.
    Playing,
    /// Folded or mucked.
    Folded,
    /// In the hand, with no chips behind.
    AllIn,
    /// Waits to be dealt in.
    Waiting,
    /// Sitting out.
    SittingOut,
    /// Has no chips.
    Busted,
    /// Has left the table.
    Left,
}

/// A device at the table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Device {
    /// Names the device in commands.
    pub id: DeviceId,
    /// "Ann's device", or "Device 3" for one with no seat.
    pub label: String,
    /// The facts of `label`.
    pub which: WhichDevice,
    /// It is the host.
    pub host: bool,
    /// It is this device.
    pub mine: bool,
    /// It is in touch.
    pub online: bool,
}

/// The choices of the player to act. Folding is always allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who is to act.
    pub player: PlayerId,
    /// They are on this device.
    pub mine: bool,
    /// What a call takes from their stack. At zero they may check instead.
    pub call: Chips,
    /// The totals to which they may bet or raise. With no limit, the largest is all-in.
    pub raise: Option<RangeInclusive<Chips>>,
    /// The rule that forbids a raise, if `raise` is `None`. It gives players by position.
    pub no_raise: Option<Violation>,
    /// Nobody has bet in this round, so a raise is called a bet.
    pub opens: bool,
    /// The total of a half-pot bet or raise, in whole smallest chips and within `raise`.
    pub half_pot: Chips,
    /// The total of a pot-sized bet or raise, likewise within `raise`.
    pub full_pot: Chips,
    /// The chips that a call could win, not counting the call.
    pub at_stake: Chips,
    /// What a pot-sized raise adds: the pot after the call, as this game's limit counts it.
    pub pot_after_call: Chips,
}

/// A pot that waits for its winners.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Showdown {
    /// "the pot", "side pot 2" or "the main pot, second run".
    pub title: String,
    /// The facts of `title`.
    pub which: WhichPot,
    /// Chips in it.
    pub amount: Chips,
    /// Which board decides it, from 0.
    pub run: usize,
    /// Who can win it.
    pub eligible: Vec<PlayerId>,
    /// This device may send [`Command::Win`]: it is the host, or has a player in the pot.
    pub can_award: bool,
    /// The winners that a rival has claimed. Sending them in [`Command::Win`] agrees.
    pub claim: Option<Vec<PlayerId>>,
    /// That claim is this device's own, and waits for another to agree.
    pub claim_is_mine: bool,
    /// The players may still agree to run the board more than once.
    pub can_run_again: bool,
    /// Hands may be mucked, since this is a cash game or nobody is all-in.
    pub can_muck: bool,
    /// For a low half, those who won the high. Naming them says that there is no low.
    pub high_winners: Option<Vec<PlayerId>>,
}

impl View {
    /// Makes the sentences from the facts.
    pub(crate) fn worded(self) -> Self {
        let words = &*self.settings.clone();
        Self {
            results: self.outcome.sentences(words),
            last: self.last_step.tell(words),
            waiting: self.awaited.tell(words),
            dealing: self
                .to_deal
                .as_ref()
                .map(|due| due.tell_in(self.kind, words)),
            undo: self.undo_step.as_ref().map(|step| step.tell(words)),
            ..self
        }
    }

    /// The seat of a player.
    pub fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.id == player)
    }

    /// All the chips in the pots.
    pub fn pot(&self) -> Chips {
        self.pots.iter().sum()
    }

    /// The pots and the bets in front of the seats together.
    pub fn total_pot(&self) -> Chips {
        self.pot() + self.seats.iter().map(|seat| seat.bet).sum::<Chips>()
    }

    /// Whether this device has the host's powers.
    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Hotseat | Role::Host)
    }
}
