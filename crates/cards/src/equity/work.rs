//! Sharing a run between threads, and watching it from another.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Lets another thread see how far one run has come, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    /// The bits of an `f64`. For numbers that are not negative, they sort as the numbers do.
    fraction: AtomicU64,
    stopped: AtomicBool,
}

impl Progress {
    /// Roughly how much of the work is done, from 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Relaxed))
    }

    /// Asks the run to end, which it does within milliseconds.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Progress::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(super) fn set(&self, fraction: f64) {
        if fraction > 0.0 {
            self.fraction
                .fetch_max(fraction.min(1.0).to_bits(), Relaxed);
        }
    }

    /// Runs `task` for each number below `count`, moving the fraction across `span`.
    ///
    /// The results come in order, so sums of them do not depend on the number of threads. After a
    /// stop, the last ones are missing.
    pub(super) fn run_tasks<T: Send>(
        &self,
        threads: usize,
        count: usize,
        span: std::ops::Range<f64>,
        task: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        let go_on = |done: f64| {
            self.set(span.start + (span.end - span.start) * done);
            !self.is_stopped()
        };
        pokar_plumbing::share_out(count as u64, threads, go_on, |index| task(index as usize))
    }
}
