//! A tournament's blind clock. It is worked out from the times of the steps, so it needs no ticks.

use crate::event::{ClockEvent, Entry, Event, GameEvent};
use crate::{Blinds, Tournament};

/// The clock stands still once no step has come for this long, so that a night put away and
/// resumed another day does not open at the last level.
const IDLE_MS: u64 = 30 * 60_000;

/// A smaller change of the system's time is taken for its being set right.
const LEAST_LEAP_MS: u64 = 60_000;

/// A blind clock as of the last step. It starts with the first hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    started: bool,
    paused: bool,
    elapsed_ms: u64,
    last_step: u64,
    /// How far the system's time has gone back, and not yet returned.
    setback_ms: u64,
    /// The last wait that ran the clock to its limit. The system's time may only have leapt ahead.
    leap_ms: Option<u64>,
    /// The length of a break, in which no step comes though nobody has gone home.
    break_ms: u64,
}

/// What a [`Clock`] shows at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClockReading {
    /// From 1. A new level applies from the next hand.
    pub level: usize,
    /// The blinds of that level.
    pub blinds: Blinds,
    /// The next level's blinds, and the milliseconds until it begins.
    pub next: Option<(Blinds, u64)>,
    /// The host has stopped the clock.
    pub paused: bool,
    /// The time is counting down.
    pub running: bool,
    /// The level has been played, and a break lasts until the next begins.
    pub on_break: bool,
    /// The milliseconds until a break, if one follows this level and has not begun.
    pub until_break: Option<u64>,
}

impl Clock {
    /// Reads the clock at `now`, in milliseconds since 1970.
    pub fn read(&self, tournament: &Tournament, now: u64) -> ClockReading {
        let elapsed = self.elapsed_at(now);
        let has_begun = |&index: &usize| tournament.start_ms(index) <= elapsed;
        let index = (1..tournament.levels.len()).take_while(has_begun).count();
        let end = tournament.start_ms(index) + tournament.level_ms();
        let has_break = tournament.has_break_after(index + 1);
        let blinds = |index: usize| tournament.levels.get(index).copied();
        ClockReading {
            level: index + 1,
            blinds: blinds(index).unwrap_or(crate::Settings::default().blinds),
            next: blinds(index + 1).map(|next| (next, tournament.start_ms(index + 1) - elapsed)),
            paused: self.paused,
            running: self.is_counting() && self.waited(now) < self.idle_ms(),
            on_break: has_break && elapsed >= end,
            until_break: (has_break && elapsed < end).then(|| end - elapsed),
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    fn idle_ms(&self) -> u64 {
        IDLE_MS + self.break_ms
    }

    fn is_counting(&self) -> bool {
        self.started && !self.paused
    }

    /// The time since the last step, less what is only the system's time returning from a setback.
    fn waited(&self, now: u64) -> u64 {
        let gap = now.saturating_sub(self.last_step);
        gap.checked_sub(self.setback_ms).unwrap_or(gap)
    }

    fn elapsed_at(&self, now: u64) -> u64 {
        let back = self.last_step.saturating_sub(now);
        match self.leap_ms.and_then(|leap| leap.checked_sub(back)) {
            Some(wait) if wait < self.idle_ms() && back > LEAST_LEAP_MS => {
                (self.elapsed_ms + wait).saturating_sub(self.idle_ms())
            }
            _ if self.is_counting() => self.elapsed_ms + self.waited(now).min(self.idle_ms()),
            _ => self.elapsed_ms,
        }
    }

    fn pass_time(&mut self, now: u64) {
        let elapsed = self.elapsed_at(now);
        if elapsed < self.elapsed_ms {
            self.leap_ms = None;
        } else if now < self.last_step {
            self.setback_ms = self.setback_ms.saturating_add(self.last_step - now);
        } else {
            if elapsed - self.elapsed_ms == self.idle_ms() {
                self.leap_ms = Some(self.waited(now));
            }
            if now - self.last_step >= self.setback_ms {
                self.setback_ms = 0;
            }
        }
        self.elapsed_ms = elapsed;
    }

    pub(crate) fn advance(&mut self, entry: &Entry, is_takeover: bool, tournament: &Tournament) {
        if is_takeover {
            // A new host's watch may differ from the old one's, and play had stopped anyway.
            (self.setback_ms, self.leap_ms) = (0, None);
        } else {
            self.pass_time(entry.at);
        }
        (self.last_step, self.break_ms) = (entry.at, tournament.break_ms());
        for event in &entry.events {
            match *event {
                Event::Game(GameEvent::Dealt(_) | GameEvent::DealtAs(_)) => self.started = true,
                Event::Game(GameEvent::Closed(_)) => self.started = false,
                Event::Clock(ClockEvent::Paused(paused)) => self.paused = paused,
                Event::Clock(ClockEvent::Level(level)) => {
                    let index = level.clamp(1, tournament.levels.len().max(1)) - 1;
                    self.elapsed_ms = tournament.start_ms(index);
                    self.leap_ms = None;
                }
                _ => {}
            }
        }
    }
}
