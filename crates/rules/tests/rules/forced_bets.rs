//! Blinds, antes, straddles and posts.

use pokar_rules::{AnteKind, Chips, Hand, Phase, Setup, SetupError};

use crate::{play, pots, setup, to_act};

fn with_antes(stacks: &[Chips], ante: Chips, antes: AnteKind) -> Setup {
    let mut setup = Setup {
        antes,
        ..setup(stacks)
    };
    for entrant in &mut setup.entrants {
        entrant.ante = ante;
    }
    setup
}

fn with_big_blind_ante(stacks: &[Chips]) -> Setup {
    let mut setup = setup(stacks);
    setup.entrants[1].ante = 50;
    setup
}

#[test]
fn an_ante_counts_toward_neither_a_call_nor_a_raise() {
    let hand = play(with_antes(&[900; 3], 10, AnteKind::Matched), "");
    let options = hand.options().unwrap();
    assert_eq!((options.call, options.raise), (50, Some(100..=890)));
    assert_eq!(pots(&hand), [(30, vec![0, 1, 2])]);
}

#[test]
fn a_player_short_of_the_ante_wins_only_as_much_from_each() {
    let hand = play(with_antes(&[900, 900, 7], 10, AnteKind::Matched), "");
    assert_eq!(pots(&hand), [(21, vec![0, 1, 2]), (6, vec![0, 1])]);
}

#[test]
fn any_stack_can_win_the_whole_big_blind_ante() {
    let hand = play(with_big_blind_ante(&[900, 900, 8]), "call call check");
    assert_eq!(pots(&hand), [(74, vec![0, 1, 2]), (84, vec![0, 1])]);
}

#[test]
fn a_short_big_blind_posts_the_blind_before_the_ante() {
    let hand = play(with_big_blind_ante(&[900, 65, 900]), "");
    assert_eq!(hand.players()[1].bet, 50);
    assert_eq!(pots(&hand), [(15, vec![0, 1, 2])]);
}

#[test]
fn a_short_big_blind_still_costs_a_whole_one_to_call() {
    let hand = play(setup(&[900, 30, 900]), "call call");
    assert_eq!(pots(&hand), [(90, vec![0, 1, 2]), (40, vec![0, 2])]);
}

#[test]
fn a_lone_opponent_of_a_short_big_blind_calls_only_what_was_posted() {
    let hand = play(setup(&[30, 900]), "");
    assert_eq!(hand.options().unwrap().call, 5);
}

#[test]
fn blinds_that_leave_nobody_to_bet_go_straight_to_the_showdown() {
    let hand = play(setup(&[900, 20]), "");
    assert_eq!(hand.phase(), Phase::Showdown);
    assert_eq!(hand.stacks(), [880, 0]);
}

#[test]
fn a_straddle_acts_as_the_big_blind_before_the_flop_only() {
    let mut straddled = setup(&[900; 4]);
    straddled.entrants[2].blind = 100;
    let first = play(straddled.clone(), "").options().unwrap();
    assert_eq!((first.player, first.raise), (3, Some(200..=900)));
    assert_eq!(to_act(&play(straddled.clone(), "call call call")), 2);
    let flop = play(straddled, "call call call check").options().unwrap();
    assert_eq!((flop.player, flop.raise), (0, Some(50..=800)));
}

#[test]
fn a_newcomers_post_is_live_and_keeps_the_order_of_play() {
    let mut posted = setup(&[900; 5]);
    posted.entrants[3].post = 50;
    let hand = play(posted, "call check call call check");
    assert_eq!(pots(&hand), [(250, vec![0, 1, 2, 3, 4])]);
}

#[test]
fn a_hand_can_be_played_with_no_small_blind() {
    let mut dead = setup(&[900; 3]);
    dead.entrants[0].blind = 0;
    assert_eq!(play(dead, "100 fold fold").stacks(), [900, 850, 950]);
}

#[test]
fn a_setup_that_cannot_be_dealt_is_refused() {
    for (setup, error) in [
        (setup(&[900]), SetupError::PlayerCount(1)),
        (setup(&[900; 23]), SetupError::PlayerCount(23)),
        (setup(&[900, 0]), SetupError::EmptyStack(1)),
        (setup(&[900, Chips::MAX]), SetupError::TooLarge),
        (Setup::with_blinds(&[9, 9], 0, 0), SetupError::ZeroMinBet),
    ] {
        assert_eq!(Hand::new(setup), Err(error));
    }
}
