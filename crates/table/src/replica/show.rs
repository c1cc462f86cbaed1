//! What this device shows: the log, and what only it knows.

use pokar_cards::{Card, CardSet};

use super::{Now, Replica};
use crate::refusal::require;
use crate::view::Viewer;
use crate::{PlayerId, Refusal, Store, View, Violation};

impl<S: Store> Replica<S> {
    /// The table as this device sees it, once it has the step that let it in.
    pub fn view(&self, now: Now) -> Option<View> {
        let has_joined = self.night.roster.id_of(self.key).is_some() || self.sponsor.is_none();
        let has_joined = has_joined && self.mending.is_none();
        (has_joined && !self.night.entries.is_empty()).then(|| self.night.view(&self.viewer(now)))
    }

    pub(super) fn viewer(&self, now: Now) -> Viewer<'_> {
        let host_tip = self
            .night
            .host()
            .and_then(|host| self.peers.get(&host)?.tip);
        Viewer {
            device: self.id(),
            link: self.link(now),
            behind: host_tip.is_some_and(|tip| self.night.since(tip.mark).is_none()),
            is_catching_up: self.is_catching_up(now),
            pending: !self.requests.is_empty(),
            online: self.online(now),
            claim: self
                .standing_claim()
                .map(|claim| (claim.by, &claim.winners[..])),
            holes: &self.holes,
            set_aside: &self.set_aside,
            now: now.wall,
        }
    }

    /// [`Self::note_hand`], for a game of two cards.
    pub fn note_cards(
        &mut self,
        player: PlayerId,
        cards: Option<[Card; 2]>,
    ) -> Result<(), Refusal> {
        self.note_hand(player, cards.as_slice().as_flattened())
    }

    /// Notes the hole cards of one of this device's players for this hand or, with none, forgets
    /// them. They are neither saved nor sent.
    pub fn note_hand(&mut self, player: PlayerId, cards: &[Card]) -> Result<(), Refusal> {
        let name = self.night.roster.call(player);
        let is_own = self.id().is_some() && self.night.roster.device_of(player) == self.id();
        require!(is_own, "{name} plays on another device");
        require!(
            self.night.game.is_in_hand(player),
            "{name} has no cards now"
        );
        let live = self.night.game.live().filter(|_| !cards.is_empty());
        if let Some(variant) = live.map(|live| live.hand.terms().game.variant) {
            let (count, kept) = (cards.len(), variant.kept());
            let set: CardSet = cards.iter().copied().collect();
            require!(
                count == kept,
                "a player keeps {kept} cards at {variant}, not {count}"
            );
            require!(set.len() == count, "that is the same card twice");
            if let Some(card) = (set - variant.deck()).iter().next() {
                return Err(Refusal::illegal(Violation::NotInDeck(card).to_string()));
            }
        }
        self.holes.retain(|&(holder, _)| holder != player);
        self.holes.extend(live.map(|_| (player, cards.to_vec())));
        self.holes_deal = self.night.deal_mark();
        self.changed();
        Ok(())
    }

    /// Drops what the new steps have made stale, and asks for a new view.
    pub(super) fn after_steps(&mut self) {
        if self.holes_deal != self.night.deal_mark() {
            self.holes.clear();
        }
        if self.is_host() && self.standing_claim().is_none() {
            self.claim = None;
        }
        self.changed();
    }
}
