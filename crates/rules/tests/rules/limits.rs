//! Pot limit and fixed limit.

use std::ops::RangeInclusive;

use pokar_rules::{Chips, Hand, Setup, Violation};

use crate::{attempt, play_on, setup, terms};

fn pot_limit(setup: Setup, script: &str) -> Hand {
    play_on(setup, terms("omaha"), script)
}

fn fixed(stacks: &[Chips], script: &str) -> Hand {
    play_on(setup(stacks), terms("holdem fixed"), script)
}

fn raises(hand: &Hand) -> Option<RangeInclusive<Chips>> {
    hand.options().unwrap().raise
}

#[test]
fn the_most_in_pot_limit_is_the_pot_after_the_call() {
    let after = |script| pot_limit(setup(&[9000; 3]), script);
    assert_eq!(raises(&after("")), Some(100..=175));
    assert_eq!(raises(&after("175")), Some(300..=575));
    assert_eq!(raises(&after("call call check")), Some(50..=150));
    assert_eq!(raises(&after("call call check 150")), Some(300..=600));
    assert_eq!(
        attempt(&mut after(""), "176"),
        Err(Violation::OverThePot { most: 175 })
    );
}

#[test]
fn a_stack_under_the_pot_is_the_most() {
    let mut hand = pot_limit(setup(&[900, 900, 160]), "");
    assert_eq!(raises(&hand), Some(100..=160));
    let (player, most) = (2, 160);
    assert_eq!(
        attempt(&mut hand, "175"),
        Err(Violation::OverStack { player, most })
    );
}

#[test]
fn before_the_flop_a_short_blind_counts_in_full() {
    for stacks in [[9000, 20, 9000, 9000], [10, 9000, 9000, 9000]] {
        assert_eq!(raises(&pot_limit(setup(&stacks), "")), Some(100..=175));
        assert_eq!(raises(&pot_limit(setup(&stacks), "175")), Some(300..=600));
    }
}

#[test]
fn before_the_flop_a_dead_blind_counts_in_full() {
    let (mut setup, mut terms) = (setup(&[9000; 3]), terms("omaha"));
    (setup.entrants[0].blind, terms.dead_blind) = (0, 25);
    assert_eq!(raises(&play_on(setup.clone(), terms, "")), Some(100..=175));
    let flop = play_on(setup, terms, "call call check");
    assert_eq!(raises(&flop), Some(50..=150));
}

#[test]
fn after_the_flop_only_the_real_pot_counts() {
    let hand = pot_limit(setup(&[9000, 20, 9000]), "call call");
    assert_eq!(raises(&hand), Some(50..=120));
}

#[test]
fn antes_and_straddles_are_part_of_the_pot() {
    let mut setup = setup(&[9000; 4]);
    (setup.entrants[1].ante, setup.entrants[2].blind) = (50, 100);
    assert_eq!(raises(&pot_limit(setup, "")), Some(200..=425));
}

#[test]
fn a_short_all_in_does_not_reopen_pot_limit() {
    let hand = pot_limit(setup(&[9000, 220, 9000]), "175 call 220");
    assert!(matches!(
        hand.why_no_raise(),
        Some(Violation::NotReopened { faced: 45, .. })
    ));
}

#[test]
fn the_big_bet_begins_on_the_turn() {
    let size = |script| raises(&fixed(&[900, 900], script));
    assert_eq!(size(""), Some(100..=100));
    assert_eq!(size("call check"), Some(50..=50));
    assert_eq!(size("call check check check"), Some(100..=100));
    assert_eq!(size("call check check check 100 call 100"), Some(200..=200));
    for wrong in ["99", "101", "900"] {
        assert_eq!(
            attempt(&mut fixed(&[900, 900], ""), wrong),
            Err(Violation::NotTheFixedSize { total: 100 })
        );
    }
}

#[test]
fn a_round_has_a_bet_and_four_raises_even_heads_up() {
    let capped = Some(Violation::Capped { cap: 4 });
    assert_eq!(fixed(&[900, 900], "100 150 200").why_no_raise(), None);
    assert_eq!(fixed(&[900, 900], "100 150 200 250").why_no_raise(), capped);
    let flop = "call check 50 100 150 200";
    assert_eq!(fixed(&[900, 900], flop).why_no_raise(), None);
    assert_eq!(
        fixed(&[900, 900], &format!("{flop} 250")).why_no_raise(),
        capped
    );
}

#[test]
fn a_table_can_set_another_cap_or_none() {
    let after = |cap, script| {
        let mut terms = terms("holdem fixed");
        terms.cap = cap;
        raises(&play_on(setup(&[900, 900]), terms, script))
    };
    assert_eq!(after(Some(3), "100 150 200"), None);
    assert_eq!(after(None, "100 150 200 250 300"), Some(350..=350));
}

#[test]
fn a_straddle_does_not_change_the_size_of_a_fixed_raise() {
    let mut setup = setup(&[900; 4]);
    setup.entrants[2].blind = 100;
    let hand = play_on(setup, terms("holdem fixed"), "");
    assert_eq!(raises(&hand), Some(150..=150));
}

#[test]
fn half_a_bet_all_in_reopens_the_betting() {
    let hand = fixed(&[900, 125, 900], "call call check 50 75 call");
    assert_eq!(raises(&hand), Some(125..=125));
}

#[test]
fn less_than_half_a_bet_all_in_does_not_reopen_the_betting() {
    let hand = fixed(&[900, 124, 900], "call call check 50 74 call");
    let (player, faced, bet) = (0, 24, 50);
    assert_eq!(
        hand.why_no_raise(),
        Some(Violation::UnderHalfABet { player, faced, bet })
    );
}

#[test]
fn less_than_half_a_bet_is_completed_and_not_raised() {
    let stacks = [900, 70, 900];
    assert_eq!(
        raises(&fixed(&stacks, "call call check check 20")),
        Some(50..=50)
    );
    let completed = fixed(&stacks, "call call check check 20 50");
    assert_eq!(raises(&completed), Some(100..=100));
}

#[test]
fn short_all_ins_add_up_to_half_a_bet() {
    let hand = fixed(&[900, 115, 128, 900], "call call call check 50 65 78 call");
    assert_eq!(raises(&hand), Some(128..=128));
}

#[test]
fn half_a_bet_all_in_counts_toward_the_cap_and_less_does_not() {
    let is_capped = |stack: Chips| {
        let script = format!("100 150 200 {stack}");
        let hand = fixed(&[900, 900, 900, 900, 900, stack, 900], &script);
        raises(&hand).is_none()
    };
    assert!(is_capped(225));
    assert!(!is_capped(224));
}
