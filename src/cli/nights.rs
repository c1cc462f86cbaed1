//! `pokar nights`, `settle`, `history` and `export`: saved nights, also while one is being played.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::ExitCode;

use pokar_seat::season::{Day, SavedNight, local_time};
use pokar_seat::words;
use pokar_table::{Folder, Journal, Name, Night, TableId};
use serde_json::json;

use super::arrange::{self, Common, NightChange};
use super::columns::columns;
use super::data::Data;
use super::report::{self, Report};
use super::{console, number};

/// List the saved nights, or name, hide or delete one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pokar nights\n  pokar nights name e2963a931ba61629 \"Boxing Day\"\n  pokar nights hide e2963a931ba61629"
)]
pub(super) struct List {
    #[command(subcommand)]
    change: Option<NightChange>,
    /// List the hidden nights too
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    common: Common,
}

/// Show each player's result, and the fewest payments that settle the night
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pokar settle\n  pokar settle --message")]
pub(super) struct Settle {
    /// Write the night as one message for a group chat
    #[arg(long)]
    message: bool,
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
    if let Some(change) = &args.change {
        return arrange::night(change, &args.common);
    }
    let (folder, archive) = arrange::read(&args.common.data)?;
    let is_listed = |night: &SavedNight| args.all || !night.hidden;
    let (mut nights, hidden): (Vec<_>, Vec<_>) = archive.nights().partition(is_listed);
    nights.sort_by_key(|night| Reverse((night.summary.modified_ms, night.summary.id)));
    let mut text = match () {
        () if args.common.json => nights.iter().map(as_json).collect(),
        () if !nights.is_empty() => as_table(&nights),
        () if !hidden.is_empty() => String::new(),
        () => format!("No night is saved in {}.\n", folder.path().display()),
    };
    if !args.common.json && !hidden.is_empty() {
        let hidden = words::count(hidden.len() as u64, "hidden night");
        text += &format!("Left out: {hidden}, which --all lists.\n");
    }
    report::write(&text)?;
    Ok(ExitCode::SUCCESS)
}

fn as_json(saved: &SavedNight) -> String {
    let night = saved.summary;
    let json = json!({
        "type": "night", "night": night.id, "opened_ms": night.opened_ms, "hands": night.hands,
        "players": night.players, "linked": night.linked, "tournament": night.tournament, "error": night.fault,
        "date": Day::at(night.opened_ms).iso(), "name": saved.name, "hidden": saved.hidden,
    });
    format!("{json}\n")
}

fn as_table(nights: &[SavedNight]) -> String {
    let row = |saved: &SavedNight| {
        let night = saved.summary;
        let players: Vec<&str> = night.players.iter().map(Name::as_str).collect();
        let name = saved.name.map(Name::as_str).into_iter();
        let name: Vec<&str> = name.chain(saved.hidden.then_some("(hidden)")).collect();
        vec![
            night.id.to_string(),
            local_time(night.opened_ms),
            name.join(" "),
            night.hands.to_string(),
            night.fault.clone().unwrap_or_else(|| players.join(", ")),
        ]
    };
    let mut rows: Vec<Vec<String>> = nights.iter().map(row).collect();
    let is_named = rows.iter().any(|row| !row[2].is_empty());
    let name = if is_named { "Name" } else { "" };
    rows.insert(
        0,
        ["Night", "Opened", name, "Hands", "Players"]
            .map(String::from)
            .into(),
    );
    columns("<<<><", &rows)
}

pub(super) fn settle(Settle { message, source }: &Settle) -> anyhow::Result<ExitCode> {
    let night = source.read()?;
    source.print(&match message {
        true => report::message(&night),
        false => report::settlement(&night),
    })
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
