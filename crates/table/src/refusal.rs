//! Why the table said no.

use pokar_plumbing::NumberError;
use serde::{Deserialize, Serialize};

/// A command that changed nothing, and the reason in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    kind: RefusalKind,
    message: String,
}

/// The sort of a [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RefusalKind {
    /// Against the rules of the game or of this table.
    Illegal,
    /// The table moved on after the sender last saw it.
    Stale,
    /// It takes another seat's device, or the host.
    Forbidden,
    /// A claim to a pot, now shown to the rivals, one of whom must agree.
    Claimed,
    /// The step could not be saved.
    Storage,
    /// The host is making sure that it has every step. The same request may do better in a moment.
    Busy,
}

impl Refusal {
    pub(crate) fn new(kind: RefusalKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    pub(crate) fn illegal(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Illegal, message)
    }

    pub(crate) fn forbidden(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Forbidden, message)
    }

    pub(crate) fn of_number(error: NumberError) -> Self {
        Self::illegal(error.to_string())
    }

    pub(crate) fn not_at_table() -> Self {
        Self::forbidden("this device is not at the table")
    }

    /// The sort of refusal.
    pub fn kind(&self) -> RefusalKind {
        self.kind
    }
}

/// Returns an [`RefusalKind::Illegal`] refusal unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::Refusal::illegal(format!($($message)+)));
        }
    };
}
pub(crate) use require;
