//! Standard input, a line at a time.

use std::io::{BufRead, Read};

use anyhow::bail;

/// Bytes in one line.
const MAX_LINE: usize = 4096;

/// The next line, or `None` at the end of the input. A line that cannot be used is skipped whole.
pub(super) fn read_line(input: &mut impl BufRead) -> Option<anyhow::Result<String>> {
    let mut bytes = Vec::new();
    let read = input
        .by_ref()
        .take(MAX_LINE as u64 + 1)
        .read_until(b'\n', &mut bytes);
    read.ok().filter(|&count| count > 0)?;
    Some(decode(bytes, input))
}

fn decode(bytes: Vec<u8>, rest: &mut impl BufRead) -> anyhow::Result<String> {
    if bytes.len() > MAX_LINE && !bytes.ends_with(b"\n") {
        rest.skip_until(b'\n')?;
        bail!("a line has at most {MAX_LINE} bytes");
    }
    match String::from_utf8(bytes) {
        Ok(line) if !line.contains('\0') => Ok(line.trim_start_matches('\u{feff}').to_owned()),
        _ => bail!("that line is not UTF-8 text: save the commands as UTF-8"),
    }
}
