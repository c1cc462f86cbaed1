//! Getting the steps that this device lacks, and dropping those that the table has dropped.

use super::message::{self, Body, Tip};
use super::{Now, Offence, Replica};
use crate::limits::MAX_STEPS;
use crate::{DeviceKey, Entry, Link, MAX_MESSAGE, Mark, Night, Plain, Store, epoch};

/// How long a fetch waits for its batch before another is sent.
const PATIENCE_MS: u64 = 700;
/// How long a longer log is waited for, while none of it comes.
pub(super) const GIVE_UP_MS: u64 = 10_000;
/// The encoded size at which a batch is closed. The largest step fits in what is left.
const BATCH_BYTES: usize = MAX_MESSAGE / 4;
/// The encoded size of the longest fork that is held in memory.
const MAX_FORK_BYTES: usize = 16 << 20;
/// Enough marks to reach back over any log, each twice as far as the last.
const MAX_MARKS: usize = MAX_STEPS.ilog2() as usize + 4;

#[derive(Debug, Default)]
pub(super) struct CatchUp {
    /// Whom a fetch was last sent to, and when, until its batch comes.
    asked: Option<(DeviceKey, u64)>,
    fork: Option<Fork>,
    /// Since when a device in touch has had steps that this one should have, and has sent none.
    behind_since: Option<u64>,
    /// Who last sent this host steps of its own, and how many have come, until the player is told.
    recovered: Option<(DeviceKey, usize)>,
}

/// Another log's steps from where it parts with this one. They are adopted all at once, so that
/// this device never falls back to a lesser log.
#[derive(Debug)]
struct Fork {
    source: DeviceKey,
    base: Mark,
    end: Mark,
    entries: Vec<Entry>,
    bytes: usize,
}

impl CatchUp {
    pub(super) fn is_awaiting(&self, device: DeviceKey) -> bool {
        self.asked.is_some_and(|(asked, _)| asked == device)
    }
}

impl<S: Store> Replica<S> {
    /// Whether a device's log has steps that this one should have.
    ///
    /// Within a term a guest believes only its host, unless that is lost. Between two logs of one
    /// length, the host's prevails.
    pub(super) fn would_follow(&self, device: DeviceKey, theirs: Tip, now: Now) -> bool {
        let ours = self.tip();
        match (theirs.rank(), ours.rank()) {
            ((term, _), (own, _)) if term != own => term > own,
            (rank, own) if ours.term.host == Some(device) => rank >= own && theirs != ours,
            (rank, own) => rank > own && (self.is_host() || self.link(now) != Link::Up),
        }
    }

    /// Whether a device in touch has steps that this one should have.
    pub(super) fn is_behind(&self, now: Now) -> bool {
        self.peers.iter().any(|(&key, peer)| {
            let tip = peer.tip.filter(|_| peer.is_online(now.steady));
            tip.is_some_and(|tip| self.knows(key) && self.would_follow(key, tip, now))
        })
    }

    /// Whether such steps are still worth waiting for.
    pub(super) fn is_trailing(&self, now: Now) -> bool {
        let since = self.catch_up.behind_since.unwrap_or(now.steady);
        now.steady < since + GIVE_UP_MS && self.is_behind(now)
    }

    pub(super) fn track_lead(&mut self, now: Now) {
        if let Some(resumed) = &mut self.resumed {
            resumed.at.get_or_insert(now.steady);
        }
        if self.is_behind(now) {
            self.catch_up.behind_since.get_or_insert(now.steady);
            return;
        }
        self.catch_up.behind_since = None;
        if let Some((source, count)) = self.catch_up.recovered.take()
            && let Some(source) = self.night.roster.id_of(source)
        {
            let source = self.night.roster.which_device(source).tell(&Plain);
            let steps = if count == 1 { "step" } else { "steps" };
            self.notify(format!(
                "{source} had {count} {steps} that this device lacked, and the night goes on from there"
            ));
        }
    }

    pub(super) fn fetch(&mut self, from: DeviceKey, now: Now) {
        if self
            .catch_up
            .asked
            .is_some_and(|(_, then)| now.steady < then + PATIENCE_MS)
        {
            return;
        }
        self.catch_up.asked = Some((from, now.steady));
        let fork = self
            .catch_up
            .fork
            .as_ref()
            .filter(|fork| fork.source == from);
        let length = self.night.entries.len();
        let steps_back = std::iter::once(0).chain((0..).map(|power| 1 << power));
        let own = steps_back.map_while(|back| length.checked_sub(back));
        // A witness must show that it has the first steps, and a mark would spare it that.
        let own = own.filter(|_| !self.is_witness(from));
        let marks = fork
            .map(|fork| fork.end)
            .into_iter()
            .chain(own.map(|n| self.night.mark_at(n)));
        self.send(from, Body::Fetch(marks.collect()));
    }

