//! What a replica remembers of each other device.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::message::Tip;
use crate::{Mark, Refusal};

/// A device that has said nothing for this long is offline.
pub(super) const SILENCE_MS: u64 = 2000;
/// A page is given longer, so that a reload or a glance at another app goes unremarked.
const PAGE_SILENCE_MS: u64 = 12_000;
/// Unprompted messages: a device may send this many at once, and then one every `REFILL_MS`.
const BURST: u64 = 500;
const REFILL_MS: u64 = 10;
const REFUSALS_KEPT: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Peer {
    pub(super) heard_at: Option<u64>,
    /// When it was last heard, if it is a page.
    pub(super) page_heard_at: Option<u64>,
    pub(super) tip: Option<Tip>,
    /// Where it last said that it listens.
    pub(super) addresses: Vec<SocketAddr>,
    /// What its next request must repeat, to show that it waited for the last answer.
    pub(super) receipt: Option<u32>,
    /// Where the last batch that it fetched ended, if more was to come.
    pub(super) fetched_to: Option<Mark>,
    /// A late copy of a refused request must be refused too.
    refusals: VecDeque<(u32, Refusal)>,
    /// When its allowance of messages is full again.
    full_at: u64,
}

impl Peer {
    pub(super) fn is_online(&self, now: u64) -> bool {
        let is_within =
            |then: Option<u64>, ms| then.is_some_and(|then| now.saturating_sub(then) < ms);
        is_within(self.heard_at, SILENCE_MS) || is_within(self.page_heard_at, PAGE_SILENCE_MS)
    }

    pub(super) fn was_heard(&self) -> bool {
        self.page_heard_at.is_some()
    }

    /// Takes from the allowance, and says whether there was enough.
    pub(super) fn spend(&mut self, cost: u64, now: u64) -> bool {
        let full_at = self.full_at.max(now) + cost * REFILL_MS;
        let is_allowed = full_at - now <= BURST * REFILL_MS;
        if is_allowed {
            self.full_at = full_at;
        }
        is_allowed
    }

    pub(super) fn refusal(&self, nonce: u32) -> Option<Refusal> {
        let found = self.refusals.iter().find(|(refused, _)| *refused == nonce);
        found.map(|(_, refusal)| refusal.clone())
    }

    pub(super) fn note_refusal(&mut self, nonce: u32, refusal: Refusal) {
        self.refusals.push_front((nonce, refusal));
        self.refusals.truncate(REFUSALS_KEPT);
    }
}
