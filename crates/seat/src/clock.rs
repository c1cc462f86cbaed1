//! The words of a tournament's blind clock.

use pokar_table::{ClockReading, Tournament, View};

use crate::listing::{Row, Section, Tint};
use crate::{ViewExt, amount};

const MINUTE_MS: u64 = 60_000;

/// The clock at `now`, while the tournament has no winner.
pub fn running(view: &View, now: u64) -> Option<ClockReading> {
    view.clock_at(now).filter(|_| view.champion.is_none())
}

/// The clock in a few words, and the milliseconds between their changes. It counts seconds only in
/// a level's last minute, since each tick redraws the table.
pub fn summary(reading: &ClockReading) -> (String, u64) {
    let (time, tick_ms) = match reading.next {
        _ if reading.paused => (" paused".to_owned(), MINUTE_MS),
        Some((_, left)) if left > MINUTE_MS => {
            (format!(" · {} min", left.div_ceil(MINUTE_MS)), MINUTE_MS)
        }
        Some(_) => (format!(" · {}", time_left(reading)), 1000),
        None => (String::new(), MINUTE_MS),
    };
    (format!("Level {}{time}", reading.level), tick_ms)
}

/// What to say when a level has begun.
pub fn announcement(reading: &ClockReading) -> String {
    let blinds = amount::blinds(reading.blinds, amount::chips);
    format!("Blinds are {blinds} from the next hand")
}

/// The level and its blinds, the time left, and whether the clock runs.
pub fn face(view: &View, reading: &ClockReading) -> Row {
    let state = match (reading.paused, reading.running) {
        (true, _) => "Paused",
        (false, true) => "A new level applies from the next hand",
        (false, false) if view.hand == 0 => "It starts with the first hand",
        (false, false) => "It goes on with the next move",
    };
    let blinds = amount::blinds(reading.blinds, amount::chips);
    let level = format!("Level {} · {blinds}", reading.level);
    Row::new(level, state, time_left(reading)).tinted(Tint::Notable)
}

/// This level and those to come.
pub fn levels(tournament: &Tournament, reading: &ClockReading) -> Section {
    let row = |(level, &blinds)| {
        let is_last_call = level == tournament.rebuy_levels as usize;
        let note = if is_last_call {
            "The last with rebuys"
        } else {
            ""
        };
        let tint = if level == reading.level {
            Tint::Notable
        } else {
            Tint::Plain
        };
        let blinds = amount::blinds(blinds, amount::compact);
        Row::new(format!("Level {level}"), note, blinds).tinted(tint)
    };
    let levels = (1..).zip(&tournament.levels).skip(reading.level - 1);
    Section::new("", levels.map(row))
}

fn time_left(reading: &ClockReading) -> String {
    reading.next.map_or("Last level".to_owned(), |(_, ms)| {
        let seconds = ms.div_ceil(1000);
        format!("{}:{:02}", seconds / 60, seconds % 60)
    })
}
