//! `pokar replay`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use pokar_rules::phh::{Amount, Outcome};
use pokar_table::Name;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::console::{self, Out};
use super::histories::{self, Fault};

/// Play hand histories through the rules, and give the stacks or the action at fault
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar replay friday.phhs hand.phh")]
pub(super) struct Args {
    /// Hands of hold'em, Omaha or short deck in PHH (.phh or .phhs), or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take what other rule books allow, with a warning each time
    #[arg(long)]
    lenient: bool,
    /// Print one JSON object for each hand
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut report = Report {
        out: BufWriter::new(Out),
        json: args.json,
        lenient: args.lenient,
        played: 0,
        refused: 0,
    };
    for path in &args.files {
        let file = path.to_string_lossy();
        histories::replay(path, args.lenient, |hand| report.hand(&file, hand))?;
    }
    if !args.json && report.played + report.refused > 1 {
        writeln!(
            report.out,
            "{} played, {} refused",
            report.played, report.refused
        )?;
    }
    report.out.flush()?;
    Ok(if report.refused == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

struct Report<W> {
    out: W,
    json: bool,
    lenient: bool,
    played: usize,
    refused: usize,
}

impl<W: Write> Report<W> {
    fn hand(&mut self, file: &str, hand: Result<(u64, Outcome), Fault>) -> io::Result<()> {
        let (number, outcome) = match hand {
            Ok(hand) => hand,
            Err(fault) => {
                self.refused += 1;
                return fault.print(&mut self.out, self.json);
            }
        };
        self.played += 1;
        if !self.json {
            let note = if outcome.finished {
                ""
            } else {
                " (stops before every pot is won)"
            };
            writeln!(self.out, "{file}, hand {number}{note}")?;
            self.table(&outcome)?;
            for warning in &outcome.warnings {
                self.out.flush()?;
                console::warn(format!("{file}, hand {number}: {warning}"));
            }
            return Ok(());
        }
        // Amounts are written as they are, since a float could not hold every one exactly.
        let stacks: Vec<String> = outcome
            .stacks
            .iter()
            .map(|&stack| text(stack, "null"))
            .collect();
        let (file, stacks) = (json!(file), stacks.join(","));
        let mut note = String::new();
        if outcome.stacks.contains(&None) {
            let gains: Vec<String> = outcome.gains.iter().map(Amount::to_string).collect();
            note += &format!(r#","gains":[{}]"#, gains.join(","));
        }
        if !outcome.finished {
            note += r#","finished":false"#;
        }
        if self.lenient || !outcome.warnings.is_empty() {
            note += &format!(r#","warnings":{}"#, json!(outcome.warnings));
        }
        writeln!(
            self.out,
            r#"{{"file":{file},"hand":{number},"stacks":[{stacks}]{note}}}"#
        )
    }

    fn table(&mut self, outcome: &Outcome) -> io::Result<()> {
        let row = |player: usize| {
            let change = Some(outcome.gains[player]).filter(|&gain| gain != Amount::default());
            let name = Name::printable(&outcome.players[player]);
            let name = format!("p{} {name}", player + 1).trim_end().to_owned();
            [
                name,
                text(outcome.stacks[player], "inf"),
                change.map_or(String::new(), |change| format!("{change:+}")),
            ]
        };
        let rows: Vec<[String; 3]> = (0..outcome.stacks.len()).map(row).collect();
        // One very long name should not push every other row aside.
        let [names, stacks, changes] = [0, 1, 2].map(|column| {
            rows.iter()
                .map(|row| row[column].width().min(40))
                .max()
                .unwrap_or(0)
        });
        for [name, stack, change] in rows {
            let gap = " ".repeat(names.saturating_sub(name.width()));
            let line = format!("  {name}{gap}  {stack:>stacks$}  {change:>changes$}");
            writeln!(self.out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn text(amount: Option<Amount>, endless: &str) -> String {
    amount.map_or_else(|| endless.to_owned(), |amount| amount.to_string())
}
