//! Commands about the whole table: undo, the stakes and the clock.

use super::Draft;
use crate::event::{ClockEvent, Entry, Event, GameEvent};
use crate::refusal::require;
use crate::{Blinds, DeviceId, Night, Refusal, Settings};

impl Night {
    /// The step that an undo from device `by` would take back.
    pub(crate) fn undo_target(&self, by: DeviceId) -> Result<&Entry, Refusal> {
        for (place, &index) in self.standing.iter().enumerate().rev() {
            let entry = &self.entries[index];
            if entry.is_join() {
                continue;
            }
            if by == self.roster.host || entry.by == by {
                return match self.game_without(place) {
                    Ok(_) => Ok(entry),
                    Err(why) => Err(Refusal::illegal(format!(
                        "that cannot be undone now: {why}"
                    ))),
                };
            }
            if !entry.game_events().all(GameEvent::is_personal) {
                let last = self.describe(entry);
                return Err(Refusal::forbidden(format!(
                    "only the host can undo another device's step ({last})"
                )));
            }
        }
        Err(Refusal::illegal("there is nothing to undo"))
    }
}

impl Draft<'_> {
    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let target = self.night.undo_target(self.by)?;
        self.events.push(Event::Undone(target.seq));
        Ok(())
    }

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
        self.emit(GameEvent::Configured(Box::new(settings)))
    }

    pub(super) fn pause(&mut self, paused: bool) -> Result<(), Refusal> {
        self.levels()?;
        let state = if paused {
            "paused already"
        } else {
            "not paused"
        };
        require!(
            self.night.clock.is_paused() != paused,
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
