//! `pokar repair`.

use std::process::ExitCode;

use pokar_table::{Folder, Journal, TableId};
use serde_json::json;

use super::data::Data;
use super::report::Report;

/// Save all that can be trusted of a night whose journal is damaged, and say what was lost
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar repair")]
pub(super) struct Args {
    /// A night's id from `pokar nights` [default: the last]
    #[arg(long, value_name = "ID")]
    night: Option<TableId>,
    #[command(flatten)]
    data: Data,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    // The folder's lock keeps a running game's journal from being replaced.
    let folder = Folder::open(&args.data.path()?)?;
    let night = args.night.map_or_else(|| folder.last_opened(), Ok)?;
    let repair = Journal::repair(&folder.journal_path(night), night)?;
    let original = repair.original.as_ref().map(|path| path.to_string_lossy());
    let report = Report {
        text: format!("{repair}\n"),
        json: json!({
            "type": "repair", "night": night, "kept": repair.kept, "lost": repair.lost,
            "notes": repair.notes, "original": original,
        }),
    };
    report.print(args.json)?;
    Ok(ExitCode::SUCCESS)
}
