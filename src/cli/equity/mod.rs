//! `pokar equity`.

mod players;

use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use pokar_cards::{
    Equity, EquityError, Method, Options, Progress, Range, Share, Spot, Variant, VariantSpot,
    parse_cards,
};
use serde_json::json;

use self::players::Player;
use super::console::{self, Out};
use super::number;
use super::work::{Bar, threads};

const EXAMPLES: &str = "\
Ranges:
  AhKh            those two cards           JJ+  AQs+       and better
  QQ AKs AKo AK   pair, suited, offsuit     22-66  A2s-A5s  and all between
  15%  random     best hands, every hand    AQ:0.5          half of the time
  Kx  Qx+         any king; any queen, king or ace, without the pairs
Join them with commas. Quote a range that has spaces.

Ranges are for hold'em. In the other games, give each player's cards, or `random`.
Cards that are left out of a hand are random.

Examples:
  pokar equity AhKh QQ+,AKs
  pokar equity AsKs 9h9d 15% --board 9s8s2d --dead Ah
  pokar equity --game omaha AhKhQdJd 9s9c8s7c";

/// Work out each hand's or range's chance to win, to tie, and its share of the pot
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A hand or range for each of 2 to 10 players
    #[arg(required = true, value_name = "RANGE")]
    ranges: Vec<String>,
    /// holdem, omaha, omaha5, omaha-hilo, short-deck or pineapple
    #[arg(long, default_value = "holdem")]
    game: Variant,
    /// Up to five board cards, such as 2c7dTh
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Cards that nobody can hold or draw
    #[arg(long, value_name = "CARDS")]
    dead: Option<String>,
    /// Count every deal, however long it takes [default: if it takes about a second]
    #[arg(long)]
    exact: bool,
    /// Sample deals even where counting them is quick
    #[arg(long, conflicts_with = "exact")]
    monte_carlo: bool,
    /// Sample until no standard error is above this many percentage points
    #[arg(long, value_name = "POINTS", default_value_t = 0.02, value_parser = points)]
    error: f64,
    /// The same seed draws the same samples
    #[arg(long, default_value_t = 0, value_parser = number::whole::<u64>)]
    seed: u64,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object, with chances from 0 to 1
    #[arg(long)]
    json: bool,
}

fn points(text: &str) -> anyhow::Result<f64> {
    let points = number::real(text.trim_end_matches('%'))?;
    ensure!(
        (0.001..=10.0).contains(&points),
        "give a number from 0.001 to 10"
    );
    Ok(points)
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let progress = Arc::new(Progress::default());
    let on_interrupt = Arc::clone(&progress);
    // Without the handler Ctrl-C still ends the run, only with no estimate.
    ctrlc::set_handler(move || on_interrupt.stop()).ok();

    let started = Instant::now();
    let mut warnings = Vec::new();
    let (spot, players) = read(&args, &mut warnings)?;
    let options = Options {
        method: match (args.exact, args.monte_carlo) {
            (true, _) => Method::Exact,
            (_, true) => Method::MonteCarlo,
            _ => Method::Auto,
        },
        threads: threads(args.threads),
        seed: args.seed,
        standard_error: args.error / 100.0,
    };
    let result = with_bar(&progress, !args.json, || spot.equity(&options, &progress));
    let result = result.map_err(|error| match error {
        EquityError::TooManyDeals => anyhow!("{error} (leave out --exact to sample)"),
        _ => error.into(),
    })?;
    let ms = started.elapsed().as_secs_f64() * 1e3;

    let (game, stopped) = (args.game, progress.is_stopped());
    let text = match args.json {
        true => as_json(game, &players, &warnings, &result, ms, stopped),
        false => as_table(game, &players, &result, ms, stopped),
    };
    writeln!(Out, "{text}")?;
    Ok(ExitCode::SUCCESS)
}

