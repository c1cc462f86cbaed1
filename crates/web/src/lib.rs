//! The host's web server, and the page that gives a browser a seat.
//!
//! A page is a device of the night, for which the host stands in. It is sent a [screen](screen):
//! all that it should draw and offer, made by `seat`. It sends back one of the commands in it.
//! docs/reference/page.md gives the routes, the limits, and what is defended against.
//!
//! The server has a thread of its own, so nothing that a browser does can hold the table up.
//!
//! This crate is part of the app's insides: it can change in any release.

#![warn(missing_docs)]

mod api;
mod certificate;
mod connections;
mod files;
mod guard;
mod limits;
mod lookup;
mod reply;
mod screen;
mod season;
mod server;
#[cfg(test)]
mod tests;

pub use server::serve;
