//! Standard input, a line at a time.

use std::io::BufRead;

use anyhow::{anyhow, ensure};

/// Bytes in one line.
const MAX_LINE: usize = 4096;

/// The next line, or `None` at the end of the input. CRLF ends a line and then a blank one.
pub(super) fn read_line(input: &mut impl BufRead) -> Option<anyhow::Result<String>> {
    let mut bytes = std::io::Read::bytes(input).map_while(Result::ok).peekable();
    bytes.peek()?;
    let mut line = bytes.take_while(|byte| !b"\r\n".contains(byte)).fuse();
    let kept = line.by_ref().take(MAX_LINE + 1).collect();
    line.for_each(drop);
    Some(decode(kept))
}

fn decode(bytes: Vec<u8>) -> anyhow::Result<String> {
    ensure!(
        bytes.len() <= MAX_LINE,
        "a line has at most {MAX_LINE} bytes"
    );
    let line = String::from_utf8(bytes)
        .ok()
        .filter(|line| !line.contains('\0'));
    let line =
        line.ok_or_else(|| anyhow!("that line is not UTF-8 text: save the commands as UTF-8"))?;
    Ok(line.trim_start_matches('\u{feff}').to_owned())
}
