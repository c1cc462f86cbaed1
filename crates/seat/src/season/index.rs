//! What the season needs of each journal, kept so that a journal is read only when it has changed.
//!
//! The file is only a cache. Whatever goes wrong with it costs the time to read the journals.

use std::collections::HashMap;
use std::fs;
use std::time::SystemTime;

use pokar_plumbing::{Readers, cores, replace_file, share_out};
use pokar_table::{Folder, Name, NightSummary, TableId};
use serde::{Deserialize, Serialize};

use super::Tender;

const FILE: &str = "nights.index";
/// It goes into the checksum, so that no release trusts the results that another worked out.
const EDITION: &str = concat!(env!("CARGO_PKG_VERSION"), " 1");
/// Enough nights to fill a screen.
const FIRST_BATCH: usize = 16;

/// One night, in brief.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Digest {
    stamp: Option<Stamp>,
    pub(super) summary: NightSummary,
    /// `None` if the journal cannot be read.
    pub(super) outcome: Option<Outcome>,
}

/// How a night settles.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub(super) tender: Tender,
    pub(super) provisional: bool,
    pub(super) results: Vec<(Name, i64)>,
}

/// A journal's size, and when it last changed.
type Stamp = (u64, SystemTime);

impl Digest {
    /// The outcome, unless the table was only opened and closed again.
    pub(super) fn played(&self) -> Option<&Outcome> {
        self.outcome.as_ref().filter(|outcome| {
            self.summary.hands > 0 || outcome.results.iter().any(|&(_, result)| result != 0)
        })
    }

    fn read(folder: &Folder, id: TableId) -> Option<Self> {
        // Taken first, so that a step which is saved meanwhile makes the digest stale.
        let stamp = stamp(folder, id);
        let (summary, night) = folder.summarise(id)?;
        let outcome = night.map(|night| {
            let settlement = night.settlement();
            let standings = settlement.standings.iter();
            Outcome {
                tender: Tender::of(&settlement),
                provisional: settlement.provisional,
                results: standings.map(|it| (it.name.clone(), it.result)).collect(),
            }
        });
        Some(Self {
            stamp,
            summary,
            outcome,
        })
    }
}

fn stamp(folder: &Folder, id: TableId) -> Option<Stamp> {
    let file = folder.journal_path(id).metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// Every night of the folder, in the order in which they were opened. Where many must be read,
/// `meanwhile` is given those that are known once the newest have been.
pub(super) fn digests(folder: &Folder, meanwhile: impl FnOnce(&[Digest])) -> Vec<Digest> {
    let mut known = load(folder).unwrap_or_default();
    let (mut digests, mut stale) = (Vec::new(), Vec::new());
    let had = known.len();
    for id in folder.night_ids() {
        let is_current = |digest: &Digest| digest.stamp == stamp(folder, id);
        match known.remove(&id).filter(is_current) {
            Some(digest) => digests.push(digest),
            None => stale.push(id),
        }
    }
    let kept = digests.len();
    let (newest, older) = stale.split_at(stale.len().min(FIRST_BATCH));
    read_into(&mut digests, folder, newest);
    if !older.is_empty() {
        meanwhile(&digests);
        read_into(&mut digests, folder, older);
    }

    // A journal that could not be read is tried again, since the fault may be the disk's.
    let is_sound = |digest: &&Digest| digest.stamp.is_some() && digest.outcome.is_some();
    let sound: Vec<&Digest> = digests.iter().filter(is_sound).collect();
    if (kept != had || kept != sound.len())
        && let Ok(body) = serde_json::to_string(&sound)
    {
        let text = format!("{}\n{body}", checksum(&body));
        _ = replace_file(&folder.path().join(FILE), text.as_bytes(), Readers::Owner);
    }
    digests
}

fn read_into(digests: &mut Vec<Digest>, folder: &Folder, nights: &[TableId]) {
    let read = |index| Digest::read(folder, nights[index as usize]);
    let fresh = share_out(nights.len() as u64, cores(), |_| true, read);
    digests.extend(fresh.into_iter().flatten());
    digests.sort_by_key(|digest| (digest.summary.opened_ms, digest.summary.id));
}

fn load(folder: &Folder) -> Option<HashMap<TableId, Digest>> {
    let text = fs::read_to_string(folder.path().join(FILE)).ok()?;
    let (_, body) = text
        .split_once('\n')
        .filter(|(head, body)| *head == checksum(body))?;
    let digests: Vec<Digest> = serde_json::from_str(body).ok()?;
    Some(digests.into_iter().map(|it| (it.summary.id, it)).collect())
}

fn checksum(body: &str) -> String {
    let mut crc = crc32fast::Hasher::new();
    crc.update(EDITION.as_bytes());
    crc.update(body.as_bytes());
    format!("{:08x}", crc.finalize())
}
