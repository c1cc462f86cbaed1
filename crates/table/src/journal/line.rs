//! One line of a journal: `{"format":1,"crc":"89abcdef","step":{…}}`.

use serde::Deserialize;

use crate::Entry;
use crate::event::GameEvent;

/// The latest format that is read.
const FORMAT: u64 = 2;
pub(super) const HEAD: &[u8] = br#"{"format":"#;
const BEFORE_CRC: &[u8] = br#","crc":""#;
const BEFORE_STEP: &[u8] = br#"","step":"#;
const CRC_AT: usize = HEAD.len() + 1 + BEFORE_CRC.len();
const STEP_AT: usize = CRC_AT + 8 + BEFORE_STEP.len();
/// The longest line in which a wrong byte is sought. The work grows with its square.
const MAX_MENDED: usize = 4096;

pub(super) enum Fault {
    Newer(u64),
    /// The line is not whole, or its checksum is wrong, as after a write cut short.
    Broken(&'static str),
    /// The line is as it was written, and still is no step.
    Unreadable(String),
}

/// The earliest format that can hold a step, so that earlier releases read all that they can.
fn format_of(entry: &Entry) -> u8 {
    1 + u8::from(!entry.game_events().all(GameEvent::is_of_format_1))
}

pub(super) fn encode(entries: &[Entry]) -> Vec<u8> {
    let mut text = Vec::new();
    for entry in entries {
        let step = serde_json::to_vec(entry).expect("an entry has no map and no float");
        let (format, crc) = ([b'0' + format_of(entry)], crc_of(&step));
        text.extend([HEAD, &format, BEFORE_CRC, &crc, BEFORE_STEP, &step, b"}\n"].concat());
    }
    text
}

fn crc_of(step: &[u8]) -> Vec<u8> {
    format!("{:08x}", crc32fast::hash(step)).into_bytes()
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
    let [b'1' | b'2', rest @ ..] = line.strip_prefix(HEAD)? else {
        return None;
    };
    let (crc, rest) = rest.strip_prefix(BEFORE_CRC)?.split_at_checked(8)?;
    let step = rest.strip_prefix(BEFORE_STEP)?.strip_suffix(b"}")?;
    Some((parse_crc(crc)?, step))
}

fn parse_crc(digits: &[u8]) -> Option<u32> {
    u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// The step of a broken line in which one byte is wrong. The checksum tells which, and what it was.
pub(super) fn mend(line: &[u8]) -> Option<Entry> {
    let line = Some(line).filter(|line| line.len() <= MAX_MENDED)?;
    let written = line.get(CRC_AT..CRC_AT + 8)?;
    // The closing brace may have turned into a blank, and been trimmed.
    if let Some(step) = line.get(STEP_AT..).filter(|step| crc_of(step) == written) {
        return serde_json::from_slice(step).ok();
    }
    let mut step = line.get(STEP_AT..line.len() - 1)?.to_vec();
    let wrong_digits = written.iter().zip(crc_of(&step)).filter(|(a, b)| **a != *b);
    if wrong_digits.count() <= 1 {
        return serde_json::from_slice(&step).ok();
    }
    let crc = parse_crc(written)?;
    for at in 0..step.len() {
        let found = step[at];
        for byte in b' '..=u8::MAX {
            step[at] = byte;
            if crc32fast::hash(&step) == crc
                && let Ok(entry) = serde_json::from_slice(&step)
            {
                return Some(entry);
            }
        }
        step[at] = found;
    }
    None
}

/// Whether a broken line can be what a write cut short left: the start of a line, or zeros.
pub(super) fn may_be_torn(line: &[u8]) -> bool {
    let written = line.split(|&byte| byte == 0).next().unwrap_or(line);
    let is_one_line = memchr::memmem::find_iter(line, HEAD).count() <= 1;
    is_one_line && (written.starts_with(HEAD) || HEAD.starts_with(written))
}
