//! PokAR: chips, rules and the ledger for hold'em played with a real deck.
//!
//! This package wires the crates together and holds no game rule.

#[cfg(feature = "app")]
mod app;
mod cli;
#[cfg(feature = "app")]
mod launch;
#[cfg(feature = "app")]
mod screens;
#[cfg(feature = "app")]
mod stage;

pub use cli::run_cli;
