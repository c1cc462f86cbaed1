//! The host's part: decide, save, then tell everyone.

use std::net::SocketAddr;

use super::message::{Body, Claim, Request};
use super::{Now, Replica};
use crate::event::{Entry, Event, RosterEvent};
use crate::limits::MAX_ADDRESSES;
use crate::{Command, DeviceId, DeviceKey, Fact, Name, Plain, Refusal, RefusalKind, Store, epoch};

impl<S: Store> Replica<S> {
    /// Lets in a device that has proved its invite. One that has seats already just returns to
    /// them.
    pub fn admit(
        &mut self,
        device: DeviceKey,
        players: &[Name],
        addresses: &[SocketAddr],
        now: Now,
    ) -> Result<(), Refusal> {
        self.check_is_host()?;
        if let Some(id) = self.night.roster.present(device) {
            let mut accounts = self.night.game.accounts.iter();
            if players.is_empty()
                || accounts.any(|held| self.night.roster.device_of(held.id) == Some(id))
            {
                return Ok(());
            }
        }
        self.check_caught_up(now)?;
        let (id, mut events) = self.night.admission(device, players)?;
        let addresses = addresses.iter().take(MAX_ADDRESSES).copied().collect();
        events.push(Event::Roster(RosterEvent::Addresses(id, addresses)));
        self.take_step(id, 0, events, now)
    }

    pub(super) fn check_is_host(&self) -> Result<(), Refusal> {
        if self.is_host() {
            return self.id().map(drop).ok_or_else(Refusal::not_at_table);
        }
        let host = self.night.roster.which_device(self.night.roster.host);
        Err(Refusal::forbidden(format!(
            "{} is the host now: ask for its invite",
            host.tell(&Plain)
        )))
    }

    pub(super) fn handle_request(&mut self, from: DeviceKey, request: &Request, now: Now) {
        let Some(by) = self
            .night
            .roster
            .present(from)
            .filter(|_| self.check_is_host().is_ok())
        else {
            return;
        };
        // A guest that has seen steps which this log lacks is not told that the table has moved on,
        // until it is clear whose steps stand. It asks again.
        let tip = self.peers.get(&from).and_then(|peer| peer.tip);
        let is_known = |mark| self.night.since(mark).is_some();
        let is_in_step = is_known(request.seen) || tip.is_some_and(|tip| is_known(tip.mark));
        if !is_in_step || self.is_catching_up(now) {
            return;
        }
        let receipt = self.random.u32(..);
        let first_output = self.outputs.len();
        let refusal = self.execute_once(from, by, request, now).err();
        self.peers.entry(from).or_default().receipt = Some(receipt);
        // The receipt goes ahead of the step, which frees the guest to send its next request.
        self.send(
            from,
            Body::Answer {
                nonce: request.nonce,
                receipt,
                refusal,
            },
        );
        self.outputs.make_contiguous()[first_output..].rotate_right(1);
    }

    /// Carries out another device's request, unless it has been carried out or refused before.
    pub(super) fn execute_once(
        &mut self,
        from: DeviceKey,
        by: DeviceId,
        request: &Request,
        now: Now,
    ) -> Result<(), Refusal> {
        if let Some(refusal) = self.peers.entry(from).or_default().refusal(request.nonce) {
            return Err(refusal);
        }
        self.execute(by, request, now).inspect_err(|refusal| {
            let peer = self.peers.entry(from).or_default();
            peer.note_refusal(request.nonce, refusal.clone());
        })
    }

    /// Carries out a request, unless the log shows that it has been.
    pub(super) fn execute(
        &mut self,
        by: DeviceId,
        request: &Request,
        now: Now,
    ) -> Result<(), Refusal> {
        if self.has_applied(by, request) {
            return Ok(());
        }
        self.night.check_fresh(&request.command, request.seen)?;
        match (
            self.night.decide(by, &request.command, now.wall),
            &request.command,
        ) {
            (Ok(events), &Command::HandOver(heir)) => self.hand_over(heir, events, now),
            (Ok(events), _) => self.take_step(by, request.nonce, events, now),
            (Err(refusal), Command::Win(winners)) if refusal.kind() == RefusalKind::Claimed => {
                let (winners, seen) = (winners.clone(), self.night.mark());
                // The same claim from a second player in the pot is the agreement that it needed.
                if self
                    .standing_claim()
                    .is_some_and(|claim| claim.is_matched(by, &winners))
                {
                    let host = self.night.roster.host;
                    let events = self.night.decide(host, &request.command, now.wall)?;
                    return self.take_step(by, request.nonce, events, now);
                }
                self.claim = Some(Claim { by, winners, seen });
                self.changed();
                self.announce(now);
                Err(refusal)
            }
            (Err(refusal), _) => Err(refusal),
        }
    }

