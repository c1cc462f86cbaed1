//! `pokar replay`.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use pokar_rules::phh::{Amount, FileError, HandError, History, MAX_FILE_BYTES, Outcome, Replay};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

/// Play hand histories through the rules, and give the stacks or the action at fault
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar replay friday.phhs hand.phh")]
pub(super) struct Args {
    /// No-limit hold'em hands in PHH (.phh or .phhs), or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each hand
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut report = Report {
        out: BufWriter::new(io::stdout().lock()),
        json: args.json,
        played: 0,
        refused: 0,
    };
    for path in &args.files {
        let file = path.to_string_lossy();
        let bytes = read(path);
        match bytes.as_deref().map(History::decode) {
            Ok(Ok(history)) => history
                .replay()
                .try_for_each(|hand| report.hand(&file, hand))?,
            Ok(Err(error)) => report.refusal(&file, None, None, &error.to_string())?,
            Err(error) => report.refusal(&file, None, None, &format!("{error:#}"))?,
        }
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

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    ensure!(
        !path.is_dir(),
        "this is a folder: name the .phh or .phhs files in it"
    );
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).context("cannot open the file")?;
        ensure!(
            file.metadata()?.len() <= MAX_FILE_BYTES as u64,
            FileError::TooLarge
        );
        Box::new(file)
    };
    let mut bytes = Vec::new();
    // One byte past the limit is enough for an endless pipe to be refused.
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .context("cannot read the file")?;
    Ok(bytes)
}

struct Report<W> {
    out: W,
    json: bool,
    played: usize,
    refused: usize,
}

impl<W: Write> Report<W> {
    fn hand(
        &mut self,
        file: &str,
        Replay {
            number, outcome, ..
        }: Replay,
    ) -> io::Result<()> {
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(error) => {
                let action = match error {
                    HandError::Action { number, .. } => Some(number),
                    _ => None,
                };
                return self.refusal(file, Some(number), action, &error.to_string());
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
            return self.table(&outcome);
        }
        // Amounts are written as they are, since a float could not hold every one exactly.
        let stacks: Vec<String> = outcome
            .stacks
            .iter()
            .map(|&stack| text(stack, "null"))
            .collect();
        let (file, stacks) = (json!(file), stacks.join(","));
        let note = if outcome.finished {
            ""
        } else {
            r#","finished":false"#
        };
        writeln!(
            self.out,
            r#"{{"file":{file},"hand":{number},"stacks":[{stacks}]{note}}}"#
        )
    }

    fn table(&mut self, outcome: &Outcome) -> io::Result<()> {
        let row = |player: usize| {
            let (start, end) = (outcome.starting_stacks[player], outcome.stacks[player]);
            let change = end.zip(start).map(|(end, start)| end - start);
            let change = change.filter(|&change| change != Amount::default());
            let name = outcome.players[player].replace(char::is_control, " ");
            let name = format!("p{} {name}", player + 1).trim_end().to_owned();
            [
                name,
                text(end, "inf"),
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

    fn refusal(
        &mut self,
        file: &str,
        hand: Option<u64>,
        action: Option<usize>,
        error: &str,
    ) -> io::Result<()> {
        self.refused += 1;
        if self.json {
            let (file, hand, error, action) =
                (json!(file), json!(hand), json!(error), json!(action));
            return writeln!(
                self.out,
                r#"{{"file":{file},"hand":{hand},"error":{error},"action":{action}}}"#
            );
        }
        self.out.flush()?;
        let hand = hand.map_or(String::new(), |number| format!(", hand {number}"));
        writeln!(io::stderr(), "error: {file}{hand}: {error}")
    }
}

fn text(amount: Option<Amount>, endless: &str) -> String {
    amount.map_or_else(|| endless.to_owned(), |amount| amount.to_string())
}
