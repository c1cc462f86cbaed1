//! Ranges: the hands that a player may hold, and how often.

mod comma;
mod parse;
mod pattern;
mod starting_hand;
mod warning;
mod write;

pub use parse::ParseRangeError;
pub use starting_hand::StartingHand;
pub use warning::RangeWarning;

use crate::Card;

const COMBOS: usize = 1326;

/// The weight of a hand that is always played. Whole weights keep sums of them exact.
pub(crate) const FULL: u32 = 1_000_000;

/// The two-card hands that a player may hold, each with a weight from 0 to 1.
///
/// It is read from the usual notation, in any letter case or spacing, and displays in a short form
/// that reads back as the same range.
///
/// | text | hands |
/// | --- | --- |
/// | `AhKh` | those two cards |
/// | `QQ`, `AKs`, `AKo`, `AK` | a pair, suited, offsuit, or both |
/// | `JJ+`, `AQs+` | higher pairs, or higher kickers |
/// | `22-66`, `A2s-A5s`, `T9s-65s` | both ends and all between |
/// | `Ax`, `Kxs` | that rank with any other |
/// | `Qx+`, `Kxs+` | that rank or a higher one, with any other |
/// | `15%`, `10%-20%` | the best hands, or a band of them |
/// | `random` | every hand |
/// | `AQ:0.5`, `AQ:50%`, `AQ@50`, `[50]AQ,AJ[/50]` | played half of the time |
///
/// ```
/// # use pokar_cards::Range;
/// let range: Range = "qq, KK aa,ak s".parse()?;
/// assert_eq!((range.to_string().as_str(), range.combos()), ("QQ+,AKs", 22.0));
/// # Ok::<(), pokar_cards::ParseRangeError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Range(Box<[u32; COMBOS]>);

/// A hand's place among all hands, unless it has one card twice.
fn slot([a, b]: [Card; 2]) -> Option<usize> {
    let (high, low) = (usize::from(a.max(b).index()), usize::from(a.min(b).index()));
    (high != low).then(|| high * (high - 1) / 2 + low)
}

fn whole(weight: f64) -> u32 {
    (weight.clamp(0.0, 1.0) * f64::from(FULL)).round() as u32
}

impl Range {
    /// Every hand.
    pub fn random() -> Range {
        Range(Box::new([FULL; COMBOS]))
    }

    /// Every hand that holds this card.
    pub fn holding(card: Card) -> Range {
        let mut range = Range::default();
        Card::all().for_each(|other| range.set_combo([card, other], FULL));
        range
    }

    /// The best hands against three random hands, as near to `percent` of all hands as whole
    /// starting hands allow.
    pub fn best(percent: f64) -> Range {
        let mut range = Range::default();
        let mut room = percent / 100.0 * COMBOS as f64;
        for (place, hand) in StartingHand::best_first().enumerate() {
            let size = hand.combos().count() as f64;
            if !(room >= size / 2.0 || place == 0 && room > 0.0) {
                break;
            }
            range.set(hand, 1.0);
            room -= size;
        }
        range
    }

    /// Gives every way to hold `hand` this weight, from 0 (left out) to 1.
    pub fn set(&mut self, hand: StartingHand, weight: f64) {
        hand.combos()
            .for_each(|cards| self.set_combo(cards, whole(weight)));
    }

    /// The mean weight of the ways to hold `hand`.
    pub fn weight(&self, hand: StartingHand) -> f64 {
        let sum: u32 = hand.combos().map(|cards| self.combo_weight(cards)).sum();
        f64::from(sum) / f64::from(FULL) / hand.combos().count() as f64
    }

    /// How many of the 1,326 hands it holds, each counted by its weight.
    pub fn combos(&self) -> f64 {
        f64::from(self.0.iter().sum::<u32>()) / f64::from(FULL)
    }

    /// Each hand in the range, higher card first, with its weight.
    pub fn hands(&self) -> impl Iterator<Item = ([Card; 2], f64)> {
        self.whole_weights()
            .map(|(cards, weight)| (cards, f64::from(weight) / f64::from(FULL)))
    }

    pub(crate) fn whole_weights(&self) -> impl Iterator<Item = ([Card; 2], u32)> {
        let lower = |high: Card| Card::all().take(usize::from(high.index()));
        let all = Card::all().flat_map(move |high| lower(high).map(move |low| [high, low]));
        all.zip(self.0.iter().copied())
            .filter(|&(_, weight)| weight > 0)
    }

    pub(crate) fn combo_weight(&self, cards: [Card; 2]) -> u32 {
        slot(cards).map_or(0, |slot| self.0[slot])
    }

    fn set_combo(&mut self, cards: [Card; 2], weight: u32) {
        if let Some(slot) = slot(cards) {
            self.0[slot] = weight;
        }
    }
}

/// No hand.
impl Default for Range {
    fn default() -> Range {
        Range(Box::new([0; COMBOS]))
    }
}

/// Just these two cards; no hand if they are the same card.
impl From<[Card; 2]> for Range {
    fn from(cards: [Card; 2]) -> Range {
        let mut range = Range::default();
        range.set_combo(cards, FULL);
        range
    }
}

impl std::fmt::Debug for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Range({self})")
    }
}
