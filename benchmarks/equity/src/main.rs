//! Times pokar-cards beside `pokers`, `aya_poker`, `rs_poker` and `openpql-prelude`.
//!
//! docs/reference/odds.md gives the method.

mod evaluator;
mod exact;
mod games;
mod omaha;
mod question;
mod sampled;
mod table;

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use cpu_time::ProcessTime;

const USAGE: &str = "usage: pokar-equity-benchmark [exact [TABLE.tsv] | sampled | evaluator | games | omaha | table]";
const OWN_TABLE: &str = include_str!("../../../crates/cards/tests/equity.tsv");

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The result of `work`, and its time in milliseconds. One thread is timed by the CPU's clock, so
/// that other load matters little. Several can only be timed by the wall's.
fn time<T>(threads: usize, work: impl FnOnce() -> T) -> (T, f64) {
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    let result = black_box(work());
    let taken = if threads == 1 {
        cpu.elapsed()
    } else {
        wall.elapsed()
    };
    (result, taken.as_secs_f64() * 1e3)
}

/// As [`time`], for the quickest of as many runs as fit in about two seconds, up to 50.
fn best<T>(threads: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let (result, first) = time(threads, &mut work);
    let more = ((2000.0 / first) as usize).min(49);
    let times = (0..more).map(|_| time(threads, &mut work).1);
    (result, times.fold(first, f64::min))
}

fn main() -> Outcome {
    let threads = [1, std::thread::available_parallelism()?.get()];
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => {
            exact::run(OWN_TABLE, threads)?;
            sampled::run(threads)?;
            evaluator::run(threads)?;
            table::run()?;
            games::run()?;
            omaha::run()
        }
        ["exact"] => exact::run(OWN_TABLE, threads),
        ["exact", path] => exact::run(&std::fs::read_to_string(path)?, threads),
        ["sampled"] => sampled::run(threads),
        ["evaluator"] => evaluator::run(threads),
        ["games"] => games::run(),
        ["omaha"] => omaha::run(),
        ["table"] => table::run(),
        _ => Err(USAGE.into()),
    }
}
