//! A night: the log of its steps, and the table that they add up to.

use std::sync::Arc;

use crate::event::{Entry, Event, GameEvent, Mismatch, RosterEvent, ensure};
use crate::game::Game;
use crate::limits::{MAX_EVENTS, MAX_STEPS};
use crate::roster::Roster;
use crate::{Clock, DeviceKey, Mark, Member, Name, Settings, TableId, epoch};

/// Every step of one night, and where they leave the table.
#[derive(Clone, Debug)]
pub struct Night {
    pub(crate) entries: Vec<Entry>,
    /// The running checksum after each entry.
    stamps: Vec<u32>,
    /// The indices of the entries whose game events stand.
    pub(crate) standing: Vec<usize>,
    /// The game before each deal, and how many of `standing` made it. Undo replays from the
    /// nearest, so its cost does not grow with the night.
    pub(crate) checkpoints: Vec<(usize, Game)>,
    pub(crate) game: Game,
    pub(crate) roster: Roster,
    pub(crate) clock: Clock,
    /// The steps that changed the price of chips already played with, and after how many hands.
    pub(crate) repricings: Vec<(u64, u64)>,
}

impl Night {
    pub(crate) fn empty() -> Self {
        Self {
            entries: Vec::new(),
            stamps: Vec::new(),
            standing: Vec::new(),
            checkpoints: Vec::new(),
            game: Game::default(),
            roster: Roster::new(),
            clock: Clock::default(),
            repricings: Vec::new(),
        }
    }

    /// Which night this is.
    pub fn table(&self) -> TableId {
        self.roster.table
    }

    /// When the table was opened, in milliseconds since 1970 by the host's clock.
    pub fn began_ms(&self) -> u64 {
        self.entries.first().map_or(0, |entry| entry.at)
    }

    /// Whether other devices can join, which they cannot in hotseat.
    pub fn is_linked(&self) -> bool {
        self.roster.linked
    }

    /// The last step.
    pub fn mark(&self) -> Mark {
        self.mark_at(self.entries.len())
    }

