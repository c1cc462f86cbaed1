//! Tells a decimal comma, as in `AA:0,75`, from the comma between two hands, as in `AA:0,77`.

use super::ParseRangeError;
use super::parse::is_separator;

const TWO_WAYS: &str = "this comma could be a decimal comma or part two items: write a decimal \
                        point, or put a space after the comma";

/// The text with a point for each decimal comma.
pub(super) fn with_points(text: &str) -> Result<String, ParseRangeError> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    // Those who write decimal commas part their items with semicolons.
    let has_semicolons = text.contains(';');
    let mut read = text.to_owned();
    for (at, _) in text.match_indices(',') {
        let before = text[..at].trim_end_matches(is_digit);
        let after = text[at + 1..].trim_start_matches(is_digit);
        let end = text.len() - after.len();
        match comma(before, &text[before.len()..at], &text[at + 1..end], after) {
            Comma::Parts => {}
            Comma::Decimal => read.replace_range(at..=at, "."),
            Comma::Either | Comma::LikelyParts if has_semicolons => {
                read.replace_range(at..=at, ".");
            }
            Comma::LikelyParts => {}
            Comma::Either => {
                let start = text[..at].trim_end_matches(|letter| !is_separator(letter));
                return Err(ParseRangeError::Item {
                    item: text[start.len()..end].chars().take(24).collect(),
                    advice: TWO_WAYS,
                });
            }
        }
    }
    Ok(read)
}

enum Comma {
    Parts,
    /// As in `AK@50,77`.
    LikelyParts,
    Either,
    Decimal,
}

/// What the comma between the digits `whole` and `part` is, given the text on both sides of them.
fn comma(before: &str, whole: &str, part: &str, after: &str) -> Comma {
    let is_percent = after.starts_with('%');
    let ends = |next: char| is_separator(next) || "%[]".contains(next);
    if whole.is_empty() || part.is_empty() || !after.chars().next().is_none_or(ends) {
        return Comma::Parts;
    }
    let is_alone = before.chars().next_back().is_none_or(is_separator);
    match before.trim_end().chars().next_back() {
        Some(':' | '@' | '[' | '/') if !is_percent && !is_hand(part) => Comma::Decimal,
        Some(':') if whole == "0" => Comma::Either,
        Some(':') if whole == "1" => Comma::Parts,
        Some(':' | '[' | '/') => Comma::Decimal,
        Some('@') => Comma::LikelyParts,
        _ if !is_percent => Comma::Parts,
        _ if is_alone && is_hand(whole) => Comma::Either,
        _ if is_alone || before.ends_with("%-") => Comma::Decimal,
        _ => Comma::Parts,
    }
}

/// Whether digits are two ranks, as `77`, `98` and `109` are.
fn is_hand(digits: &str) -> bool {
    let ranks = digits.replace("10", "T");
    ranks.len() == 2 && !ranks.contains(['0', '1'])
}
