//! Every step that can still be read from a damaged journal.

use std::path::Path;

use super::JournalError;
use super::line::{self, Fault};
use super::read::{load, steps_in};
use crate::event::{Event, RosterEvent};
use crate::limits::MAX_STEPS;
use crate::roster::listens_nowhere;
use crate::{DeviceId, Entry, Night, TableId};

/// In how many broken lines a single wrong byte is sought.
const MAX_MENDS: usize = 32;
/// How many of a line's last closing brackets are tried as the end of its step.
const MAX_CLOSES: usize = 4;

/// What is left of a night whose journal does not open.
#[derive(Clone, Debug)]
pub struct Salvage {
    pub(crate) table: TableId,
    /// The night up to the first step that is missing or does not fit.
    pub(crate) night: Night,
    /// The steps from there on, in order, with gaps.
    pub(crate) later: Vec<Entry>,
    /// About how many steps are unreadable after the last of those.
    pub(crate) tail: u64,
}

impl Salvage {
    /// Reads what it can of the journal of `table`, and changes nothing. The file may be missing.
    pub fn read(path: &Path, table: TableId) -> Result<Self, JournalError> {
        let mut bytes = match load(path) {
            Err(JournalError::Missing(_)) => Vec::new(),
            loaded => loaded?,
        };
        if encoding_rs::Encoding::for_bom(&bytes).is_some() {
            bytes = encoding_rs::UTF_8.decode(&bytes).0.into_owned().into();
        }
        let (steps, tail) = scan(&bytes).map_err(|format| JournalError::Newer {
            path: path.into(),
            format,
        })?;
        Ok(Self::of(table, steps, tail))
    }

    pub(crate) fn of(table: TableId, mut steps: Vec<Entry>, tail: u64) -> Self {
        steps.retain(|step| (1..=MAX_STEPS as u64).contains(&step.seq));
        steps.sort_by_key(|step| step.seq);
        steps.dedup_by_key(|step| step.seq);
        let mut night = Night::empty();
        let fits = |step: &&Entry| night.push((*step).clone()).is_ok();
        let later = steps.split_off(steps.iter().take_while(fits).count());
        Self {
            table,
            night,
            later,
            tail,
        }
    }

    /// The night up to the damage. It may have no step.
    pub fn night(&self) -> &Night {
        &self.night
    }

    /// Whether the night may have been played with another device that keeps a copy of it.
    pub fn may_have_copies(&self) -> bool {
        let steps = || self.night.entries.iter().chain(&self.later);
        let page = |event: &Event| match event {
            Event::Roster(RosterEvent::Addresses(device, addresses)) => {
                listens_nowhere(addresses).then_some(*device)
            }
            _ => None,
        };
        let pages: Vec<DeviceId> = steps()
            .flat_map(|step| &step.events)
            .filter_map(page)
            .collect();
        let is_by_another = |step: &Entry| step.by != DeviceId(0) && !pages.contains(&step.by);
        self.night.entries.is_empty() || steps().any(is_by_another)
    }

    /// About how many steps the journal held.
    pub(crate) fn steps(&self) -> u64 {
        let last = self.later.last().or(self.night.entries.last());
        last.map_or(0, |step| step.seq) + self.tail
    }
}

/// The readable steps, and about how many follow the last of them. A later format is an error.
fn scan(bytes: &[u8]) -> Result<(Vec<Entry>, u64), u64> {
    let (mut steps, mut mends, mut read_to) = (Vec::new(), 0..MAX_MENDS, 0);
    // A line break may be what is damaged, so a line also ends where another begins.
    let heads = memchr::memmem::find_iter(bytes, line::HEAD);
    let ends: Vec<usize> = heads.chain([bytes.len()]).collect();
    for (start, &end) in [0].into_iter().chain(ends.iter().copied()).zip(&ends) {
        let piece = bytes[start..end].trim_ascii_end();
        let mut read = |text: &[u8]| match line::decode(text) {
            Ok(step) => Ok(Some(step)),
            Err(Fault::Newer(format)) => Err(format),
            Err(Fault::Unreadable(_)) => Ok(None),
            Err(_) => Ok(mends.next().and_then(|_| line::mend(text))),
        };
        let mut at = start;
        for text in piece
            .split(|&byte| byte == b'\n')
            .filter(|_| !piece.is_empty())
        {
            at += text.len() + 1;
            let text = text.trim_ascii_end();
            // What follows a whole line may be its line break, or the ruin of the next lines.
            let closes = memchr::memmem::rfind_iter(text, b"]}}").map(|at| at + 3);
            let whole = (closes.take(MAX_CLOSES))
                .find_map(|close| Some((line::decode(&text[..close]).ok()?, close)));
            let found = match whole {
                Some((step, close)) => Some((step, text.len() - close)),
                None if text.is_empty() => None,
                None => read(text)?.map(|step| (step, 0)),
            };
            if let Some((step, unread)) = found {
                steps.push(step);
                read_to = at - unread;
            }
        }
        // Or a byte has turned into a line break.
        let rest = bytes.get(read_to.max(start)..end).unwrap_or_default();
        if rest.trim_ascii_end().contains(&b'\n')
            && let Some(step) = read(rest.trim_ascii_end())?
        {
            steps.push(step);
            read_to = end;
        }
    }
    let tail = bytes.get(read_to..).unwrap_or_default().trim_ascii().len();
    // One byte is no step, but may have been the last line break.
    let tail = if tail > 1 { tail } else { 0 };
    let last = steps
        .last()
        .map_or(0, |step| step.seq.min(MAX_STEPS as u64));
    let tail = steps_in(tail, read_to, last as usize) as u64;
    Ok((steps, tail))
}
