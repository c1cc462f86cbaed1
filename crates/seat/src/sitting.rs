//! The table that this device sits at, real or practice, behind one set of calls.

use std::cell::{Ref, RefCell};
use std::sync::Arc;

use pokar_link::{Opening, Session, Update};
use pokar_table::{Command, Due, Folder, Mark, Night, Refusal};

use crate::practice::{Practice, Setup};

/// Which table to open.
#[derive(Clone, Debug)]
pub enum Plan {
    Night(Opening),
    Practice(Setup),
}

impl From<Opening> for Plan {
    fn from(opening: Opening) -> Self {
        Self::Night(opening)
    }
}

/// An open table. Either kind gives its news as [`Update`]s.
pub enum Sitting {
    Night(Session),
    Practice(Box<RefCell<Practice>>, Box<dyn Fn(Update) + Send>),
}

impl Sitting {
    /// A practice never asks for the `folder`: it saves nothing, and needs no lock.
    pub fn open(
        plan: Plan,
        folder: impl FnOnce() -> anyhow::Result<Folder>,
        on_update: impl Fn(Update) + Send + 'static,
    ) -> anyhow::Result<Self> {
        Ok(match plan {
            Plan::Night(opening) => Self::Night(Session::open(&folder()?, opening, on_update)?),
            Plan::Practice(setup) => {
                let practice = Practice::new(&setup)?;
                on_update(view_of(&practice));
                Self::Practice(Box::new(practice.into()), Box::new(on_update))
            }
        })
    }

    /// Asks for a step. `seen` is the mark of the view on which the player decided.
    pub fn send(&self, command: Command, seen: Mark) {
        match self {
            Self::Night(session) => session.send(command, seen),
            Self::Practice(practice, on_update) => {
                let outcome = practice.borrow_mut().play(&command, seen);
                if outcome.is_ok() {
                    on_update(view_of(&practice.borrow()));
                }
                on_update(Update::Answer(outcome));
            }
        }
    }

    /// Looks at the night, once there is one.
    pub fn read<T>(&self, look: impl FnOnce(&Night) -> T) -> Option<T> {
        match self {
            Self::Night(session) => session.read(look),
            Self::Practice(practice, _) => Some(look(practice.borrow().night())),
        }
    }

    /// What only a real table has: its link, and the cards that players enter.
    pub fn real(&self) -> Option<&Session> {
        match self {
            Self::Night(session) => Some(session),
            Self::Practice(..) => None,
        }
    }

    pub fn practice(&self) -> Option<Ref<'_, Practice>> {
        match self {
            Self::Night(_) => None,
            Self::Practice(practice, _) => Some(practice.borrow()),
        }
    }

    /// In a practice, the step that the dealer or an opponent takes next.
    pub fn due(&self) -> Option<Due> {
        self.practice()?.due()
    }

    /// Takes the step that is [due](Self::due).
    pub fn advance(&self) -> Result<(), Refusal> {
        if let Self::Practice(practice, on_update) = self {
            practice.borrow_mut().advance()?;
            on_update(view_of(&practice.borrow()));
        }
        Ok(())
    }

    /// Takes every step that is due, until the table waits for the player.
    pub fn catch_up(&self) -> Result<(), Refusal> {
        while self.due().is_some() {
            self.advance()?;
        }
        Ok(())
    }
}

fn view_of(practice: &Practice) -> Update {
    Update::View(Arc::new(practice.view()))
}
