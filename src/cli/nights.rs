//! `pokar nights`, `settle`, `history` and `export`: saved nights, also while one is being played.

use std::path::PathBuf;
use std::process::ExitCode;

use pokar_table::{Folder, Journal, Name, Night, TableId, utc};
use serde_json::json;

use super::columns::columns;
use super::data::Data;
use super::report::{self, Report};
use super::{console, number};

/// List the saved nights
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar nights")]
pub(super) struct List {
    #[command(flatten)]
    data: Data,
    /// Print one JSON object a night
    #[arg(long)]
    json: bool,
}

/// Show each player's result, and the fewest payments that settle the night
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar settle")]
pub(super) struct Settle {
    #[command(flatten)]
    source: Source,
}

/// Show a finished hand step by step
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar history 12")]
pub(super) struct History {
    /// The hand's number [default: the last]
    #[arg(value_parser = number::whole::<u64>)]
    hand: Option<u64>,
    #[command(flatten)]
    source: Source,
}

/// Write a night's hands as PHH or CSV
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pokar export friday.phhs\n  pokar export --results friday.csv"
)]
pub(super) struct Export {
    /// A name that ends in .phhs or .csv
    file: PathBuf,
    /// Write each player's result in place of the hands
    #[arg(long)]
    results: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(clap::Args)]
struct Source {
    /// A night's id from `pokar nights`, or a .jsonl journal [default: the last]
    #[arg(long, value_name = "ID|FILE")]
    night: Option<String>,
    #[command(flatten)]
    data: Data,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Source {
    fn read(&self) -> anyhow::Result<Night> {
        let folder = || anyhow::Ok(Folder::browse(&self.data.path()?));
        let path = match self
            .night
            .as_deref()
            .map(|text| (text, text.parse::<TableId>()))
        {
            Some((path, Err(_))) => path.into(),
            Some((_, Ok(id))) => folder()?.journal_path(id),
            None => folder()?.journal_path(folder()?.last_opened()?),
        };
        let (night, warning) = Journal::inspect(&path)?;
        warning.inspect(|warning| console::warn(warning));
        Ok(night)
    }

    fn print(&self, report: &Report) -> anyhow::Result<ExitCode> {
        report.print(self.json)?;
        Ok(ExitCode::SUCCESS)
    }
}

pub(super) fn list(args: &List) -> anyhow::Result<ExitCode> {
    let folder = Folder::browse(&args.data.path()?);
    let nights = folder.nights();
    let mut rows = vec![
        ["Night", "Opened (UTC)", "Hands", "Players"]
            .map(String::from)
            .to_vec(),
    ];
    for night in &nights {
        let players: Vec<&str> = night.players.iter().map(Name::as_str).collect();
        let who = night.fault.clone().unwrap_or_else(|| players.join(", "));
        rows.push(vec![
            night.id.to_string(),
            utc(night.opened_ms),
            night.hands.to_string(),
            who,
        ]);
        if args.json {
            let json = json!({
                "type": "night", "night": night.id, "opened_ms": night.opened_ms, "hands": night.hands,
                "players": players, "linked": night.linked, "tournament": night.tournament, "error": night.fault,
            });
            Report {
                text: String::new(),
                json,
            }
            .print(true)?;
        }
    }
    if !args.json {
        let none = format!("No night is saved in {}.", folder.path().display());
        let text = if nights.is_empty() {
            none
        } else {
            columns("<<><", &rows)
        };
        Report::words("nights", &text).print(false)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub(super) fn settle(Settle { source }: &Settle) -> anyhow::Result<ExitCode> {
    source.print(&report::settlement(&source.read()?))
}

pub(super) fn history(History { hand, source }: &History) -> anyhow::Result<ExitCode> {
    source.print(&report::hand(&source.read()?, *hand)?)
}

pub(super) fn export(args: &Export) -> anyhow::Result<ExitCode> {
    let night = args.source.read()?;
    args.source.print(&report::export(
        &night,
        &args.file,
        args.results,
        args.force,
    )?)
}
