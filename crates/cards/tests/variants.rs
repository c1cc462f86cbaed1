//! Each game's evaluator against a plain look at every five cards, and against named examples.

mod plain;

use std::collections::{BTreeMap, HashSet};

use plain::{cards, set};
use pokar_cards::{Card, CardSet, Variant};

#[test]
fn every_game_ranks_hands_as_its_plain_rules_do() {
    let mut rng = fastrand::Rng::with_seed(1);
    for &variant in Variant::ALL {
        let (mut highs, mut lows) = (BTreeMap::new(), BTreeMap::new());
        for _ in 0..10_000 {
            let deck = plain::shuffled(variant, 10, &mut rng);
            let (hole, board) = (&deck[..variant.kept()], &deck[5..rng.usize(8..=10)]);
            let case = format!("{variant}: {hole:?} on {board:?}");
            let (expected, expected_low) = (
                plain::high(variant, hole, board),
                plain::low(variant, hole, board),
            );
            let (hole, board) = (set(hole), set(board));
            let (high, low) = (variant.high(hole, board), variant.low(hole, board));
            assert_eq!(high.category(), expected.1, "{case}");
            assert_eq!(low.is_some(), expected_low.is_some(), "{case}");

            let parts =
                |five: CardSet| [hole & five, board & five].map(|part| Vec::from_iter(part.iter()));
            let [own, shared] = parts(variant.high_cards(hole, board));
            assert_eq!(own.len() + shared.len(), 5, "{case}");
            assert_eq!(plain::high(variant, &own, &shared), expected, "{case}");
            let [own, shared] = parts(variant.low_cards(hole, board));
            assert_eq!(own.len() + shared.len(), low.map_or(0, |_| 5), "{case}");
            assert_eq!(plain::low(variant, &own, &shared), expected_low, "{case}");

            assert_eq!(*highs.entry(expected).or_insert(high), high, "{case}");
            assert_eq!(*lows.entry(expected_low).or_insert(low), low, "{case}");
        }
        assert!(highs.values().is_sorted_by(|a, b| a < b), "{variant}");
        assert!(lows.values().is_sorted_by(|a, b| a < b), "{variant}");
        let mut kinds: Vec<_> = highs.keys().map(|high| high.1).collect();
        kinds.dedup();
        assert_eq!(kinds, variant.categories());
        assert_eq!(lows.len(), if variant.has_low() { 57 } else { 1 });
    }
}

#[test]
fn short_deck_has_its_own_ladder() {
    let ladder = [
        ("Ac Ad Ah Ks Qc", "Three of a kind, aces, king kicker"),
        ("Ac 6d 7h 8s 9c 9d 9h", "Straight, nine high"),
        ("Ac 6d 7h 8s 9c Td", "Straight, ten high"),
        ("Ac Ad Ah Ks Kc", "Full house, aces full of kings"),
        ("Jc 9c 8c 7c 6c Ad", "Flush, jack high"),
        ("Ac Kc Qc Jc 9c", "Flush, ace high"),
        ("6c 6d 6h 6s 7c", "Four of a kind, sixes, seven kicker"),
        ("Ah 6h 7h 8h 9h Kh Tc", "Straight flush, nine high"),
        ("Ah 6h 7h 8h 9h Th", "Straight flush, ten high"),
    ];
    let ranks = ladder.map(|(text, name)| {
        let cards = cards(text);
        let rank = Variant::ShortDeck.high(set(&cards[..2]), set(&cards[2..]));
        assert_eq!(rank.to_string(), name);
        rank
    });
    assert!(ranks.is_sorted_by(|a, b| a < b));
}

#[test]
fn omaha_plays_exactly_two_for_each_half() {
    let (hole, board) = (set(&cards("Ah 2c 3d Ks")), set(&cards("2h 4h 6h 8h Kd")));
    let game = Variant::OmahaHiLo;
    assert_eq!(
        game.high(hole, board).short_name(),
        "Two pair, kings and twos"
    );
    assert_eq!(game.low(hole, board).unwrap().to_string(), "6-4-3-2-A");
    assert_eq!(game.low_cards(hole, board), set(&cards("Ah 3d 2h 4h 6h")));
    assert_eq!(Variant::Omaha.low(hole, board), None);
}

#[test]
fn the_board_plays_where_a_hole_card_is_no_better() {
    let (hole, board) = (set(&cards("9c 5c")), set(&cards("5h 6d 7s 8h 9d")));
    assert_eq!(Variant::Holdem.high_cards(hole, board), board);
}

#[test]
fn no_number_of_cards_is_a_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut deck: Vec<Card> = Card::all().collect();
    let mut sizes = HashSet::new();
    for _ in 0..3000 {
        let [hole, board] = [(); 2].map(|()| {
            rng.shuffle(&mut deck);
            let most = if rng.bool() { 7 } else { 52 };
            deck[..rng.usize(..=most)].to_vec()
        });
        for &variant in Variant::ALL {
            let (hole, board) = (set(&hole), set(&board));
            assert!(!variant.high(hole, board).to_string().is_empty());
            sizes.insert(variant.high_cards(hole, board).len());
            sizes.insert(variant.low_cards(hole, board).len());
        }
    }
    assert_eq!(sizes, HashSet::from([0, 5]));
}
