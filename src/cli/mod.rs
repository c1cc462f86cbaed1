//! The command line: one module for each subcommand.

mod cameras;
mod equity;
mod marker;
mod replay;
mod track;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Chips, rules and the ledger for no-limit hold'em played with a real deck.
#[derive(Parser)]
#[command(name = "pokar", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Replay(replay::Args),
    Equity(equity::Args),
    Marker(marker::Args),
    Track(track::Args),
    Cameras(cameras::Args),
}

/// Runs the `pokar` command with this process's arguments.
pub fn run_cli() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Replay(args) => replay::run(args),
        Command::Equity(args) => equity::run(args),
        Command::Marker(args) => marker::run(args),
        Command::Track(args) => track::run(args),
        Command::Cameras(args) => cameras::run(args),
    };
    outcome.unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no failure.
        if is_broken_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe)
}