fn read(args: &Args, warnings: &mut Vec<String>) -> anyhow::Result<(VariantSpot, Vec<Player>)> {
    let cards = |text: &Option<String>| parse_cards(text.as_deref().unwrap_or_default());
    let board = cards(&args.board).context("--board")?;
    let dead = cards(&args.dead).context("--dead")?;
    if args.game != Variant::Holdem {
        let read = |_, text: &str| players::read_cards(args.game, text);
        let (hands, players) = players::read_all(&args.ranges, read)?;
        return Ok((VariantSpot::new(args.game, &hands, &board, &dead)?, players));
    }
    let (ranges, players) = players::read_all(&args.ranges, |number, text| {
        let (range, doubts) = Range::read(text)?;
        warnings.extend(
            doubts
                .iter()
                .map(|doubt| format!("player {number}: {doubt}")),
        );
        let player = players::of_range(text, &range);
        Ok((range, player))
    })?;
    warnings.iter().for_each(console::warn);
    Ok((Spot::new(&ranges, &board, &dead)?.into(), players))
}

/// Runs `work`, and draws its progress on a terminal if it lasts long enough to be seen.
fn with_bar<T>(progress: &Progress, visible: bool, work: impl FnOnce() -> T) -> T {
    const TICK: Duration = Duration::from_millis(200);
    if !visible {
        return work();
    }
    let (working, watch) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let bar = Bar::new();
            while watch.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                bar.show(progress.fraction());
            }
        });
        let _working = working;
        work()
    })
}

fn as_json(
    game: Variant,
    players: &[Player],
    warnings: &[String],
    result: &Equity,
    ms: f64,
    stopped: bool,
) -> String {
    let players = players.iter().zip(&result.players).map(|(player, share)| {
        let mut object = json!({
            "range": player.range,
            "equity": share.equity,
            "win": share.win,
            "tie": share.tie,
            "standard_error": share.standard_error,
        });
        if game.has_low() {
            object["scoop"] = share.win.into();
            object["high"] = share.high.into();
            object["low"] = share.low.into();
        }
        if let Some(keeps) = &player.keeps {
            object["keeps"] = keeps.as_str().into();
        }
        object
    });
    let players: Vec<_> = players.collect();
    let mut line =
        json!({ "players": players, "exact": result.exact, "samples": result.samples, "ms": ms });
    if stopped && !result.exact {
        line["stopped"] = true.into();
    }
    if !warnings.is_empty() {
        line["warnings"] = warnings.into();
    }
    line.to_string()
}

/// The figures in a player's line of the table, each with its heading.
fn figures(game: Variant, share: &Share) -> Vec<(&'static str, f64)> {
    let equity = ("Equity", share.equity);
    match game.has_low() {
        true => vec![
            equity,
            ("Scoop", share.win),
            ("High", share.high),
            ("Low", share.low),
        ],
        false => vec![equity, ("Win", share.win), ("Tie", share.tie)],
    }
}

fn as_table(game: Variant, players: &[Player], result: &Equity, ms: f64, stopped: bool) -> String {
    let title = if game == Variant::Holdem {
        "Range"
    } else {
        "Hand"
    };
    let widths = players.iter().map(|player| player.label.chars().count());
    let width = widths.fold(title.len(), usize::max);
    let mut heading = format!("{title:width$}");
    for (name, _) in figures(game, &Share::default()) {
        heading += &format!("{name:>9}");
    }
    let mut lines = vec![heading + if result.exact { "" } else { "  Std. error" }];
    for (player, share) in players.iter().zip(&result.players) {
        let mut line = format!("{:width$}", player.label);
        for (_, part) in figures(game, share) {
            line += &format!("{:8.2}%", part * 100.0);
        }
        if !result.exact {
            line += &format!("{:11.3}%", share.standard_error * 100.0);
        }
        lines.push(line);
    }
    lines.push(match (result.exact, stopped) {
        (true, _) => format!("Exact, in {ms:.1} ms."),
        (_, false) => format!("Monte Carlo: {} showdowns in {ms:.0} ms.", result.samples),
        (_, true) => format!("Monte Carlo, stopped after {} showdowns.", result.samples),
    });
    lines.join("\n")
}
