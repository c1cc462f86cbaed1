//! A night on disk: one line a step, synced before anyone sees the step.

mod error;
mod files;
mod folder;
mod line;
mod read;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Entry, Night};
use error::at;

pub use error::JournalError;
pub use folder::{Folder, NightSummary};

/// Where a replica keeps its steps. Each call returns once they would survive a crash, and a call
/// that fails leaves the log as it was.
pub trait Store {
    /// Adds steps to the end of the log.
    fn append(&mut self, entries: &[Entry]) -> Result<(), JournalError>;

    /// Makes `log` the whole log, and keeps aside the steps that it drops, each with its words.
    fn replace(&mut self, log: &[Entry], dropped: &[(Entry, String)]) -> Result<(), JournalError>;

    /// The words of every step ever set aside.
    fn set_aside(&self) -> Vec<String>;
}

/// The `.jsonl` file of one night.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    /// Opened by the first write.
    file: Option<File>,
    /// How many bytes hold whole steps.
    length: u64,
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
            file: None,
            length: 0,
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
        let contents = read::read(&path)?;
        let mut journal = Self {
            length: contents.length,
            ..Self::create(path)
        };
        if !contents.torn.is_empty() {
            // The copy is a courtesy: a full disk must not keep the night from opening.
            let torn = [&contents.torn[..], b"\n"].concat();
            let _ = files::append(&journal.path.with_extension("torn"), &torn);
            journal.write(b"").map_err(at(&journal.path))?;
        }
        if !contents.is_terminated {
            journal.write(b"\n").map_err(at(&journal.path))?;
        }
        Ok((journal, contents.night))
    }

    /// Reads a night, and changes nothing on disk.
    pub fn read(path: &Path) -> Result<Night, JournalError> {
        read::read(path).map(|contents| contents.night)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut file = match self.file.take() {
            Some(file) => file,
            None => {
                let mut file = files::private().open(&self.path)?;
                file.set_len(self.length)?;
                file.seek(SeekFrom::End(0))?;
                file
            }
        };
        if let Err(error) = file.write_all(bytes).and_then(|()| file.sync_data()) {
            // Should this fail too, the next write or the next opening trims the part line.
            let _ = file.set_len(self.length);
            return Err(error);
        }
        self.length += bytes.len() as u64;
        self.file = Some(file);
        Ok(())
    }

    fn rewrite(&mut self, log: &[Entry]) -> Result<(), JournalError> {
        let text = line::encode(log);
        self.file = None;
        files::replace(&self.path, &text).map_err(at(&self.path))?;
        self.length = text.len() as u64;
        Ok(())
    }
}

impl Store for Journal {
    fn append(&mut self, entries: &[Entry]) -> Result<(), JournalError> {
        if self.unsaved {
            return Ok(());
        }
        if self.length == 0 {
            return self.rewrite(entries);
        }
        self.write(&line::encode(entries)).map_err(at(&self.path))
    }

    fn replace(&mut self, log: &[Entry], dropped: &[(Entry, String)]) -> Result<(), JournalError> {
        let path = self.path.with_extension("aside");
        let mut text = fs::read_to_string(&path).unwrap_or_default();
        for (step, words) in dropped.iter().cloned() {
            let line = serde_json::to_string(&Aside { text: words, step }).unwrap_or_default();
            text += &(line + "\n");
        }
        files::replace(&path, text.as_bytes()).map_err(at(&path))?;
        self.rewrite(log)
    }

    fn set_aside(&self) -> Vec<String> {
        let text = fs::read_to_string(self.path.with_extension("aside")).unwrap_or_default();
        let lines = text
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok());
        lines.map(|aside: Aside| aside.text).collect()
    }
}
