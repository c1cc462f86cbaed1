//! Opening a table, and letting devices and players in and out.

use super::Draft;
use crate::event::{Event, GameEvent, RosterEvent};
use crate::limits::{MAX_DEVICES, MAX_PLAYERS};
use crate::refusal::require;
use crate::{
    Chips, DeviceId, DeviceKey, MAX_SEATS, Name, Night, Plain, PlayerId, Refusal, Settings, TableId,
};

impl Night {
    /// The events of a night's first step.
    pub(crate) fn opening(
        table: TableId,
        linked: bool,
        host: DeviceKey,
        settings: &Settings,
        players: &[Name],
    ) -> Result<Vec<Event>, Refusal> {
        settings.check()?;
        require!(
            linked || players.len() >= 2,
            "a game on one device takes at least two players"
        );
        let night = Self::empty();
        let mut draft = Draft::new(night.present(), DeviceId(0), 0, &Plain)?;
        draft.record(RosterEvent::Opened { table, linked });
        draft.record(RosterEvent::Joined(host));
        draft.emit(GameEvent::configured(settings.clone()))?;
        draft.seat_all(players, None, None)?;
        Ok(draft.events)
    }

    /// A device's id, and the events that let it in with its players.
    pub(crate) fn admission(
        &self,
        key: DeviceKey,
        players: &[Name],
    ) -> Result<(DeviceId, Vec<Event>), Refusal> {
        let next = DeviceId(self.roster.members.len() as u8);
        let id = self.roster.id_of(key).unwrap_or(next);
        require!(
            usize::from(id.0) < MAX_DEVICES,
            "{MAX_DEVICES} devices have joined this night, which is the limit"
        );
        let mut draft = Draft::new(self.present(), id, 0, &Plain)?;
        draft.record(RosterEvent::Joined(key));
        draft.seat_all(players, None, None)?;
        Ok((draft.by, draft.events))
    }
}

impl Draft<'_> {
    pub(super) fn add(
        &mut self,
        name: &Name,
        after: Option<PlayerId>,
        chips: Option<Chips>,
    ) -> Result<(), Refusal> {
        self.free_chair()?;
        let chair = after
            .map(|neighbour| self.make_room(neighbour))
            .transpose()?;
        let chips = chips.map(|chips| self.first_purchase(chips)).transpose()?;
        self.seat_all(std::slice::from_ref(name), chair, chips)
    }

    /// What a player may sit down with, if that is `chips`.
    pub(super) fn first_purchase(&self, chips: Chips) -> Result<Chips, Refusal> {
        let stack = self.game.settings.stack;
        require!(chips > 0, "buy at least one chip");
        require!(
            chips == stack || !self.game.is_tournament(),
            "everyone in this tournament starts with {} chips",
            self.chips(stack)
        );
        Ok(chips)
    }

    fn seat_all(
        &mut self,
        names: &[Name],
        chair: Option<u8>,
        chips: Option<Chips>,
    ) -> Result<(), Refusal> {
        require!(
            names.is_empty() || !self.game.is_closed(),
            "the night has ended: join with no seat to see its results"
        );
        require!(
            names.len() <= MAX_SEATS,
            "a table has at most {MAX_SEATS} seats"
        );
        let first = self.before.roster.next_player().0;
        for (index, name) in names.iter().enumerate() {
            let is_repeat = names[..index]
                .iter()
                .any(|other| other.matches(name.as_str()));
            require!(!is_repeat, "two players are named {name}");
            if let Some(holder) = self.namesake(name) {
                return Err(self.name_taken(holder));
            }
            let is_over = self.game.is_tournament() && self.before.game.champion().is_some();
            require!(!is_over, "the tournament is over");
            let player = PlayerId(first + index as u16);
            require!(
                usize::from(player.0) < MAX_PLAYERS,
                "{MAX_PLAYERS} players have sat at this table, which is the limit"
            );
            let chair = chair.map_or_else(|| self.free_chair(), Ok)?;
            self.record(RosterEvent::Named(player, name.clone()));
            self.emit(GameEvent::Seated { player, chair })?;
            self.buy(player, chips.unwrap_or(self.game.settings.stack))?;
        }
        Ok(())
    }

    fn name_taken(&self, holder: PlayerId) -> Refusal {
        let name = self.name(holder);
        let is_joining = matches!(
            self.events.first(),
            Some(Event::Roster(RosterEvent::Joined(_)))
        );
        let has_left = self
            .game
            .account(holder)
            .is_some_and(|held| held.chair.is_none());
        let remedy = match () {
            () if is_joining => ", or join with no seat and ask the host to move that seat to you",
            () if has_left => ", or bring that player back to the table",
            () => "",
        };
        Refusal::illegal(format!("the name {name} is taken: choose another{remedy}"))
    }

    pub(super) fn move_seat(&mut self, player: PlayerId, device: DeviceId) -> Result<(), Refusal> {
        self.host_only("move a seat to another device")?;
        self.known(player)?;
        self.check_present(device)?;
        require!(
            self.before.roster.device_of(player) != Some(device),
            "{} plays on that device already",
            self.name(player)
        );
        self.record(RosterEvent::Assigned(player, device));
        Ok(())
    }

    pub(super) fn remove_device(&mut self, device: DeviceId) -> Result<(), Refusal> {
        self.host_only("remove a device")?;
        self.check_present(device)?;
        require!(device != self.by, "the host cannot remove itself");
        self.record(RosterEvent::Removed(device));
        let before = self.before;
        for account in &before.game.accounts {
            if before.roster.device_of(account.id) == Some(device) {
                self.record(RosterEvent::Assigned(account.id, self.by));
            }
        }
        Ok(())
    }

    /// The step is taken in the name of the new host, which only a replica can do.
    pub(super) fn hand_over(&mut self, device: DeviceId) -> Result<(), Refusal> {
        self.host_only("hand the hosting over")?;
        self.check_present(device)?;
        require!(device != self.by, "this device is the host already");
        let is_page = self
            .before
            .roster
            .member(device)
            .is_some_and(|member| member.is_page());
        require!(
            !is_page,
            "a browser cannot host: it takes a device with the app"
        );
        self.record(RosterEvent::TookOver);
        Ok(())
    }

    fn check_present(&self, device: DeviceId) -> Result<(), Refusal> {
        let is_present = self.before.roster.devices().any(|(id, _)| id == device);
        require!(
            is_present,
            "there is no device {} at this table",
            device.number()
        );
        Ok(())
    }
}
