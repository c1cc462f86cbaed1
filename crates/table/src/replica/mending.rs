//! Mending a damaged or missing journal from the other devices' logs.
//!
//! Nothing is shown, decided or written until the night is whole again, so giving up leaves the
//! file as it was.

use super::resuming::Resumed;
use super::{Now, Replica};
use crate::{DeviceKey, Entry, Salvage, Store, TableId};

#[derive(Debug)]
pub(super) struct Mending {
    table: TableId,
    /// The steps that could be read after the damage.
    later: Vec<Entry>,
    /// About how many steps the journal held.
    steps: u64,
}

impl<S: Store> Replica<S> {
    /// A replica that fetches what a damaged journal lacks, and then replaces the log of `store`.
    pub fn mending(key: DeviceKey, salvage: Salvage, store: S, seed: u64) -> Self {
        let mending = Mending {
            steps: salvage.steps(),
            table: salvage.table,
            later: salvage.later,
        };
        Self {
            mending: Some(mending),
            resumed: Some(Resumed::default()),
            ..Self::new(key, Some(salvage.night), store, seed)
        }
    }

    /// Whether this replica still waits for another device to make its night whole.
    pub fn is_mending(&self) -> bool {
        self.mending.is_some()
    }

    pub(super) fn finish_mending(&mut self, now: Now) {
        let Some(mending) = &self.mending else { return };
        let has_spoken = |key: &DeviceKey| {
            let peer = self.peers.get(key);
            peer.is_some_and(|peer| peer.tip.is_some() && peer.is_online(now.steady))
        };
        let others = self.others();
        let has_host = self.night.host().as_ref().is_some_and(has_spoken);
        let has_waited = others.iter().all(has_spoken) || !self.is_gathering(now);
        let is_own =
            self.night.table() == mending.table && self.night.roster.id_of(self.key).is_some();
        let has_heard = has_host || has_waited && others.iter().any(has_spoken);
        if !is_own || !has_heard || self.is_behind(now) {
            return;
        }
        let held = |step: &Entry| self.night.entries.get(step.seq as usize - 1);
        let has_parted = (mending.later.iter()).any(|step| held(step).is_some_and(|it| it != step));
        let mut rest: Vec<Entry> = (mending.later.iter())
            .filter(|&step| held(step) != Some(step))
            .cloned()
            .collect();
        let next = self.night.mark().seq + 1;
        if !has_parted && rest.first().is_some_and(|step| step.seq == next) {
            let fits = |step: &&Entry| self.night.push((*step).clone()).is_ok();
            let taken = rest.iter().take_while(fits).count();
            rest.drain(..taken);
        }
        // Where the others have less than the file has, a repair saves more.
        if !rest.is_empty() && !has_parted && !has_host {
            return;
        }
        let steps = self.mending.take().map_or(0, |mending| mending.steps);
        let mut cause = "this device's journal was mended from the other devices".to_owned();
        if steps > self.night.mark().seq {
            cause += ", though its last steps may be on none of them: check the stacks";
        }
        self.disk.renew(Some(cause));
        let described = rest
            .into_iter()
            .map(|step| (self.night.describe(&step), step));
        self.put_aside(described.map(|(words, step)| (step, words)).collect());
        self.save_copy();
        self.after_steps();
    }
}
