//! Reading the usual notation for ranges.

use std::str::FromStr;

use super::{FULL, Range, StartingHand, whole};
use crate::card::is_blank;
use crate::{Card, Rank, Suit};

/// Every one of the 1,326 hands with a six-digit weight takes under a third of this.
const MAX_BYTES: usize = 64 << 10;

/// Why some text is not a range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRangeError {
    /// One item of the list is wrong.
    #[error("cannot read {item:?}: {advice}")]
    Item {
        /// The item as it was written, cut short if it is long.
        item: String,
        /// What is wrong with it, or what to write.
        advice: &'static str,
    },
    /// No hand has any weight.
    #[error("the range holds no hand: write one such as AhKh, JJ+, AQs+, 15% or random")]
    Empty,
    /// The text is longer than any range needs to be.
    #[error("the range is longer than {MAX_BYTES} bytes: name hands in groups, as in JJ+,AQs+")]
    TooLong,
}

type Advice = &'static str;

const A_HAND: Advice = "write hands such as AhKh, QQ, AKs, KTo, JJ+, 22-66, 15% or random";
const BOTH_SUITS: Advice = "give both cards a suit (c, d, h, s), as in AhKh, or neither, as in AKs";
const A_SPAN: Advice =
    "both ends must be pairs (22-66), share their top card (A2s-A5s) or share their gap (T9s-65s)";
const A_WEIGHT: Advice = "write a weight from 0 to 1 or in percent, as in AK:0.5, AK:50% or AK@50";

/// Two ranks, and whether they must be suited or offsuit.
#[derive(Clone, Copy, PartialEq)]
struct Pattern {
    high: usize,
    low: usize,
    suited: Option<bool>,
}

impl Pattern {
    fn combos(self) -> impl Iterator<Item = [Card; 2]> {
        let wanted = move |&suited: &bool| match self.suited {
            Some(only) => suited == only,
            None => !suited || self.high != self.low,
        };
        [true, false]
            .into_iter()
            .filter(wanted)
            .flat_map(move |suited| {
                StartingHand::new(Rank::ALL[self.high], Rank::ALL[self.low], suited).combos()
            })
    }

    /// This pattern, `end`, and those between them.
    fn span(self, end: Pattern) -> Result<Vec<[Card; 2]>, Advice> {
        let suited = match (self.suited, end.suited) {
            (Some(a), Some(b)) if a != b => return Err("one end is suited and the other offsuit"),
            (a, b) => a.or(b),
        };
        let gap = self.high - self.low;
        let same_gap = end.high - end.low == gap;
        if !same_gap && (self.high != end.high || gap == 0 || end.high == end.low) {
            return Err(A_SPAN);
        }
        let lows = self.low.min(end.low)..=self.low.max(end.low);
        let high = |low| if same_gap { low + gap } else { self.high };
        Ok(lows
            .flat_map(|low| {
                Pattern {
                    high: high(low),
                    low,
                    suited,
                }
                .combos()
            })
            .collect())
    }

    /// Where `+` ends: at aces for a pair, otherwise at the best kicker.
    fn best(self) -> Pattern {
        match self.high == self.low {
            true => Pattern {
                high: 12,
                low: 12,
                ..self
            },
            false => Pattern {
                low: self.high - 1,
                ..self
            },
        }
    }
}

