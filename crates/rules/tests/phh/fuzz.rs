//! Damaged copies of the sample hands. `POKAR_FUZZ_ROUNDS` sets how many are tried.

use fastrand::Rng;
use pokar_rules::phh::{Amount, History};

use crate::{ILLEGAL, LEGAL, sample_files, samples};

const PIECES: [&str; 45] = [
    "\n```\n",
    "'",
    "\"",
    "'''",
    "[",
    "]",
    "\n[2]\n",
    "\n[2.a]\n",
    "\n[[3]]\n",
    "{",
    ",",
    "\n",
    "\r",
    "#",
    "=",
    "-",
    ".",
    "0",
    "1",
    "9",
    "inf",
    "nan",
    "1e15",
    "1e-8",
    "0.005",
    "0xff",
    "99999999999999999999",
    "??",
    "?",
    "10",
    "♥",
    "’",
    "\u{feff}",
    "\0",
    "true",
    "'p1 f',",
    "'p2 cc',",
    "'p3 cbr 1000',",
    "'p1 sm',",
    "'p2 sm -',",
    "'p1 sm ????',",
    "'d db ??',",
    "'d db 4c5c6c',",
    "'p65535 f',",
    "\n_pokar_winners = [[1], [2, 1]]\n",
];

fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>, other: &str) {
    let mut at = rng.usize(..=bytes.len());
    let line_start = |at: usize| {
        bytes[..at]
            .iter()
            .rposition(|&b| b == b'\n')
            .map_or(0, |i| i + 1)
    };
    let line_end = |at: usize| {
        bytes[at..]
            .iter()
            .position(|&b| b == b'\n')
            .map_or(at, |i| at + i + 1)
    };
    let piece = PIECES[rng.usize(..PIECES.len())];
    let line = format!(
        "{}\n",
        other
            .lines()
            .nth(rng.usize(..other.lines().count()))
            .unwrap()
    );
    let (range, new) = match rng.u8(..10) {
        0 => (at..(at + rng.usize(..8)).min(bytes.len()), Vec::new()),
        1 => (at..at, vec![rng.u8(..)]),
        2 => (at..at, piece.into()),
        3 => (line_start(at)..line_start(at), piece.into()),
        4 => (line_start(at)..line_end(at), Vec::new()),
        5 => (line_start(at)..line_start(at), line.into()),
        6 => (line_start(at)..line_end(at), line.into()),
        // Changing a number keeps the file readable, so the damage reaches the engine.
        kind => {
            at += bytes[at..]
                .iter()
                .take_while(|byte| !byte.is_ascii_digit())
                .count();
            let digits = bytes[at..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            let limit = [4, 12, 2000][rng.usize(..3)];
            let number = rng.u32(..limit).to_string();
            (
                at..at + digits,
                if kind == 7 {
                    piece.into()
                } else {
                    number.into()
                },
            )
        }
    };
    bytes.splice(range, new);
}

fn total(stacks: &[Option<Amount>]) -> Option<Amount> {
    let owed = stacks
        .iter()
        .try_fold(Amount::default(), |sum, &stack| Some(sum - stack?))?;
    Some(Amount::default() - owed)
}

#[test]
fn damaged_files_never_panic_and_never_make_or_lose_chips() {
    let rounds = std::env::var("POKAR_FUZZ_ROUNDS").map_or(20_000, |text| text.parse().unwrap());
    // With one action a line, damage to a line drops, repeats or swaps one action.
    let spread = |file: &str| samples(&file.replace("', '", "',\n'"));
    let hands = [
        samples(LEGAL),
        spread(LEGAL),
        spread(ILLEGAL),
        sample_files("legal"),
        sample_files("illegal"),
    ]
    .concat();
    let mut finished = 0;
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = hands[rng.usize(..hands.len())].clone().into_bytes();
        for _ in 0..rng.usize(1..=4) {
            let other = &hands[rng.usize(..hands.len())];
            mutate(rng, &mut bytes, other);
        }
        let case = || format!("seed {seed}:\n{}", String::from_utf8_lossy(&bytes));
        let Ok(history) = History::decode(&bytes) else {
            continue;
        };
        let replays = std::panic::catch_unwind(|| history.replay().collect::<Vec<_>>());
        let replays = replays.unwrap_or_else(|_| panic!("{}", case()));
        assert!(!replays.is_empty(), "{}", case());
        for replay in replays {
            match replay.outcome {
                Ok(outcome) if outcome.finished => {
                    assert_eq!(
                        total(&outcome.stacks),
                        total(&outcome.starting_stacks),
                        "{}",
                        case()
                    );
                    finished += 1;
                }
                Ok(outcome) => {
                    assert!(
                        total(&outcome.stacks) <= total(&outcome.starting_stacks),
                        "{}",
                        case()
                    );
                }
                Err(error) => {
                    let said = error.to_string();
                    assert!(
                        said.len() < 600 && !said.contains(char::is_control),
                        "{}",
                        case()
                    );
                }
            }
        }
    }
    assert!(
        finished > rounds / 20,
        "only {finished} damaged hands could be played"
    );
}
