//! The time of day.

use std::time::UNIX_EPOCH;

#[cfg(all(test, feature = "app"))]
thread_local! {
    /// Set while a screen is pictured, so that no time seems to have passed since its last step.
    pub(crate) static STOPPED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Milliseconds since 1970.
pub(crate) fn now_ms() -> u64 {
    #[cfg(all(test, feature = "app"))]
    if STOPPED.get() {
        return 0;
    }
    UNIX_EPOCH
        .elapsed()
        .map_or(0, |elapsed| elapsed.as_millis() as u64)
}
