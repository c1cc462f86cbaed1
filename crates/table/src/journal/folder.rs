//! The data folder: its lock, and the nights in it.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::error::{JournalError, at};
use super::{Journal, files};
use crate::event::{Event, RosterEvent};
use crate::{Name, Night, TableId};

/// A data folder. While one opened to play in lives, no other instance can play there.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    lock: Option<Arc<File>>,
}

/// A saved night, for a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NightSummary {
    /// Which night it is.
    pub id: TableId,
    /// When it began, in milliseconds since 1970.
    pub opened_ms: u64,
    /// When it was last saved, in milliseconds since 1970.
    pub modified_ms: u64,
    /// Everyone who played.
    pub players: Vec<Name>,
    /// How many hands are finished.
    pub hands: u64,
    /// It was played on several devices.
    pub linked: bool,
    /// It is a tournament.
    pub tournament: bool,
    /// Why it cannot be opened, in which case only `id` and the times are known.
    pub fault: Option<String>,
    /// Each name that a player gave up during the night, in order, with their name in `players`.
    pub renames: Vec<(Name, Name)>,
}

impl Folder {
    /// Opens a folder to play in, making it if need be.
    pub fn open(path: &Path) -> Result<Self, JournalError> {
        files::create_folder(&path.join("nights")).map_err(at(path))?;
        let lock = files::private()
            .create(true)
            .truncate(false)
            .open(path.join("lock"));
        let lock = lock.map_err(at(path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(JournalError::Locked(path.into())),
            // Android's standard library has no locks, and Android runs an app only once.
            Err(TryLockError::Error(error)) if error.kind() != std::io::ErrorKind::Unsupported => {
                return Err(at(path)(error));
            }
            _ => {}
        }
        Ok(Self {
            path: path.into(),
            lock: Some(Arc::new(lock)),
        })
    }

    /// Looks into a folder that a running game may have open. Play no night through it.
    pub fn browse(path: &Path) -> Self {
        Self {
            path: path.into(),
            lock: None,
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where a night's journal is, or will be.
    pub fn journal_path(&self, night: TableId) -> PathBuf {
        self.path.join("nights").join(format!("{night}.jsonl"))
    }

    /// Reads a night, and changes nothing on disk.
    pub fn read(&self, night: TableId) -> Result<Night, JournalError> {
        Journal::read(&self.journal_path(night))
    }

    /// The night that was opened last or, if its journal is gone, the one that was saved last.
    pub fn last(&self) -> Option<TableId> {
        self.noted()
            .filter(|&night| self.journal_path(night).exists())
            .or_else(|| self.journals().first().map(|&(_, night)| night))
    }

    /// The night that was opened last, even if its journal is gone: no other is taken for it.
    pub fn last_opened(&self) -> Result<TableId, JournalError> {
        let last = self.noted().or_else(|| self.last());
        last.ok_or_else(|| JournalError::NoNight(self.path.clone()))
    }

    fn noted(&self) -> Option<TableId> {
        let text = fs::read_to_string(self.path.join("last")).ok()?;
        text.trim().parse().ok()
    }

    /// Notes which night [`Self::last`] gives.
    pub fn set_last(&self, night: TableId) -> Result<(), JournalError> {
        Self::write_private(&self.path.join("last"), format!("{night}\n").as_bytes())
    }

    /// Replaces a file all at once, with one that only its owner can read.
    pub fn write_private(path: &Path, contents: &[u8]) -> Result<(), JournalError> {
        files::replace(path, contents).map_err(at(path))
    }

    /// The saved nights, the last changed first. This reads each one.
    pub fn nights(&self) -> Vec<NightSummary> {
        self.journals()
            .into_iter()
            .map(|journal| self.summary(journal).0)
            .collect()
    }

    /// Which nights are saved, the last changed first. This reads none of them.
    pub fn night_ids(&self) -> Vec<TableId> {
        self.journals().into_iter().map(|(_, id)| id).collect()
    }

    /// One saved night's summary, with the night itself if it can be read.
    pub fn summarise(&self, night: TableId) -> Option<(NightSummary, Option<Night>)> {
        Some(self.summary((modified_ms(&self.journal_path(night))?, night)))
    }

    /// Removes a night's journal and its side files. If another instance has the folder, the night
    /// that it opened last is refused. Whoever has the folder must have closed the night.
    pub fn delete(&self, night: TableId) -> Result<(), JournalError> {
        let journal = self.journal_path(night);
        if !journal.exists() {
            return Err(JournalError::Missing(journal));
        }
        let lock = self.lock.is_none().then(|| Self::open(&self.path));
        let _lock = match lock.transpose() {
            Err(JournalError::Locked(path)) if self.last() == Some(night) => {
                return Err(JournalError::InPlay(path));
            }
            Err(JournalError::Locked(_)) => None,
            lock => lock?,
        };
        let (nights, stem) = (self.path.join("nights"), format!("{night}."));
        let files = fs::read_dir(&nights).map_err(at(&nights))?.flatten();
        let own = files.filter(|file| file.file_name().to_string_lossy().starts_with(&stem));
        let sides = own.map(|file| file.path()).filter(|path| *path != journal);
        let note = (self.noted() == Some(night)).then(|| self.path.join("last"));
        // The journal goes last, so that a night whose deletion fails is still listed.
        for file in sides.chain(note).chain([journal.clone()]) {
            fs::remove_file(&file).map_err(at(&file))?;
        }
        Ok(())
    }

    /// Where each saved night is, the last changed first.
    pub fn journal_paths(&self) -> Vec<PathBuf> {
        let journals = self.journals().into_iter();
        journals.map(|(_, id)| self.journal_path(id)).collect()
    }

    /// The night that [`Self::last_opened`] gives.
    pub fn last_night(&self) -> Option<NightSummary> {
        let last = self.last_opened().ok()?;
        let mut files = [self.journal_path(last), self.path.join("last")].into_iter();
        let saved = files.find_map(|file| modified_ms(&file))?;
        Some(self.summary((saved, last)).0)
    }

    fn summary(&self, (modified_ms, id): (u64, TableId)) -> (NightSummary, Option<Night>) {
        let (night, fault) = match self.read(id) {
            Ok(night) => (night, None),
            Err(error) => (Night::empty(), Some(error.to_string())),
        };
        let summary = NightSummary {
            id,
            opened_ms: night.entries.first().map_or(modified_ms, |entry| entry.at),
            modified_ms,
            players: night.players(),
            hands: night.hands_played(),
            linked: night.is_linked(),
            tournament: night.settings().tournament.is_some(),
            fault,
            renames: renames(&night),
        };
        let night = summary.fault.is_none().then_some(night);
        (summary, night)
    }

    fn journals(&self) -> Vec<(u64, TableId)> {
        let journal = |file: fs::DirEntry| {
            let night = file
                .file_name()
                .to_str()?
                .strip_suffix(".jsonl")?
                .parse()
                .ok()?;
            Some((modified_ms(&file.path())?, night))
        };
        let files = fs::read_dir(self.path.join("nights"))
            .into_iter()
            .flatten()
            .flatten();
        let mut journals: Vec<_> = files.filter_map(journal).collect();
        journals.sort_unstable_by(|a, b| b.cmp(a));
        journals
    }
}

fn renames(night: &Night) -> Vec<(Name, Name)> {
    let (mut names, mut renames) = (HashMap::new(), Vec::new());
    for event in night.entries.iter().flat_map(|entry| &entry.events) {
        if let Event::Roster(RosterEvent::Named(player, name)) = event
            && let Some(former) = names.insert(player, name)
            && night.game.account(*player).is_some()
        {
            let last = night.roster.name(*player);
            renames.extend(last.map(|last| (former.clone(), last.clone())));
        }
    }
    renames
}

fn modified_ms(file: &Path) -> Option<u64> {
    let modified = file.metadata().ok()?.modified().ok()?;
    Some(modified.duration_since(UNIX_EPOCH).ok()?.as_millis() as u64)
}
