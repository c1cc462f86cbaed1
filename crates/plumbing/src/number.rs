//! The one reader of the numbers that people type: `10,000`, `2.5k`, `0,60`, `₹500`, `50%`.

use std::fmt;

/// A number as it was typed, before it is known in which unit it is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    /// The text, fit to be repeated in a message.
    quoted: String,
    /// The value is `digits` over ten to the power of `places`.
    digits: u128,
    places: u32,
    /// Its one point could part thousands, as in `1.500`.
    is_doubtful: bool,
    has_decimals: bool,
    is_money: bool,
    is_percent: bool,
}

/// Why some text is not the number that was wanted, in words for whoever typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberError(String);

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NumberError {}

/// Far more than any amount has, and few enough that no sum below overflows.
const MAX_DIGITS: usize = 24;
/// What may stand between thousands, and never before decimals.
const SPACERS: &str = " \u{a0}\u{2009}\u{202f}'’_";
/// Currencies that are written in letters. The longer of two that end alike comes first.
const CURRENCIES: [&str; 20] = [
    "usd", "eur", "gbp", "jpy", "inr", "cad", "aud", "chf", "sek", "us$", "r$", "c$", "a$", "rs.",
    "rs", "kr.", "kr", "zł", "kč", "ft",
];

fn is_currency_sign(letter: char) -> bool {
    matches!(
        letter,
        '$' | '£' | '¥' | '฿' | '₠'..='\u{20cf}' | '＄' | '￡' | '￥' | '￦' | '円' | '元'
    )
}

impl Number {
    /// Reads a number that is not negative, with a decimal point or comma, any usual mark between
    /// its thousands, and a currency, a `k`, an `M` or a `%`.
    pub fn read(text: &str) -> Result<Self, NumberError> {
        let quoted = format!("{:?}", text.trim().chars().take(32).collect::<String>());
        let fault = |what: &str| NumberError(format!("{quoted} {what}"));
        // Keyboards for Chinese and Japanese type digits and marks at full width.
        let narrow = |letter: char| match letter {
            '％'..='９' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
            _ => letter,
        };
        let lower: String = text.trim().to_lowercase().chars().map(narrow).collect();
        let bare = without_currency(&lower);
        if bare.starts_with(['-', '−']) || lower.starts_with(['-', '−']) {
            return Err(fault("is below zero"));
        }
        let figure = bare.strip_prefix('+').unwrap_or(bare);
        let (figure, power) = match figure.char_indices().next_back() {
            Some((at, 'k')) => (&figure[..at], 3),
            Some((at, 'm')) => (&figure[..at], 6),
            Some((at, '%')) => (&figure[..at], 0),
            _ => (figure, 0),
        };
        let figure = figure.trim_end();
        let is_known = |c: char| c.is_ascii_digit() || ".,".contains(c) || SPACERS.contains(c);
        if !figure.contains(|c: char| c.is_ascii_digit()) || !figure.chars().all(is_known) {
            return Err(fault("is not a number: write one like 500, 10,000 or 2.5k"));
        }
        let (whole, part) = cut(figure).ok_or_else(|| {
            fault("has its thousands marked unevenly: write it like 10,000 or 10000")
        })?;
        if power > 0 && part.is_empty() && figure.contains(',') {
            return Err(fault("could be read in two ways: write it in full"));
        }
        let digits: String = figure.chars().filter(char::is_ascii_digit).collect();
        let digits = Some(digits).filter(|digits| digits.len() <= MAX_DIGITS);
        let digits: Option<u128> = digits.and_then(|digits| digits.parse().ok());
        Ok(Self {
            digits: digits.ok_or_else(|| fault("has too many digits"))? * 10u128.pow(power),
            places: part.len() as u32,
            is_doubtful: power == 0 && part.len() == 3 && leads_thousands(whole),
            has_decimals: power == 0 && !part.is_empty(),
            is_money: bare.len() < lower.len(),
            is_percent: bare.ends_with('%'),
            quoted,
        })
    }

    /// Whether it was written with a currency.
    pub fn is_money(&self) -> bool {
        self.is_money
    }

    /// Whether it was written with decimals, as `1.00` is and `2.5k` is not.
    pub fn has_decimals(&self) -> bool {
        self.has_decimals
    }

    /// As a whole number of its last place, of which it may have this many after the point.
    pub(crate) fn in_places(&self, places: u8) -> Result<u64, NumberError> {
        match places {
            0 => self.whole(),
            1 | 2 => self.amount(places.into(), "has too many decimals"),
            _ => self.scaled(places.into(), "has too many decimals"),
        }
    }

    /// As a count, of chips or of anything else.
    pub fn whole(&self) -> Result<u64, NumberError> {
        self.amount(0, "is not a whole number")
    }

    /// As money, in hundredths.
    pub fn cents(&self) -> Result<u64, NumberError> {
        self.amount(2, "has more than two decimals")
    }

    /// As a percentage, with or without its sign, in hundredths of a percent.
    pub fn basis_points(&self) -> Result<u64, NumberError> {
        if self.is_money {
            return Err(self.fault("is money, and a percentage is wanted"));
        }
        self.scaled(2, "has more than two decimals")
    }

    /// As a measure that needs no exactness. A percentage gives the number before its sign.
    pub fn real(&self) -> f64 {
        self.digits as f64 / 10f64.powi(self.places as i32)
    }

