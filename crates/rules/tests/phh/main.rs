//! Reading and writing hand histories.

mod fuzz;
mod other_books;
mod reading;
mod samples;
mod writing;

use std::path::Path;
use std::{fs, io};

use pokar_rules::phh::{HandError, History, Outcome};

const LEGAL: &str = include_str!("legal.phhs");
const ILLEGAL: &str = include_str!("illegal.phhs");

/// The hands of a sample file, which blank lines divide.
fn samples(file: &str) -> Vec<String> {
    let file = file.replace('\r', "");
    file.split("\n\n").map(str::to_owned).collect()
}

/// The texts of the one-hand files in a folder of `hands`.
fn sample_files(folder: &str) -> Vec<String> {
    let hands = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/phh/hands");
    let read = |entry: io::Result<fs::DirEntry>| fs::read_to_string(entry?.path());
    let texts = fs::read_dir(hands.join(folder)).unwrap().map(read);
    let mut texts: Vec<String> = texts.collect::<Result<_, _>>().unwrap();
    assert!(!texts.is_empty());
    texts.sort();
    texts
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
