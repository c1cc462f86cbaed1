//! What one player's device knows and may do, for every front end.
//!
//! A front end opens a [`Sitting`], draws its newest view with the help of [`status`] and
//! [`staging`], and sends back what [`Offers`] lists or what [`line`] has read. It holds no rule of
//! the game, and takes no sentence apart.
//!
//! This crate is part of the app's insides: it can change in any release.

#![warn(missing_docs)]

pub mod amount;
pub mod caption;
pub mod clock;
#[cfg(feature = "sitting")]
pub mod coaching;
mod colour;
pub mod display;
pub mod entry;
pub mod games;
pub mod help;
pub mod line;
pub mod listing;
pub mod lookout;
mod moment;
pub mod odds;
pub mod offers;
#[cfg(feature = "sitting")]
pub mod pages;
#[cfg(feature = "sitting")]
pub mod practice;
#[cfg(feature = "sitting")]
pub mod season;
pub mod settling;
#[cfg(feature = "sitting")]
mod sitting;
pub mod sizes;
pub mod staging;
pub mod state;
#[cfg(feature = "sitting")]
pub mod statistics;
pub mod status;
mod tastes;
#[cfg(test)]
mod tests;
mod view;
mod voice;
pub mod words;

pub use colour::player_colour;
pub use moment::Moment;
pub use offers::Offers;
#[cfg(feature = "sitting")]
pub use sitting::{Invitation, News, Plan, Sitting, Snapshot};
pub use tastes::Tastes;
pub use view::{Features, ViewExt};
pub use voice::Voice;
