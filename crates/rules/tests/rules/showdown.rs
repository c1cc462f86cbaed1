//! Side pots, splits, shown cards and boards.

use pokar_cards::{Card, parse_cards};
use pokar_rules::{Hand, Phase, Street, Violation};

use crate::{play, pots, setup};

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

fn show(hand: &mut Hand, player: usize, text: &str) -> Result<(), Violation> {
    hand.show(player, cards(text).try_into().unwrap())
}

fn checked_down(players: usize) -> Hand {
    let script = "call ".repeat(players - 1) + &"check ".repeat(1 + 3 * players);
    play(setup(&vec![900; players]), &script)
}

/// All-in for 100, 300, 700 and 700.
fn three_pots() -> Hand {
    play(setup(&[100, 300, 700, 900]), "700 call call call")
}

#[test]
fn each_all_in_caps_a_pot() {
    assert_eq!(
        pots(&three_pots()),
        [
            (400, vec![0, 1, 2, 3]),
            (600, vec![1, 2, 3]),
            (800, vec![2, 3])
        ]
    );
}

#[test]
fn a_folded_players_chips_stay_in_the_pots_that_they_reached() {
    let script = "250 call call call  150 400 fold call";
    let hand = play(setup(&[120, 900, 650, 900]), script);
    assert_eq!(pots(&hand), [(480, vec![0, 1, 2]), (1190, vec![1, 2])]);
}

#[test]
fn the_last_side_pot_is_awarded_first_and_only_to_its_players() {
    let mut hand = three_pots();
    assert_eq!(hand.award(&[0]), Err(Violation::NotInPot(0)));
    assert_eq!(hand.award(&[2, 2]), Err(Violation::NamedTwice(2)));
    assert_eq!(hand.award(&[]), Err(Violation::NoWinner));
    assert_eq!(hand, three_pots());
    for winner in [2, 1, 0] {
        hand.award(&[winner]).unwrap();
    }
    assert_eq!(hand.stacks(), [400, 600, 800, 200]);
    assert_eq!(hand.award(&[0]), Err(Violation::HandOver));
}

#[test]
fn odd_chips_go_one_each_from_the_left_of_the_button() {
    let mut hand = checked_down(4);
    hand.award(&[3, 0, 2]).unwrap();
    assert_eq!(hand.stacks(), [917, 850, 917, 916]);
}

#[test]
fn each_pot_is_split_on_its_own() {
    // Split as one pot of 2,078, these would give 1,039 each.
    let script = "200 call call fold call  fold 700 call";
    let mut hand = play(setup(&[900, 900, 900, 900, 53]), script);
    assert_eq!(pots(&hand), [(237, vec![2, 3, 4]), (1841, vec![2, 3])]);
    hand.award(&[2, 3]).unwrap();
    hand.award(&[2, 3]).unwrap();
    assert_eq!(hand.stacks(), [875, 700, 1040, 1038, 0]);
}

#[test]
fn known_cards_decide_each_pot_and_name_the_hand() {
    let mut hand = three_pots();
    hand.set_board(0, &cards("Kc 9d 4s 4h 2c")).unwrap();
    show(&mut hand, 2, "Kd Qs").unwrap();
    assert_eq!(hand.verdict(), None);
    for (player, hole) in [(0, "9c 9s"), (1, "Ks Ad"), (3, "Kh Qd")] {
        show(&mut hand, player, hole).unwrap();
    }
    for (winners, name) in [
        (&[2, 3][..], "Two pair, kings and fours, queen kicker"),
        (&[1], "Two pair, kings and fours, ace kicker"),
        (&[0], "Full house, nines full of fours"),
    ] {
        let verdict = hand.verdict().unwrap();
        assert_eq!(verdict.winners, winners);
        assert_eq!(verdict.rank.to_string(), name);
        hand.award(winners).unwrap();
    }
    assert_eq!(hand.stacks(), [400, 600, 400, 600]);
}

#[test]
fn the_last_hand_not_mucked_wins_unseen() {
    let mut hand = checked_down(3);
    hand.muck(0).unwrap();
    assert_eq!(hand.award(&[0]), Err(Violation::Folded(0)));
    hand.muck(2).unwrap();
    assert_eq!(hand.phase(), Phase::Over);
    assert_eq!(hand.stacks(), [850, 1000, 850]);
}

#[test]
fn a_tabled_hand_cannot_be_mucked_nor_any_hand_in_an_all_in() {
    let mut hand = checked_down(2);
    show(&mut hand, 0, "7c 2d").unwrap();
    assert_eq!(hand.muck(0), Err(Violation::MuckWhenTabled(0)));
    assert_eq!(three_pots().muck(3), Err(Violation::MuckWhenAllIn));
}

#[test]
fn nothing_is_shown_or_awarded_while_there_is_betting() {
    let mut hand = play(setup(&[900; 2]), "call");
    let still_betting = Err(Violation::StillBetting { to_act: 0 });
    assert_eq!(show(&mut hand, 1, "7c 2d"), still_betting);
    assert_eq!(hand.award(&[1]), still_betting);
    assert_eq!(
        hand.set_board(0, &cards("2c 3c 4c")),
        Err(Violation::BoardTooEarly(Street::Preflop))
    );
}

#[test]
fn no_card_is_in_two_places() {
    let mut hand = checked_down(2);
    hand.set_board(0, &cards("Kc 9d 4s")).unwrap();
    show(&mut hand, 0, "As Ad").unwrap();
    let before = hand.clone();
    let twice = |card: &str| Err(Violation::DuplicateCard(card.parse().unwrap()));
    assert_eq!(show(&mut hand, 1, "9d 8d"), twice("9d"));
    assert_eq!(show(&mut hand, 1, "8d 8d"), twice("8d"));
    assert_eq!(hand.set_board(0, &cards("Kc 9d 4s As")), twice("As"));
    assert_eq!(hand, before);
}

#[test]
fn each_run_of_the_board_is_for_an_equal_part_of_every_pot() {
    let mut hand = three_pots();
    hand.run_it(3).unwrap();
    let mut parts = Vec::new();
    while let Some(contest) = hand.contest().cloned() {
        parts.push(contest.amount);
        hand.award(&contest.eligible[..1]).unwrap();
    }
    assert_eq!(parts, [267, 200, 134, 267, 200, 133, 266, 200, 133]);
}

#[test]
fn runs_share_the_cards_dealt_before_the_all_in_and_no_others() {
    let mut hand = play(setup(&[900; 2]), "call check  850 call");
    hand.run_it(2).unwrap();
    hand.set_board(0, &cards("Kc 9d 4s 2h 3h")).unwrap();
    assert_eq!(hand.boards()[1], cards("Kc 9d 4s"));
    assert!(hand.set_board(1, &cards("Kc 9d 4s 2h 5h")).is_err());
    hand.set_board(1, &cards("Kc 9d 4d 6h 5h")).unwrap();
    assert_eq!(hand.boards()[0], cards("Kc 9d 4d 2h 3h"));
}

#[test]
fn running_it_again_takes_cards_to_come_and_no_pot_awarded() {
    assert_eq!(checked_down(2).run_it(2), Err(Violation::CannotRunAgain));
    let mut hand = three_pots();
    assert_eq!(hand.run_it(4), Err(Violation::RunCount));
    hand.award(&[3]).unwrap();
    assert_eq!(hand.run_it(2), Err(Violation::CannotRunAgain));
}
