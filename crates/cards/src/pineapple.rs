//! Which cards a player keeps, in a game that deals more than are played.

use crate::{Card, CardSet, Variant};

/// Each starting hand's place by its equity against one random hand, on the usual grid, as printed
/// by `cargo run --release -p pokar-cards --example starting_hands`.
#[rustfmt::skip]
const HEADS_UP: [[u8; 13]; 13] = [
    [  0,   7,   9,  10,  12,  17,  20,  23,  30,  29,  34,  37,  45],
    [ 11,   1,  15,  19,  21,  28,  36,  43,  49,  53,  59,  62,  70],
    [ 13,  22,   2,  27,  33,  42,  51,  60,  66,  71,  75,  81,  87],
    [ 14,  25,  38,   3,  44,  54,  64,  74,  84,  89,  94,  96, 103],
    [ 18,  32,  46,  56,   4,  63,  72,  83,  95, 105, 107, 113, 117],
    [ 24,  39,  55,  69,  77,   5,  82,  93, 102, 112, 122, 125, 131],
    [ 31,  50,  67,  78,  90,  98,   6,  99, 109, 118, 128, 138, 141],
    [ 35,  57,  76,  91, 100, 108, 116,   8, 114, 123, 133, 142, 151],
    [ 41,  61,  80, 101, 111, 119, 126, 132,  16, 127, 137, 146, 155],
    [ 40,  68,  88, 106, 121, 129, 136, 140, 144,  26, 135, 145, 154],
    [ 48,  73,  92, 110, 124, 139, 147, 150, 153, 152,  47, 149, 157],
    [ 52,  79,  97, 115, 130, 143, 156, 159, 161, 160, 163,  65, 162],
    [ 58,  85, 104, 120, 134, 148, 158, 164, 166, 165, 167, 168,  86],
];

fn place(a: Card, b: Card) -> u8 {
    let [high, low] = [a.max(b), a.min(b)].map(|card| 12 - card.rank() as usize);
    match a.suit() == b.suit() {
        true => HEADS_UP[high][low],
        false => HEADS_UP[low][high],
    }
}

impl Variant {
    /// The cards of `hole` that the odds suppose a player to keep, in the same order. Of three in
    /// pineapple, they are the two that are the best hold'em hand against a random hand. Otherwise
    /// they are all of them.
    pub fn keeps(self, hole: &[Card]) -> Vec<Card> {
        let kept = self.keep(hole.iter().copied().collect());
        let cards = hole.iter().copied();
        cards.filter(|&card| kept.contains(card)).collect()
    }

    #[inline]
    pub(crate) fn keep(self, hole: CardSet) -> CardSet {
        if self != Variant::Pineapple {
            return hole;
        }
        let mut cards = hole.by_suit();
        let [Some(a), Some(b), Some(c), None] = [(); 4].map(|()| cards.next()) else {
            return hole;
        };
        let (_, thrown) = (place(a, b), c).min((place(a, c), b)).min((place(b, c), a));
        hole - thrown.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Method, Options, Progress, Range, Spot, StartingHand};

    #[test]
    fn the_places_follow_equity_against_a_random_hand() {
        let options = Options {
            method: Method::MonteCarlo,
            standard_error: 0.001,
            ..Options::default()
        };
        let mut hands: Vec<_> = StartingHand::all()
            .flat_map(|h| h.combos().next())
            .collect();
        hands.sort_by_key(|&[a, b]| place(a, b));
        let mut least = 1.0f64;
        for (expected, [a, b]) in (0..).zip(hands) {
            assert_eq!(place(a, b), expected);
            let spot = Spot::new(&[[a, b].into(), Range::random()], &[], &[]).unwrap();
            let equity = spot.equity(&options, &Progress::default()).unwrap().players[0].equity;
            assert!(equity < least + 0.005, "{a}{b} has {equity}, after {least}");
            least = least.min(equity);
        }
    }
}
