//! Which step an undo takes back.

use super::Draft;
use crate::event::{Entry, Event, GameEvent, Mismatch};
use crate::{DeviceId, Facts, Night, Refusal, Wording};

/// Why a device cannot undo.
#[derive(Clone)]
pub(crate) enum NoUndo {
    Nothing,
    /// A practice goes back only as far as the deal.
    NoMoveYet,
    /// This step of another device stands in the way.
    NotOwn(Facts),
    /// Later steps rest on it.
    BuiltOn(Mismatch),
    Ended,
}

impl NoUndo {
    pub(crate) fn refusal(&self, words: &dyn Wording) -> Refusal {
        match self {
            Self::Nothing => Refusal::illegal("there is nothing to undo"),
            Self::NoMoveYet => Refusal::illegal("you have made no move since the deal"),
            Self::NotOwn(step) => Refusal::forbidden(format!(
                "only the host can undo another device's step ({})",
                step.tell(words)
            )),
            Self::Ended => Refusal::illegal("the night has ended, and that cannot be undone"),
            Self::BuiltOn(why) => Refusal::illegal(format!("that cannot be undone now: {why}")),
        }
    }
}

impl Night {
    /// The step that an undo from device `by` would take back.
    pub(crate) fn undo_target(&self, by: DeviceId) -> Result<&Entry, NoUndo> {
        for (place, &index) in self.standing.iter().enumerate().rev() {
            let entry = &self.entries[index];
            if entry.is_join() {
                continue;
            }
            if entry
                .game_events()
                .any(|event| matches!(event, GameEvent::Closed(_)))
            {
                return Err(NoUndo::Ended);
            }
            if by == self.roster.host || entry.by == by {
                let without = self.game_without(place);
                return without.map(|_| entry).map_err(NoUndo::BuiltOn);
            }
            if !entry.game_events().all(GameEvent::is_personal) {
                return Err(NoUndo::NotOwn(self.facts(entry)));
            }
        }
        Err(NoUndo::Nothing)
    }
}

impl Draft<'_> {
    pub(super) fn undo(&mut self, target: Result<u64, NoUndo>) -> Result<(), Refusal> {
        let seq = target.map_err(|why| why.refusal(self.words))?;
        self.events.push(Event::Undone(seq));
        Ok(())
    }
}
