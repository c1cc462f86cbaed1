//! Reading the small text files that hold decks and layouts.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 4 << 20;

/// A deck or a layout could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl ToString) -> FileError {
        FileError {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }
}

/// The file's text, without the byte order mark that some editors add.
pub(crate) fn read(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::new(path, error))?;
    if bytes.len() as u64 > MOST_BYTES {
        let limit = MOST_BYTES >> 20;
        return Err(FileError::new(
            path,
            format!("the file is over {limit} MiB"),
        ));
    }
    match std::str::from_utf8(&bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(_) => Err(FileError::new(path, "not text in UTF-8; save it as UTF-8")),
    }
}