    fn amount(&self, places: u32, too_fine: &str) -> Result<u64, NumberError> {
        if self.is_percent {
            return Err(self.fault("is a percentage, and an amount is wanted"));
        }
        if self.is_doubtful {
            return Err(self.fault(&format!(
                "could be {} or {}: write it without the point, or with fewer decimals",
                self.digits,
                self.real()
            )));
        }
        self.scaled(places, too_fine)
    }

    fn scaled(&self, places: u32, too_fine: &str) -> Result<u64, NumberError> {
        let (scaled, unit) = (self.digits * 10u128.pow(places), 10u128.pow(self.places));
        if !scaled.is_multiple_of(unit) {
            return Err(self.fault(too_fine));
        }
        u64::try_from(scaled / unit).map_err(|_| self.fault("is too large"))
    }

    pub(crate) fn fault(&self, what: &str) -> NumberError {
        NumberError(format!("{} {what}", self.quoted))
    }
}

fn without_currency(text: &str) -> &str {
    let in_letters = |name: &&str| text.strip_prefix(name).or(text.strip_suffix(name));
    let in_sign = || {
        let bare = text.strip_prefix(is_currency_sign);
        bare.or(text.strip_suffix(is_currency_sign))
    };
    let bare = CURRENCIES.iter().find_map(in_letters).or_else(in_sign);
    bare.unwrap_or(text).trim()
}

/// Whether these digits could stand before the first mark between thousands.
fn leads_thousands(digits: &str) -> bool {
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    is_plain && (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

/// The figure before its decimal mark, and the digits after it, if its thousands are in order.
/// A lone comma before three digits parts thousands, as it does wherever PokAR writes one.
fn cut(figure: &str) -> Option<(&str, &str)> {
    let (whole, part) = match figure.rfind(['.', ',']) {
        Some(at) => {
            let (whole, mark, part) = (&figure[..at], &figure[at..=at], &figure[at + 1..]);
            let is_lone_comma = mark == "," && part.len() == 3 && leads_thousands(whole);
            match whole.contains(mark) || is_lone_comma {
                true => (figure, ""),
                false => (whole, part),
            }
        }
        None => (figure, ""),
    };
    let mark = whole.chars().find(|letter| !letter.is_ascii_digit());
    let is_in_order = mark.is_none_or(|mark| {
        let groups: Vec<&str> = whole.split(mark).collect();
        let (middle, last) = (&groups[1..groups.len() - 1], groups[groups.len() - 1]);
        // In India the groups before the last have two digits.
        let all_have = |count| middle.iter().all(|group| group.len() == count);
        let is_plain = groups.concat().bytes().all(|byte| byte.is_ascii_digit());
        is_plain && leads_thousands(groups[0]) && last.len() == 3 && (all_have(3) || all_have(2))
    });
    (is_in_order && part.bytes().all(|byte| byte.is_ascii_digit())).then_some((whole, part))
}

/// A count as it is written in running text: "two" to "five", and any other in figures.
pub fn spelled(count: usize) -> String {
    let word = ["two", "three", "four", "five"].get(count.wrapping_sub(2));
    word.map_or_else(|| count.to_string(), ToString::to_string)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_people_write_it() {
        for (cents, texts) in [
            (
                1_000_000,
                "10000|10,000|10 000|10'000|10_000|10k|10 K|0.01M|+10000|１０，０００|10,000.00|10.000,00",
            ),
            (250_000, "2.5k|2,5k|2.500k|$2.5k|2 500 kr|2500."),
            (60, "0,60|0.6|.60|0,6 €|0,600|£0.60"),
            (50_000, "₹500|Rs. 500|500円|R$ 500|500 EUR|usd500"),
            (6250, "62.5|62,50"),
            (123_456_700, "1,234,567|1.234.567|12,34,567"),
        ] {
            for text in texts.split('|') {
                assert_eq!(Number::read(text).unwrap().cents(), Ok(cents), "{text}");
            }
        }
        let share = |text| Number::read(text).unwrap().basis_points();
        assert_eq!(
            ["50%", "62.5", "12,5 %"].map(share),
            [5000, 6250, 1250].map(Ok)
        );
    }

    #[test]
    fn what_is_not_a_count_is_refused_with_its_cause() {
        for (text, cause) in [
            ("1.500", "could be 1500 or 1.5"),
            ("2,500k", "in two ways"),
            ("62.5", "not a whole number"),
            ("1.2345k", "not a whole number"),
            ("50%", "a percentage"),
            ("-5", "below zero"),
            ("-$5", "below zero"),
            ("1,00,0", "unevenly"),
            ("1,000 000", "unevenly"),
            ("10 20", "unevenly"),
            ("1.2.3", "unevenly"),
            ("", "not a number"),
            ("$", "not a number"),
            ("ten", "not a number"),
            ("5kk", "not a number"),
            ("50¢", "not a number"),
            ("99999999999999999999", "too large"),
            (
                "9999999999999999999999999999999999999999m",
                "too many digits",
            ),
        ] {
            let said = Number::read(text).and_then(|number| number.whole());
            let said = said.unwrap_err().to_string();
            assert!(said.contains(cause), "{text}: {said}");
        }
    }
}
