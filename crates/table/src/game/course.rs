//! Which game comes next: the rotation, and the count to the next bomb pot.

use super::Game;
use crate::event::Deal;
use crate::refusal::require;
use crate::{Blinds, Bomb, GameType, Games, HandKind, Limit, Refusal, Rotation};

/// How far the table has come through its games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    /// The bomb pot that has been called for the next deal.
    pub(crate) called: Option<Bomb>,
    /// The hands finished since the last bomb pot, or since they were set to come.
    since_bomb: u32,
    /// The game of the last hand, and how many in a row it has had. A bomb pot is not counted.
    stint: Option<(GameType, u32)>,
}

impl Course {
    /// The table's games change from `old` to `new`. Each count that they bear on begins again.
    pub(super) fn follow(&mut self, old: &Games, new: &Games) {
        if (&old.list, old.rotation) != (&new.list, new.rotation) {
            self.stint = None;
        }
        if old.bombs.is_none() {
            self.since_bomb = 0;
        }
    }

    /// Counts a hand as it ends.
    pub(super) fn count(&mut self, kind: HandKind) {
        let earlier = self.stint.filter(|stint| stint.0 == kind.game);
        let is_counted = kind.bomb.is_none();
        let hands = earlier.map_or(0, |stint| stint.1) + u32::from(is_counted);
        self.stint = Some((kind.game, hands));
        self.since_bomb = if is_counted { self.since_bomb + 1 } else { 0 };
    }
}

impl Game {
    /// The bomb pot that the next hand is, if it is one.
    pub(crate) fn next_bomb(&self) -> Option<Bomb> {
        let regular = self.settings.games.bombs;
        let due = regular.filter(|&(every, _)| self.course.since_bomb + 1 >= every);
        self.course.called.or(due.map(|(_, bomb)| bomb))
    }

    /// What a hand of so many players would be, if it were dealt now and nobody chose. A game that
    /// cannot serve them gives way to the next that can.
    pub(crate) fn next_kind(&self, players: usize) -> HandKind {
        let Games { list, rotation, .. } = &self.settings.games;
        let place = |(game, hands): (GameType, u32)| {
            let is_done = rotation.is_some_and(|rotation| match rotation {
                Rotation::Orbit => hands as usize >= players,
                Rotation::Hands(length) => hands >= length,
            });
            Some(list.iter().position(|&listed| listed == game)? + usize::from(is_done))
        };
        let (first, bomb) = (self.course.stint.and_then(place), self.next_bomb());
        let in_turn = list
            .iter()
            .cycle()
            .skip(first.unwrap_or(0))
            .take(list.len());
        let mut kinds = in_turn.map(|&game| HandKind { game, bomb });
        let due = kinds.clone().next().unwrap_or_default();
        (kinds.find(|kind| players <= kind.terms().most_players())).unwrap_or(due)
    }

    /// The next deal with its game, which is `choice` if the dealer has made one.
    pub(crate) fn next_hand(
        &self,
        blinds: Blinds,
        level: Option<usize>,
        choice: Option<GameType>,
    ) -> Result<Deal, Refusal> {
        let mut deal = self.next_deal(blinds, level)?;
        let mut kind = self.next_kind(deal.players.len());
        kind.game = choice.unwrap_or(kind.game);
        let most = kind.terms().most_players();
        require!(
            deal.players.len() <= most,
            "one deck serves {most} players at {}{}: change the game, or have a player sit out",
            kind.game.variant,
            ["", " on two boards"][usize::from(kind.has_two_boards())]
        );
        let posts_small = |chair| {
            self.seated()
                .any(|held| held.chair == Some(chair) && deal.has(held.id))
        };
        let is_dead = kind.bomb.is_none() && !posts_small(deal.chairs.small);
        deal.ruling.kind = kind;
        match kind.game.limit {
            Limit::Fixed => deal.ruling.cap = self.settings.games.cap,
            Limit::Pot if is_dead => deal.ruling.dead_blind = blinds.small,
            _ => {}
        }
        Ok(deal)
    }
}
