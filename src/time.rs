//! The time of day.

use std::time::UNIX_EPOCH;

/// Milliseconds since 1970.
pub(crate) fn now_ms() -> u64 {
    UNIX_EPOCH
        .elapsed()
        .map_or(0, |elapsed| elapsed.as_millis() as u64)
}