/// The text yet to be read. Each method skips blanks first, and takes nothing if it fails.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn letter<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut letters = self.0.trim_start_matches(is_blank).chars();
        let found = read(letters.next()?)?;
        self.0 = letters.as_str();
        Some(found)
    }

    fn one_of(&mut self, letters: &str) -> bool {
        self.letter(|letter| letters.contains(letter).then_some(()))
            .is_some()
    }

    fn dash(&mut self) -> bool {
        self.one_of("-–—−")
    }

    fn word(&mut self, word: &str) -> bool {
        match self
            .0
            .trim_start_matches(is_blank)
            .split_at_checked(word.len())
        {
            Some((start, rest)) if start.eq_ignore_ascii_case(word) => {
                self.0 = rest;
                true
            }
            _ => false,
        }
    }

    fn rank(&mut self) -> Option<Rank> {
        if self.word("10") {
            Some(Rank::Ten)
        } else {
            self.letter(Rank::from_letter)
        }
    }

    fn number(&mut self) -> Option<f64> {
        let text = self.0.trim_start_matches(is_blank);
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        let number = text[..text.len() - rest.len()].parse().ok()?;
        self.0 = rest;
        Some(number)
    }

    /// `15%`, `10%-20%` or `10-20%`, as its two ends.
    fn band(&mut self) -> Option<(f64, f64)> {
        let mut ahead = *self;
        ahead.word("top");
        let first = ahead.number()?;
        let marked = ahead.one_of("%");
        let band = match ahead.dash() {
            true => (first, ahead.number().filter(|_| ahead.one_of("%"))?),
            false => marked.then_some((0.0, first))?,
        };
        *self = ahead;
        Some(band)
    }

    fn suitedness(&mut self) -> Option<bool> {
        self.letter(|letter| match letter {
            's' | 'S' => Some(true),
            'o' | 'O' => Some(false),
            _ => None,
        })
    }

    fn pattern(&mut self, first: Rank) -> Result<Pattern, Advice> {
        let second = self.rank().ok_or(A_HAND)?;
        let suited = self.suitedness();
        if first == second && suited == Some(true) {
            return Err("a pair cannot be suited");
        }
        if self.letter(Suit::from_letter).is_some() {
            return Err(BOTH_SUITS);
        }
        let (high, low) = (first.max(second) as usize, first.min(second) as usize);
        Ok(Pattern {
            high,
            low,
            suited: suited.filter(|_| high != low),
        })
    }

    fn hands(&mut self) -> Result<Vec<[Card; 2]>, Advice> {
        let cards = |(cards, _)| cards;
        if ["random", "any", "all", "xx", "*"]
            .iter()
            .any(|word| self.word(word))
        {
            return Ok(Range::random().whole_weights().map(cards).collect());
        }
        if let Some((from, to)) = self.band() {
            if from.max(to) > 100.0 {
                return Err("a share of all hands is at most 100%");
            }
            let (better, all) = (Range::best(from.min(to)), Range::best(from.max(to)));
            let hands = all.whole_weights().map(cards);
            return Ok(hands
                .filter(|&hand| better.combo_weight(hand) == 0)
                .collect());
        }
        let first = self.rank().ok_or(A_HAND)?;
        if let Some(suit) = self.letter(Suit::from_letter) {
            let second = self.rank().ok_or("a hand has two cards, as in AhKh")?;
            let other_suit = self.letter(Suit::from_letter).ok_or(BOTH_SUITS)?;
            let hand = [Card::new(first, suit), Card::new(second, other_suit)];
            return if hand[0] == hand[1] {
                Err("it has one card twice")
            } else {
                Ok(vec![hand])
            };
        }
        if self.one_of("xX") {
            let (rank, suited) = (first as usize, self.suitedness());
            let with = |other: usize| Pattern {
                high: rank.max(other),
                low: rank.min(other),
                suited,
            };
            return Ok((0..13)
                .filter(|&r| r != rank)
                .flat_map(|r| with(r).combos())
                .collect());
        }
        let start = self.pattern(first)?;
        if self.one_of("+") {
            start.span(start.best())
        } else if self.dash() {
            let first = self.rank().ok_or(A_SPAN)?;
            start.span(self.pattern(first)?)
        } else {
            Ok(start.combos().collect())
        }
    }

    /// A weight written as a number out of `out_of`, or with a percent sign.
    fn weight(&mut self, out_of: f64) -> Result<u32, Advice> {
        let number = self.number().ok_or(A_WEIGHT)?;
        let weight = number / if self.one_of("%") { 100.0 } else { out_of };
        if weight <= 1.0 {
            Ok(whole(weight))
        } else {
            Err(A_WEIGHT)
        }
    }

    /// Reads one item into `range`, or a bracket that changes the `usual` weight.
    fn item(&mut self, range: &mut Range, usual: &mut u32) -> Result<(), Advice> {
        if self.one_of("[") {
            *usual = if self.one_of("/") {
                self.number();
                FULL
            } else {
                self.weight(100.0)?
            };
            return self
                .one_of("]")
                .then_some(())
                .ok_or("write a group as [50]AQ,AJ[/50]");
        }
        let hands = self.hands()?;
        let weight = if self.one_of(":") {
            self.weight(1.0)?
        } else if self.one_of("@") {
            self.weight(100.0)?
        } else {
            *usual
        };
        // "AKQJ" is more likely a slip than two hands.
        if self
            .0
            .starts_with(|letter| !is_separator(letter) && letter != '[')
        {
            return Err("put a comma between hands, as in AhKh,JJ+,AQs:0.5");
        }
        hands
            .into_iter()
            .for_each(|hand| range.set_combo(hand, weight));
        Ok(())
    }
}

fn is_separator(letter: char) -> bool {
    is_blank(letter) || matches!(letter, ',' | ';')
}

impl FromStr for Range {
    type Err = ParseRangeError;

    /// A hand that is named twice has the weight given last.
    fn from_str(text: &str) -> Result<Range, ParseRangeError> {
        if text.len() > MAX_BYTES {
            return Err(ParseRangeError::TooLong);
        }
        let (mut range, mut usual) = (Range::default(), FULL);
        let mut rest = text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let mut cursor = Cursor(rest);
            if let Err(advice) = cursor.item(&mut range, &mut usual) {
                let after = cursor.0.trim_start_matches(|letter| !is_separator(letter));
                let item = rest[..rest.len() - after.len()].chars().take(24).collect();
                return Err(ParseRangeError::Item { item, advice });
            }
            rest = cursor.0.trim_start_matches(is_separator);
        }
        if range.combos() > 0.0 {
            Ok(range)
        } else {
            Err(ParseRangeError::Empty)
        }
    }
}
