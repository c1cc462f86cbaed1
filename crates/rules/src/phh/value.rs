//! The keys and values of one hand.
//!
//! Nearly every hand is written in a small part of TOML, which [`plain`] reads several times as
//! fast as the `toml` crate. Anything else, and every error, is left to that crate.

use std::borrow::Cow;

use toml::de::{DeTable, DeValue};
use toml::value::Datetime;

/// No hand that is written plainly has more keys, and looking for repeats among these is quick.
const MAX_PLAIN_KEYS: usize = 64;

#[derive(Debug, PartialEq)]
pub(super) enum Value<'a> {
    Text(&'a str),
    /// In decimal, or `inf` or `nan`.
    Number(Cow<'a, str>),
    Bool(bool),
    List(Vec<Value<'a>>),
    /// A date, a time of day, or both.
    Moment(Datetime),
    /// A kind that no field takes, by its name.
    Other(&'static str),
}

pub(super) type Entries<'a> = Vec<(&'a str, Value<'a>)>;

impl<'a> Value<'a> {
    pub(super) fn as_text(&self) -> Option<&'a str> {
        match *self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn as_list(&self) -> Option<&[Value<'a>]> {
        match self {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    fn from_toml(value: &'a DeValue) -> Value<'a> {
        match value {
            DeValue::String(text) => Value::Text(text),
            DeValue::Integer(whole) if whole.radix() == 10 => Value::Number(whole.as_str().into()),
            DeValue::Integer(whole) => {
                let whole = u128::from_str_radix(whole.as_str(), whole.radix());
                Value::Number(whole.unwrap_or(u128::MAX).to_string().into())
            }
            DeValue::Float(number) => Value::Number(number.as_str().into()),
            DeValue::Boolean(truth) => Value::Bool(*truth),
            DeValue::Array(items) => Value::List(
                items
                    .iter()
                    .map(|item| Value::from_toml(item.get_ref()))
                    .collect(),
            ),
            DeValue::Datetime(moment) => Value::Moment(*moment),
            other => Value::Other(other.type_str()),
        }
    }
}

/// The entries of a parsed hand, which lie in its first table if it is `named` by a header.
pub(super) fn from_toml<'a>(document: &'a DeTable, named: bool) -> Entries<'a> {
    let first = document.values().next().filter(|_| named);
    let table = first.and_then(|value| value.get_ref().as_table());
    let entries = table.unwrap_or(document).iter();
    entries
        .map(|(key, value)| (&**key.get_ref(), Value::from_toml(value.get_ref())))
        .collect()
}

/// Reads a hand made of bare keys, strings with no escapes, decimals, booleans, flat lists and
/// comments. `None` says nothing of whether the text is valid.
pub(super) fn plain(text: &str, named: bool) -> Option<Entries<'_>> {
    let mut rest = Rest(text);
    if named {
        rest.take(b'[')?;
        rest.key()?;
        rest.take(b']')?;
        rest.end_line()?;
    }
    let mut entries: Entries = Vec::with_capacity(16);
    while !rest.skip_lines().0.is_empty() {
        let key = rest.key()?;
        if entries.len() == MAX_PLAIN_KEYS || entries.iter().any(|(earlier, _)| *earlier == key) {
            return None;
        }
        rest.skip_spaces().take(b'=')?;
        let value = match rest.skip_spaces().take(b'[') {
            Some(()) => rest.list()?,
            None => rest.scalar()?,
        };
        entries.push((key, value));
        rest.end_line()?;
    }
    Some(entries)
}

/// The text yet to be read. It is only ever cut beside an ASCII byte.
struct Rest<'a>(&'a str);

fn is_printable(byte: u8) -> bool {
    byte >= b' ' && byte != 0x7f
}

impl<'a> Rest<'a> {
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.0.as_bytes().first() == Some(&byte)).then(|| self.0 = &self.0[1..])
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let end = self.0.bytes().position(|byte| !wanted(byte));
        let (taken, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    fn skip_spaces(&mut self) -> &mut Self {
        self.take_while(|byte| byte == b' ');
        self
    }

    /// Takes spaces and a comment, then the end of the line if that is what follows.
    fn end_line(&mut self) -> Option<()> {
        if self.skip_spaces().take(b'#').is_some() {
            self.take_while(is_printable);
        }
        self.take(b'\n').or(self.0.is_empty().then_some(()))
    }

    fn skip_lines(&mut self) -> &mut Self {
        while matches!(self.skip_spaces().0.as_bytes(), [b'\n' | b'#', ..])
            && self.end_line().is_some()
        {}
        self
    }

    fn key(&mut self) -> Option<&'a str> {
        let key = self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        (!key.is_empty()).then_some(key)
    }

    fn list(&mut self) -> Option<Value<'a>> {
        let mut items = Vec::with_capacity(16);
        while self.skip_lines().take(b']').is_none() {
            items.push(self.scalar()?);
            if self.take(b',').is_none() {
                self.skip_lines().take(b']')?;
                break;
            }
        }
        Some(Value::List(items))
    }

    fn scalar(&mut self) -> Option<Value<'a>> {
        match *self.0.as_bytes().first()? {
            quote @ (b'\'' | b'"') => {
                self.take(quote);
                let text = self.take_while(|b| b != quote && b != b'\\' && is_printable(b));
                self.take(quote).map(|()| Value::Text(text))
            }
            b'-' | b'0'..=b'9' => {
                let (start, digit) = (self.0, |byte: u8| byte.is_ascii_digit());
                self.take(b'-');
                let whole = matches!(self.take_while(digit).as_bytes(), [_] | [b'1'..=b'9', ..]);
                let part = self.take(b'.').is_none() || !self.take_while(digit).is_empty();
                let number = &start[..start.len() - self.0.len()];
                (whole && part).then_some(Value::Number(number.into()))
            }
            _ => self.key()?.parse().ok().map(Value::Bool),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_read_plainly_is_toml_and_means_the_same() {
        let hand =
            "[7] # x\nvariant = 'NT'\n\n# é\na = [0, -2.50,\n 10, # y\n]\nb = [\"p1\", '']\nc=true";
        let letters: Vec<char> = "[]'\"#=,.-+_\\ \n\n\t\r\u{7f}\u{1}0019abceé{:"
            .chars()
            .collect();
        let (mut rng, mut read) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100_000 {
            let named = rng.bool();
            let mut text: Vec<char> = hand[if named { 0 } else { 8 }..].chars().collect();
            for _ in 0..rng.usize(..4) {
                let at = rng.usize(..text.len());
                let new = rng.bool().then(|| letters[rng.usize(..letters.len())]);
                text.splice(at..at + rng.usize(..2), new);
            }
            let text: String = text.into_iter().collect();
            if let Some(entries) = plain(&text, named) {
                let document = DeTable::parse(&text).unwrap_or_else(|_| panic!("{text:?}"));
                assert_eq!(entries, from_toml(document.get_ref(), named), "{text:?}");
                read += 1;
            }
        }
        assert!((30_000..90_000).contains(&read), "{read}");
    }
}
