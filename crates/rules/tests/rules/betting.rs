//! Whose turn it is, and how much they may bet.

use std::ops::RangeInclusive;

use pokar_rules::{Action, Chips, Hand, Phase, Street, Violation};

use crate::{attempt, play, pots, setup, to_act};

fn raises(hand: &Hand) -> Option<RangeInclusive<Chips>> {
    hand.options().unwrap().raise
}

fn order(hand: &Hand) -> Vec<usize> {
    hand.plays().iter().map(|play| play.player).collect()
}

#[test]
fn heads_up_the_button_acts_first_before_the_flop_and_last_after_it() {
    let hand = play(setup(&[900, 900]), "");
    assert_eq!(hand.stacks(), [850, 875]);
    let hand = play(setup(&[900, 900]), "call check  check check  check check");
    assert_eq!(order(&hand), [1, 0, 0, 1, 0, 1]);
    assert_eq!(hand.street(), Street::River);
}

#[test]
fn play_starts_left_of_the_big_blind_and_later_left_of_the_button() {
    let hand = play(setup(&[900; 4]), "call call fold check  check check check");
    assert_eq!(order(&hand), [2, 3, 0, 1, 1, 2, 3]);
}

#[test]
fn the_big_blind_has_the_option_when_nobody_raises() {
    let hand = play(setup(&[900; 3]), "call call");
    assert_eq!((to_act(&hand), hand.street()), (1, Street::Preflop));
    assert_eq!(raises(&hand), Some(100..=900));
}

#[test]
fn the_big_blind_wins_without_acting_when_all_fold() {
    let hand = play(setup(&[900; 3]), "fold fold");
    assert_eq!(hand.phase(), Phase::Over);
    assert_eq!(hand.stacks(), [875, 925, 900]);
}

#[test]
fn the_least_raise_is_the_last_full_raise() {
    let mut hand = play(setup(&[2000; 4]), "175");
    let refusal = attempt(&mut hand, "299");
    assert_eq!(refusal, Err(Violation::RaiseTooSmall { least: 300 }));
    let hand = play(setup(&[2000; 4]), "175 300 700");
    assert_eq!(raises(&hand), Some(1100..=2000));
}

#[test]
fn the_least_bet_of_each_round_is_the_big_blind() {
    let mut hand = play(setup(&[2000; 2]), "600 call");
    let refusal = attempt(&mut hand, "49");
    assert_eq!(refusal, Err(Violation::BetTooSmall { least: 50 }));
    assert_eq!(raises(&hand), Some(50..=1400));
}

#[test]
fn nobody_bets_more_than_they_have() {
    let refusal = attempt(&mut play(setup(&[900, 400]), ""), "401");
    let (player, most) = (1, 400);
    assert_eq!(refusal, Err(Violation::OverStack { player, most }));
}

#[test]
fn a_player_may_go_all_in_for_less_than_a_raise() {
    let hand = play(setup(&[260, 900, 900]), "200");
    assert_eq!(raises(&hand), Some(260..=260));
}

#[test]
fn a_short_all_in_does_not_reopen_the_betting() {
    let mut hand = play(setup(&[349, 900, 900]), "200 349 call");
    let expected = Violation::NotReopened {
        player: 2,
        faced: 149,
        full_raise: 150,
    };
    assert_eq!(attempt(&mut hand, "900"), Err(expected));
    assert_eq!(hand.options().unwrap().call, 149);
}

#[test]
fn an_all_in_of_exactly_a_full_raise_reopens_the_betting() {
    let hand = play(setup(&[350, 900, 900]), "200 350 call");
    assert_eq!(raises(&hand), Some(500..=900));
}

#[test]
fn a_player_yet_to_act_may_raise_a_short_all_in_by_the_last_full_raise() {
    let hand = play(setup(&[260, 900, 900]), "200 260");
    assert_eq!(raises(&hand), Some(410..=900));
}

#[test]
fn short_all_ins_reopen_the_betting_only_for_those_who_face_a_full_raise() {
    // The opener faces 160 in all. The player who called in between faces only 80.
    let stacks = [360, 2000, 2000, 280, 2000];
    let hand = play(setup(&stacks), "200 280 call 360 call");
    assert_eq!((to_act(&hand), raises(&hand)), (2, Some(510..=2000)));
    let hand = play(setup(&stacks), "200 280 call 360 call call");
    assert_eq!((to_act(&hand), raises(&hand)), (4, None));
}

#[test]
fn an_all_in_bet_below_the_big_blind_does_not_let_a_checker_raise() {
    let flop = |script| play(setup(&[900, 70, 900]), &format!("call call check {script}"));
    assert_eq!(raises(&flop("check 20")), Some(70..=850));
    assert_eq!(raises(&flop("check 20 call")), None);
}

#[test]
fn nobody_raises_when_no_opponent_could_call() {
    let mut hand = play(setup(&[900, 300]), "300");
    assert_eq!(attempt(&mut hand, "600"), Err(Violation::NobodyToRaise));
}

#[test]
fn what_cannot_be_called_goes_back() {
    let hand = play(setup(&[320, 900]), "900 call");
    assert_eq!(hand.stacks(), [0, 580]);
    assert_eq!(pots(&hand), [(640, vec![0, 1])]);
    assert!(!hand.players()[1].all_in);
}

#[test]
fn folding_is_allowed_when_checking_is_free() {
    let hand = play(setup(&[900, 900]), "call fold");
    assert_eq!(hand.stacks(), [850, 950]);
}

#[test]
fn the_last_player_with_chips_has_no_turn_and_keeps_the_side_pot() {
    let hand = play(setup(&[100, 900, 900]), "300 call call  fold");
    assert_eq!(hand.phase(), Phase::Showdown);
    assert_eq!(hand.stacks(), [0, 600, 1000]);
    assert_eq!(pots(&hand), [(300, vec![0, 2])]);
}

#[test]
fn a_refusal_names_its_rule() {
    let hand = play(setup(&[900, 900, 900, 200]), "fold 200");
    for (player, action, rule) in [
        (0, Action::Check, "cannot check: it is 175 to call"),
        (1, Action::Call, "p1 is to act, not p2"),
        (2, Action::Call, "p3 has folded"),
        (3, Action::Fold, "p4 is all-in"),
        (4, Action::Fold, "there is no p5 in this hand"),
        (0, Action::RaiseTo(0), "the least raise is to 350"),
        (0, Action::RaiseTo(Chips::MAX), "p1 has only 900"),
    ] {
        let refusal = hand.clone().act(player, action).unwrap_err();
        assert_eq!(refusal.to_string(), rule);
    }
}
