//! Reading PHH files, and saying which of their hands are refused.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use pokar_rules::phh::{FileError, HandError, History, MAX_FILE_BYTES, Outcome, Replay};
use serde_json::json;

use super::console;

/// Plays each hand of a file, or of standard input for `-`, and hands on its number and outcome.
pub(super) fn replay(
    path: &Path,
    is_lenient: bool,
    mut take: impl FnMut(Result<(u64, Outcome), Fault>) -> io::Result<()>,
) -> io::Result<()> {
    let file = path.to_string_lossy();
    let bytes = read(path);
    match bytes.as_deref().map(History::decode) {
        Ok(Ok(history)) => {
            let take = |hand: Replay| {
                take(match hand.outcome {
                    Ok(outcome) => Ok((hand.number, outcome)),
                    Err(error) => Err(Fault::of_hand(&file, hand.number, &error)),
                })
            };
            match is_lenient {
                true => history.replay_leniently().try_for_each(take),
                false => history.replay().try_for_each(take),
            }
        }
        Ok(Err(error)) => take(Err(Fault::of_file(&file, error))),
        Err(error) => take(Err(Fault::of_file(&file, error))),
    }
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

/// Why a file, or one hand in it, is left out.
pub(super) struct Fault<'a> {
    file: &'a str,
    hand: Option<u64>,
    action: Option<usize>,
    error: String,
}

impl<'a> Fault<'a> {
    pub(super) fn of_file(file: &'a str, error: impl Display) -> Self {
        Self {
            file,
            hand: None,
            action: None,
            error: format!("{error:#}"),
        }
    }

    fn of_hand(file: &'a str, hand: u64, error: &HandError) -> Self {
        Self {
            file,
            hand: Some(hand),
            action: match *error {
                HandError::Action { number, .. } => Some(number),
                _ => None,
            },
            error: error.to_string(),
        }
    }

    /// As JSON it goes to `out`, among the results. For a person it goes to standard error.
    pub(super) fn print(&self, out: &mut impl Write, as_json: bool) -> io::Result<()> {
        let Self { file, error, .. } = self;
        if as_json {
            let (file, hand) = (json!(file), json!(self.hand));
            let (error, action) = (json!(error), json!(self.action));
            return writeln!(
                out,
                r#"{{"file":{file},"hand":{hand},"error":{error},"action":{action}}}"#
            );
        }
        out.flush()?;
        let hand = self.hand.map_or(String::new(), |n| format!(", hand {n}"));
        console::error(format!("{file}{hand}: {error}"));
        Ok(())
    }
}
