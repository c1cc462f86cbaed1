//! Days, in the user's own time zone, and spans of them.

use std::fmt;
use std::str::FromStr;

use anyhow::{bail, ensure};
use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use crate::words::shown;

/// The ways to type a date. None has a day and a month that could be taken for each other.
const FORMS: [&str; 9] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d.%m.%Y",
    "%Y.%m.%d",
    "%d %b %Y",
    "%d %B %Y",
    "%b %d %Y",
    "%B %d %Y",
    "%a %d %b %Y",
];

/// The user's date at a moment in milliseconds since 1970, as `Fri 25 Dec 2026`.
pub fn local_date(ms: u64) -> String {
    Day::at(ms).0.strftime("%a %-d %b %Y").to_string()
}

/// The same moment by the user's clock, as `2026-12-25 20:15`.
pub fn local_time(ms: u64) -> String {
    local(ms).strftime("%F %R").to_string()
}

fn local(ms: u64) -> DateTime {
    let moment = i64::try_from(ms).ok();
    let moment = moment.and_then(|ms| Timestamp::from_millisecond(ms).ok());
    TimeZone::system().to_datetime(moment.unwrap_or(Timestamp::MAX))
}

/// A date on the user's calendar. Written as `25 Dec 2026`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(Date);

impl Day {
    /// The day of a moment in milliseconds since 1970.
    pub fn at(ms: u64) -> Self {
        Self(local(ms).date())
    }

    /// Writes it as `2026-12-25`.
    pub fn iso(self) -> String {
        self.0.to_string()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%-d %b %Y").fmt(f)
    }
}

/// Reads `2026-12-25`, `25.12.2026`, `25 Dec 2026` or `December 25, 2026`.
impl FromStr for Day {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let words = text.replace(',', " ");
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        let read = |form| strtime::parse(form, &words).ok()?.to_date().ok();
        // A shorter year is a day or a month that was read in the wrong place.
        match FORMS
            .into_iter()
            .filter_map(read)
            .find(|day| day.year() > 999)
        {
            Some(day) => Ok(Self(day)),
            None => bail!(
                "{} cannot be read as a date: write it as 2026-12-25 or 25 Dec 2026",
                shown(text)
            ),
        }
    }
}

/// The days from one to another, both included. The default is all time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    first: Option<Day>,
    last: Option<Day>,
}

impl Span {
    /// Either end may be left open.
    pub fn new(first: Option<Day>, last: Option<Day>) -> anyhow::Result<Self> {
        if let (Some(first), Some(last)) = (first, last) {
            ensure!(
                first <= last,
                "the first day, {first}, is after the last, {last}"
            );
        }
        Ok(Self { first, last })
    }

    /// Its first day and its last.
    pub fn ends(self) -> [Option<Day>; 2] {
        [self.first, self.last]
    }

    pub(super) fn contains(self, day: Day) -> bool {
        self.first.is_none_or(|first| first <= day) && self.last.is_none_or(|last| day <= last)
    }
}

/// Writes what could follow "played": `from 1 Dec 2026 to 31 Dec 2026`, or `so far`.
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.first, self.last) {
            (None, None) => f.write_str("so far"),
            (Some(first), None) => write!(f, "since {first}"),
            (None, Some(last)) => write!(f, "up to {last}"),
            (Some(first), Some(last)) if first == last => write!(f, "on {first}"),
            (Some(first), Some(last)) => write!(f, "from {first} to {last}"),
        }
    }
}

/// One of the spans that people usually ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Period {
    /// Every night.
    #[default]
    AllTime,
    /// Today's month.
    ThisMonth,
    /// The month before.
    LastMonth,
    /// Today's year.
    ThisYear,
    /// The year before.
    LastYear,
}

impl Period {
    /// Each of them, in the order in which to offer them.
    pub const ALL: [Self; 5] = [
        Self::AllTime,
        Self::ThisMonth,
        Self::LastMonth,
        Self::ThisYear,
        Self::LastYear,
    ];

    /// What a button calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::AllTime => "All time",
            Self::ThisMonth => "This month",
            Self::LastMonth => "Last month",
            Self::ThisYear => "This year",
            Self::LastYear => "Last year",
        }
    }

    /// Its days, as they are on `today`.
    pub fn span(self, Day(today): Day) -> Span {
        let month = |day: Date| (day.first_of_month(), day.last_of_month());
        let year = |day: Date| (day.first_of_year(), day.last_of_year());
        let (first, last) = match self {
            Self::AllTime => return Span::default(),
            Self::ThisMonth => month(today),
            Self::LastMonth => month(today.saturating_sub(1.month())),
            Self::ThisYear => year(today),
            Self::LastYear => year(today.saturating_sub(1.year())),
        };
        Span {
            first: Some(Day(first)),
            last: Some(Day(last)),
        }
    }
}

/// Reads a label, also as `this-month`.
impl FromStr for Period {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let word = |label: &str| label.trim().to_lowercase().replace(' ', "-");
        let words = Self::ALL.map(|period| word(period.label()));
        match words.iter().position(|known| *known == word(text)) {
            Some(index) => Ok(Self::ALL[index]),
            None => bail!("choose one of {}", words.join(", ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(text: &str) -> Day {
        text.parse().unwrap()
    }

    #[test]
    fn dates_are_read_as_people_type_them_and_never_guessed() {
        for text in [
            "2026-03-06",
            " 2026-3-6 ",
            "2026/03/06",
            "6.3.2026",
            "6 mar 2026",
            "6  March 2026",
            "Mar 6 2026",
            "March 6, 2026",
            "Fri 6 Mar 2026",
        ] {
            assert_eq!(day(text).iso(), "2026-03-06", "{text}");
        }
        for text in ["", "06/03/2026", "06-03-26", "6.3.26", "2026-02-30", "2026"] {
            assert!(text.parse::<Day>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_usual_spans_are_whole_months_and_years() {
        let spans = Period::ALL.map(|period| period.span(day("2028-03-31")).to_string());
        assert_eq!(
            spans,
            [
                "so far",
                "from 1 Mar 2028 to 31 Mar 2028",
                "from 1 Feb 2028 to 29 Feb 2028",
                "from 1 Jan 2028 to 31 Dec 2028",
                "from 1 Jan 2027 to 31 Dec 2027",
            ]
        );
    }

    #[test]
    fn a_span_has_both_of_its_ends_and_cannot_run_backwards() {
        let [before, first, last, after] = [1, 2, 3, 4].map(|n| day(&format!("2026-01-{n}")));
        let span = Span::new(Some(first), Some(last)).unwrap();
        let inside = [before, first, last, after].map(|day| span.contains(day));
        assert_eq!(inside, [false, true, true, false]);
        assert!(Span::new(Some(last), Some(first)).is_err());
    }
}
