//! The evaluator against the published counts of poker hands, and against named examples.

use std::collections::HashSet;

use pokar_cards::{Card, CardSet, HandRank, evaluate, parse_cards};

fn rank(text: &str) -> HandRank {
    evaluate(parse_cards(text).unwrap().into_iter().collect())
}

fn each_hand(deck: &[CardSet], held: CardSet, more: usize, visit: &mut impl FnMut(CardSet)) {
    for (i, &card) in deck.iter().enumerate() {
        match more {
            1 => visit(held | card),
            _ => each_hand(&deck[..i], held | card, more - 1, visit),
        }
    }
}

fn deck() -> Vec<CardSet> {
    Card::all().map(CardSet::from).collect()
}

#[test]
fn all_seven_card_hands_fall_into_the_known_counts() {
    let mut counts = [0u32; 9];
    each_hand(&deck(), CardSet::default(), 7, &mut |hand| {
        counts[evaluate(hand).category() as usize] += 1;
    });
    let known = [
        23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848,
        41_584,
    ];
    assert_eq!(counts, known);
    assert_eq!(counts.iter().sum::<u32>(), 133_784_560);
}

#[test]
fn all_five_card_hands_make_7462_different_strengths() {
    let mut strengths = HashSet::new();
    each_hand(&deck(), CardSet::default(), 5, &mut |hand| {
        strengths.insert(evaluate(hand));
    });
    let mut counts = [0; 9];
    for strength in strengths {
        counts[strength.category() as usize] += 1;
    }
    assert_eq!(counts, [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]);
}

#[test]
fn six_or_seven_cards_rank_as_their_best_five() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut deck = deck();
    for round in 0..20_000 {
        rng.shuffle(&mut deck);
        let cards = &deck[..6 + round % 2];
        let mut best = None;
        each_hand(cards, CardSet::default(), 5, &mut |five| {
            best = best.max(Some(evaluate(five)))
        });
        let all = cards
            .iter()
            .fold(CardSet::default(), |all, &card| all | card);
        assert_eq!(Some(evaluate(all)), best, "{all:?}");
    }
}

#[test]
fn hands_are_named_and_ordered() {
    let ladder = [
        ("7c 5d 4h 3s 2c", "High card, seven, five kicker"),
        ("Ac Kd Qh Js 9c", "High card, ace, king kicker"),
        ("6c 6d Ah 4s 2c", "Pair of sixes, ace kicker"),
        ("6c 6d Ah 4s 3c", "Pair of sixes, ace kicker"),
        ("7c 7d 4h 3s 2c", "Pair of sevens, four kicker"),
        (
            "Kc Kd 4h 4s 3c 3d 2c",
            "Two pair, kings and fours, three kicker",
        ),
        ("Kc Kd 4h 4s Ac", "Two pair, kings and fours, ace kicker"),
        ("Ac Ad 2h 2s 3c", "Two pair, aces and twos, three kicker"),
        ("2c 2d 2h 9s 3c", "Three of a kind, twos, nine kicker"),
        ("Ac 2d 3h 4s 5c", "Straight, five high"),
        ("Ac 2d 3h 4s 5c 6d", "Straight, six high"),
        ("Ac Kd Qh Js Tc", "Straight, ace high"),
        ("7c 5c 4c 3c 2c 6d", "Flush, seven high"),
        ("3c 3d 3h 2s 2c 2d Ah", "Full house, threes full of twos"),
        ("2c 2d 2h 2s 3c 3d 4h", "Four of a kind, twos, four kicker"),
        ("Ah 2h 3h 4h 5h Kh 6c", "Straight flush, five high"),
        ("As Ks Qs Js Ts", "Royal flush"),
    ];
    for (cards, name) in ladder {
        assert_eq!(rank(cards).to_string(), name);
    }
    for pair in ladder.windows(2) {
        assert!(rank(pair[0].0) < rank(pair[1].0), "{pair:?}");
    }
}
