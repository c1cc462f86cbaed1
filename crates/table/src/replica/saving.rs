//! Keeping the store equal to the night, through a full disk and a file that others have changed.

use super::{Now, Replica};
use crate::{Entry, JournalError, Store};

/// How often the store is looked at, or tried again, while no step comes.
const CHECK_MS: u64 = 1000;

/// How the store stands to the night.
#[derive(Debug, Default)]
pub(super) struct Disk {
    /// How many of the night's first steps it holds, or `None` if it must be written afresh.
    saved: Option<usize>,
    /// Steps that are set aside, and not yet saved as such.
    dropped: Vec<(Entry, String)>,
    /// Why it must be written afresh, if the player is to hear of that.
    cause: Option<String>,
    /// The player has been told that it refuses the steps.
    is_failing: bool,
    next_check: u64,
}

impl Disk {
    pub(super) fn holding(steps: usize) -> Self {
        Self {
            saved: Some(steps),
            ..Self::default()
        }
    }

    /// Has the store written afresh, for a reason that the player is then given.
    pub(super) fn renew(&mut self, cause: Option<String>) {
        self.saved = None;
        self.cause = cause.or(self.cause.take());
    }
}

impl<S: Store> Replica<S> {
    /// Makes sure that the store holds the whole night. Each step and tick does so too; call it
    /// before closing a table.
    pub fn save(&mut self) -> Result<(), JournalError> {
        if self.mending.is_some() {
            return Ok(());
        }
        if let Some(saved) = self.disk.saved {
            match self.store.append(&self.night.entries[saved..]) {
                Err(error @ JournalError::Replaced(_)) => {
                    let cause = format!("{error}, so the whole night has been saved there again");
                    self.disk.renew(Some(cause));
                }
                appended => appended?,
            }
        }
        if self.disk.saved.is_none() {
            self.store
                .replace(&self.night.entries, &self.disk.dropped)?;
            self.disk.dropped.clear();
            let words = [self.disk.cause.take(), self.store.take_warning()];
            let words: Vec<String> = words.into_iter().flatten().collect();
            if !words.is_empty() {
                self.notify(words.join(", and "));
            }
        }
        self.disk.saved = Some(self.night.entries.len());
        if std::mem::take(&mut self.disk.is_failing) {
            self.notify("this device saves the night again, and has every step".into());
        }
        Ok(())
    }

    /// Saves steps that another device has on its disk already. So if this disk refuses them, they
    /// are shown all the same, and play goes on.
    pub(super) fn save_copy(&mut self) {
        if !self.disk.is_failing {
            self.retry_saving();
        }
    }

    pub(super) fn check_store(&mut self, now: Now) {
        if now.steady >= self.disk.next_check {
            self.disk.next_check = now.steady + CHECK_MS;
            self.retry_saving();
        }
    }

    fn retry_saving(&mut self) {
        let Err(error) = self.save() else { return };
        if !std::mem::replace(&mut self.disk.is_failing, true) {
            let meanwhile = match self.is_host() {
                true => "Until then this device takes no step",
                false => "Meanwhile this device plays on, and the host keeps every step",
            };
            self.notify(format!("{error}. {meanwhile}"));
        }
    }

    /// Notes that steps no longer count, and tells the player.
    pub(super) fn put_aside(&mut self, dropped: Vec<(Entry, String)>) {
        const LISTED: usize = 5;
        self.disk.renew(None);
        let words: Vec<String> = dropped.iter().map(|(_, words)| words.clone()).collect();
        let mut list = words[..words.len().min(LISTED)].join("; ");
        if words.len() > LISTED {
            list += &format!("; and {} more", words.len() - LISTED);
        }
        if !words.is_empty() {
            self.notify(format!(
                "The table went on without these steps, which are set aside: {list}"
            ));
        }
        self.set_aside.extend(words);
        self.disk.dropped.extend(dropped);
    }
}
