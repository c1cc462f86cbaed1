//! Two devices that run on copies of one data folder, and so have one key.
//!
//! A device calls the other addresses that the log has had for it, with its own key. If anyone
//! answers, the one with the lesser log stops.

use std::net::SocketAddr;

use super::message::{Body, Tip};
use super::{Now, Replica};
use crate::event::{Event, RosterEvent};
use crate::limits::MAX_ADDRESSES;
use crate::{DeviceKey, Night, Store};

const FORMER_LISTS: usize = 3;

#[derive(Debug)]
pub(super) struct Twin {
    /// The last few lists of addresses that the log had for this device when the replica started.
    former: Vec<Vec<SocketAddr>>,
    /// Where the copy listens that this device has given way to.
    prevailed_at: Option<SocketAddr>,
    /// Where the last copy listened that the player was told of.
    told_of: Option<SocketAddr>,
}

impl Twin {
    pub(super) fn of(night: &Night, key: DeviceKey) -> Self {
        let mut former = Vec::new();
        for event in night.entries.iter().rev().flat_map(|step| &step.events) {
            if let Event::Roster(RosterEvent::Addresses(device, addresses)) = event
                && Some(*device) == night.roster.id_of(key)
                && former.len() < FORMER_LISTS
                && !former.contains(addresses)
            {
                former.push(addresses.clone());
            }
        }
        Self {
            former,
            prevailed_at: None,
            told_of: None,
        }
    }
}

fn logged(night: &Night, key: DeviceKey) -> &[SocketAddr] {
    let own = night.members().iter().find(|member| member.key == key);
    own.map_or(&[], |member| &member.addresses)
}

impl<S: Store> Replica<S> {
    /// Where another copy of this device runs the night. This one has stopped, and should close.
    pub fn outranked_by(&self) -> Option<SocketAddr> {
        self.twin.prevailed_at
    }

    /// Whether the log has this device at one of these addresses, as far as either is known.
    ///
    /// A device is known by its likeliest address. Its others, such as a container's, can be the
    /// same on two computers.
    pub(super) fn listens_as_logged(&self, addresses: &[SocketAddr]) -> bool {
        let logged = logged(&self.night, self.key);
        addresses.is_empty() || logged.first().is_none_or(|at| addresses.contains(at))
    }

    /// Where a copy of this device might listen.
    pub(super) fn twin_addresses(&self) -> Vec<SocketAddr> {
        let is_own = |at: &SocketAddr| {
            let reaches = |own: &SocketAddr| at.ip().is_loopback() && at.port() == own.port();
            self.addresses.iter().any(|own| own == at || reaches(own))
        };
        let latest = logged(&self.night, self.key);
        let lists = self.twin.former.iter().map(Vec::as_slice);
        let lists = lists.filter(|&list| list != latest).chain([latest]);
        let elsewhere = lists.filter(|list| !list.first().is_some_and(is_own));
        let elsewhere = elsewhere.filter(|_| !self.addresses.is_empty());
        elsewhere
            .flatten()
            .copied()
            .filter(|at| !is_own(at))
            .collect()
    }

    pub(super) fn handle_twin(&mut self, body: Body, now: Now) {
        let Body::Status(mut status) = body else {
            return;
        };
        status.addresses.truncate(MAX_ADDRESSES);
        let elsewhere = status
            .addresses
            .first()
            .filter(|at| !self.addresses.contains(at));
        let Some(&address) = elsewhere else {
            return;
        };
        if status.searching {
            self.send(self.key, Body::Status(self.status(now, false)));
        }
        // Both copies order the two in the same way. With equal logs, the newcomer gives way.
        let standing = |tip: Tip, addresses: &[SocketAddr]| {
            let is_settled = self.listens_as_logged(addresses);
            (tip.rank(), tip.mark.stamp, is_settled, addresses.to_vec())
        };
        if standing(status.tip, &status.addresses) > standing(self.tip(), &self.addresses) {
            self.twin.prevailed_at = Some(address);
            self.dismiss(now);
        } else if self.twin.told_of.replace(address) != Some(address) {
            self.notify(format!(
                "a copy of this device's data folder was opened at {address}, and is told to stop"
            ));
        }
    }
}
