//! Finished hands, and giving their pots to other winners.

use std::fmt;
use std::sync::Arc;

use super::{Game, Live};
use crate::event::{Mismatch, ensure};
use crate::limits::MAX_RECORDS;
use crate::{MAX_CHIPS, MAX_SEATS, PlayerId};

/// The finished hands as they were first paid, the last first. Every copy of a game shares them.
pub(super) struct Past {
    hand: Arc<Live>,
    earlier: Option<Arc<Past>>,
}

/// A finished hand after one of its pots went to other winners.
#[derive(Clone, Debug)]
pub(crate) struct Amendment {
    pub(crate) number: u64,
    /// `None` if the rules cannot follow the hand, whose stacks change all the same.
    hand: Option<Arc<Live>>,
    pub(crate) changes: Vec<(PlayerId, i64)>,
}

impl Game {
    pub(super) fn remember_hand(&mut self) {
        if let Some(hand) = self.hand.clone() {
            let earlier = self.past.take();
            self.past = Some(Arc::new(Past { hand, earlier }));
        }
    }

    /// A finished hand as it now stands, by its number.
    pub(crate) fn finished(&self, number: u64) -> Option<&Live> {
        let mut hands = std::iter::successors(self.past.as_deref(), |past| past.earlier.as_deref());
        let found = hands.find(|past| past.hand.deal.hand == number)?;
        Some(self.amended(&found.hand))
    }

    /// A finished hand with every later correction.
    pub(crate) fn amended<'a>(&'a self, hand: &'a Live) -> &'a Live {
        let latest_first = self.books.amendments.iter().rev();
        let mut own = latest_first.filter(|amendment| amendment.number == hand.deal.hand);
        own.find_map(|amendment| amendment.hand.as_deref())
            .unwrap_or(hand)
    }

    pub(super) fn reaward(
        &mut self,
        number: u64,
        award: usize,
        winners: &[PlayerId],
        changes: &[(PlayerId, i64)],
    ) -> Result<(), Mismatch> {
        ensure(
            self.books.amendments.len() < MAX_RECORDS,
            "too many pots are given again",
        )?;
        let amounts = || changes.iter().map(|&(_, chips)| i128::from(chips));
        let gains: i128 = amounts().filter(|&chips| chips > 0).sum();
        ensure(
            changes.len() <= MAX_SEATS && amounts().sum::<i128>() == 0,
            "the chips of a pot do not add up",
        )?;
        ensure(gains <= (MAX_CHIPS - self.chips()).into(), "too many chips")?;
        for &(player, chips) in changes {
            let must_wait = self.is_in_hand(player);
            let account = self.account_mut(player)?;
            (account.due, account.bought) = (account.due + chips, account.bought - chips);
            account.out = account.out.filter(|_| chips <= 0);
            if !must_wait {
                account.settle();
            }
        }
        let hand = self
            .finished(number)
            .and_then(|hand| hand.reawarded(award, winners));
        let hand = hand.map(Arc::new);
        if hand.is_some()
            && self
                .hand
                .as_ref()
                .is_some_and(|last| last.deal.hand == number)
        {
            self.hand.clone_from(&hand);
        }
        let books = Arc::make_mut(&mut self.books);
        books.bounties.retain(|bounty| bounty.hand != number);
        books.amendments.push(Amendment {
            number,
            hand,
            changes: changes.to_vec(),
        });
        Ok(())
    }
}

impl Live {
    fn reawarded(&self, award: usize, winners: &[PlayerId]) -> Option<Self> {
        let positions = winners.iter().map(|&winner| self.position(winner));
        let mut amended = Some(self.clone()).filter(|live| !live.derailed)?;
        amended
            .hand
            .reaward(award, &positions.collect::<Option<Vec<_>>>()?)
            .ok()?;
        amended.result = Some(amended.hand.stacks());
        Some(amended)
    }
}

/// Left to itself, a long night would be dropped by a recursion as deep as its hands are many.
impl Drop for Past {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

impl fmt::Debug for Past {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Past").finish_non_exhaustive()
    }
}
