//! A host that starts from a saved night, which may be cut short, restored from a backup or a copy.
//!
//! It decides nothing until every device has shown that it has no more steps, or has had time to.
//! If some have not, it goes on in an epoch of its own, and should a longer log turn up later, that
//! one prevails.

use super::{Now, Replica};
use crate::limits::MAX_DEVICES;
use crate::{DeviceKey, Refusal, RefusalKind, Store};

/// How long the others get to say how far their logs go, unless all have.
const GATHER_MS: u64 = 2000;

#[derive(Debug, Default)]
pub(super) struct Resumed {
    /// When the replica was first told the time.
    pub(super) at: Option<u64>,
}

impl<S: Store> Replica<S> {
    /// Whether this host waits for steps that it may lack. It then holds its own commands, leaves
    /// its guests to ask again, and refuses newcomers and pages as [busy](RefusalKind::Busy).
    pub fn is_catching_up(&self, now: Now) -> bool {
        let is_early = self.own_epoch.is_none() && self.is_gathering(now) && !self.is_sure();
        self.is_host() && (self.mending.is_some() || is_early || self.is_trailing(now))
    }

    pub(super) fn check_caught_up(&self, now: Now) -> Result<(), Refusal> {
        if !self.is_catching_up(now) {
            return Ok(());
        }
        let words = "the host is checking with the other devices: try again in a moment";
        Err(Refusal::new(RefusalKind::Busy, words))
    }

    pub(super) fn is_gathering(&self, now: Now) -> bool {
        let is_fresh = |since: u64| now.steady < since + GATHER_MS;
        (self.resumed.as_ref()).is_some_and(|resumed| resumed.at.is_none_or(is_fresh))
    }

    /// Whether no other device can have a step of this one's that it lacks.
    pub(super) fn is_sure(&self) -> bool {
        let agrees = |key: &DeviceKey| {
            let tip = self.peers.get(key).and_then(|peer| peer.tip);
            tip.is_some_and(|tip| self.night.since(tip.mark).is_some())
        };
        self.listens_as_logged(&self.addresses) && self.others().iter().all(agrees)
    }

    /// Whether a device that the log does not name is heard all the same, since it may have joined
    /// in steps that are lost. It must bring a log that begins as this one does, which only a
    /// device of the night has.
    pub(super) fn is_witness(&self, device: DeviceKey) -> bool {
        let has_room = self.peers.len() < 2 * MAX_DEVICES || self.peers.contains_key(&device);
        let is_unknown = self.night.roster.id_of(device).is_none();
        let is_other = device != self.key && self.sponsor != Some(device);
        self.resumed.is_some() && is_unknown && is_other && has_room
    }
}
