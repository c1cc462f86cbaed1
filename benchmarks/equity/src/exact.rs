//! Exact equity, on a table with the columns `ranges`, `board` and `dead`. For a row with no
//! fourth column, it also prints the equities that pokers gives.

use pokar_cards::{Method, Options};

use crate::question::Question;
use crate::{Outcome, best};

pub fn run(table: &str, threads: [usize; 2]) -> Outcome {
    for threads in threads {
        println!("\nExact equity, {threads} thread(s), in ms");
        println!("{:>10} {:>10} {:>8}", "pokar", "pokers", "ratio");
        let options = Options {
            method: Method::Exact,
            threads,
            ..Options::default()
        };
        let (mut our_total, mut their_total) = (0.0, 0.0);
        for row in table.lines().skip(1) {
            let [ranges, board, dead, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
                return Err(format!("{row:?} has fewer than three columns").into());
            };
            let question = Question::new(ranges, board, dead)?;
            let (ours, our_ms) = best(threads, || question.ours(&options));
            let (theirs, their_ms) = best(threads, || question.pokers(threads, None));
            let ratio = their_ms / our_ms;
            println!("{our_ms:10.3} {their_ms:10.3} {ratio:8.1}  {ranges} {board} {dead}");
            (our_total, their_total) = (our_total + our_ms, their_total + their_ms);

            let ours: Vec<f64> = ours?.players.iter().map(|share| share.equity).collect();
            let theirs = theirs?.equities;
            if row.split('\t').count() == 3 {
                println!("    pokers gives {theirs:.8?}");
            }
            if ours.iter().zip(&theirs).any(|(a, b)| (a - b).abs() > 1e-6) {
                println!("    they differ: pokar {ours:.8?}, pokers {theirs:.8?}");
            }
        }
        let ratio = their_total / our_total;
        println!("{our_total:10.3} {their_total:10.3} {ratio:8.1}  in all");
    }
    Ok(())
}
