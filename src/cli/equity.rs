//! `pokar equity`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use pokar_cards::{Equity, EquityError, Method, Options, Progress, Range, Spot, parse_cards};
use serde_json::json;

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

Examples:
  pokar equity AhKh QQ+,AKs
  pokar equity AsKs 9h9d 15% --board 9s8s2d --dead Ah";

/// Work out each hand's or range's chance to win, to tie, and its share of the pot
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A hand or range for each of 2 to 10 players
    #[arg(required = true, value_name = "RANGE")]
    ranges: Vec<String>,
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
    let (mut ranges, mut warnings) = (Vec::new(), Vec::new());
    for (player, text) in (1..).zip(&args.ranges) {
        let (range, doubts) = Range::read(text).with_context(|| format!("player {player}"))?;
        ranges.push(range);
        warnings.extend(
            doubts
                .iter()
                .map(|doubt| format!("player {player}: {doubt}")),
        );
    }
    warnings.iter().for_each(console::warn);
    let board = parse_cards(args.board.as_deref().unwrap_or_default()).context("--board")?;
    let dead = parse_cards(args.dead.as_deref().unwrap_or_default()).context("--dead")?;
    let spot = Spot::new(&ranges, &board, &dead)?;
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

    let text = match args.json {
        true => as_json(&ranges, &warnings, &result, ms, progress.is_stopped()),
        false => as_table(&args.ranges, &ranges, &result, ms, progress.is_stopped()),
    };
    writeln!(Out, "{text}")?;
    Ok(ExitCode::SUCCESS)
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
    ranges: &[Range],
    warnings: &[String],
    result: &Equity,
    ms: f64,
    stopped: bool,
) -> String {
    let players = ranges.iter().zip(&result.players).map(|(range, share)| {
        json!({
            "range": range.to_string(),
            "equity": share.equity,
            "win": share.win,
            "tie": share.tie,
            "standard_error": share.standard_error,
        })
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

fn as_table(typed: &[String], ranges: &[Range], result: &Equity, ms: f64, stopped: bool) -> String {
    let label = |(typed, range): (&String, &Range)| {
        let name = if typed.contains('%') {
            typed.split_whitespace().collect()
        } else {
            range.to_string()
        };
        match name.char_indices().nth(39) {
            Some((cut, _)) => format!("{}…", &name[..cut]),
            None => name,
        }
    };
    let labels: Vec<String> = typed.iter().zip(ranges).map(label).collect();
    let width = labels
        .iter()
        .map(|label| label.chars().count())
        .fold("Range".len(), usize::max);
    let error_heading = if result.exact { "" } else { "  Std. error" };
    let mut lines = vec![format!(
        "{:width$}   Equity      Win      Tie{error_heading}",
        "Range"
    )];
    for (label, share) in labels.iter().zip(&result.players) {
        let [equity, win, tie, error] =
            [share.equity, share.win, share.tie, share.standard_error].map(|part| part * 100.0);
        let error = if result.exact {
            String::new()
        } else {
            format!("  {error:9.3}%")
        };
        lines.push(format!(
            "{label:width$}  {equity:6.2}%  {win:6.2}%  {tie:6.2}%{error}"
        ));
    }
    lines.push(match (result.exact, stopped) {
        (true, _) => format!("Exact, in {ms:.1} ms."),
        (_, false) => format!("Monte Carlo: {} showdowns in {ms:.0} ms.", result.samples),
        (_, true) => format!("Monte Carlo, stopped after {} showdowns.", result.samples),
    });
    lines.join("\n")
}
