//! A file of one hand or many.
//!
//! Each hand is parsed on its own, so that a slip in one spares the rest, files that were joined
//! may repeat a number, and memory does not grow with the file.

use std::borrow::Cow;

use memchr::memchr_iter;
use toml::de::DeTable;

use super::error::excerpt;
use super::fields::Fields;
use super::{FileError, HandError, MAX_FILE_BYTES, Outcome, replay, text, value};

const MAX_HAND_BYTES: usize = 1 << 20;
/// How many lines that only look like a hand's header may stand in one hand's strings and lists.
const MAX_FALSE_HEADERS: usize = 4;

/// The text of a `.phh` or `.phhs` file. Which it is follows from what it holds.
#[derive(Clone, Debug)]
pub struct History<'a>(Cow<'a, str>);

/// One hand of a [`History`], played through the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The number in its header, as in `[7]`. Without one, its place in the file, from 1.
    pub number: u64,
    /// How it ended, or why it is refused.
    pub outcome: Result<Outcome, HandError>,
}

impl<'a> History<'a> {
    /// Takes UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and any line ends.
    pub fn decode(bytes: &'a [u8]) -> Result<History<'a>, FileError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let text = text::decode(bytes)?;
        if is_blank(&text) {
            Err(FileError::Empty)
        } else if !text.lines().any(sets_a_field) {
            Err(FileError::OtherKind)
        } else {
            Ok(History(text))
        }
    }

    /// Plays each hand in turn. There is at least one, though it may be refused.
    pub fn replay(&self) -> impl Iterator<Item = Replay> {
        self.hands(false)
    }

    /// Plays each hand, and lets pass what other rule books allow, with a
    /// [warning](Outcome::warnings) each time.
    pub fn replay_leniently(&self) -> impl Iterator<Item = Replay> {
        self.hands(true)
    }

    fn hands(&self, is_lenient: bool) -> Hands<'_> {
        Hands {
            is_lenient,
            rest: &self.0,
            line: 1,
            count: 0,
            headless: false,
        }
    }
}

fn is_blank(text: &str) -> bool {
    text.lines()
        .map(str::trim_start)
        .all(|line| line.is_empty() || line.starts_with('#'))
}

/// Whether a line sets a field, as most lines of PHH do, however badly.
fn sets_a_field(line: &str) -> bool {
    let key = line.split_once('=').map_or("", |(key, _)| key);
    let key = key.trim_matches(|letter: char| !letter.is_alphanumeric());
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    !key.is_empty() && key.chars().all(is_plain)
}

/// The name in a line such as `[12]`. Tables that belong to a hand, `[12._notes]` or `[_notes]`,
/// have none.
fn header(line: &str) -> Option<&str> {
    let (name, after) = line.trim_start().strip_prefix('[')?.split_once(']')?;
    let name = name.trim();
    let bare = name.trim_matches(['"', '\'']);
    let plain = !bare.contains(['[', ',', '"', '\'']) && (bare != name || !name.contains('.'));
    (plain && !bare.is_empty() && !bare.starts_with('_') && is_blank(after)).then_some(bare)
}

/// Where the first header after the line at `from` begins, or the end.
fn next_header(text: &str, from: usize) -> usize {
    let starts = memchr_iter(b'\n', &text.as_bytes()[from..]).map(|end| from + end + 1);
    // Most lines begin with a key, which rules them out at once.
    let mut keyless = starts.filter(|&start| !text[start..].starts_with(char::is_alphabetic));
    let is_header = |&start: &usize| text[start..].lines().next().and_then(header).is_some();
    keyless.find(is_header).unwrap_or(text.len())
}

struct Hands<'a> {
    rest: &'a str,
    /// The number of the first line of `rest`.
    line: usize,
    count: u64,
    /// Whether the file began with a hand that had no header.
    headless: bool,
    is_lenient: bool,
}

impl Hands<'_> {
    /// Plays the hand in `text`. `Ok(None)` is a table that is valid TOML but no hand.
    fn play(&self, text: &str, named: bool, is_last: bool) -> Result<Option<Outcome>, HandError> {
        if text.len() > MAX_HAND_BYTES {
            return Err(HandError::TooLarge);
        }
        let document;
        let fields = Fields(match value::plain(text, named) {
            Some(entries) => entries,
            None => {
                document = match DeTable::parse(text) {
                    Ok(document) => document.into_inner(),
                    Err(error) => {
                        return match text::straighten(text) {
                            Some(straight) => self.play(&straight, named, is_last),
                            None => Err(self.syntax_error(text, &error)),
                        };
                    }
                };
                value::from_toml(&document, named)
            }
        });
        let is_aside = if named { self.headless } else { !is_last };
        if is_aside && !fields.is_hand() {
            return Ok(None);
        }
        replay::play(fields.record()?, self.is_lenient).map(Some)
    }

    fn syntax_error(&self, text: &str, error: &toml::de::Error) -> HandError {
        let at = error
            .span()
            .map_or(0, |span| span.start)
            .min(text.trim_end().len());
        let index = memchr_iter(b'\n', &text.as_bytes()[..at]).count();
        let text = excerpt(text.lines().nth(index).unwrap_or_default());
        let reason = match error.message() {
            deep if deep.contains("recurs") => "lists and tables nest at most 80 deep".into(),
            message => message.replace(char::is_control, " "),
        };
        HandError::Syntax {
            line: self.line + index,
            text,
            reason,
        }
    }
}

impl Iterator for Hands<'_> {
    type Item = Replay;

    fn next(&mut self) -> Option<Replay> {
        while !self.rest.is_empty() {
            let name = self.rest.lines().next().and_then(header);
            let play = |end: usize| {
                let is_last = end == self.rest.len();
                (end, self.play(&self.rest[..end], name.is_some(), is_last))
            };
            let is_cut = |played: &(_, _)| matches!(played.1, Err(HandError::Syntax { .. }));
            let mut played = play(next_header(self.rest, 0));
            if is_cut(&played) {
                let later =
                    |&end: &usize| (end < self.rest.len()).then(|| next_header(self.rest, end));
                let ends = std::iter::successors(later(&played.0), later).take(MAX_FALSE_HEADERS);
                let mut longer = ends.take_while(|&end| end <= MAX_HAND_BYTES).map(play);
                played = longer.find(|played| !is_cut(played)).unwrap_or(played);
            }
            let (text, rest) = self.rest.split_at(played.0);
            self.line += memchr_iter(b'\n', text.as_bytes()).count();
            self.rest = rest;
            if let Some(outcome) = played.1.transpose() {
                self.count += 1;
                self.headless |= name.is_none() && outcome.is_ok();
                let number = name
                    .and_then(|name| name.parse().ok())
                    .unwrap_or(self.count);
                return Some(Replay { number, outcome });
            }
        }
        None
    }
}
