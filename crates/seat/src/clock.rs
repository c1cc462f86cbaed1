//! The words of a tournament's blind clock.

use pokar_table::{ClockReading, Tournament, View};

use crate::listing::{Row, Section, Tint};
use crate::{ViewExt, amount, words};

const MINUTE_MS: u64 = 60_000;

/// The clock at `now`, while the tournament has no winner.
pub fn running(view: &View, now: u64) -> Option<ClockReading> {
    view.clock_at(now)
        .filter(|_| view.champion.is_none() && !view.is_ended)
}

/// The clock in a few words, and the milliseconds between their changes. It counts seconds only in
/// a level's last minute, since each tick redraws the table.
pub fn summary(reading: &ClockReading) -> (String, u64) {
    let (time, tick_ms) = match left_ms(reading) {
        _ if reading.paused => (" paused".to_owned(), MINUTE_MS),
        Some(left) if left > MINUTE_MS && !reading.on_break => {
            (format!(" · {} min", left.div_ceil(MINUTE_MS)), MINUTE_MS)
        }
        Some(_) => (format!(" · {}", time_left(reading)), 1000),
        None => (String::new(), MINUTE_MS),
    };
    (format!("{}{time}", period(reading)), tick_ms)
}

/// The milliseconds until this level or this break ends, if it does.
pub fn left_ms(reading: &ClockReading) -> Option<u64> {
    reading.until_break.or(reading.next.map(|(_, left)| left))
}

/// "Level 3" or "Break".
pub(crate) fn period(reading: &ClockReading) -> String {
    match reading.on_break {
        true => "Break".to_owned(),
        false => format!("Level {}", reading.level),
    }
}

/// What to say, and to ring a bell for, when a level or a break has begun.
pub fn announcement(reading: &ClockReading) -> String {
    match reading.next.filter(|_| reading.on_break) {
        Some((next, _)) => format!(
            "Break. Then the blinds are {}",
            amount::blinds(next, amount::chips)
        ),
        None => format!(
            "Blinds are {} from the next hand",
            amount::blinds(reading.blinds, amount::chips)
        ),
    }
}

/// The level and its blinds, the time left, and whether the clock runs.
pub fn face(view: &View, reading: &ClockReading) -> Row {
    let state = match (reading.paused, reading.running) {
        (true, _) => "Paused",
        (false, true) if reading.on_break => "The next level follows the break",
        (false, true) => "A new level applies from the next hand",
        (false, false) if view.hand == 0 => "It starts with the first hand",
        (false, false) => "It goes on with the next move",
    };
    let next = reading.next.filter(|_| reading.on_break);
    let blinds = amount::blinds(next.map_or(reading.blinds, |next| next.0), amount::chips);
    let level = format!("{} · {blinds}", period(reading));
    Row::new(level, state, time_left(reading)).tinted(Tint::Notable)
}

/// This level and those to come.
pub fn levels(tournament: &Tournament, reading: &ClockReading) -> Section {
    let row = |(level, &blinds)| {
        let notes = [
            (
                level == tournament.rebuy_levels as usize,
                "the last with rebuys",
            ),
            (
                tournament.add_on.and(tournament.last_add_on_level()) == Some(level),
                "the last with add-ons",
            ),
            (tournament.has_break_after(level), "a break follows"),
        ];
        let notes: Vec<&str> = notes
            .into_iter()
            .filter_map(|(holds, note)| holds.then_some(note))
            .collect();
        let note = words::sentence(&notes.join(" · "));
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

pub(crate) fn time_left(reading: &ClockReading) -> String {
    left_ms(reading).map_or("Last level".to_owned(), |ms| {
        let seconds = ms.div_ceil(1000);
        format!("{}:{:02}", seconds / 60, seconds % 60)
    })
}
