//! A tournament's blind clock. It is worked out from the times of the steps, so it needs no ticks.

use crate::event::{ClockEvent, Entry, Event, GameEvent, RosterEvent};
use crate::{Blinds, Tournament};

/// The clock stands still once no step has come for this long, so that a night put away and
/// resumed another day does not open at the last level.
const IDLE_MS: u64 = 30 * 60_000;

/// A blind clock as of the last step. It starts with the first hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    started: bool,
    paused: bool,
    elapsed_ms: u64,
    last_step: u64,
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
}

impl Clock {
    /// Reads the clock at `now`, in milliseconds since 1970.
    pub fn read(&self, tournament: &Tournament, now: u64) -> ClockReading {
        let length = level_ms(tournament);
        let elapsed = self.elapsed_at(now);
        let last = tournament.levels.len().saturating_sub(1);
        let index = usize::try_from(elapsed / length).map_or(last, |index| index.min(last));
        let blinds = |index: usize| tournament.levels.get(index).copied();
        ClockReading {
            level: index + 1,
            blinds: blinds(index).unwrap_or(crate::Settings::default().blinds),
            next: blinds(index + 1).map(|next| (next, length - elapsed % length)),
            paused: self.paused,
            running: self.started && !self.paused && now.saturating_sub(self.last_step) < IDLE_MS,
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    fn elapsed_at(&self, now: u64) -> u64 {
        let running = self.started && !self.paused;
        let since = now.saturating_sub(self.last_step).min(IDLE_MS);
        self.elapsed_ms + if running { since } else { 0 }
    }

    pub(crate) fn advance(&mut self, entry: &Entry, tournament: &Tournament) {
        // A new host's watch may differ from the old one's, and play had stopped anyway.
        let is_takeover = |event: &Event| matches!(event, Event::Roster(RosterEvent::TookOver));
        if !entry.events.iter().any(is_takeover) {
            self.elapsed_ms = self.elapsed_at(entry.at);
        }
        self.last_step = entry.at;
        for event in &entry.events {
            match *event {
                Event::Game(GameEvent::Dealt(_)) => self.started = true,
                Event::Clock(ClockEvent::Paused(paused)) => self.paused = paused,
                Event::Clock(ClockEvent::Level(level)) => {
                    let index = level.clamp(1, tournament.levels.len().max(1)) - 1;
                    self.elapsed_ms = index as u64 * level_ms(tournament);
                }
                _ => {}
            }
        }
    }
}

fn level_ms(tournament: &Tournament) -> u64 {
    u64::from(tournament.level_minutes.max(1)) * 60_000
}
