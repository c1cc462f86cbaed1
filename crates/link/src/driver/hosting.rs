//! Keeps the host's invites in step with its addresses and its table.

use std::net::SocketAddr;

use pokar_table::{Journal, Replica};
use tokio::sync::watch::Sender;

use super::network::Network;
use crate::invite::Proof;
use crate::pin::Pin;
use crate::{Entrance, Invite, LinkError, Update};

pub(crate) struct Hosting {
    /// What the invites in force were made from. `None` on a guest.
    made_from: Option<(u64, Vec<SocketAddr>)>,
    entrance: Sender<Option<Entrance>>,
}

impl Hosting {
    pub(crate) fn new(entrance: Sender<Option<Entrance>>) -> Self {
        Self {
            made_from: None,
            entrance,
        }
    }

    /// Has the invites made again, with a new short code.
    pub(super) fn renew(&mut self) {
        self.made_from = None;
    }

    /// Wakes whatever waits for the table to change.
    pub(super) fn tell_pages(&self) {
        self.entrance.send_modify(|_| {});
    }

    /// Makes new invites if this device has become the host, moved, or removed a device.
    pub(super) fn refresh(
        &mut self,
        replica: &Replica<Journal>,
        network: &mut Network,
    ) -> Result<Option<Update>, LinkError> {
        if !replica.is_host() || replica.is_mending() {
            if self.made_from.take().is_some() {
                network.door.set_passes(None);
                self.entrance.send_replace(None);
            }
            return Ok(None);
        }
        let (table, removals) = (replica.night().table(), replica.night().removals());
        let addresses = network.addresses();
        if self
            .made_from
            .as_ref()
            .is_some_and(|made| made.0 == removals && made.1 == addresses)
        {
            return Ok(None);
        }
        let addresses = addresses.to_vec();
        self.made_from = Some((removals, addresses.clone()));
        let (host, pin) = (network.identity.key(), Pin::random()?);
        let secret = network.identity.invite_secret(table, removals);
        network.door.set_passes(Some((secret, pin)));
        let entrance = |first: &SocketAddr| Entrance::new(network.local, first.ip(), &secret);
        self.entrance.send_replace(addresses.first().map(entrance));
        let first = addresses.iter().take(1).copied().collect();
        Ok(Some(Update::Invitation {
            code: Invite {
                addresses: first,
                proof: Proof::Pin(pin),
            }
            .to_string(),
            invite: Invite {
                addresses,
                proof: Proof::Link {
                    table,
                    host,
                    secret,
                },
            }
            .to_string(),
        }))
    }
}
