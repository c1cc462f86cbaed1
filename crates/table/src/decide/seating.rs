//! Commands about a player's seat and stack.

use super::Draft;
use crate::event::{GameEvent, RosterEvent};
use crate::refusal::require;
use crate::{Chips, MAX_CHIPS, MAX_SEATS, Name, PlayerId, Refusal};

impl Draft<'_> {
    pub(super) fn rebuy(&mut self, player: PlayerId, chips: Chips) -> Result<(), Refusal> {
        let account = self.own_seat(player)?;
        require!(chips > 0, "buy at least one chip");
        if let Some(tournament) = &self.game.settings.tournament {
            let level = self.before.clock.read(tournament, self.now).level;
            let stack = self.game.settings.stack;
            require!(tournament.rebuy_levels > 0, "this tournament has no rebuys");
            require!(
                level <= tournament.rebuy_levels as usize,
                "rebuys ended with level {}",
                tournament.rebuy_levels
            );
            require!(
                chips == stack,
                "a rebuy in this tournament is {} chips",
                self.chips(stack)
            );
            require!(
                account.stack + account.queued <= stack,
                "only a player with {} chips or fewer can rebuy",
                self.chips(stack)
            );
        }
        self.buy(player, chips)
    }

    pub(super) fn add_on(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let (account, name) = (self.own_seat(player)?, self.name(player));
        let rules = self.game.settings.tournament.as_ref();
        let offer = rules.and_then(|rules| Some((rules, rules.add_on?)));
        let (rules, add_on) = offer.ok_or_else(|| Refusal::illegal("this table has no add-on"))?;
        require!(self.game.champion().is_none(), "the tournament is over");
        require!(account.out.is_none(), "{name} is out of the tournament");
        require!(!account.has_add_on, "{name} has had the add-on");
        if let Some(last) = rules.last_add_on_level() {
            let level = self.before.clock.read(rules, self.now).level;
            require!(level <= last, "add-ons ended with level {last}");
        }
        let chips = add_on.chips;
        self.check_room(chips)?;
        self.emit(GameEvent::AddedOn { player, chips })
    }

    pub(super) fn buy(&mut self, player: PlayerId, chips: Chips) -> Result<(), Refusal> {
        self.check_room(chips)?;
        self.emit(GameEvent::Bought { player, chips })
    }

    pub(super) fn check_room(&self, chips: Chips) -> Result<(), Refusal> {
        let room = MAX_CHIPS - self.game.chips();
        require!(
            chips <= room,
            "a night holds at most {} chips",
            self.chips(MAX_CHIPS)
        );
        Ok(())
    }

    pub(super) fn correct(&mut self, player: PlayerId, to: Chips) -> Result<(), Refusal> {
        self.host_only("correct a stack")?;
        require!(
            !self.game.is_tournament(),
            "a tournament's chips cannot be made or taken away: give them from another stack, \
             rebuy, or undo the step that was wrong"
        );
        self.between_hands("correct a stack")?;
        let from = self.own_seat(player)?.stack;
        require!(
            from != to,
            "{} has {} already",
            self.name(player),
            self.chips(to)
        );
        self.check_room(to.saturating_sub(from))?;
        self.emit(GameEvent::Corrected { player, from, to })
    }

    pub(super) fn transfer(
        &mut self,
        from: PlayerId,
        to: PlayerId,
        chips: Chips,
    ) -> Result<(), Refusal> {
        self.between_hands("move chips")?;
        if self.game.is_tournament() {
            self.host_only("move chips in a tournament")?;
            self.own_seat(from)?;
            self.own_seat(to)?;
        }
        let held = self.own(from)?.stack;
        self.known(to)?;
        require!(
            from != to && chips > 0,
            "move at least one chip, to another player"
        );
        require!(
            chips <= held,
            "{} has only {}",
            self.name(from),
            self.chips(held)
        );
        self.emit(GameEvent::Moved { from, to, chips })?;
        self.knock_out()
    }

    pub(super) fn rename(&mut self, player: PlayerId, name: &Name) -> Result<(), Refusal> {
        self.own(player)?;
        require!(
            self.before.roster.call(player) != name.as_str(),
            "that is {name}'s name already"
        );
        let is_free = self.namesake(name).is_none_or(|holder| holder == player);
        require!(is_free, "the name {name} is taken");
        self.record(RosterEvent::Named(player, name.clone()));
        Ok(())
    }

    /// The player who has this name.
    pub(super) fn namesake(&self, name: &Name) -> Option<PlayerId> {
        let mut players = self.before.game.accounts.iter().map(|account| account.id);
        players.find(|&player| name.matches(self.before.roster.call(player)))
    }

    pub(super) fn sit_out(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let account = self.own_seat(player)?;
        require!(
            !account.sitting_out,
            "{} is sitting out already",
            self.name(player)
        );
        self.emit(GameEvent::SittingOut(player, true))
    }

    pub(super) fn sit_in(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let account = self.own(player)?;
        let name = self.name(player);
        if account.chair.is_none() {
            if self.game.is_tournament() {
                require!(account.is_no_show(), "{name} has left the tournament");
                require!(self.game.champion().is_none(), "the tournament is over");
            }
            let chair = self.free_chair()?;
            self.emit(GameEvent::Seated { player, chair })?;
        } else {
            require!(
                account.sitting_out || account.leaving,
                "{name} is not sitting out"
            );
        }
        self.emit(GameEvent::SittingOut(player, false))
    }

    pub(super) fn free_chair(&self) -> Result<u8, Refusal> {
        let full = || {
            Refusal::illegal(format!(
                "the table is full: all {MAX_SEATS} seats are taken"
            ))
        };
        self.game.free_chair().ok_or_else(full)
    }

    pub(super) fn post(&mut self, player: PlayerId, on: bool) -> Result<(), Refusal> {
        let account = self.own_seat(player)?;
        let name = self.name(player);
        require!(self.game.owes_blind(account), "{name} owes no blind");
        require!(account.posting != on, "{name} has chosen that already");
        self.emit(GameEvent::Posting(player, on))
    }

    pub(super) fn straddle(&mut self, player: PlayerId, on: bool) -> Result<(), Refusal> {
        let is_straddling = self.own_seat(player)?.straddling;
        let name = self.name(player);
        require!(
            self.game.live().is_none(),
            "a straddle is announced before the deal"
        );
        require!(!self.game.is_tournament(), "a tournament has no straddles");
        require!(is_straddling || on, "{name} is not straddling");
        require!(!is_straddling || !on, "{name} is straddling already");
        require!(
            !on || self.game.next_bomb().is_none(),
            "a bomb pot has no straddles"
        );
        let chain = self.game.straddles(self.game.settings.blinds);
        require!(
            !on || chain.iter().any(|&(next, _)| next == player),
            "{name} cannot straddle: it takes three players, the button or the seat left of the big \
             blind or of another straddle, and twice that bet in chips"
        );
        self.emit(GameEvent::Straddling(player, on))
    }

    pub(super) fn leave(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let account = self.own_seat(player)?;
        require!(
            !account.leaving,
            "{} leaves when this hand ends",
            self.name(player)
        );
        self.emit(GameEvent::Left(player))?;
        self.knock_out()
    }

    pub(super) fn reseat(&mut self, player: PlayerId, chair: usize) -> Result<(), Refusal> {
        let old = self.own_seat(player)?.chair;
        self.between_hands("change seats")?;
        require!(chair < MAX_SEATS, "the seats are numbered 1 to {MAX_SEATS}");
        let chair = chair as u8;
        require!(
            old != Some(chair),
            "{} sits there already",
            self.name(player)
        );
        if self.game.is_tournament() {
            self.host_only("change seats in a tournament")?;
        }
        if self
            .game
            .sitter(chair)
            .is_some_and(|other| !self.holds(other.id))
        {
            self.host_only("swap two players")?;
        }
        self.emit(GameEvent::Reseated { player, chair })
    }

    pub(super) fn give_button(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.host_only("place the button")?;
        self.between_hands("place the button")?;
        let account = self.own_seat(player)?;
        require!(
            account.stack > 0 && !account.sitting_out,
            "{} is not in the next hand",
            self.name(player)
        );
        self.emit(GameEvent::Button(player))
    }
}
