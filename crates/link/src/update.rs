//! What a session tells its owner.

use std::sync::Arc;

use pokar_table::{Refusal, View};

use crate::LinkError;

/// News from a [`Session`](crate::Session).
#[derive(Debug)]
#[non_exhaustive]
pub enum Update {
    /// The table has changed, or who is in touch has.
    View(Arc<View>),
    /// The outcome of one [`send`](crate::Session::send) or
    /// [`take_over`](crate::Session::take_over), after the view that shows it.
    Answer(Result<(), Refusal>),
    /// How others can join. It comes whenever this device becomes the host, or either part changes.
    Invitation {
        /// The `pokar://` link, for a QR code or to paste.
        invite: String,
        /// The short code, to type.
        code: String,
    },
    /// Something for the player to read.
    Notice(String),
    /// The session has ended.
    Failed(LinkError),
}
