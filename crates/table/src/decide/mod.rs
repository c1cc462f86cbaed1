//! The host's one decision: which events a command brings about, or why it is refused.

mod admission;
mod hand;
mod seating;
mod stale;
mod table;

use crate::event::{Event, GameEvent, RosterEvent};
use crate::game::{Account, Game};
use crate::limits::MAX_STEPS;
use crate::refusal::require;
use crate::{Command, DeviceId, Night, PlayerId, Refusal};

/// A step in the making: its events so far, and the game after them.
struct Draft<'a> {
    night: &'a Night,
    by: DeviceId,
    now: u64,
    game: Game,
    events: Vec<Event>,
}

impl Night {
    /// The events that `command` from device `by` would bring about.
    pub(crate) fn decide(
        &self,
        by: DeviceId,
        command: &Command,
        now: u64,
    ) -> Result<Vec<Event>, Refusal> {
        let mut draft = Draft::new(self, by, now)?;
        draft.run(command)?;
        if *command != Command::Undo {
            draft.play_on()?;
        }
        Ok(draft.events)
    }
}

impl<'a> Draft<'a> {
    fn new(night: &'a Night, by: DeviceId, now: u64) -> Result<Self, Refusal> {
        require!(
            night.entries.len() < MAX_STEPS,
            "this night has reached {MAX_STEPS} steps: settle up and open a new table"
        );
        Ok(Self {
            night,
            by,
            now,
            game: night.game.clone(),
            events: Vec::new(),
        })
    }

    fn run(&mut self, command: &Command) -> Result<(), Refusal> {
        match *command {
            Command::Deal => self.deal(),
            Command::Act(action) => self.act_for_own(action),
            Command::ActFor(player, action) => self.act_for(player, action),
            Command::Win(ref winners) => self.win(winners),
            Command::Show(player, ref cards) => self.show(player, cards),
            Command::Muck(player) => self.muck(player),
            Command::Board { run, ref cards } => self.board(run, cards),
            Command::RunIt { runs, player } => self.run_it(runs, player),
            Command::Undo => self.undo(),
            Command::Misdeal => self.misdeal(),
            Command::Rebuy(player, chips) => self.rebuy(player, chips),
            Command::Correct(player, stack) => self.correct(player, stack),
            Command::Transfer { from, to, chips } => self.transfer(from, to, chips),
            Command::Add(ref name) => self.add(name),
            Command::Rename(player, ref name) => self.rename(player, name),
            Command::SitOut(player) => self.sit_out(player),
            Command::SitIn(player) => self.sit_in(player),
            Command::Post(player, on) => self.post(player, on),
            Command::Straddle(player, on) => self.straddle(player, on),
            Command::Leave(player) => self.leave(player),
            Command::Reseat(player, chair) => self.reseat(player, chair),
            Command::Button(player) => self.give_button(player),
            Command::Blinds(blinds) => self.set_blinds(blinds),
            Command::BigBlindAnte(on) => self.configure(|rules| rules.big_blind_ante = on),
            Command::BuyIn(price) => self.configure(|rules| rules.buy_in = price),
            Command::LiveOdds(on) => self.configure(|rules| rules.live_odds = on),
            Command::Hints(on) => self.configure(|rules| rules.hints = on),
            Command::Pause(paused) => self.pause(paused),
            Command::Level(level) => self.set_level(level),
            Command::MoveSeat(player, device) => self.move_seat(player, device),
            Command::RemoveDevice(device) => self.remove_device(device),
        }
    }

    fn emit(&mut self, event: GameEvent) -> Result<(), Refusal> {
        let applied = self.game.apply(&event);
        applied.map_err(|mismatch| Refusal::illegal(mismatch.to_string()))?;
        self.events.push(Event::Game(event));
        Ok(())
    }

    fn record(&mut self, event: RosterEvent) {
        self.events.push(Event::Roster(event));
    }

    fn name(&self, player: PlayerId) -> &'a str {
        self.night.roster.call(player)
    }

    fn is_host(&self) -> bool {
        self.by == self.night.roster.host
    }

    /// Whether the sender plays this seat.
    fn holds(&self, player: PlayerId) -> bool {
        self.night.roster.device_of(player) == Some(self.by)
    }

    fn host_only(&self, deed: &str) -> Result<(), Refusal> {
        if self.is_host() {
            return Ok(());
        }
        Err(Refusal::forbidden(format!("only the host can {deed}")))
    }

    /// The account of a player for whom the sender may speak.
    fn own(&self, player: PlayerId) -> Result<&Account, Refusal> {
        let account = self.known(player)?;
        if self.is_host() || self.holds(player) {
            return Ok(account);
        }
        let name = self.name(player);
        Err(Refusal::forbidden(format!(
            "only {name} or the host can do that for {name}"
        )))
    }

    /// Like [`Self::own`], for a player who has not left.
    fn own_seat(&self, player: PlayerId) -> Result<&Account, Refusal> {
        let account = self.own(player)?;
        require!(
            account.chair.is_some(),
            "{} has left the table",
            self.name(player)
        );
        Ok(account)
    }

    fn known(&self, player: PlayerId) -> Result<&Account, Refusal> {
        let account = self.game.account(player);
        account.ok_or_else(|| Refusal::illegal("there is no such player at this table"))
    }

    fn between_hands(&self, deed: &str) -> Result<(), Refusal> {
        require!(
            self.game.live().is_none(),
            "wait until this hand ends to {deed}"
        );
        Ok(())
    }
}
