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
        "{path} is damaged at line {line}: {cause}. It is left as it was. Resuming mends it while \
         another device has that night open; otherwise `pokar repair` saves all that can be trusted"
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
    /// The journal of a night that was asked for, or was played last, is gone.
    #[error(
        "{0} is missing. Put it back, or resume while another device has that night open. For \
         another night, give --night with an id from `pokar nights`"
    )]
    Missing(PathBuf),
    /// A repair found no step to save.
    #[error("no step can be read from {0}: resume while another device has that night open")]
    Ruined(PathBuf),
    /// The file is no journal at all.
    #[error(
        "{0} is not a PokAR journal. A night is read from its journal (.jsonl), and `pokar replay` \
         and `pokar stats` read hand histories in PHH (.phh or .phhs)"
    )]
    OtherKind(PathBuf),
    /// The file is no longer what this journal last wrote. [`Store::replace`](super::Store::replace)
    /// puts that right.
    #[error("another program has changed or removed {0}")]
    Replaced(PathBuf),
    /// Another instance has the folder, and this is the night that it opened last.
    #[error("another PokAR has {0} open and may be playing that night: close it first")]
    InPlay(PathBuf),
}

impl JournalError {
    /// Whether another device's copy of the night would put this right.
    pub fn is_mendable(&self) -> bool {
        matches!(
            self,
            Self::Damaged { .. } | Self::Missing(_) | Self::OtherKind(_)
        )
    }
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
