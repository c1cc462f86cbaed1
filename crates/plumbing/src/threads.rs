//! Sharing numbered jobs between threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does the jobs numbered below `jobs` on up to `threads` threads, the caller's among them, and
/// gives their results in order, so that sums of them do not depend on the number of threads.
///
/// `go_on` is told the share that is done, from 0 to 1, before each job and at the end. Once it
/// answers `false` no job is begun, and only the first results are there.
pub fn share_out<T: Send>(
    jobs: u64,
    threads: usize,
    go_on: impl Fn(f64) -> bool + Sync,
    job: impl Fn(u64) -> T + Sync,
) -> Vec<T> {
    let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = || {
        let mut results = Vec::new();
        while go_on(done.load(Relaxed) as f64 / jobs.max(1) as f64)
            && let number = next.fetch_add(1, Relaxed)
            && number < jobs
        {
            results.push((number, job(number)));
            done.fetch_add(1, Relaxed);
        }
        results
    };
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let others: Vec<_> = (1..jobs.min(threads as u64))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut results = work();
        for other in others {
            results.extend(
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        results
    });
    results.sort_unstable_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_on_any_number_of_threads() {
        for threads in [0, 1, 3, 200] {
            let squares = share_out(100, threads, |_| true, |number| number * number);
            assert!(
                squares
                    .into_iter()
                    .eq((0..100).map(|number| number * number))
            );
        }
    }

    #[test]
    fn a_stop_leaves_the_first_results_with_no_gap() {
        let numbers = share_out(1000, 4, |done| done < 0.1, |number| number);
        assert!((100..104).contains(&numbers.len()), "{}", numbers.len());
        assert!(numbers.iter().copied().eq(0..numbers.len() as u64));
    }
}
