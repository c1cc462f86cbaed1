//! One line of a journal: `{"format":1,"crc":"89abcdef","step":{…}}`.

use serde::Deserialize;

use crate::Entry;

const FORMAT: u64 = 1;
const HEAD: &[u8] = br#"{"format":1,"crc":""#;
const MIDDLE: &[u8] = br#"","step":"#;

pub(super) enum Fault {
    Newer(u64),
    /// The line is not whole, or its checksum is wrong, as after a write cut short.
    Broken(&'static str),
    /// The line is as it was written, and still is no step.
    Unreadable(String),
}

pub(super) fn encode(entries: &[Entry]) -> Vec<u8> {
    let mut text = Vec::new();
    for entry in entries {
        let step = serde_json::to_vec(entry).expect("an entry has no map and no float");
        let crc = format!("{:08x}", crc32fast::hash(&step));
        text.extend([HEAD, crc.as_bytes(), MIDDLE, &step, b"}\n"].concat());
    }
    text
}

pub(super) fn decode(line: &[u8]) -> Result<Entry, Fault> {
    let Some((crc, step)) = split(line) else {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        return Err(match serde_json::from_slice(line) {
            Ok(Version { format }) if format > FORMAT => Fault::Newer(format),
            _ => Fault::Broken("it is not a journal line"),
        });
    };
    if crc != crc32fast::hash(step) {
        return Err(Fault::Broken("its checksum is wrong"));
    }
    let unreadable = |error: &dyn std::error::Error| Fault::Unreadable(error.to_string());
    let step = str::from_utf8(step).map_err(|error| unreadable(&error))?;
    serde_json::from_str(step).map_err(|error| unreadable(&error))
}

fn split(line: &[u8]) -> Option<(u32, &[u8])> {
    let (crc, rest) = line.strip_prefix(HEAD)?.split_at_checked(8)?;
    let crc = u32::from_str_radix(str::from_utf8(crc).ok()?, 16).ok()?;
    Some((crc, rest.strip_prefix(MIDDLE)?.strip_suffix(b"}")?))
}

/// Whether a broken line can be what a write cut short left: the start of a line, or zeros.
pub(super) fn may_be_torn(line: &[u8]) -> bool {
    let written = line.split(|&byte| byte == 0).next().unwrap_or(line);
    let is_one_line = memchr::memmem::find_iter(line, HEAD).count() <= 1;
    is_one_line && (written.starts_with(HEAD) || HEAD.starts_with(written))
}
