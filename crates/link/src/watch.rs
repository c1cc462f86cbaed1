//! The clocks, which a replica has to be told.

use std::time::{Instant, UNIX_EPOCH};

use pokar_table::Now;

/// Milliseconds since 1970, by the clock that stamps a night's steps and times its blind levels.
pub fn now_ms() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch(Instant);

impl Watch {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn now(&self) -> Now {
        Now {
            steady: self.0.elapsed().as_millis() as u64,
            wall: now_ms(),
        }
    }
}
