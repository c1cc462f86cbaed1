//! Monte Carlo with nine players.
//!
//! Each run's time is scaled to the goal by the square of the standard error that it reached for
//! the first player. NaN marks a case that pokers gives up on.

use pokar_cards::{Method, Options};
use rs_poker::core::Hand;
use rs_poker::holdem::MonteCarloGame;

use crate::question::Question;
use crate::{Outcome, time};

const GOAL: f64 = 0.0002;
const BATCHES: usize = 1000;
const RUNS: u64 = 5;
const CASES: [(&str, &str); 5] = [
    (
        "AhKh random random random random random random random random",
        "",
    ),
    (
        "AhKh random random random random random random random random",
        "Qh7d2h",
    ),
    ("AhKh QsQd JcTc 9s9h 8d7d AcJd 5s5c KsTd 4h3h", ""),
    ("20% 25% 30% 35% 40% 45% 50% 55% 60%", ""),
    ("6% 7% 8% 9% 10% 11% 12% 13% 14%", ""),
];

fn median(mut run: impl FnMut(u64) -> Outcome<f64>) -> Outcome<f64> {
    let mut times = (0..RUNS).map(&mut run).collect::<Outcome<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// pokers 0.10 stops after its first batch for any goal above 0.00003, so it is given a number of
/// batches, and its error is worked out from their spread.
fn pokers(question: &Question, threads: usize, true_equity: f64) -> Outcome<f64> {
    let (result, ms) = time(threads, || question.pokers(threads, Some(BATCHES)));
    let result = result?;
    // Each thread ends with an empty batch.
    let batches = result.batch_count - threads as f64;
    let error = (result.batch_sum2 - result.batch_sum.powi(2) / batches).sqrt() / batches;
    if batches < BATCHES as f64 {
        // It gave up on dealing the ranges.
        return Ok(f64::NAN);
    }
    // It never credits a ninth player, which can scale up the others' equities and their error.
    let scale = (result.batch_sum / batches / true_equity).max(1.0);
    Ok(ms * (error / scale / GOAL).powi(2))
}

/// rs_poker takes known or unknown hands but no ranges, and reports no error, so it is given that
/// of independent trials.
fn rs_poker(ranges: &str, board: &str) -> Outcome<f64> {
    const TRIALS: usize = 200_000;
    let hand = |word: &str| Hand::new_from_str(&(word.replace("random", "") + board));
    let hands = ranges.split(' ').map(hand).collect::<Result<_, _>>()?;
    let mut game = MonteCarloGame::new(hands)?;
    let (equities, ms) = time(1, || game.estimate_equity(TRIALS));
    let equity = f64::from(equities[0]);
    Ok(ms * equity * (1.0 - equity) / TRIALS as f64 / GOAL.powi(2))
}

pub fn run(threads: [usize; 2]) -> Outcome {
    for threads in threads {
        println!("\nMonte Carlo to a standard error of {GOAL}, {threads} thread(s), in ms");
        println!(
            "{:>8} {:>8} {:>6} {:>8}",
            "pokar", "pokers", "ratio", "rs_poker"
        );
        for (ranges, board) in CASES {
            let question = Question::new(ranges, board, "")?;
            let mut equity = 0.0;
            let ours = median(|seed| {
                let (method, standard_error) = (Method::MonteCarlo, GOAL);
                let options = Options {
                    method,
                    threads,
                    seed,
                    standard_error,
                };
                let (result, ms) = time(threads, || question.ours(&options));
                let first = result?.players[0];
                equity = first.equity;
                Ok(ms * (first.standard_error / GOAL).powi(2))
            })?;
            let theirs = median(|_| pokers(&question, threads, equity))?;
            let third = match threads == 1 && !ranges.contains('%') {
                true => format!("{:.0}", median(|_| rs_poker(ranges, board))?),
                false => "-".into(),
            };
            let ratio = theirs / ours;
            println!("{ours:8.0} {theirs:8.0} {ratio:6.1} {third:>8}  {ranges} {board}");
        }
    }
    Ok(())
}
