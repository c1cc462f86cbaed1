use pokar_coach::{Notes, Slip};
use pokar_rules::Action::{Call, Fold};
use pokar_rules::Street;

use crate::{NAMES, hand, hole, shipped};

fn review(actions: &str, board: &str, cards: &str) -> Vec<Slip> {
    let hand = hand(&[200, 200], actions, board);
    shipped("coach").review(&hand, 1, hole(cards), &Notes::default(), &NAMES[..2])
}

#[test]
fn calling_down_with_nothing_costs_most_on_the_river() {
    let slips = review("c x 4 c 12 c 36 c", "AhKhQd9c8s", "4c2d");
    let [river, turn, ..] = &slips[..] else {
        panic!("{slips:?}")
    };
    assert_eq!(
        (river.street, river.played, river.better),
        (Street::River, Call, Fold)
    );
    // The call is 18 big blinds, and this hand never wins.
    assert!((17.0..=18.0).contains(&river.cost), "{river:?}");
    assert!(
        river
            .text
            .starts_with("On the river, calling 36 cost about 18 big blinds against folding. ")
    );
    assert_eq!(turn.street, Street::Turn);
}

#[test]
fn folding_aces_is_a_slip_and_losing_with_them_is_not() {
    assert_eq!(review("f", "", "AsAd")[0].played, Fold);
    assert_eq!(review("6 200 c", "KhKcKd2s3s", "AsAd"), []);
}

#[test]
fn an_unknown_board_leaves_only_the_first_street_to_judge() {
    let slips = review("c 60 c 100 c", "", "7c2d");
    assert_eq!(
        slips.iter().map(|slip| slip.street).max(),
        Some(Street::Preflop)
    );
}
