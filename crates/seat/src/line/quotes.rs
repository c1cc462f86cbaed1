//! The words of a typed line. A word with spaces goes in double quotes, where `\"` is a quote and
//! `\\` a backslash.

use anyhow::bail;

/// Phones and word processors turn straight quotes into curly ones.
fn opens_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '„')
}

pub(super) fn split(line: &str) -> anyhow::Result<Vec<String>> {
    let mut words = Vec::new();
    let mut letters = line.chars().peekable();
    while let Some(first) = letters.find(|letter| !letter.is_whitespace()) {
        let mut word = String::new();
        if !opens_quote(first) {
            word.push(first);
            word.extend(std::iter::from_fn(|| {
                letters.next_if(|next| !next.is_whitespace())
            }));
            words.push(word);
            continue;
        }
        loop {
            match letters.next() {
                None => bail!("a quotation mark is not closed"),
                Some('"') => break,
                Some('”' | '“') if first != '"' => break,
                Some('\\') => word.push(
                    letters
                        .next_if(|&next| next == '"' || next == '\\')
                        .unwrap_or('\\'),
                ),
                Some(letter) => word.push(letter),
            }
        }
        words.push(word);
    }
    Ok(words)
}

/// A word as it must be typed.
pub(super) fn quote(word: &str) -> String {
    if word.contains(|letter: char| letter.is_whitespace() || opens_quote(letter)) {
        format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        word.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back_from_its_quotes() {
        for name in [
            "Ann",
            "Mary Ann",
            "Bo \"Ace\"",
            "\"",
            "a\\",
            "a \\",
            "“Cy”",
            "O'Neil",
            "#1",
        ] {
            let line = format!("win {} Di", quote(name));
            assert_eq!(split(&line).unwrap(), ["win", name, "Di"], "{line}");
        }
    }

    #[test]
    fn curly_quotes_group_and_open_ones_are_refused() {
        assert_eq!(split(" win\t“Mary Ann” ").unwrap(), ["win", "Mary Ann"]);
        assert!(split("win \"Mary Ann").is_err());
    }
}
