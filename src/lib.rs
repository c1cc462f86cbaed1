//! PokAR: chips, rules and the ledger for hold'em played with a real deck.
//!
//! This package wires the crates together and holds no game rule.

#[cfg(feature = "app")]
mod app;
mod cli;

pub use cli::run_cli;

/// Opens the app on its start screen, as a phone does. Its nights are kept in `data`.
#[cfg(feature = "app")]
pub fn run_app(data: std::path::PathBuf) -> anyhow::Result<std::process::ExitCode> {
    app::run(pokar_screens::Launch {
        data,
        ..Default::default()
    })
}
