//! PokAR: chips, rules and the ledger for hold'em played with a real deck.
//!
//! This package wires the crates together and holds no game rule.

#[cfg(feature = "app")]
mod app;
mod cli;

use pokar_seat::pages::Pages;

pub use cli::run_cli;

/// Browsers can join any table that is hosted here, unless the host says otherwise.
const PAGES: Pages = Pages::Served(pokar_web::serve);

/// Opens the app on its start screen, as a phone does. Its nights are kept in `data`.
#[cfg(feature = "app")]
pub fn run_app(data: std::path::PathBuf) -> anyhow::Result<std::process::ExitCode> {
    app::run(pokar_screens::Launch {
        data,
        pages: PAGES,
        ..Default::default()
    })
}
