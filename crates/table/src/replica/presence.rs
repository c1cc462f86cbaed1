//! Heartbeats, and who is in touch. None of it enters the log.

use super::message::{Body, Status};
use super::{Now, Replica};
use crate::limits::MAX_ADDRESSES;
use crate::{DeviceKey, Link, MAX_SEATS, Store};

const HEARTBEAT_MS: u64 = 400;

impl<S: Store> Replica<S> {
    /// Sends heartbeats and retries. Call it at least every 200 ms at a linked table.
    pub fn tick(&mut self, now: Now) {
        if now.steady >= self.next_heartbeat {
            self.announce(now);
        }
        self.check_store(now);
        self.advance(now);
    }

    /// Greets a device to which a connection has just been made.
    pub fn peer_found(&mut self, device: DeviceKey, now: Now) {
        self.requested_at = self.requested_at.map(|_| 0);
        self.send(device, Body::Status(self.status(now, true)));
    }

    /// Notes that the connection to a device has closed.
    pub fn peer_lost(&mut self, device: DeviceKey, now: Now) {
        if let Some(peer) = self.peers.get_mut(&device) {
            peer.heard_at = None;
        }
        self.advance(now);
    }

    /// Notes that the host has turned this device away as removed.
    pub fn dismiss(&mut self, now: Now) {
        self.is_dismissed = true;
        self.advance(now);
    }

    /// Where a device said that it listens, then where the log says. For this device, it is where
    /// a copy of it might.
    pub fn addresses_of(&self, device: DeviceKey) -> Vec<std::net::SocketAddr> {
        if device == self.key {
            return self.twin_addresses();
        }
        let heard = self.peers.get(&device).map(|peer| &peer.addresses);
        let member = self
            .night
            .members()
            .iter()
            .find(|member| member.key == device);
        let both = heard
            .into_iter()
            .chain(member.map(|member| &member.addresses));
        both.flatten().copied().collect()
    }

    pub(super) fn link(&self, now: Now) -> Link {
        let host = self.night.host().and_then(|host| self.peers.get(&host));
        let last = self.night.entries.last();
        let is_new_term = last.is_some_and(|last| self.night.is_takeover(last));
        // A device that has just been handed the table has yet to say that it knows.
        let is_leading = |peer: &super::Peer| {
            let is_heir = |mark| is_new_term && self.night.since(mark).is_some();
            let tip = peer.tip.filter(|_| peer.is_online(now.steady));
            tip.is_some_and(|tip| tip.term == self.tip().term || is_heir(tip.mark))
        };
        match () {
            () if self.id().is_none() => Link::Removed,
            () if self.is_catching_up(now) => Link::TakingOver,
            () if self.is_host() || host.is_some_and(is_leading) => Link::Up,
            () if self.taking_over.is_some() => Link::TakingOver,
            () => Link::HostLost,
        }
    }

    /// One bit for each device in touch.
    pub(super) fn online(&self, now: Now) -> u64 {
        let is_heard = |key| {
            self.peers
                .get(&key)
                .is_some_and(|peer| peer.is_online(now.steady))
        };
        let devices = self.night.roster.devices();
        let heard = devices.filter(|(_, member)| member.key == self.key || is_heard(member.key));
        let heard = heard.fold(0, |bits, (id, _)| bits | 1 << id.0);
        if self.is_host() || self.link(now) != Link::Up {
            heard
        } else {
            heard | self.online
        }
    }

    /// The host tells everyone; a guest tells its host, or everyone if it has lost it.
    pub(super) fn announce(&mut self, now: Now) {
        self.next_heartbeat = now.steady + HEARTBEAT_MS;
        let link = self.link(now);
        let mut audience = match link {
            Link::Up if !self.is_host() => self.night.host().into_iter().collect(),
            Link::Removed if self.mending.is_none() => Vec::new(),
            _ => self.others(),
        };
        audience.extend(
            self.sponsor
                .filter(|&key| self.night.roster.id_of(key).is_none()),
        );
        for device in audience {
            self.send(device, Body::Status(self.status(now, link != Link::Up)));
        }
        if !self.twin_addresses().is_empty() {
            self.send(self.key, Body::Status(self.status(now, true)));
        }
    }

    pub(super) fn show_presence(&mut self, now: Now) {
        let presence = Some((self.link(now), self.online(now)));
        if std::mem::replace(&mut self.shown, presence) != presence {
            self.changed();
            self.announce(now);
        }
    }

    pub(super) fn status(&self, now: Now, searching: bool) -> Status {
        Status {
            tip: self.tip(),
            searching,
            addresses: self.addresses.clone(),
            online: self.online(now),
            claim: self.standing_claim().filter(|_| self.is_host()).cloned(),
        }
    }

    pub(super) fn handle_status(&mut self, from: DeviceKey, mut status: Status, now: Now) {
        status.addresses.truncate(MAX_ADDRESSES);
        let peer = self.peers.entry(from).or_default();
        (peer.tip, peer.addresses) = (Some(status.tip), status.addresses);
        let term = self.tip().term;
        if status.tip.term == term && term.host == Some(from) {
            self.online = status.online;
            let claim = status
                .claim
                .filter(|claim| claim.winners.len() <= MAX_SEATS);
            if self.claim != claim {
                self.claim = claim;
                self.changed();
            }
        }
        // A host with a lesser log must hear of that, though it searches for nothing.
        let is_lesser_host =
            status.tip.term.host == Some(from) && status.tip.rank() < self.tip().rank();
        if status.searching || is_lesser_host {
            self.send(from, Body::Status(self.status(now, false)));
        }
        if self.would_follow(from, status.tip, now) {
            self.fetch(from, now);
        }
    }
}
