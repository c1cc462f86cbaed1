//! Reads a journal back into a night.

use std::fs::File;
use std::io::{Error, ErrorKind, Read};
use std::path::Path;

use super::error::{JournalError, at};
use super::line::{self, Fault};
use crate::Night;

/// A night at its limit of steps takes about a third of this.
const MAX_BYTES: u64 = 512 << 20;

/// A journal's night, and the state of its end.
pub(super) struct Contents {
    pub(super) night: Night,
    /// How many bytes hold whole steps.
    pub(super) length: u64,
    /// Their CRC-32.
    pub(super) checksum: u32,
    /// The last step's line has its line break.
    pub(super) is_terminated: bool,
    /// What a write cut short left after them.
    pub(super) torn: Vec<u8>,
}

impl Contents {
    /// What to tell the player of a torn end.
    pub(super) fn warning(&self, path: &Path) -> Option<String> {
        let steps = steps_in(
            self.torn.len(),
            self.length as usize,
            self.night.entries.len(),
        );
        let lost = match steps {
            0 => return None,
            1 => "a step".into(),
            _ => format!("about {steps} steps"),
        };
        Some(format!(
            "the end of {} cannot be read, so {lost} may be missing after \"{}\": check the stacks",
            path.display(),
            self.night.steps(1).concat()
        ))
    }
}

/// How many steps `bytes` would hold, in a journal where `known_bytes` hold `known_steps`.
pub(super) fn steps_in(bytes: usize, known_bytes: usize, known_steps: usize) -> usize {
    let steps = bytes as f64 * known_steps as f64 / known_bytes.max(1) as f64;
    (steps.round() as usize).max(usize::from(bytes > 0))
}

pub(super) fn load(path: &Path) -> Result<Vec<u8>, JournalError> {
    let file = File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => JournalError::Missing(path.into()),
        _ => at(path)(error),
    })?;
    let size = file.metadata().map_err(at(path))?.len();
    if size > MAX_BYTES {
        return Err(at(path)(Error::other("it is over the limit of 512 MiB")));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    let read = file.take(MAX_BYTES).read_to_end(&mut bytes);
    read.map_err(at(path)).map(|_| bytes)
}

/// Whether a file has something in it, and nothing that a journal has, however damaged.
fn is_of_another_kind(bytes: &[u8]) -> bool {
    let has = |mark: &[u8]| memchr::memmem::find(bytes, mark).is_some();
    let is_blank = bytes.iter().all(|byte| b"\0 \r\n".contains(byte));
    let utf16_crc = b"c\0r\0c\0\"\0:";
    !(is_blank || has(br#""crc":"#) || has(utf16_crc) || bytes.starts_with(line::HEAD))
}

pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Contents, JournalError> {
    if is_of_another_kind(bytes) {
        return Err(JournalError::OtherKind(path.into()));
    }
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(damaged(
            path,
            1,
            "it was saved as UTF-16, and a journal is UTF-8",
        ));
    }
    let mut night = Night::empty();
    let mut start = if bytes.starts_with("\u{feff}".as_bytes()) {
        3
    } else {
        0
    };
    let mut number = 0;
    while start < bytes.len() {
        let end = memchr::memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |at| start + at + 1);
        let text = &bytes[start..end];
        number += 1;
        if !text.trim_ascii().is_empty() {
            // A write cut short ends early or has holes. A whole line that is wrong is damage: it
            // was on disk, so it may have been shown.
            let is_cut = end == bytes.len() && (!text.ends_with(b"\n") || text.contains(&0));
            let outcome = match line::decode(text.trim_ascii()) {
                Ok(entry) => night.push(entry).map_err(|mismatch| mismatch.to_string()),
                Err(Fault::Broken(_)) if is_cut && line::may_be_torn(text) => break,
                Err(Fault::Broken(cause)) => Err(cause.into()),
                Err(Fault::Unreadable(cause)) => Err(cause),
                Err(Fault::Newer(format)) => {
                    return Err(JournalError::Newer {
                        path: path.into(),
                        format,
                    });
                }
            };
            outcome.map_err(|cause| damaged(path, number, &cause))?;
        }
        start = end;
    }
    if night.entries.is_empty() {
        return Err(damaged(path, 1, "it holds no step"));
    }
    Ok(Contents {
        night,
        length: start as u64,
        checksum: crc32fast::hash(&bytes[..start]),
        is_terminated: bytes[..start].ends_with(b"\n"),
        torn: bytes[start..].to_vec(),
    })
}

fn damaged(path: &Path, line: usize, cause: &str) -> JournalError {
    JournalError::Damaged {
        path: path.into(),
        line,
        cause: cause.into(),
    }
}
