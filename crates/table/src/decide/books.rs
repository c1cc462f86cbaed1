//! Commands about money that changes hands, and the end of the night.

use super::Draft;
use crate::event::{GameEvent, Paid};
use crate::limits::MAX_PAYMENT;
use crate::refusal::require;
use crate::{Cents, Chop, PlayerId, Refusal};

/// The most hands that can be called as the last.
const MAX_LAST_HANDS: u32 = 99;

impl Draft<'_> {
    /// Records a payment or, unless it `stands`, takes its record back.
    pub(super) fn pay(&mut self, paid: Paid, stands: bool) -> Result<(), Refusal> {
        self.known(paid.from)?;
        self.known(paid.to)?;
        if !self.holds(paid.from) && !self.holds(paid.to) {
            self.host_only("record a payment between two others")?;
        }
        require!(
            paid.from != paid.to && paid.amount > 0,
            "a payment is above zero, and goes to another player"
        );
        require!(
            paid.amount <= MAX_PAYMENT,
            "a payment is at most {}",
            self.words.owed(MAX_PAYMENT)
        );
        self.emit(if stands {
            GameEvent::Paid(paid)
        } else {
            GameEvent::Unpaid(paid)
        })
    }

    pub(super) fn name_banker(&mut self, banker: Option<PlayerId>) -> Result<(), Refusal> {
        self.host_only("choose how to settle up")?;
        banker.map(|player| self.known(player)).transpose()?;
        require!(
            banker != self.game.books.banker,
            "the night is settled that way already"
        );
        self.emit(GameEvent::Banker(banker))
    }

    pub(super) fn set_buy_in(&mut self, price: Option<Cents>) -> Result<(), Refusal> {
        let keeps_unit = price.is_some() == self.game.settings.buy_in.is_some();
        self.configure(|rules| rules.buy_in = price)?;
        require!(
            keeps_unit || self.game.books.paid.is_empty(),
            "that would turn the recorded payments from chips to money, or back: take them back first"
        );
        Ok(())
    }

    pub(super) fn call_last_hands(&mut self, count: Option<u32>) -> Result<(), Refusal> {
        self.host_only("call the last hands")?;
        require!(
            count.is_none_or(|count| (1..=MAX_LAST_HANDS).contains(&count)),
            "call the last 1 to {MAX_LAST_HANDS} hands"
        );
        let dealt = self
            .game
            .live()
            .map_or(self.game.hands, |live| live.deal.hand);
        let last = count.map(|count| dealt + u64::from(count));
        require!(
            last.is_some() || self.game.last_hand.is_some(),
            "no last hands have been called"
        );
        require!(last != self.game.last_hand, "that has been called already");
        self.emit(GameEvent::LastHand(last))
    }

    pub(super) fn end(&mut self, chop: &Chop) -> Result<(), Refusal> {
        self.host_only("end the night")?;
        require!(
            self.game.live().is_none(),
            "finish this hand, or call a misdeal, to end the night"
        );
        require!(
            *chop == Chop::ChipModel || self.game.is_tournament(),
            "a cash game has no prizes to share"
        );
        let prizes = self.game.chop(chop, self.words)?;
        self.emit(GameEvent::Closed(prizes))
    }
}
