//! The rules of each game written out plainly, with nothing of the evaluator in them.

use std::cmp::Reverse;

use pokar_cards::{Card, CardSet, Category, Variant, parse_cards};

/// A hand's place among the kinds, its kind, and its ranks as they count, with the ace as 14.
pub(crate) type High = (usize, Category, Vec<u8>);
/// A low's ranks, highest first, with the ace as 1.
pub(crate) type Low = Reverse<Vec<u8>>;

pub(crate) fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

pub(crate) fn set(cards: &[Card]) -> CardSet {
    cards.iter().copied().collect()
}

pub(crate) fn choices(from: &[Card], count: usize) -> Vec<Vec<Card>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |last: usize| {
        let before = choices(&from[..last], count - 1).into_iter();
        before.map(move |before| [&before[..], &from[last..=last]].concat())
    };
    (0..from.len()).flat_map(ending_at).collect()
}

fn fives(variant: Variant, hole: &[Card], board: &[Card]) -> Vec<Vec<Card>> {
    if !variant.key().starts_with("omaha") {
        return choices(&[hole, board].concat(), 5);
    }
    let threes = choices(board, 3);
    let with = |two: Vec<Card>| threes.iter().map(move |three| [&two[..], three].concat());
    choices(hole, 2).into_iter().flat_map(with).collect()
}

fn high_of_five(short: bool, five: &[Card]) -> High {
    use Category::*;
    let all: Vec<u8> = five.iter().map(|card| card.rank() as u8 + 2).collect();
    let copies = |rank: u8| all.iter().filter(|&&other| other == rank).count();
    let mut ranks = all.clone();
    ranks.sort_by_key(|&rank| Reverse((copies(rank), rank)));
    ranks.dedup();
    match (short, &ranks[..]) {
        (false, [14, 5, 4, 3, 2]) => ranks = vec![5, 4, 3, 2, 1],
        (true, [14, 9, 8, 7, 6]) => ranks = vec![9, 8, 7, 6, 5],
        _ => {}
    }
    let straight = ranks.len() == 5 && ranks[0] - ranks[4] == 4;
    let flush = five.iter().all(|card| card.suit() == five[0].suit());
    let (place, kind) = match (copies(ranks[0]), ranks.len()) {
        _ if straight && flush => (9, StraightFlush),
        (4, _) => (8, FourOfAKind),
        _ if flush => (if short { 7 } else { 5 }, Flush),
        (3, 2) => (6, FullHouse),
        _ if straight => (4, Straight),
        (3, _) => (3, ThreeOfAKind),
        (2, 3) => (2, TwoPair),
        (2, _) => (1, Pair),
        _ => (0, HighCard),
    };
    (place, kind, ranks)
}

pub(crate) fn high(variant: Variant, hole: &[Card], board: &[Card]) -> High {
    let fives = fives(variant, hole, board).into_iter();
    let highs = fives.map(|five| high_of_five(variant == Variant::ShortDeck, &five));
    highs.max().unwrap()
}

pub(crate) fn low(variant: Variant, hole: &[Card], board: &[Card]) -> Option<Low> {
    if variant != Variant::OmahaHiLo {
        return None;
    }
    let low_of_five = |five: Vec<Card>| {
        let mut ranks: Vec<u8> = five.iter().map(|c| (c.rank() as u8 + 1) % 13 + 1).collect();
        ranks.sort_by_key(|&rank| Reverse(rank));
        ranks.dedup();
        (ranks.len() == 5 && ranks[0] <= 8).then_some(Reverse(ranks))
    };
    let fives = fives(variant, hole, board).into_iter();
    fives.filter_map(low_of_five).max()
}

/// The game's deck, shuffled. Often it is cut down to a few suits or ranks, to make rare hands common.
pub(crate) fn shuffled(variant: Variant, at_least: usize, rng: &mut fastrand::Rng) -> Vec<Card> {
    loop {
        let (suits, ranks, first) = (rng.u8(1..7), rng.u8(3..20), rng.u8(..13));
        let is_in = |card: &Card| {
            (card.suit() as u8) < suits && (card.rank() as u8 + 13 - first) % 13 < ranks
        };
        let mut deck: Vec<Card> = variant.deck().iter().filter(is_in).collect();
        if deck.len() >= at_least {
            rng.shuffle(&mut deck);
            return deck;
        }
    }
}
