//! A night on disk: one line a step, synced before anyone sees the step.

mod error;
mod files;
mod folder;
mod line;
mod read;
mod salvage;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::{Entry, Night};
use error::at;

pub use error::JournalError;
pub use folder::{Folder, NightSummary};
pub use salvage::Salvage;

/// Where a replica keeps its steps. Each call returns once they would survive a crash, and a call
/// that fails leaves the log as it was.
pub trait Store {
    /// Adds steps to the end of the log. With none, it only makes sure that the log is still there.
    fn append(&mut self, entries: &[Entry]) -> Result<(), JournalError>;

    /// Makes `log` the whole log, and keeps aside the steps that it drops, each with its words.
    fn replace(&mut self, log: &[Entry], dropped: &[(Entry, String)]) -> Result<(), JournalError>;

    /// The words of every step ever set aside.
    fn set_aside(&self) -> Vec<String>;

    /// Something that the player should know of the log as it was found, on opening it or on
    /// replacing it. It is given once.
    fn take_warning(&mut self) -> Option<String> {
        None
    }
}

/// The `.jsonl` file of one night.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    /// How many bytes hold whole steps.
    length: u64,
    /// Their CRC-32.
    checksum: u32,
    /// When the file was last seen to hold just those.
    modified: Option<SystemTime>,
    warning: Option<String>,
    /// Steps are taken and not written.
    unsaved: bool,
}

/// A line of the `.aside` file.
#[derive(Serialize, Deserialize)]
struct Aside {
    text: String,
    step: Entry,
}

impl Journal {
    /// A journal for a night with no steps yet. The file appears with the first.
    pub fn create(path: PathBuf) -> Self {
        Self {
            path,
            length: 0,
            checksum: 0,
            modified: None,
            warning: None,
            unsaved: false,
        }
    }

    /// A journal that writes nothing, for a night on one device that is not to be kept.
    pub fn unsaved() -> Self {
        Self {
            unsaved: true,
            ..Self::create(PathBuf::new())
        }
    }

    /// Opens a night to play on. A torn last line is moved to a `.torn` file beside it.
    pub fn open(path: PathBuf) -> Result<(Self, Night), JournalError> {
        let modified = path.metadata().and_then(|file| file.modified()).ok();
        let contents = read::parse(&path, &read::load(&path)?)?;
        let mut journal = Self {
            length: contents.length,
            checksum: contents.checksum,
            modified,
            warning: contents.warning(&path),
            ..Self::create(path)
        };
        if !contents.torn.is_empty() {
            // The copy is a courtesy: a full disk must not keep the night from opening.
            let torn = [&contents.torn[..], b"\n"].concat();
            let _ = files::append(&journal.path.with_extension("torn"), &torn);
            let file = files::private().open(&journal.path);
            let trimmed = file.and_then(|file| file.set_len(journal.length));
            trimmed.map_err(at(&journal.path))?;
        }
        if !contents.is_terminated {
            journal.write(b"\n")?;
        }
        Ok((journal, contents.night))
    }

    /// Reads a night, and changes nothing on disk.
    pub fn read(path: &Path) -> Result<Night, JournalError> {
        Self::inspect(path).map(|(night, _)| night)
    }

    /// Like [`Self::read`], with a warning if the file's end is torn, so that steps may be missing.
    pub fn inspect(path: &Path) -> Result<(Night, Option<String>), JournalError> {
        let contents = read::parse(path, &read::load(path)?)?;
        let warning = contents.warning(path);
        Ok((contents.night, warning))
    }

    /// The file, if it holds what this journal put there. It is opened by name each time, since an
    /// editor or a sync tool may have put another in its place.
    fn own_file(&mut self) -> io::Result<Option<File>> {
        let file = match files::private().open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let found = file.metadata()?;
        let modified = found.modified().ok();
        let is_own = found.len() == self.length
            && (modified.is_some() && modified == self.modified
                || crc32fast::hash(&fs::read(&self.path)?) == self.checksum);
        self.modified = modified.filter(|_| is_own);
        Ok(is_own.then_some(file))
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), JournalError> {
        let file = self.own_file().map_err(at(&self.path))?;
        let mut file = file.ok_or_else(|| JournalError::Replaced(self.path.clone()))?;
        if bytes.is_empty() {
            return Ok(());
        }
        let written = file.seek(SeekFrom::End(0));
        let written = written.and_then(|_| file.write_all(bytes));
        if let Err(error) = written.and_then(|()| file.sync_data()) {
            // Should this fail too, the next write or the next opening deals with the part line.
            let _ = file.set_len(self.length);
            return Err(at(&self.path)(error));
        }
        let mut checksum = crc32fast::Hasher::new_with_initial(self.checksum);
        checksum.update(bytes);
        self.checksum = checksum.finalize();
        self.length += bytes.len() as u64;
        self.modified = file.metadata().and_then(|file| file.modified()).ok();
        Ok(())
    }

    /// Makes `log` the whole file. Gives the name under which it kept a file that was not its own.
    pub(crate) fn rewrite(&mut self, log: &[Entry]) -> Result<Option<PathBuf>, JournalError> {
        let (text, path) = (line::encode(log), self.path.clone());
        let is_foreign = path.exists() && !self.own_file().is_ok_and(|own| own.is_some());
        let kept = is_foreign.then(|| files::keep_copy(&path)).transpose();
        let kept = kept.map_err(at(&path))?;
        let folder = path.parent().map_or(Ok(()), files::create_folder);
        if let Err(error) = folder.and_then(|()| files::replace(&path, &text)) {
            // The file is as it was, and the next try copies it again.
            let _ = kept.map(fs::remove_file);
            return Err(at(&path)(error));
        }
        (self.length, self.checksum) = (text.len() as u64, crc32fast::hash(&text));
        self.modified = None;
        Ok(kept)
    }
}

impl Store for Journal {
    fn append(&mut self, entries: &[Entry]) -> Result<(), JournalError> {
        match self.length {
            _ if self.unsaved => Ok(()),
            0 if entries.is_empty() => Ok(()),
            0 => self.rewrite(entries).map(drop),
            _ => self.write(&line::encode(entries)),
        }
    }

    fn replace(&mut self, log: &[Entry], dropped: &[(Entry, String)]) -> Result<(), JournalError> {
        if !dropped.is_empty() {
            let path = self.path.with_extension("aside");
            let mut text = fs::read_to_string(&path).unwrap_or_default();
            let before = text.clone();
            let known: HashSet<&str> = before.lines().collect();
            for (step, words) in dropped.iter().cloned() {
                let line = serde_json::to_string(&Aside { text: words, step }).unwrap_or_default();
                if !known.contains(line.as_str()) {
                    text += &(line + "\n");
                }
            }
            files::replace(&path, text.as_bytes()).map_err(at(&path))?;
        }
        let kept = self.rewrite(log)?;
        self.warning = kept.map(|kept| format!("what it held is kept as {}", kept.display()));
        Ok(())
    }

    fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    fn set_aside(&self) -> Vec<String> {
        let text = fs::read_to_string(self.path.with_extension("aside")).unwrap_or_default();
        let lines = text
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok());
        lines.map(|aside: Aside| aside.text).collect()
    }
}
