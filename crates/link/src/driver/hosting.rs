//! Keeps the host's invites in step with its addresses and its table.

use std::net::SocketAddr;

use pokar_table::{Journal, Replica};

use super::network::Network;
use crate::invite::Proof;
use crate::pin::Pin;
use crate::{Invite, LinkError, Update};

/// What the invites in force were made from. Empty on a guest.
#[derive(Default)]
pub(super) struct Hosting(Option<(u64, Vec<SocketAddr>)>);

impl Hosting {
    /// Makes new invites if this device has become the host, moved, or removed a device.
    pub(super) fn refresh(
        &mut self,
        replica: &Replica<Journal>,
        network: &mut Network,
    ) -> Result<Option<Update>, LinkError> {
        if !replica.is_host() {
            if self.0.take().is_some() {
                network.door.set_passes(None);
            }
            return Ok(None);
        }
        let (table, removals) = (replica.night().table(), replica.night().removals());
        let addresses = network.addresses();
        if self
            .0
            .as_ref()
            .is_some_and(|made| made.0 == removals && made.1 == addresses)
        {
            return Ok(None);
        }
        let addresses = addresses.to_vec();
        self.0 = Some((removals, addresses.clone()));
        let (host, pin) = (network.identity.key(), Pin::random()?);
        let secret = network.identity.invite_secret(table, removals);
        network.door.set_passes(Some((secret, pin)));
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
