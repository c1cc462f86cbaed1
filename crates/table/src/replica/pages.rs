//! The host standing in for pages: browsers that are devices of the night, and keep no copy of it.
//!
//! A page has a key, seats and a guest's powers like any other device. The log gives its address
//! with port 0, which nobody can call, and that is how every device knows it for a page.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;

use super::message::Request;
use super::{Now, Replica};
use crate::event::{Entry, Event, RosterEvent};
use crate::{Command, DeviceId, DeviceKey, Mark, Name, Refusal, Store, View};

/// A page that had seats under an earlier host or at its earlier address, and has not found it now.
///
/// A browser keeps what it stores for each address apart, so at the new address the page
/// comes with no proof of who it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stray {
    /// The device that it was.
    pub device: DeviceId,
    /// Its players.
    pub players: Vec<Name>,
    /// Where it last called from.
    pub address: IpAddr,
}

impl<S: Store> Replica<S> {
    /// Lets in a page that has proved its invite. If it is in already, nothing changes.
    pub fn admit_page(
        &mut self,
        page: DeviceKey,
        players: &[Name],
        from: IpAddr,
        now: Now,
    ) -> Result<(), Refusal> {
        if self.night.roster.id_of(page).is_none() {
            self.admit(page, players, &[(from, 0).into()], now)?;
        }
        self.hear_page(page, from, now)
    }

    /// The pages whose seats a new page may take back.
    pub fn strays(&self) -> Vec<Stray> {
        let (roster, Some(term)) = (&self.night.roster, self.since_moving()) else {
            return Vec::new();
        };
        let lost = roster.devices().filter(|&(device, member)| {
            let was_heard = (self.peers.get(&member.key)).is_some_and(|peer| peer.was_heard());
            member.is_page() && !was_heard && term.iter().all(|entry| entry.by != device)
        });
        let strays = lost.map(|(device, member)| Stray {
            device,
            players: (self.night.game.accounts.iter())
                .filter(|held| roster.device_of(held.id) == Some(device))
                .filter_map(|held| roster.name(held.id).cloned())
                .collect(),
            address: member.addresses[0].ip(),
        });
        strays.filter(|stray| !stray.players.is_empty()).collect()
    }

    /// The steps since the address that pages call last changed, if it ever has.
    fn since_moving(&self) -> Option<&[Entry]> {
        let (host, entries) = (self.night.roster.id_of(self.key)?, &self.night.entries);
        let (mut logged, mut moved) = (None, None);
        for (index, entry) in entries.iter().enumerate() {
            for event in &entry.events {
                match event {
                    Event::Roster(RosterEvent::TookOver) if self.night.is_takeover(entry) => {
                        moved = Some(index);
                    }
                    Event::Roster(RosterEvent::Addresses(device, addresses)) if *device == host => {
                        moved = differ(logged, addresses.first()).then_some(index).or(moved);
                        logged = addresses.first();
                    }
                    _ => {}
                }
            }
        }
        // A new address is logged only with the next step.
        let is_unlogged = differ(logged, self.addresses.first());
        Some(&entries[is_unlogged.then_some(entries.len()).or(moved)?..])
    }

    /// Forgets which pages are in touch, if they cannot follow this device to these addresses.
    pub(super) fn strand_pages(&mut self, addresses: &[SocketAddr]) {
        let logged = self
            .night
            .roster
            .devices()
            .find(|(_, member)| member.key == self.key);
        let known = self
            .addresses
            .first()
            .or(logged.and_then(|(_, own)| own.addresses.first()));
        if differ(known, addresses.first()) {
            (self.peers.values_mut()).for_each(|peer| peer.page_heard_at = None);
        }
    }

    /// Lets in a page that has proved its invite, with the seats of one of the
    /// [strays](Self::strays). If it is in already, nothing changes.
    pub fn readmit_page(
        &mut self,
        page: DeviceKey,
        stray: DeviceId,
        from: IpAddr,
        now: Now,
    ) -> Result<(), Refusal> {
        self.check_is_host()?;
        if self.night.roster.id_of(page).is_none() {
            self.check_caught_up(now)?;
            if !self.strays().iter().any(|lost| lost.device == stray) {
                return Err(Refusal::forbidden(
                    "that seat is on another device: the host can move it to yours",
                ));
            }
            let (id, mut events) = self.night.admission(page, &[])?;
            let players = self.night.game.accounts.iter().map(|held| held.id);
            let moves = players
                .filter(|&player| self.night.roster.device_of(player) == Some(stray))
                .map(|player| RosterEvent::Assigned(player, id));
            let address = RosterEvent::Addresses(id, vec![(from, 0).into()]);
            events.extend(moves.chain([address]).map(Event::Roster));
            self.take_step(id, 0, events, now)?;
        }
        self.hear_page(page, from, now)
    }

    /// Notes that a page is in touch. It should be heard every few seconds.
    pub fn hear_page(&mut self, page: DeviceKey, from: IpAddr, now: Now) -> Result<(), Refusal> {
        self.page_id(page)?;
        let peer = self.peers.entry(page).or_default();
        (peer.page_heard_at, peer.addresses) = (Some(now.steady), vec![(from, 0).into()]);
        self.show_presence(now);
        Ok(())
    }

    /// Asks for a step for a page. `seen` is the mark of the view on which its player decided.
    /// A repeat with the same `nonce` changes nothing, and gets the same answer.
    pub fn submit_for_page(
        &mut self,
        page: DeviceKey,
        command: Command,
        seen: Mark,
        nonce: NonZeroU32,
        now: Now,
    ) -> Result<(), Refusal> {
        let (by, nonce) = (self.page_id(page)?, nonce.get());
        let request = Request {
            nonce,
            seen,
            command,
        };
        if !self.has_applied(by, &request) {
            self.check_caught_up(now)?;
        }
        self.execute_once(page, by, &request, now)
    }

    /// The table as a page sees it. It holds no card that has not been shown.
    pub fn view_for_page(&self, page: DeviceKey, now: Now) -> Result<View, Refusal> {
        let mut viewer = self.viewer(now);
        viewer.device = Some(self.page_id(page)?);
        (viewer.pending, viewer.holes, viewer.set_aside) = (false, &[], &[]);
        Ok(self.night.view(&viewer))
    }

    fn page_id(&self, page: DeviceKey) -> Result<DeviceId, Refusal> {
        self.check_is_host()?;
        let mut devices = self.night.roster.devices();
        let found = devices.find(|(_, member)| member.key == page && member.is_page());
        found.map(|(id, _)| id).ok_or_else(Refusal::not_at_table)
    }
}

/// Whether two addresses are both known, and not the same.
fn differ(one: Option<&SocketAddr>, other: Option<&SocketAddr>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}