    pub(super) fn has_applied(&self, by: DeviceId, request: &Request) -> bool {
        let later = self.night.since(request.seen).unwrap_or_default();
        later
            .iter()
            .any(|entry| entry.by == by && entry.nonce == request.nonce)
    }

    /// The claim to the next pot, unless play has moved on.
    pub(super) fn standing_claim(&self) -> Option<&Claim> {
        let is_fresh = |claim: &&Claim| self.night.check_fresh(&Command::Deal, claim.seen).is_ok();
        self.claim.as_ref().filter(is_fresh)
    }

    /// Takes a step as the host, in a new epoch if another step may have its `seq` in this one.
    pub(super) fn take_step(
        &mut self,
        by: DeviceId,
        nonce: u32,
        mut events: Vec<Event>,
        now: Now,
    ) -> Result<(), Refusal> {
        let (current, host) = (self.night.epoch(), self.night.roster.host);
        let is_own = self.own_epoch == Some(current) || self.is_sure();
        let renewed = epoch::renewed(current, &mut self.random).filter(|_| !is_own);
        if let Some(renewed) = renewed {
            let renewal = Event::Roster(RosterEvent::TookOver);
            // Only a step of the host's own can begin an epoch.
            if by == host {
                events.push(renewal);
            } else {
                self.commit(renewed, host, 0, vec![renewal], now)?;
            }
        }
        self.commit(renewed.unwrap_or(current), by, nonce, events, now)
    }

    /// Makes a step of `events`, saves it, and only then lets anyone see it.
    pub(super) fn commit(
        &mut self,
        epoch: u64,
        by: DeviceId,
        nonce: u32,
        mut events: Vec<Event>,
        now: Now,
    ) -> Result<(), Refusal> {
        events.extend(self.address_changes());
        let after = self.night.mark();
        let entry = Entry {
            epoch,
            seq: after.seq + 1,
            at: now.wall,
            by,
            nonce,
            events,
        };
        let audience = self.others();
        self.night
            .push(entry.clone())
            .map_err(|why| Refusal::illegal(why.to_string()))?;
        if let Err(error) = self.save() {
            self.night.truncate(after.seq as usize);
            return Err(Refusal::new(RefusalKind::Storage, error.to_string()));
        }
        self.own_epoch = Some(epoch);
        if let Some(hands) = self.night.repriced_by(&entry) {
            let warning = Fact::Repriced(hands).tell(&Plain);
            self.notify(format!("{warning}: undo takes it back"));
        }
        let (tip, entries) = (self.tip(), vec![entry]);
        for guest in audience {
            if self
                .peers
                .get(&guest)
                .is_some_and(|peer| peer.is_online(now.steady))
            {
                self.send(
                    guest,
                    Body::Batch {
                        tip,
                        after,
                        entries: entries.clone(),
                    },
                );
            }
        }
        self.after_steps();
        Ok(())
    }

    /// New addresses ride on the next step, since where a device is must not change `seq`.
    fn address_changes(&self) -> Vec<Event> {
        let event = |id, addresses: &[SocketAddr]| {
            Event::Roster(RosterEvent::Addresses(id, addresses.to_vec()))
        };
        if self.night.entries.is_empty() && !self.addresses.is_empty() {
            return vec![event(DeviceId(0), &self.addresses)];
        }
        let changed = self.night.roster.devices().filter_map(|(id, member)| {
            let addresses = match self.peers.get(&member.key) {
                _ if member.key == self.key => &self.addresses,
                peer => &peer?.addresses,
            };
            (!addresses.is_empty() && *addresses != member.addresses).then(|| event(id, addresses))
        });
        changed.collect()
    }
}

impl Claim {
    fn is_matched(&self, by: DeviceId, winners: &[crate::PlayerId]) -> bool {
        self.by != by
            && self.winners.len() == winners.len()
            && winners.iter().all(|winner| self.winners.contains(winner))
    }
}
