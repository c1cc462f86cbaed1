//! Equity against several rivals. An estimate from the equity against each of them is too low for
//! a hand that hits hard or not at all, and too high for one that is nearly always middling.

use super::flops::{self, Against};
use super::ranges::limps;
use crate::chart::{ByHand, HANDS, place};
use crate::dice::Deck;
use crate::reading::{Survey, spread};

const BOARDS: u64 = 20_000;
const MOST_RIVALS: usize = 9;
/// A stored factor is in these parts.
const STEPS: f32 = 80.0;

/// For each number of rivals from one, and each hand: its true equity over the estimate.
static FACTORS: &[u8; MOST_RIVALS * HANDS] = include_bytes!("crowds.bin");

/// Each hand's equity against all of these ranges at once.
pub(super) fn equity(rivals: &[Against]) -> ByHand {
    let factors = &FACTORS[(rivals.len().clamp(1, MOST_RIVALS) - 1) * HANDS..];
    let estimate = flops::equity(rivals);
    std::array::from_fn(|hand| f32::min(estimate[hand] * f32::from(factors[hand]) / STEPS, 1.0))
}

/// The contents of `crowds.bin`, from seeded boards and rivals who have all limped.
#[doc(hidden)]
pub fn measure_crowds() -> Vec<u8> {
    let range = spread(&limps());
    // How often each hand was there, and then how often it beat one rival, two, and so on.
    let mut sums = [[0.0f64; HANDS]; MOST_RIVALS + 1];
    for seed in 0..BOARDS {
        let mut deck = Deck::without([], seed);
        let survey = Survey::of(&[(); 5].map(|()| deck.draw()));
        for (held, odds) in survey
            .holdings
            .iter()
            .zip(survey.odds([&range].into_iter()))
        {
            let (hand, mut beats) = (place(held.cards), 1.0);
            for sum in &mut sums {
                sum[hand] += beats;
                beats *= f64::from(odds.ahead);
            }
        }
    }
    let factor = |rivals: usize, hand: usize| {
        let odds = sums[0][hand] / sums[1][hand] - 1.0;
        let factor = sums[rivals][hand] / sums[0][hand] * (1.0 + rivals as f64 * odds);
        (factor as f32 * STEPS).round() as u8
    };
    (1..=MOST_RIVALS)
        .flat_map(|rivals| (0..HANDS).map(move |hand| factor(rivals, hand)))
        .collect()
}

#[cfg(test)]
mod tests {
    use pokar_cards::{Options, Progress, Range, Spot};

    use super::*;
    use crate::testing::hole;

    #[test]
    fn the_stored_factors_are_what_the_boards_give() {
        assert!(
            measure_crowds() == FACTORS,
            "run examples/preflop_tables.rs"
        );
    }

    #[test]
    fn against_three_rivals_the_equities_are_near_the_calculators() {
        let (range, mut weights) = (Range::best(40.0), [0.0; HANDS]);
        range
            .hands()
            .for_each(|(cards, _)| weights[place(cards)] = 1.0);
        let found = equity(&[(); 3].map(|()| Against::range(&weights)));
        for cards in ["7s6s", "As2d", "4s4d", "KsQs", "QsQd"] {
            let hole = hole(cards);
            let ranges = [hole.into(), range.clone(), range.clone(), range.clone()];
            let exact = Spot::new(&ranges, &[], &[])
                .unwrap()
                .equity(&Options::default(), &Progress::default());
            let (found, exact) = (
                f64::from(found[place(hole)]),
                exact.unwrap().players[0].equity,
            );
            assert!((found - exact).abs() < 0.025, "{cards}: {found} {exact}");
        }
    }
}
