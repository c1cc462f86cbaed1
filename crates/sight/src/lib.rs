//! PokAR's one camera pipeline, in which a frame travels with all that was found in it.
//!
//! This crate is the app's insides, and makes no promise of stability.
//!
//! A [`Glance`] is a frame and its findings. It passes through two kinds of work, neither of which
//! uses a thread, a clock, a file or a device, so that a front end with frames of its own can call
//! them directly:
//!
//! | work | finds | runs on |
//! | --- | --- | --- |
//! | [`Spotter`] | the anchor's pose, a QR code, arms, knocks, the cards that lie on the table | every frame, before it is shown |
//! | [`CardSpotter`] | cards that are held up | as many frames as it has time for, after they are shown |
//!
//! [`Pipeline`] runs both on a camera, each on a thread of its own.

#![warn(missing_docs)]

mod advice;
mod arms;
mod card_spotter;
mod glance;
mod grid;
mod ground;
mod hands;
mod keeper;
pub mod picture_file;
mod pipeline;
mod reader_thread;
mod rehearsal;
mod spotter;
mod stream;
mod tabletop;
mod watcher;

pub use advice::{advice, framing_advice, proposal};
pub use card_spotter::CardSpotter;
pub use glance::{Glance, Quarry};
pub use hands::Hand;
pub use keeper::PictureNews;
pub use pipeline::{DeckState, Findings, Pipeline, Reception};
pub use reader_thread::CardNews;
pub use rehearsal::{Mime, Rehearsal};
pub use spotter::Spotter;
pub use tabletop::{Lying, clusters};
pub use watcher::Watched;

/// Tells the pipeline's owner, from any thread, that there is something to take.
type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;
