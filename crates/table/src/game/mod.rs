//! Seats, chips and the hand in play: the part of a night that undo winds back.

mod accounts;
mod blinds;
mod books;
mod course;
mod past;
mod play;

use std::sync::Arc;

use crate::event::{Deal, GameEvent, Mismatch, Positions, ensure};
use crate::{Cents, Chips, PlayerId, Settings};

pub(crate) use books::Books;
pub(crate) use play::Live;

#[derive(Clone, Debug, Default)]
pub(crate) struct Game {
    pub(crate) settings: Arc<Settings>,
    pub(crate) accounts: Vec<Account>,
    /// The hand in play, or the last if it is over. Checkpoints share it.
    pub(crate) hand: Option<Arc<Live>>,
    /// Finished hands.
    pub(crate) hands: u64,
    /// Where the button and the blinds were in the last finished hand.
    pub(crate) positions: Option<Positions>,
    /// Who has been given the next hand's button.
    pub(crate) next_button: Option<PlayerId>,
    /// A tournament's hand that was called off, and is to be dealt again as it was.
    pub(crate) misdealt: Option<Arc<Deal>>,
    /// The number of the hand that has been called as the last.
    pub(crate) last_hand: Option<u64>,
    pub(crate) books: Arc<Books>,
    pub(crate) course: course::Course,
    past: Option<Arc<past::Past>>,
}

/// One player's chips and wishes.
#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub(crate) id: PlayerId,
    /// `None` once they have left.
    pub(crate) chair: Option<u8>,
    /// During a hand, what they began it with.
    pub(crate) stack: Chips,
    /// Corrections count too, and can take it below zero.
    pub(crate) bought: i64,
    /// Bought during a hand, and in neither `stack` nor `bought` yet.
    pub(crate) queued: Chips,
    /// Won or lost by the correction of a past pot during a hand, and not in `stack` yet. Until
    /// then it is taken off `bought`, so that the result has it at once.
    pub(crate) due: i64,
    /// How many times they have bought chips, the add-on apart.
    pub(crate) entries: u32,
    pub(crate) has_add_on: bool,
    /// They have played a hand to its end, or their stack has changed in another way.
    pub(crate) has_played: bool,
    pub(crate) sitting_out: bool,
    pub(crate) leaving: bool,
    pub(crate) owes_blind: bool,
    pub(crate) posting: bool,
    pub(crate) straddling: bool,
    /// Out of a tournament. A larger number went out later.
    pub(crate) out: Option<u32>,
}

impl Game {
    /// Applies an event. After an error the game is to be thrown away.
    pub(crate) fn apply(&mut self, event: &GameEvent) -> Result<(), Mismatch> {
        match *event {
            GameEvent::Configured(ref settings) | GameEvent::Ruled(ref settings) => {
                ensure(settings.check().is_ok(), "impossible settings")?;
                self.course.follow(&self.settings.games, &settings.games);
                self.settings = Arc::new((**settings).clone());
            }
            GameEvent::Seated { player, chair } => self.seat(player, chair)?,
            GameEvent::Bought { player, chips } => self.buy(player, chips)?,
            GameEvent::Corrected { player, from, to } => self.correct(player, from, to)?,
            GameEvent::Moved { from, to, chips } => self.transfer(from, to, chips)?,
            GameEvent::SittingOut(player, on) => {
                let account = self.account_mut(player)?;
                account.sitting_out = on;
                account.leaving &= on;
            }
            GameEvent::Posting(player, on) => self.account_mut(player)?.posting = on,
            GameEvent::Straddling(player, on) => self.account_mut(player)?.straddling = on,
            GameEvent::Left(player) => self.leave(player)?,
            GameEvent::Reseated { player, chair } => self.reseat(player, chair)?,
            GameEvent::Button(player) => {
                (self.next_button, self.misdealt) = (Some(self.account_mut(player)?.id), None);
            }
            GameEvent::KnockedOut(ref players) => self.knock_out(players)?,
            GameEvent::Dealt(ref deal) | GameEvent::DealtAs(ref deal) => self.deal(deal)?,
            GameEvent::BombCalled(bomb) => {
                ensure(
                    bomb.is_none_or(|bomb| bomb.check().is_ok()),
                    "an impossible bomb pot",
                )?;
                self.course.called = bomb;
            }
            GameEvent::Ended(ref stacks) => self.end_hand(stacks)?,
            GameEvent::Misdealt => self.call_off()?,
            GameEvent::Arranged(ref chairs) => self.arrange(chairs)?,
            GameEvent::LastHand(hand) => self.last_hand = hand,
            GameEvent::AddedOn { player, chips } => self.add_on(player, chips)?,
            GameEvent::Bounty(ref bounty) => self.take_bounty(bounty)?,
            GameEvent::Reawarded {
                hand,
                award,
                ref winners,
                ref changes,
            } => {
                self.reaward(hand, award.into(), winners, changes)?;
            }
            GameEvent::Paid(paid) => self.record_payment(paid)?,
            GameEvent::Unpaid(paid) => self.strike_payment(paid)?,
            GameEvent::Banker(banker) => self.name_banker(banker)?,
            GameEvent::Closed(ref prizes) => self.close(prizes)?,
            GameEvent::Acted { .. }
            | GameEvent::Shown(..)
            | GameEvent::Mucked(_)
            | GameEvent::Board { .. }
            | GameEvent::Agreed { .. }
            | GameEvent::RunIt(_)
            | GameEvent::Awarded(_)
            | GameEvent::AwardedHalf(..) => self.live_mut()?.play(event)?,
        }
        Ok(())
    }

    pub(crate) fn account(&self, player: PlayerId) -> Option<&Account> {
        self.accounts.iter().find(|account| account.id == player)
    }

    fn account_mut(&mut self, player: PlayerId) -> Result<&mut Account, Mismatch> {
        let account = self.accounts.iter_mut().find(|held| held.id == player);
        account.ok_or(Mismatch("an unknown player"))
    }

    /// The players who have a chair, in no order.
    pub(crate) fn seated(&self) -> impl Iterator<Item = &Account> {
        self.accounts.iter().filter(|held| held.chair.is_some())
    }

    /// The hand in play.
    pub(crate) fn live(&self) -> Option<&Live> {
        self.hand.as_deref().filter(|live| !live.is_over())
    }

    fn live_mut(&mut self) -> Result<&mut Live, Mismatch> {
        let live = self.hand.as_mut().filter(|live| !live.is_over());
        live.map(Arc::make_mut)
            .ok_or(Mismatch("no hand is in play"))
    }

    /// Whether the player was dealt into the hand in play.
    pub(crate) fn is_in_hand(&self, player: PlayerId) -> bool {
        self.live().and_then(|live| live.position(player)).is_some()
    }

    /// Whether this price for a starting stack would change what finished hands were worth.
    pub(crate) fn is_repriced_by(&self, price: Option<Cents>) -> bool {
        self.hands > 0 && self.settings.buy_in.is_some_and(|old| Some(old) != price)
    }

    pub(crate) fn is_tournament(&self) -> bool {
        self.settings.tournament.is_some()
    }
}
