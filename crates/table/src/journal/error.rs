//! Why a night cannot be saved or opened.

use std::io;
use std::path::{Path, PathBuf};

/// A fault in the data folder. The file at fault is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    /// Another instance has the folder.
    #[error("another PokAR is using {0}: close it, or give this one its own folder with --data")]
    Locked(PathBuf),
    /// There is no night to resume.
    #[error("there is no saved night in {0}")]
    NoNight(PathBuf),
    /// A line other than a torn last one cannot be used.
    #[error(
        "{path} is damaged at line {line}: {cause}. It is left as it was: copy it from another \
         device of that night, or cut a copy of it just before that line"
    )]
    Damaged {
        /// The journal.
        path: PathBuf,
        /// From 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A later release wrote the file.
    #[error("{path} is in format {format}, from a newer PokAR: update this one to open it")]
    Newer {
        /// The journal.
        path: PathBuf,
        /// Its format version.
        format: u64,
    },
    /// The disk has no room.
    #[error("the disk is full, so {0} cannot be saved: free some space and try again")]
    Full(PathBuf),
    /// Any other failure of the disk.
    #[error("cannot use {path}: {cause}")]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// Names the file in an I/O error.
pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> JournalError {
    move |cause| match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            JournalError::Full(path.into())
        }
        _ => JournalError::Io {
            path: path.into(),
            cause,
        },
    }
}
