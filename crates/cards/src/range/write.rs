//! A range as short text.

use std::fmt;

use super::{FULL, Range, StartingHand};
use crate::Rank;

fn with_weight(text: String, weight: u32) -> String {
    match weight {
        FULL => text,
        _ => format!("{text}:{}", f64::from(weight) / f64::from(FULL)),
    }
}

impl Range {
    /// The weight that all ways to hold `hand` share, if they do.
    fn even_weight(&self, hand: StartingHand) -> Option<u32> {
        let mut weights = hand.combos().map(|cards| self.combo_weight(cards));
        let first = weights.next()?;
        weights.all(|weight| weight == first).then_some(first)
    }

    /// Names the runs of equal weight in one line of the grid, which starts with its best hand.
    fn write_line(&self, line: &[StartingHand], items: &mut Vec<String>) {
        for run in line.chunk_by(|&a, &b| self.even_weight(a) == self.even_weight(b)) {
            let (best, worst) = (run[0], run[run.len() - 1]);
            match self.even_weight(best) {
                Some(0) => {}
                Some(weight) if best == worst => items.push(with_weight(best.to_string(), weight)),
                Some(weight) if best == line[0] => {
                    items.push(with_weight(format!("{worst}+"), weight));
                }
                Some(weight) => items.push(with_weight(format!("{best}-{worst}"), weight)),
                None => {
                    for [a, b] in run.iter().flat_map(|hand| hand.combos()) {
                        let weight = self.combo_weight([a, b]);
                        items.extend((weight > 0).then(|| with_weight(format!("{a}{b}"), weight)));
                    }
                }
            }
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.iter().all(|&weight| weight == FULL) {
            return f.pad("random");
        }
        let below = |end: usize| Rank::ALL[..end].iter().rev().copied();
        let mut items = Vec::new();
        let pairs: Vec<_> = below(13)
            .map(|rank| StartingHand::new(rank, rank, false))
            .collect();
        self.write_line(&pairs, &mut items);
        for suited in [true, false] {
            for high in below(13) {
                let line = below(high as usize).map(|low| StartingHand::new(high, low, suited));
                self.write_line(&line.collect::<Vec<_>>(), &mut items);
            }
        }
        f.pad(&items.join(","))
    }
}
