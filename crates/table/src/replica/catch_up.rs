//! Getting the steps that this device lacks, and dropping those that the table has dropped.

use super::message::{self, Body, Tip};
use super::{Now, Offence, Output, Replica};
use crate::limits::MAX_STEPS;
use crate::{DeviceKey, Entry, Link, MAX_MESSAGE, Mark, Night, Store};

/// How long a fetch waits for its batch before another is sent.
const PATIENCE_MS: u64 = 700;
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
    /// The player has been told that the disk refuses the steps.
    is_stuck: bool,
}

/// Another log's steps from where it parts with this one. They are adopted all at once, so that
/// this device never falls back to an earlier term.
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
    /// Within a term only the host is believed, unless it is lost.
    pub(super) fn would_follow(&self, device: DeviceKey, theirs: Tip, now: Now) -> bool {
        let ours = self.tip();
        if theirs.term != ours.term {
            return theirs.term > ours.term;
        }
        if ours.term.host == Some(device) {
            return self.night.since(theirs.mark).is_none();
        }
        theirs.mark.seq > ours.mark.seq && self.link(now) != Link::Up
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
        if self.would_follow(from, tip, now) && !self.catch_up.is_stuck {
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
        let saved = self.store.append(&self.night.entries[kept..]);
        if saved.is_err() {
            self.night.truncate(kept);
        }
        self.report(saved);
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
        let is_later = fork
            .entries
            .last()
            .is_some_and(|last| last.epoch > self.night.epoch());
        if !is_later && fork.end != tip.mark {
            self.catch_up.fork = Some(fork);
            return Ok(());
        }
        // Within a term, only the host's own word overturns steps.
        let is_hosts_word = tip.term.host == Some(fork.source) || tip.term > self.tip().term;
        if is_hosts_word && self.night.since(fork.base).is_some() {
            self.adopt(fork)?;
        }
        Ok(())
    }

    fn adopt(&mut self, fork: Fork) -> Result<(), Offence> {
        let (kept, dropped) = self.night.entries.split_at(fork.base.seq as usize);
        let mut night = Night::empty();
        let fits = kept
            .iter()
            .cloned()
            .chain(fork.entries)
            .try_for_each(|entry| night.push(entry));
        if fits.is_err() || kept.is_empty() || night.epoch() < self.night.epoch() {
            return Err(Offence::Impossible);
        }
        let describe = |entry: &Entry| (entry.clone(), self.night.describe(entry));
        let dropped: Vec<(Entry, String)> = dropped.iter().map(describe).collect();
        let saved = self.store.replace(&night.entries, &dropped);
        if saved.is_ok() {
            self.night = night;
            let words: Vec<String> = dropped.into_iter().map(|(_, words)| words).collect();
            self.outputs
                .push_back(Output::Notice(set_aside_notice(&words)));
            self.set_aside.extend(words);
        }
        self.report(saved);
        Ok(())
    }

    fn report(&mut self, saved: Result<(), crate::JournalError>) {
        let was_stuck = std::mem::replace(&mut self.catch_up.is_stuck, saved.is_err());
        match saved {
            Ok(()) => self.after_steps(),
            Err(error) if !was_stuck => self.outputs.push_back(Output::Notice(error.to_string())),
            Err(_) => {}
        }
    }
}

fn set_aside_notice(words: &[String]) -> String {
    const LISTED: usize = 5;
    let mut list = words[..words.len().min(LISTED)].join("; ");
    if words.len() > LISTED {
        list += &format!("; and {} more", words.len() - LISTED);
    }
    format!("The table went on under another host without these steps, which are set aside: {list}")
}
