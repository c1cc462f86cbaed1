//! Commands that choose the game, and call bomb pots.

use super::Draft;
use crate::event::GameEvent;
use crate::refusal::require;
use crate::{Bomb, GameType, PlayerId, Refusal};

impl Draft<'_> {
    pub(super) fn deal_game(&mut self, game: GameType) -> Result<(), Refusal> {
        let games = &self.game.settings.games;
        require!(
            games.is_dealers_choice(),
            "this table does not play dealer's choice"
        );
        require!(
            games.list.contains(&game),
            "{game} is not on this table's list"
        );
        self.deal_at(self.before.blinds_at(self.now), Some(game))
    }

    /// In dealer's choice, lets only the host and `dealer` go on.
    pub(super) fn chooser_only(&self, dealer: PlayerId) -> Result<(), Refusal> {
        let is_choice = self.game.settings.games.is_dealers_choice();
        if !is_choice || self.is_host() || self.holds(dealer) {
            return Ok(());
        }
        let name = self.name(dealer);
        Err(Refusal::forbidden(format!("it is {name}'s choice")))
    }

    pub(super) fn call_bomb(&mut self, bomb: Option<Bomb>) -> Result<(), Refusal> {
        let (blinds, level) = self.before.blinds_at(self.now);
        let is_open = self.game.settings.games.is_dealers_choice() && self.game.live().is_none();
        let deal = self.game.next_deal(blinds, level).ok().filter(|_| is_open);
        match deal.and_then(|deal| deal.button()) {
            Some(dealer) => self.chooser_only(dealer)?,
            None => self.host_only("call a bomb pot")?,
        }
        match bomb {
            Some(bomb) => bomb.check()?,
            None => {
                require!(self.game.course.called.is_some(), "no bomb pot is called");
            }
        }
        require!(
            bomb != self.game.course.called,
            "that bomb pot is called already"
        );
        self.emit(GameEvent::BombCalled(bomb))
    }
}
