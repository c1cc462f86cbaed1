//! The host's one decision: which events a command brings about, or why it is refused.

mod admission;
mod books;
mod cards;
mod games;
mod hand;
mod places;
mod reaward;
mod seating;
mod stale;
mod table;
mod undo;

use crate::event::{Event, GameEvent, Paid, RosterEvent};
use crate::game::{Account, Game};
use crate::limits::MAX_STEPS;
use crate::refusal::require;
use crate::roster::Roster;
use crate::{Blinds, Chips, Clock, Command, DeviceId, Night, PlayerId, Refusal, Wording};

pub(crate) use undo::NoUndo;

/// All that the decision reads of a night. Only an undo needs its log.
#[derive(Clone, Copy)]
pub(crate) struct Present<'a> {
    pub(crate) game: &'a Game,
    pub(crate) roster: &'a Roster,
    pub(crate) clock: &'a Clock,
    pub(crate) steps: usize,
}

/// A step in the making: its events so far, and the game after them.
struct Draft<'a> {
    before: Present<'a>,
    by: DeviceId,
    now: u64,
    words: &'a dyn Wording,
    game: Game,
    events: Vec<Event>,
}

impl Night {
    pub(crate) fn present(&self) -> Present<'_> {
        Present {
            game: &self.game,
            roster: &self.roster,
            clock: &self.clock,
            steps: self.entries.len(),
        }
    }

    /// The events that `command` from device `by` would bring about.
    pub(crate) fn decide(
        &self,
        by: DeviceId,
        command: &Command,
        now: u64,
    ) -> Result<Vec<Event>, Refusal> {
        let undo = || self.undo_target(by).map(|entry| entry.seq);
        self.present()
            .decide(by, command, now, &**self.settings(), undo)
    }
}

impl Present<'_> {
    /// As [`Night::decide`]. `undo` finds the step that an undo would take back.
    pub(crate) fn decide(
        self,
        by: DeviceId,
        command: &Command,
        now: u64,
        words: &dyn Wording,
        undo: impl FnOnce() -> Result<u64, NoUndo>,
    ) -> Result<Vec<Event>, Refusal> {
        let mut draft = Draft::new(self, by, now, words)?;
        draft.run(command, undo)?;
        if *command != Command::Undo {
            draft.play_on()?;
        }
        Ok(draft.events)
    }

    /// The blinds for a hand dealt at `now`, and a tournament's level. The deal after a misdeal
    /// keeps the level that it had.
    pub(crate) fn blinds_at(self, now: u64) -> (Blinds, Option<usize>) {
        let Some(tournament) = &self.game.settings.tournament else {
            return (self.game.settings.blinds, None);
        };
        let reading = self.clock.read(tournament, now);
        let kept = self.game.misdealt.as_ref().and_then(|deal| {
            let blinds = tournament.levels.get(deal.level?.checked_sub(1)?)?;
            Some((*blinds, deal.level))
        });
        kept.unwrap_or((reading.blinds, Some(reading.level)))
    }
}

impl<'a> Draft<'a> {
    fn new(
        before: Present<'a>,
        by: DeviceId,
        now: u64,
        words: &'a dyn Wording,
    ) -> Result<Self, Refusal> {
        require!(
            before.steps < MAX_STEPS,
            "this night has reached {MAX_STEPS} steps: settle up and open a new table"
        );
        Ok(Self {
            before,
            by,
            now,
            words,
            game: before.game.clone(),
            events: Vec::new(),
        })
    }

    fn run(
        &mut self,
        command: &Command,
        undo: impl FnOnce() -> Result<u64, NoUndo>,
    ) -> Result<(), Refusal> {
        require!(
            !self.game.is_closed() || command.outlasts_the_night(),
            "the night has ended, and its results stand"
        );
        match *command {
            Command::Deal => self.deal(),
            Command::Act(action) => self.act_for_own(action),
            Command::ActFor(player, action) => self.act_for(player, action),
            Command::Win(ref winners) => self.win(winners),
            Command::Show(player, ref cards) => self.show(player, cards),
            Command::Muck(player) => self.muck(player),
            Command::Board { run, ref cards } => self.board(run, cards),
            Command::RunIt { runs, player } => self.run_it(runs, player),
            Command::Undo => self.undo(undo()),
            Command::Misdeal => self.misdeal(),
            Command::Rebuy(player, chips) => self.rebuy(player, chips),
            Command::Correct(player, stack) => self.correct(player, stack),
            Command::Transfer { from, to, chips } => self.transfer(from, to, chips),
            Command::Add(ref name) => self.add(name, None, None),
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
            Command::BuyIn(price) => self.set_buy_in(price),
            Command::LiveOdds(on) => self.configure(|rules| rules.live_odds = on),
            Command::Hints(on) => self.configure(|rules| rules.hints = on),
            Command::Pause(paused) => self.pause(paused),
            Command::Level(level) => self.set_level(level),
            Command::MoveSeat(player, device) => self.move_seat(player, device),
            Command::RemoveDevice(device) => self.remove_device(device),
            Command::AddAt {
                ref name,
                after,
                chips,
            } => self.add(name, after, chips),
            Command::Place {
                player,
                after,
                chips,
            } => self.place(player, after, chips),
            Command::Draw { seats } => self.draw(seats),
            Command::HandOver(device) => self.hand_over(device),
            Command::LastHands(count) => self.call_last_hands(count),
            Command::SmallestChip(chip) => self.configure(|rules| rules.smallest_chip = chip),
            Command::CheckAround => self.check_around(),
            Command::WinAll(player) => self.win_all(player),
            Command::DealOn => self.deal_on(),
            Command::AddOn(player) => self.add_on(player),
            Command::Reaward {
                hand,
                pot,
                run,
                half,
                ref winners,
            } => self.reaward(hand, (pot, run, half), winners),
            Command::Paid { from, to, amount } => self.pay(Paid { from, to, amount }, true),
            Command::Unpaid { from, to, amount } => self.pay(Paid { from, to, amount }, false),
            Command::Banker(banker) => self.name_banker(banker),
            Command::End(ref chop) => self.end(chop),
            Command::CameraDeals(on) => self.configure(|rules| rules.camera_deals = on),
            Command::Games(ref games) => self.configure(|rules| rules.games = games.clone()),
            Command::DealGame(game) => self.deal_game(game),
            Command::Bomb(bomb) => self.call_bomb(bomb),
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

    /// A player's name, for a refusal.
    fn name(&self, player: PlayerId) -> String {
        self.words.name(self.before.roster.call(player))
    }

    /// An amount, for a refusal.
    fn chips(&self, chips: Chips) -> String {
        self.words.chips(chips)
    }

    fn is_host(&self) -> bool {
        self.by == self.before.roster.host
    }

    /// Whether the sender plays this seat.
    fn holds(&self, player: PlayerId) -> bool {
        self.before.roster.device_of(player) == Some(self.by)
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
