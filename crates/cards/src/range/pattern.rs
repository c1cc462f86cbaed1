//! Groups of hands that two ranks stand for, such as `AKs`, and the spans between two such.

use super::StartingHand;
use crate::{Card, Rank};

/// What is wrong with an item of a range, or what to write.
pub(super) type Advice = &'static str;

pub(super) const A_SPAN: Advice =
    "both ends must be pairs (22-66), share their top card (A2s-A5s) or share their gap (T9s-65s)";

/// Two ranks, and whether they must be suited or offsuit.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pattern {
    pub(super) high: usize,
    pub(super) low: usize,
    pub(super) suited: Option<bool>,
}

impl Pattern {
    pub(super) fn combos(self) -> impl Iterator<Item = [Card; 2]> {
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
    pub(super) fn span(self, end: Pattern) -> Result<Vec<[Card; 2]>, Advice> {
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
    pub(super) fn best(self) -> Pattern {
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
