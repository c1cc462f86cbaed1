//! The command line: one module for each subcommand.

mod anchor;
mod arrange;
mod cameras;
mod cards;
mod columns;
mod completions;
mod console;
mod data;
mod deck;
mod demo;
mod duel;
mod equity;
mod evolve;
mod histories;
mod marker;
mod nights;
mod number;
mod play;
mod pushfold;
mod repair;
mod replay;
mod report;
mod standings;
mod stats;
mod teach;
#[cfg(test)]
mod tests;
mod track;
mod watch;
mod work;

use std::ffi::OsString;
use std::net::SocketAddr;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Chips, rules and the ledger for hold'em and Omaha played with a real deck.
///
/// With no command, it opens the app on its start screen.
#[derive(Parser)]
#[command(name = "pokar", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:\n  pokar\n  pokar hotseat --players Ann,Bo --text")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: play::Window,
    /// Use this address alone, for a table hosted or joined from the start screen
    #[arg(long, value_name = "ADDR", value_parser = play::parse_listen)]
    listen: Option<SocketAddr>,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    Hotseat(play::Hotseat),
    Host(play::Host),
    Join(play::Join),
    Resume(play::Resume),
    Practice(play::Practice),
    Nights(nights::List),
    Settle(nights::Settle),
    History(nights::History),
    Export(nights::Export),
    Standings(standings::Args),
    Players(arrange::Players),
    Repair(repair::Args),
    Replay(replay::Args),
    Stats(stats::Args),
    Equity(equity::Args),
    Pushfold(pushfold::Args),
    Duel(duel::Args),
    Evolve(evolve::Args),
    Marker(marker::Args),
    Anchor(anchor::Args),
    Track(track::Args),
    Watch(watch::Args),
    Cards(cards::Args),
    Teach(teach::Args),
    Cameras(cameras::Args),
    Completions(completions::Args),
}

/// Runs the `pokar` command with this process's arguments.
pub fn run_cli() -> ExitCode {
    let is_plain = |word: OsString| !word.to_string_lossy().contains(char::is_control);
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // The message repeats the argument at fault.
        Err(error) if error.use_stderr() && !std::env::args_os().all(is_plain) => {
            console::say(error.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    let outcome = match cli.command {
        Some(command) => run(command),
        None => cli.window.open(None, cli.listen, crate::PAGES),
    };
    outcome.unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no failure.
        if is_broken_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        console::error(error);
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Demo(args) => demo::run(args),
        Command::Hotseat(args) => play::hotseat(args),
        Command::Host(args) => play::host(args),
        Command::Join(args) => play::join(args),
        Command::Resume(args) => play::resume(args),
        Command::Practice(args) => play::practice(args),
        Command::Nights(args) => nights::list(&args),
        Command::Settle(args) => nights::settle(&args),
        Command::History(args) => nights::history(&args),
        Command::Export(args) => nights::export(&args),
        Command::Standings(args) => standings::run(&args),
        Command::Players(args) => arrange::players(&args),
        Command::Repair(args) => repair::run(&args),
        Command::Replay(args) => replay::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Equity(args) => equity::run(args),
        Command::Pushfold(args) => pushfold::run(args),
        Command::Duel(args) => duel::run(&args),
        Command::Evolve(args) => evolve::run(&args),
        Command::Marker(args) => marker::run(args),
        Command::Anchor(args) => anchor::run(&args),
        Command::Track(args) => track::run(args),
        Command::Watch(args) => watch::run(&args),
        Command::Cards(args) => cards::run(args),
        Command::Teach(args) => teach::run(args),
        Command::Cameras(args) => cameras::run(args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe)
}
