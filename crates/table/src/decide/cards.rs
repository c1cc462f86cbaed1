//! Commands that enter, correct or give up cards.

use pokar_cards::CardSet;
use pokar_rules::Hand;

use super::Draft;
use crate::cards::spaced;
use crate::event::GameEvent;
use crate::refusal::require;
use crate::{Cards, PlayerId, Refusal};

impl Draft<'_> {
    pub(super) fn show(&mut self, player: PlayerId, cards: &Cards) -> Result<(), Refusal> {
        match self.game.settings.camera_deals {
            true => self.known(player)?,
            false => self.own(player)?,
        };
        let position = self.position(player)?;
        let changed =
            self.attempt(|hand| hand.show_cards(position, cards).map(|()| hand.clone()))?;
        self.check_paid_pots(&changed)?;
        self.emit(GameEvent::Shown(player, cards.clone()))
    }

    pub(super) fn muck(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.own(player)?;
        let position = self.position(player)?;
        self.attempt(|hand| match self.game.is_tournament() {
            true => hand.muck(position),
            false => hand.concede(position),
        })?;
        self.emit(GameEvent::Mucked(player))
    }

    pub(super) fn board(&mut self, run: usize, cards: &Cards) -> Result<(), Refusal> {
        let changed = self.attempt(|hand| hand.set_board(run, cards).map(|()| hand.clone()))?;
        let first = &self.live()?.hand.boards()[0];
        let common = &first[..first.len().min(changed.common_cards())];
        let kept = changed.boards()[0].iter().take(common.len()).copied();
        require!(
            run == 0 || kept.collect::<CardSet>() == common.iter().copied().collect(),
            "every run begins with {}: if those cards are wrong, correct the first board",
            spaced(common)
        );
        self.check_paid_pots(&changed)?;
        self.emit(GameEvent::Board {
            run: run as u8,
            cards: cards.clone(),
        })
    }

    /// Refuses cards by which a pot that is paid would have other winners, or no known ones.
    fn check_paid_pots(&self, changed: &Hand) -> Result<(), Refusal> {
        let live = self.live()?;
        let parts = live.hand.contested();
        for ((part, award), ((_, before), (_, after))) in
            parts.zip(live.hand.reviews().zip(changed.reviews()))
        {
            let [before, after] = [before, after].map(|verdict| verdict.map(|it| it.winners));
            let paid = award.winners().collect();
            require!(
                after == before || after == Some(paid),
                "{} is paid, and these cards would change who wins it: undo that payout first",
                live.which_pot(part)
            );
        }
        Ok(())
    }
}
