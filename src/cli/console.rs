//! Standard output and standard error. Nothing that a user or a file brought can steer a terminal
//! through them, and a message that cannot be written stops nothing.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes each control character but the line break as `\u001b` and so on. Inside a JSON string,
/// that stands for the same character.
fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            _ if letter == '\n' || !letter.is_control() => safe.push(letter),
            _ => safe += &format!("\\u{:04x}", u32::from(letter)),
        }
    }
    safe
}

/// Standard output. Each write must be whole characters, as those of `write!` are.
pub(super) struct Out;

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = escaped(&String::from_utf8_lossy(bytes));
        io::stdout()
            .write_all(text.as_bytes())
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Writes a line to standard error.
pub(super) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", escaped(&message.to_string()));
}

pub(super) fn error(message: impl Display) {
    say(format_args!("error: {message:#}"));
}

pub(super) fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}
