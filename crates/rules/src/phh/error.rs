//! Why a file or a hand is refused.

/// The largest file that is read: about half a million hands.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Why no hand can be read from a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It is longer than [`MAX_FILE_BYTES`].
    #[error("the file is over {} MiB: split it between two hands", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// It holds bytes that no text has.
    #[error("this is not a text file: save the hand as plain text, or unpack it first")]
    NotText,
    /// It holds nothing but blank lines and comments.
    #[error("the file holds no hand: one begins with a line such as variant = 'NT'")]
    Empty,
    /// It is text, and none of its lines sets a field.
    #[error(
        "this is not a hand history in PHH (.phh or .phhs), the only kind that is read: its hands \
         have lines such as variant = 'NT'. pokerkit converts the histories of several sites to \
         PHH, and `pokar export` converts a night's journal (.jsonl)"
    )]
    OtherKind,
}

/// Why one hand is refused. It displays as the place, the cause and, where it helps, a remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// The text is not TOML.
    #[error("line {line} is not valid PHH ({reason}): {text}")]
    Syntax {
        /// In the file, from 1.
        line: usize,
        /// The line, cut short if it is long.
        text: String,
        /// What was expected there.
        reason: String,
    },
    /// The hand's text is longer than any real one.
    #[error("the hand is over 1 MiB long: start each hand with a line such as [2]")]
    TooLarge,
    /// The hand is of another game, named here.
    #[error(
        "this hand is {0}, and only games with a flop can be replayed, such as variant = 'NT', \
         'FT', 'PO', 'FO/8' or 'NS'"
    )]
    Variant(String),
    /// A field is missing or wrong.
    #[error("`{name}` {problem}")]
    Field {
        /// The field's key.
        name: &'static str,
        /// What is wrong, as the rest of a sentence.
        problem: String,
    },
    /// An action cannot be read, or breaks a rule.
    #[error("action {number} ('{text}'): {rule}")]
    Action {
        /// Its place in the list, from 1.
        number: usize,
        /// The action, cut short if it is long.
        text: String,
        /// The rule that it breaks.
        rule: String,
    },
}

/// Text from a file, made short and safe to print.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    let mut short: String = text.chars().take(60).map(printable).collect();
    if text.chars().nth(60).is_some() {
        short.push('…');
    }
    short
}