    pub(super) fn handle_fetch(&mut self, from: DeviceKey, marks: &[Mark]) {
        let mut marks = marks.iter().take(MAX_MARKS).copied();
        let after = marks
            .find(|&mark| self.night.since(mark).is_some())
            .unwrap_or_default();
        let mut bytes = 0;
        let has_room = |entry: &&Entry| {
            let fits = bytes < BATCH_BYTES;
            bytes += message::size(entry);
            fits
        };
        let later = self.night.since(after).unwrap_or_default();
        let entries: Vec<Entry> = later.iter().take_while(has_room).cloned().collect();
        let end = self.night.mark_at(after.seq as usize + entries.len());
        self.peers.entry(from).or_default().fetched_to =
            (entries.len() < later.len()).then_some(end);
        self.send(
            from,
            Body::Batch {
                tip: self.tip(),
                after,
                entries,
            },
        );
    }

    pub(super) fn handle_batch(
        &mut self,
        from: DeviceKey,
        tip: Tip,
        after: Mark,
        entries: Vec<Entry>,
        now: Now,
    ) -> Result<(), Offence> {
        self.peers.entry(from).or_default().tip = Some(tip);
        let continues_fork = self
            .catch_up
            .fork
            .as_ref()
            .is_some_and(|f| f.source == from && f.end == after);
        let is_usable = continues_fork || self.night.since(after).is_some();
        if is_usable && self.catch_up.is_awaiting(from) {
            self.catch_up.asked = None;
        }
        if !self.would_follow(from, tip, now) {
            return Ok(());
        }
        match self.catch_up.fork.take() {
            Some(fork) if continues_fork => self.grow(fork, tip, entries)?,
            _ if is_usable => self.take_steps(from, tip, after, entries)?,
            fork => self.catch_up.fork = fork,
        }
        if self.would_follow(from, tip, now) {
            self.fetch(from, now);
        }
        Ok(())
    }

    /// Takes steps that follow a mark of this log.
    fn take_steps(
        &mut self,
        source: DeviceKey,
        tip: Tip,
        after: Mark,
        mut entries: Vec<Entry>,
    ) -> Result<(), Offence> {
        let own = self.night.since(after).unwrap_or_default();
        let shared = own.iter().zip(&entries).take_while(|(a, b)| a == b).count();
        let base = self.night.mark_at(after.seq as usize + shared);
        entries.drain(..shared);
        if base != self.night.mark() {
            let fork = Fork {
                source,
                base,
                end: base,
                entries: Vec::new(),
                bytes: 0,
            };
            return self.grow(fork, tip, entries);
        }
        let kept = base.seq as usize;
        if entries
            .into_iter()
            .try_for_each(|entry| self.night.push(entry))
            .is_err()
        {
            self.night.truncate(kept);
            return Err(Offence::Impossible);
        }
        self.after_fetching(source, self.night.entries.len() - kept);
        Ok(())
    }

    fn grow(&mut self, mut fork: Fork, tip: Tip, entries: Vec<Entry>) -> Result<(), Offence> {
        for entry in entries {
            // A batch from far back may still run along this log.
            if fork.entries.is_empty()
                && self.night.since(fork.end).and_then(<[_]>::first) == Some(&entry)
            {
                fork.base = fork.end.after(&entry);
                fork.end = fork.base;
                continue;
            }
            fork.bytes += message::size(&entry);
            fork.end = fork.end.after(&entry);
            fork.entries.push(entry);
        }
        if fork.bytes > MAX_FORK_BYTES {
            return Err(Offence::Impossible);
        }
        let rank = |last: &Entry| epoch::rank(last.epoch, last.seq);
        let prevails = (fork.entries.last()).is_some_and(|last| rank(last) > self.tip().rank());
        if !prevails && fork.end != tip.mark {
            self.catch_up.fork = Some(fork);
        } else if self.night.since(fork.base).is_some() {
            self.adopt(fork)?;
        }
        Ok(())
    }

    fn adopt(&mut self, fork: Fork) -> Result<(), Offence> {
        let (kept, dropped) = self.night.entries.split_at(fork.base.seq as usize);
        let (mut night, count) = (Night::empty(), fork.entries.len());
        let fits = kept
            .iter()
            .cloned()
            .chain(fork.entries)
            .try_for_each(|entry| night.push(entry));
        let rank = epoch::rank(night.epoch(), night.mark().seq);
        if fits.is_err() || kept.is_empty() || rank < self.tip().rank() {
            return Err(Offence::Impossible);
        }
        let describe = |entry: &Entry| (entry.clone(), self.night.describe(entry));
        self.put_aside(dropped.iter().map(describe).collect());
        self.night = night;
        self.after_fetching(fork.source, count);
        Ok(())
    }

    fn after_fetching(&mut self, source: DeviceKey, count: usize) {
        if count > 0 {
            (self.catch_up.behind_since, self.own_epoch) = (None, None);
            let earlier = self.catch_up.recovered.map_or(0, |(_, count)| count);
            let last = self.night.entries.last();
            let is_handed_over = last.is_some_and(|last| self.night.is_takeover(last));
            let is_news = self.is_host() && self.mending.is_none() && !is_handed_over;
            self.catch_up.recovered = is_news.then_some((source, earlier + count));
        }
        self.save_copy();
        self.after_steps();
    }
}
