//! The thread pool and the safe write that the other crates share. It knows nothing of poker.
//!
//! This crate is part of the app's insides: it can change in any release.

#![warn(missing_docs)]

#[cfg(feature = "files")]
mod files;
mod threads;

#[cfg(feature = "files")]
pub use files::{Readers, replace_file, sync_parent};
pub use threads::{cores, share_out};
