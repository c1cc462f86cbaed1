//! Commands about the whole table: the stakes and the clock.

use super::Draft;
use crate::event::{ClockEvent, Event, GameEvent};
use crate::refusal::require;
use crate::{Blinds, Refusal, Settings};

impl Draft<'_> {
    pub(super) fn set_blinds(&mut self, blinds: Blinds) -> Result<(), Refusal> {
        require!(
            !self.game.is_tournament(),
            "a tournament's blinds follow its levels"
        );
        self.configure(|settings| settings.blinds = blinds)
    }

    pub(super) fn configure(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), Refusal> {
        self.host_only("change the table's settings")?;
        let mut settings = Settings::clone(&self.game.settings);
        change(&mut settings);
        settings.check()?;
        require!(
            settings != *self.game.settings,
            "the table is set that way already"
        );
        self.emit(GameEvent::configured(settings))
    }

    pub(super) fn pause(&mut self, paused: bool) -> Result<(), Refusal> {
        self.levels()?;
        let state = if paused {
            "paused already"
        } else {
            "not paused"
        };
        require!(
            self.before.clock.is_paused() != paused,
            "the clock is {state}"
        );
        self.events.push(Event::Clock(ClockEvent::Paused(paused)));
        Ok(())
    }

    pub(super) fn set_level(&mut self, level: usize) -> Result<(), Refusal> {
        let count = self.levels()?;
        require!(
            (1..=count).contains(&level),
            "the levels are numbered 1 to {count}"
        );
        self.events.push(Event::Clock(ClockEvent::Level(level)));
        Ok(())
    }

    /// How many levels the clock has, if the sender may set it.
    fn levels(&self) -> Result<usize, Refusal> {
        self.host_only("set the blind clock")?;
        let tournament = self.game.settings.tournament.as_ref();
        let count = tournament.map(|tournament| tournament.levels.len());
        count.ok_or_else(|| Refusal::illegal("a cash game has no blind clock"))
    }
}