    /// Changes when another device takes over as host.
    pub(crate) fn epoch(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.epoch)
    }

    /// Whether a step began another host's term.
    pub(crate) fn is_takeover(&self, entry: &Entry) -> bool {
        let before = (entry.seq as usize).checked_sub(2);
        let before = before.and_then(|index| self.entries.get(index));
        before.is_some_and(|before| epoch::term(before.epoch) != epoch::term(entry.epoch))
    }

    /// The stakes and house rules.
    pub fn settings(&self) -> &Arc<Settings> {
        &self.game.settings
    }

    /// Everyone who has played, in the order in which they came.
    pub fn players(&self) -> Vec<Name> {
        let names = self
            .game
            .accounts
            .iter()
            .map(|held| self.roster.name(held.id));
        names.flatten().cloned().collect()
    }

    /// How many hands are finished.
    pub fn hands_played(&self) -> u64 {
        self.game.hands
    }

    /// Every device that has joined, in order. The first opened the table.
    pub fn members(&self) -> &[Member] {
        &self.roster.members
    }

    /// How many times a device has been removed. An invite from before a removal must not work.
    pub fn removals(&self) -> u64 {
        self.roster.removals
    }

    /// The device that decides the steps.
    pub fn host(&self) -> Option<DeviceKey> {
        self.roster.member(self.roster.host).map(|host| host.key)
    }

    /// The mark after `count` steps, which the log must have.
    pub(crate) fn mark_at(&self, count: usize) -> Mark {
        Mark {
            seq: count as u64,
            stamp: count.checked_sub(1).map_or(0, |index| self.stamps[index]),
        }
    }

    /// The step that dealt the hand in play, or the last hand.
    pub(crate) fn deal_mark(&self) -> Option<Mark> {
        let &(place, _) = self
            .checkpoints
            .last()
            .filter(|_| self.game.hand.is_some())?;
        Some(self.mark_at(self.standing.get(place)? + 1))
    }

    /// The steps after `mark`, if this log passes through it.
    pub(crate) fn since(&self, mark: Mark) -> Option<&[Entry]> {
        let count = usize::try_from(mark.seq).ok()?;
        let later = self.entries.get(count..)?;
        (self.mark_at(count) == mark).then_some(later)
    }

    /// Makes this copy equal to `original` again. It costs only the steps that the copy lacks,
    /// unless the original has dropped some at a takeover.
    pub fn follow(&mut self, original: &Self) {
        let Some(later) = original.since(self.mark()) else {
            return self.clone_from(original);
        };
        for entry in later {
            // It fitted the original, after these same steps.
            let _ = self.push(entry.clone());
        }
    }

    /// Adds a step. One that does not fit changes nothing.
    pub(crate) fn push(&mut self, entry: Entry) -> Result<(), Mismatch> {
        self.check_heading(&entry)?;
        if let Err(mismatch) = self.apply(&entry) {
            self.truncate(self.entries.len());
            return Err(mismatch);
        }
        self.stamps.push(self.mark().after(&entry).stamp);
        self.entries.push(entry);
        Ok(())
    }

    /// Keeps only the first `count` steps.
    pub(crate) fn truncate(&mut self, count: usize) {
        let entries = std::mem::replace(self, Self::empty()).entries;
        for entry in entries.into_iter().take(count) {
            // Each fitted before, in this same order.
            let _ = self.push(entry);
        }
    }

    fn check_heading(&self, entry: &Entry) -> Result<(), Mismatch> {
        ensure(self.entries.len() < MAX_STEPS, "too many steps")?;
        ensure(
            entry.events.len() <= MAX_EVENTS,
            "too many events in a step",
        )?;
        ensure(
            entry.seq == self.mark().seq + 1,
            "a step is missing or repeated",
        )?;
        let opens = matches!(
            entry.events.first(),
            Some(Event::Roster(RosterEvent::Opened { .. }))
        );
        ensure(
            opens == self.entries.is_empty(),
            "the first step must open the table",
        )?;
        let new_host = opens || entry.events.contains(&Event::Roster(RosterEvent::TookOver));
        let fits = if new_host {
            entry.epoch > self.epoch()
        } else {
            entry.epoch == self.epoch()
        };
        ensure(
            fits && entry.epoch < epoch::END,
            "a step is of the wrong epoch",
        )
    }

    fn apply(&mut self, entry: &Entry) -> Result<(), Mismatch> {
        if entry.deal().is_some() {
            self.checkpoints
                .push((self.standing.len(), self.game.clone()));
        }
        for event in &entry.events {
            match *event {
                Event::Game(ref event) => {
                    if let GameEvent::Seated { player, .. } = *event {
                        ensure(self.roster.name(player).is_some(), "a player has no name")?;
                    }
                    if let Some(settings) = event.settings()
                        && self.game.is_repriced_by(settings.buy_in)
                    {
                        self.repricings.push((entry.seq, self.game.hands));
                    }
                    self.game.apply(event)?;
                }
                Event::Roster(ref event) => self.roster.apply(event, entry.by)?,
                Event::Clock(_) => {}
                Event::Undone(seq) => {
                    ensure(entry.game_events().next().is_none(), "an undo also plays")?;
                    self.undo(seq)?;
                }
            }
        }
        ensure(self.roster.member(entry.by).is_some(), "an unknown device")?;
        if entry.game_events().next().is_some() {
            self.standing.push(self.entries.len());
        }
        if let Some(tournament) = &self.game.settings.tournament {
            let is_takeover = self.is_takeover(entry);
            self.clock.advance(entry, is_takeover, tournament);
        }
        Ok(())
    }

    fn undo(&mut self, seq: u64) -> Result<(), Mismatch> {
        let is_target = |&index: &usize| self.entries[index].seq == seq;
        let place = self.standing.iter().rposition(is_target);
        let place = place.ok_or(Mismatch("an undo of no standing step"))?;
        self.game = self.game_without(place)?;
        self.standing.remove(place);
        let kept = self
            .checkpoints
            .partition_point(|&(count, _)| count < place);
        self.checkpoints.truncate(kept);
        Ok(())
    }

    /// The game as it would be without the step at `place` in `standing`.
    pub(crate) fn game_without(&self, place: usize) -> Result<Game, Mismatch> {
        let (start, mut game) = self
            .checkpoints
            .iter()
            .rfind(|(count, _)| *count <= place)
            .map_or((0, Game::default()), Clone::clone);
        for (at, &index) in self.standing.iter().enumerate().skip(start) {
            for event in self.entries[index].game_events().filter(|_| at != place) {
                let is_later_deal = at > place && event.deal().is_some();
                ensure(!is_later_deal, "a hand has been dealt since")?;
                game.apply(event)?;
            }
        }
        Ok(game)
    }
}

impl Mark {
    /// The mark of a log that goes on from here with `entry`.
    pub(crate) fn after(self, entry: &Entry) -> Self {
        let bytes = bincode::serde::encode_to_vec(entry, bincode::config::standard());
        let mut checksum = crc32fast::Hasher::new_with_initial(self.stamp);
        checksum.update(&bytes.unwrap_or_default());
        Self {
            seq: self.seq + 1,
            stamp: checksum.finalize(),
        }
    }
}
