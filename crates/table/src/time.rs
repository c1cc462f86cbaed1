//! Moments, for people.

use jiff::Timestamp;

/// A moment in milliseconds since 1970, as `2026-12-25 20:15` in UTC.
pub fn utc(ms: u64) -> String {
    let moment = i64::try_from(ms)
        .ok()
        .and_then(|ms| Timestamp::from_millisecond(ms).ok());
    moment
        .unwrap_or(Timestamp::MAX)
        .strftime("%F %R")
        .to_string()
}
