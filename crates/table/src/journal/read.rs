//! Reads a journal back into a night.

use std::fs::File;
use std::io::Read;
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
    /// The last step's line has its line break.
    pub(super) is_terminated: bool,
    /// What a write cut short left after them.
    pub(super) torn: Vec<u8>,
}

pub(super) fn read(path: &Path) -> Result<Contents, JournalError> {
    let file = File::open(path).map_err(at(path))?;
    let size = file.metadata().map_err(at(path))?.len();
    if size > MAX_BYTES {
        return Err(damaged(path, 1, "the file is over the limit of 512 MB"));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_BYTES)
        .read_to_end(&mut bytes)
        .map_err(at(path))?;
    parse(path, &bytes)
}

pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Contents, JournalError> {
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
