//! When a hand was dealt. These fields are only notes, so one that makes no sense refuses no hand.

use jiff::civil::{self, DateTime};
use toml::value::Datetime;

use super::value::Value;

/// Milliseconds since 1970, from `time` and either its own date or `year`, `month` and `day`.
pub(super) fn dealt_ms<'a>(field: impl Fn(&str) -> Option<&'a Value<'a>>) -> Option<u64> {
    let Datetime { date, time, .. } = match field("time")? {
        Value::Moment(moment) => *moment,
        Value::Text(text) => text.trim().parse().ok()?,
        _ => return None,
    };
    let number = |name| match field(name)? {
        Value::Number(number) => number.parse::<u16>().ok(),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    let [year, month, day] = match date {
        Some(date) => [date.year, date.month.into(), date.day.into()],
        None => [number("year")?, number("month")?, number("day")?],
    };
    let (month, day) = (month.try_into().ok()?, day.try_into().ok()?);
    let date = civil::Date::new(year.try_into().ok()?, month, day).ok()?;
    let midnight = DateTime::from(date).duration_since(civil::date(1970, 1, 1).into());
    let time = time?;
    let minutes = 60 * u64::from(time.hour) + u64::from(time.minute);
    let seconds = 60 * minutes + u64::from(time.second.unwrap_or(0));
    let part = u64::from(time.nanosecond.unwrap_or(0)) / 1_000_000;
    Some(u64::try_from(midnight.as_millis()).ok()? + 1000 * seconds + part)
}
