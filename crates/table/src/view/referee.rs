//! The host's decision, for a device to consult before it sends a command.

use std::fmt;

use super::View;
use crate::decide::{NoUndo, Present};
use crate::game::Game;
use crate::roster::Roster;
use crate::{Cents, Clock, Command, DeviceId, Night, Refusal, RefusalKind, Wording, practice};

/// A copy of all that the decision reads, so that asking needs neither the night nor its lock.
#[derive(Clone)]
pub(crate) struct Referee {
    pub(super) game: Game,
    pub(super) roster: Roster,
    clock: Clock,
    steps: usize,
    /// The device that asks, unless it is no longer at the table.
    device: Option<DeviceId>,
    /// The step that its undo would take back.
    pub(crate) undo: Result<u64, NoUndo>,
    /// In a practice, whether the dealer has a step to take first.
    pub(crate) dealer_is_busy: Option<bool>,
}

impl Referee {
    pub(super) fn new(night: &Night, device: Option<DeviceId>, undo: Result<u64, NoUndo>) -> Self {
        Self {
            game: night.game.clone(),
            roster: night.roster.clone(),
            clock: night.clock.clone(),
            steps: night.entries.len(),
            device,
            undo,
            dealer_is_busy: None,
        }
    }
}

impl View {
    /// What the host would answer to `command` from this device, if nothing happened first. It
    /// runs the host's own decision. A claim to a pot counts as taken.
    ///
    /// `now` is in milliseconds since 1970, and `words` writes the names and amounts of a refusal.
    pub fn check(&self, command: &Command, now: u64, words: &dyn Wording) -> Result<(), Refusal> {
        let referee = &self.referee;
        let by = match referee.dealer_is_busy {
            Some(is_busy) => practice::sender(command, is_busy)?,
            None => referee.device.ok_or_else(Refusal::not_at_table)?,
        };
        let present = Present {
            game: &referee.game,
            roster: &referee.roster,
            clock: &referee.clock,
            steps: referee.steps,
        };
        match present.decide(by, command, now, words, || referee.undo.clone()) {
            Err(refusal) if refusal.kind() != RefusalKind::Claimed => Err(refusal),
            _ => Ok(()),
        }
    }

    /// How many finished hands this price for a starting stack would reprice, if any.
    pub fn repriced_by(&self, price: Option<Cents>) -> Option<u64> {
        let game = &self.referee.game;
        game.is_repriced_by(price).then_some(game.hands)
    }
}

/// The rest follows from the view's mark, which is compared beside it.
impl PartialEq for Referee {
    fn eq(&self, other: &Self) -> bool {
        self.device == other.device
    }
}

impl fmt::Debug for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").finish_non_exhaustive()
    }
}
