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
        self.configure(|settings| settings.set_blinds(blinds))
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

    pub(super) fn deal_on(&mut self) -> Result<(), Refusal> {
        self.levels()?;
        let rules = self.game.settings.tournament.as_ref();
        let reading = rules.map(|rules| self.before.clock.read(rules, self.now));
        let reading = reading.filter(|reading| reading.paused || reading.on_break);
        let reading = reading.ok_or_else(|| Refusal::illegal("the clock is running"))?;
        if reading.paused {
            self.pause(false)?;
        }
        let Some((blinds, _)) = reading.next.filter(|_| reading.on_break) else {
            return self.deal();
        };
        self.set_level(reading.level + 1)?;
        match self.game.misdealt {
            Some(_) => self.deal(),
            None => self.deal_at((blinds, Some(reading.level + 1)), None),
        }
    }

    /// How many levels the clock has, if the sender may set it.
    fn levels(&self) -> Result<usize, Refusal> {
        self.host_only("set the blind clock")?;
        let tournament = self.game.settings.tournament.as_ref();
        let count = tournament.map(|tournament| tournament.levels.len());
        count.ok_or_else(|| Refusal::illegal("a cash game has no blind clock"))
    }
}
