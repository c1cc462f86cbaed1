//! Reading the usual notation for ranges.

use std::str::FromStr;

use super::pattern::{A_SPAN, Advice, Pattern};
use super::{FULL, Range, RangeWarning, comma, whole};
use crate::card::is_blank;
use crate::{Card, Rank, Suit};

/// Every one of the 1,326 hands with a six-digit weight takes under a third of this.
const MAX_BYTES: usize = 64 << 10;
/// By what part of itself a list's printed size may be off. Charts round it, and have slips.
const LABEL_TOLERANCE: f64 = 0.1;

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

const A_HAND: Advice = "write hands such as AhKh, QQ, AKs, KTo, JJ+, 22-66, 15% or random";
const BOTH_SUITS: Advice = "give both cards a suit (c, d, h, s), as in AhKh, or neither, as in AKs";
const A_WEIGHT: Advice = "write a weight from 0 to 1 or in percent, as in AK:0.5, AK:50% or AK@50";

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

    fn every_hand(&mut self) -> bool {
        if self.word("any") {
            let _ = self.word("two") && self.word("cards");
            return true;
        }
        let words = ["random", "all", "atc", "xx", "*"];
        words.iter().any(|word| self.word(word))
    }

    /// After `Kx`: the unpaired hands that hold that rank or, with a `+`, it or a higher one.
    fn with_any_kicker(&mut self, rank: usize) -> Vec<[Card; 2]> {
        let (suited, or_better) = (self.suitedness(), self.one_of("+"));
        let unpaired = (0..13).flat_map(|high| (0..high).map(move |low| (high, low)));
        unpaired
            .filter(|&(high, low)| high == rank || low == rank || or_better && high > rank)
            .flat_map(|(high, low)| Pattern { high, low, suited }.combos())
            .collect()
    }

    fn hands(&mut self, warnings: &mut Vec<RangeWarning>) -> Result<Vec<[Card; 2]>, Advice> {
        let cards = |(cards, _)| cards;
        if self.every_hand() {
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
            return Ok(self.with_any_kicker(first as usize));
        }
        let start = self.pattern(first)?;
        if self.one_of("+") {
            if start.high == start.low + 1 && start.high < Rank::Ace as usize {
                let connector = [start.high, start.low].map(|rank| Rank::ALL[rank]);
                let warning = RangeWarning::Connector(connector, start.suited);
                warnings.extend(Some(warning).filter(|warning| !warnings.contains(warning)));
            }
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

    /// Reads one item, or a bracket that changes the usual weight.
    fn item(&mut self, list: &mut List) -> Result<(), Advice> {
        if self.one_of("[") {
            list.usual = if self.one_of("/") {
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
        let before = self.0;
        let hands = self.hands(&mut list.warnings)?;
        let weight = if self.one_of(":") {
            self.weight(1.0)?
        } else if self.one_of("@") {
            self.weight(100.0)?
        } else {
            list.usual
        };
        // "AKQJ" is more likely a slip than two hands, but a plus can only end an item.
        let is_ended = before[..before.len() - self.0.len()].ends_with('+');
        let runs_on = |letter| !is_separator(letter) && letter != '[';
        if !is_ended && self.0.starts_with(runs_on) {
            return Err("put a comma between hands, as in AhKh,JJ+,AQs:0.5");
        }
        hands
            .into_iter()
            .for_each(|hand| list.range.set_combo(hand, weight));
        Ok(())
    }
}

pub(super) fn is_separator(letter: char) -> bool {
    is_blank(letter) || matches!(letter, ',' | ';')
}

/// The items read so far.
struct List {
    range: Range,
    /// The weight of a hand that is given none.
    usual: u32,
    warnings: Vec<RangeWarning>,
}

impl List {
    fn read(text: &str) -> Result<List, ParseRangeError> {
        let mut list = List {
            range: Range::default(),
            usual: FULL,
            warnings: Vec::new(),
        };
        let mut rest = text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let mut cursor = Cursor(rest);
            if let Err(advice) = cursor.item(&mut list) {
                let after = cursor.0.trim_start_matches(|letter| !is_separator(letter));
                let item = rest[..rest.len() - after.len()].chars().take(24).collect();
                return Err(ParseRangeError::Item { item, advice });
            }
            rest = cursor.0.trim_start_matches(is_separator);
        }
        Ok(list)
    }

    /// Charts print a list's size before it, as in `12.8%, 44+ A9s+`. Gives that share, and the
    /// hands that follow it, if the text begins so.
    fn after_share(text: &str) -> Option<(f64, List)> {
        let mut cursor = Cursor(text.trim_start_matches(is_separator));
        let share = cursor.number().filter(|_| cursor.one_of("%"))?;
        let list = List::read(cursor.0).ok()?;
        (list.range.combos() > 0.0).then_some((share, list))
    }
}

impl Range {
    /// Reads a range as `parse` does, and also says where its writer may have meant another.
    ///
    /// A hand that is named twice has the weight given last.
    pub fn read(text: &str) -> Result<(Range, Vec<RangeWarning>), ParseRangeError> {
        if text.len() > MAX_BYTES {
            return Err(ParseRangeError::TooLong);
        }
        let text = comma::with_points(text)?;
        let mut list = List::read(&text)?;
        if let Some((share, rest)) = List::after_share(&text) {
            let size = 100.0 * rest.range.combos() / Range::random().combos();
            if (share - size).abs() <= LABEL_TOLERANCE * size {
                list = rest;
                list.warnings.push(RangeWarning::ShareIsLabel(share));
            } else if share.fract() != 0.0 {
                list.warnings.push(RangeWarning::ShareIsAdded(share));
            }
        }
        if list.range.combos() > 0.0 {
            Ok((list.range, list.warnings))
        } else {
            Err(ParseRangeError::Empty)
        }
    }
}

impl FromStr for Range {
    type Err = ParseRangeError;

    fn from_str(text: &str) -> Result<Range, ParseRangeError> {
        Range::read(text).map(|(range, _)| range)
    }
}
