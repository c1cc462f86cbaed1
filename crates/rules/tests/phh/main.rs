//! Reading and writing hand histories.

mod fuzz;
mod reading;
mod samples;
mod writing;

use std::fs;
use std::path::Path;

use pokar_rules::phh::{HandError, History, Outcome};

/// The names and texts of the sample hands in one folder.
fn samples(folder: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/phh/hands")
        .join(folder);
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut samples: Vec<_> = paths
        .map(|path| {
            (
                path.display().to_string(),
                fs::read_to_string(path).unwrap(),
            )
        })
        .collect();
    samples.sort();
    samples
}

/// Plays a file that holds one hand.
fn replay(bytes: impl AsRef<[u8]>) -> Result<Outcome, HandError> {
    let mut hands: Vec<_> = History::decode(bytes.as_ref()).unwrap().replay().collect();
    assert_eq!(hands.len(), 1);
    hands.remove(0).outcome
}

/// The stacks as PHH lists them.
fn stacks(outcome: &Outcome) -> String {
    let text = |stack: &Option<_>| stack.as_ref().map_or("inf".into(), ToString::to_string);
    format!(
        "[{}]",
        outcome
            .stacks
            .iter()
            .map(text)
            .collect::<Vec<String>>()
            .join(", ")
    )
}
