//! The time of day.

thread_local! {
    /// Set while a screen is pictured, so that no time seems to have passed since its last step.
    pub static STOPPED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Milliseconds since 1970.
pub fn now_ms() -> u64 {
    if STOPPED.get() {
        return 0;
    }
    pokar_link::now_ms()
}
