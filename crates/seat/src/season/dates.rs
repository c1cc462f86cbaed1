//! Days, in the user's own time zone.

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// The user's date at a moment in milliseconds since 1970, as `Fri 25 Dec 2026`.
pub fn local_date(ms: u64) -> String {
    let moment = i64::try_from(ms).ok();
    let moment = moment.and_then(|ms| Timestamp::from_millisecond(ms).ok());
    let local = TimeZone::system().to_datetime(moment.unwrap_or(Timestamp::MAX));
    local.strftime("%a %-d %b %Y").to_string()
}
