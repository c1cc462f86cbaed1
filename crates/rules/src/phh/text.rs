//! From the bytes that editors save to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::FileError;

/// Decodes UTF-8, UTF-16 or Windows-1252, and ends every line with `\n`.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let mut text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    let odd = |byte: u8| matches!(byte, b'\r' | 0 | 0x1a | 0xef);
    // Not stopping at the first lets the compiler test many bytes at once.
    if text.bytes().fold(false, |found, byte| found | odd(byte)) {
        // DOS ends a file with Ctrl-Z, and joining files leaves byte-order marks between them.
        let body = text.trim_end_matches(['\0', '\u{1a}', '\r', '\n']);
        text = body
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{feff}', "")
            .into();
    }
    if text.contains('\0') {
        Err(FileError::NotText)
    } else {
        Ok(text)
    }
}

/// PHH is mostly ASCII, so in UTF-16 every other byte is zero.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(256)];
    let zeros = |first: usize| {
        start
            .iter()
            .skip(first)
            .step_by(2)
            .filter(|&&b| b == 0)
            .count()
    };
    if zeros(1) > start.len() / 4 {
        UTF_16LE
    } else if zeros(0) > start.len() / 4 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Undoes what word processors and web pages do to quotes and spaces, and drops the fences that
/// chats put round code. `None` if there is nothing to undo.
pub(super) fn straighten(text: &str) -> Option<String> {
    let plain = |letter: char| match letter {
        '‘' | '’' | '‚' => '\'',
        '“' | '”' | '„' => '"',
        '\u{a0}' | '\u{2009}' | '\u{200b}' | '\u{202f}' | '\u{3000}' => ' ',
        _ => letter,
    };
    let straight: String = text
        .split_inclusive('\n')
        .map(|line| if line.starts_with("```") { "\n" } else { line })
        .flat_map(str::chars)
        .map(plain)
        .collect();
    (straight != text).then_some(straight)
}
