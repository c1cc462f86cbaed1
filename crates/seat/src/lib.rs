//! What one player's device knows and may do, for every front end.
//!
//! A front end opens a [`Sitting`], draws its newest view with the help of [`status`] and
//! [`staging`], and sends back what [`Offers`] lists or what [`line`] has read. It holds no rule of
//! the game, and takes no sentence apart.
//!
//! This crate is part of the app's insides: it can change in any release.

#![warn(missing_docs)]

pub mod amount;
pub mod coaching;
pub mod entry;
pub mod line;
mod moment;
pub mod odds;
pub mod offers;
pub mod practice;
mod sitting;
pub mod staging;
pub mod state;
pub mod statistics;
pub mod status;
#[cfg(test)]
mod tests;
mod view;
mod voice;
pub mod words;

pub use moment::Moment;
pub use offers::Offers;
pub use sitting::{News, Plan, Sitting, Snapshot};
pub use view::{Features, ViewExt};
pub use voice::Voice;
