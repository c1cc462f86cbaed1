//! Players' names.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::refusal::require;
use crate::{MAX_NAME, Refusal};

/// A name that is safe to print: trimmed, normalised, and with no control character.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Name(Arc<str>);

impl Name {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `text` is this name, in any letter case or spacing.
    pub fn matches(&self, text: &str) -> bool {
        fold(&self.0) == fold(text)
    }

    /// A text that is the same for all names that [match](Self::matches), for a map or a sort.
    pub fn key(&self) -> String {
        fold(&self.0)
    }

    /// A name from another program's file, of any length, spelt as a `Name` would be and as safe
    /// to print.
    pub fn printable(text: &str) -> String {
        tidy(&text.replace(is_disruptive, " ")).nfc().collect()
    }
}

fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn fold(text: &str) -> String {
    let visible: String = text.nfkc().filter(|&c| !is_invisible(c)).collect();
    tidy(&visible).to_lowercase()
}

/// Joiners and the like, which emoji and some scripts need, but which tell no names apart.
fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}'
    )
}

/// Characters that would move a terminal's cursor or reverse the text around the name.
fn is_disruptive(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name: String = tidy(text).nfc().take(MAX_NAME + 1).collect();
        require!(!fold(&name).is_empty(), "a name cannot be empty");
        require!(
            name.chars().count() <= MAX_NAME,
            "a name has at most {MAX_NAME} characters"
        );
        require!(
            !name.chars().any(is_disruptive),
            "a name cannot hold control characters"
        );
        Ok(Self(name.into()))
    }
}

impl TryFrom<String> for Name {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0.to_string()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_composition_tell_no_names_apart() {
        let name: Name = "  Zoe\u{308}   Ann ".parse().unwrap();
        assert_eq!(name.as_str(), "Zoë Ann");
        assert!(name.matches("ZOË\u{200b} ann"));
        assert!(!name.matches("Zoe Ann"));
    }

    #[test]
    fn a_foreign_name_is_made_printable() {
        assert_eq!(
            Name::printable(" Zoe\u{308}\u{1b}[2J\n\u{202e}x"),
            "Zoë [2J x"
        );
    }

    #[test]
    fn unprintable_names_are_refused() {
        let long = "x".repeat(MAX_NAME + 1);
        for text in ["", " \u{200b} ", "a\u{1b}[2J", "a\u{202e}b", &long] {
            assert!(text.parse::<Name>().is_err(), "{text:?}");
        }
    }
}
