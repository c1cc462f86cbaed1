//! Why a table cannot be opened or joined.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use pokar_table::{JournalError, Refusal};

/// A failure that ends a session, with its cause and what to try.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The night cannot be read or saved.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// The players or the settings are impossible.
    #[error(transparent)]
    Setup(#[from] Refusal),
    /// The file with this device's key cannot be used.
    #[error(
        "{path} is not a usable device key ({cause}): move it away to get a new one, then join again"
    )]
    Key {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The saved night was played with another device's key.
    #[error(
        "this device never finished joining that night, or its key has changed: join it again with an invite"
    )]
    NotAMember,
    /// Another device runs this night from a copy of this one's data folder.
    #[error(
        "this night is already open at {0}, from a copy of this data folder, so it is closed here. \
         Any step that only this copy took does not count. To play on both devices, join with an \
         invite from a new data folder"
    )]
    Copied(SocketAddr),
    /// The address is in use, or is not this device's.
    #[error("cannot listen on {address}: {cause}. Give another address, or port 0 for any")]
    Listen {
        /// What was asked for.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
    /// Nothing answered at the invite's addresses.
    #[error("no table answers at {addresses}. {advice}")]
    Unreachable {
        /// Where the host was sought.
        addresses: String,
        /// What to try.
        advice: &'static str,
    },
    /// Another device answered than the one that made the invite.
    #[error("another device answers at the invite's address: ask the host for a new invite")]
    WrongDevice,
    /// The two devices speak different versions of the protocol.
    #[error("the host has {} version of PokAR: update {}", if *.host_is_newer { "a newer" } else { "an older" }, if *.host_is_newer { "this device" } else { "the host" })]
    Version {
        /// Which of the two is out of date.
        host_is_newer: bool,
    },
    /// The short code's PIN is not the host's.
    #[error("the PIN is wrong: check the code on the host's screen")]
    WrongPin,
    /// The host said no, in these words.
    #[error("{0}")]
    Refused(String),
    /// The connection broke before the device was let in.
    #[error("the connection broke while joining ({0}): try again")]
    Broken(String),
    /// The system could not provide a thread, a timer or a key.
    #[error("cannot start the link: {0}")]
    System(String),
}

impl LinkError {
    pub(crate) fn broken(cause: impl ToString) -> Self {
        Self::Broken(cause.to_string())
    }

    pub(crate) fn system(cause: impl ToString) -> Self {
        Self::System(cause.to_string())
    }
}
