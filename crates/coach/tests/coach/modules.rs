use pokar_cards::{Options, Progress, Range, Spot, StartingHand, parse_cards};
use pokar_coach::{Notes, PushFold};
use pokar_rules::Action::{Call, Check, Fold, RaiseTo};

use crate::{NAMES, advisor, hand, hint, hole, is_raise, see, shipped};

const DEEP: [u64; 2] = [200, 200];

#[test]
fn raw_equity_is_the_calculators() {
    let (hand, notes) = (hand(&[200; 3], "c c x", "Kh9h2c"), Notes::default());
    let ranges = [hole("AhTh").into(), Range::random(), Range::random()];
    let spot = Spot::new(&ranges, &parse_cards("Kh9h2c").unwrap(), &[]).unwrap();
    let options = Options {
        standard_error: 0.002,
        ..Options::default()
    };
    let expected = spot.equity(&options, &Progress::default()).unwrap().players[0].equity;
    // Three standard errors of an opponent's quick estimate.
    assert!((see(&hand, "AhTh", &notes).raw_equity() - expected).abs() < 0.085);
}

#[test]
fn the_price_is_the_calls_share_of_the_pot_that_it_can_win() {
    let notes = Notes::default();
    let half_pot = hand(&DEEP, "10 c 10", "Kh9h2c");
    assert_eq!(see(&half_pot, "AsAd", &notes).prospect(Call).price, 0.25);
    let covered = hand(&[200, 30], "10 c 190", "Kh9h2c");
    assert_eq!(
        see(&covered, "AsAd", &notes).prospect(Call).price,
        20.0 / 60.0
    );
}

#[test]
fn a_call_with_the_nuts_is_worth_the_pot_and_a_shared_board_half_of_it() {
    let notes = Notes::default();
    let river = hand(&DEEP, "10 c x x x x 20", "AhKhQh2c3d");
    assert_eq!(see(&river, "JhTh", &notes).prospect(Call).value, 40.0);
    let royal = hand(&DEEP, "10 c x x x x 20", "AhKhQhJhTh");
    assert_eq!(see(&royal, "2c3d", &notes).prospect(Call).value, 10.0);
}

#[test]
fn raises_narrow_a_range() {
    let notes = Notes::default();
    let equity = |actions| {
        see(&hand(&DEEP, actions, ""), "KsJd", &notes)
            .prospect(Call)
            .equity
    };
    let (limp, raise, four_bet) = (equity("c"), equity("6"), equity("6 18 54"));
    assert!(
        limp > raise + 0.03 && raise > four_bet + 0.08,
        "{limp} {raise} {four_bet}"
    );
}

#[test]
fn pot_odds_draws_at_a_good_price_and_not_at_a_bad_one() {
    let module = advisor("[pot_odds]");
    let facing = |bet: u64| {
        hint(
            &module,
            &hand(&DEEP, &format!("10 c x x {bet}"), "Kh9h2cJs"),
            "6h5h",
        )
    };
    assert_eq!(facing(2).best(), Call);
    assert_eq!(facing(60).best(), Fold);
    assert!(
        facing(60).reason().contains("asks for 43%"),
        "{}",
        facing(60).reason()
    );
}

#[test]
fn the_ladder_takes_the_most_aggressive_rung_reached() {
    let flop = hand(&DEEP, "20 c", "Kh7c2d");
    // Top pair wins 88% against a random hand: 1.76 fair shares.
    let action = |[call, least, half, pot]: [f64; 4]| {
        let ladder = format!(
            "[threshold]\nflop = {{ call = {call}, least_raise = {least}, half_pot = {half}, pot = {pot} }}"
        );
        hint(&advisor(&ladder), &flop, "KsQd").best()
    };
    assert_eq!(action([1.0, 1.2, 1.4, 1.6]), RaiseTo(40));
    assert_eq!(action([1.0, 1.2, 1.6, 1.9]), RaiseTo(20));
    assert_eq!(action([1.0, 1.6, 1.9, 1.9]), RaiseTo(2));
    assert_eq!(action([1.0, 1.9, 1.9, 1.9]), Check);
    assert_eq!(
        hint(&advisor("[threshold]"), &hand(&DEEP, "", ""), "7s2d").best(),
        Fold
    );
}

#[test]
fn the_ladder_makes_one_least_raise_a_round_and_asks_more_of_a_larger_bet() {
    let ladder = advisor(
        "[threshold]\nflop = { call = 1.6, least_raise = 1.6, half_pot = 2, pot = 2, caution = 0.9 }",
    );
    let action = |actions| hint(&ladder, &hand(&DEEP, actions, "Kh7c2d"), "KsQd").best();
    assert_eq!(action("6 c 2"), RaiseTo(4));
    assert_eq!(action("6 c 2 4 6"), Call);
    assert_eq!(action("6 c 150"), Fold);
}

#[test]
fn the_rungs_are_multiples_of_the_fair_share() {
    // Aces win only 35% against eight hands, which is three fair shares.
    assert_eq!(
        hint(&advisor("[threshold]"), &hand(&[200; 9], "", ""), "AsAd").best(),
        RaiseTo(7)
    );
}

#[test]
fn the_guard_backs_off_where_a_flush_or_a_straight_is_likely() {
    for (board, threat) in [("Kh9h2h7h", "flush"), ("9h8c7d6s", "straight")] {
        let turn = hand(&DEEP, "20 c x x", board);
        let with = |guard: f64| {
            let ladder = "turn = { call = 0.5, least_raise = 0.9, half_pot = 0.9, pot = 0.9 }";
            hint(
                &advisor(&format!("[threshold]\nguard = {guard}\n{ladder}")),
                &turn,
                "KsKd",
            )
        };
        assert!(is_raise(with(0.0).best()), "{board}");
        assert_eq!(with(0.8).best(), Check, "{board}");
        assert!(with(0.8).reason().contains(threat));
    }
}

#[test]
fn short_stacked_the_coach_plays_the_equilibrium_whatever_the_other_modules_say() {
    let (coach, chart, notes) = (
        shipped("coach"),
        PushFold::solve(8.0).unwrap(),
        Notes::default(),
    );
    let spots = [
        (hand(&[16, 90], "", ""), true),
        (hand(&[16, 90, 90], "f", ""), true),
        (hand(&[16, 90], "90", ""), false),
        (hand(&[90, 16], "16", ""), false),
    ];
    for held in StartingHand::all().step_by(5) {
        let [a, b] = held.combos().next().unwrap();
        for (hand, pushes) in &spots {
            let advice = coach.advise(&see(hand, &format!("{a}{b}"), &notes));
            let stays = advice
                .choices()
                .iter()
                .filter(|(action, _)| *action != Fold);
            let expected = if *pushes {
                chart.push(held)
            } else {
                chart.call(held)
            };
            assert!(
                (stays.map(|(_, share)| share).sum::<f64>() - expected).abs() < 1e-9,
                "{held}"
            );
        }
    }
    assert_eq!(
        hint(&coach, &hand(&[40, 14], "", ""), "Ts3s").best(),
        RaiseTo(14)
    );
    assert_ne!(
        hint(&coach, &hand(&DEEP, "", ""), "Ts3s").best(),
        RaiseTo(200)
    );
}

#[test]
fn a_low_stack_to_pot_ratio_commits_a_good_hand_and_drops_a_bad_one() {
    let module = advisor("[short_stack]");
    let shallow = hand(&[60, 60], "30 c", "Kh7c2d");
    assert_eq!(hint(&module, &shallow, "KsQd").best(), RaiseTo(30));
    assert_eq!(
        hint(&module, &hand(&[60, 60], "30 c 30", "Kh7c2d"), "5s4d").best(),
        Fold
    );
    assert!(
        hint(&module, &hand(&DEEP, "6 c", "Kh7c2d"), "KsQd")
            .reason()
            .starts_with("No module")
    );
}

/// Notes on 40 hands in which Ann has the big blind, and shows `shown` if it comes to that.
fn notes_on(stacks: &[u64], actions: &str, shown: &str, notes: &mut Notes) {
    let mut hand = hand(stacks, actions, "Kh9c4d2sJs");
    hand.show(0, hole(shown)).ok();
    (0..40).for_each(|_| notes.record(&hand, &NAMES[..2]));
}

fn against(actions: &str, shown: &str) -> Notes {
    let mut notes = Notes::default();
    notes_on(&DEEP, actions, shown, &mut notes);
    notes
}

#[test]
fn the_model_bluffs_a_player_who_folds_and_never_one_who_calls() {
    let (model, river) = (
        advisor("[opponent_model]"),
        hand(&DEEP, "6 c x x x x x", "AhTc8d2sKs"),
    );
    let advice = model.hint(&see(&river, "4c3d", &against("6 c x x x x x 12 f", "7c6c")));
    assert!(is_raise(advice.best()));
    assert!(
        advice.reason().contains("Ann to fold"),
        "{}",
        advice.reason()
    );
    let station = against("6 c x 6 c x 12 c x 24 c", "7c6c");
    assert_eq!(model.hint(&see(&river, "4c3d", &station)).best(), Check);
    assert!(
        is_raise(model.hint(&see(&river, "Td9d", &station)).best()),
        "thin value"
    );
}

#[test]
fn the_model_calls_a_bluffer_down_and_believes_a_passive_player() {
    let (model, river) = (
        advisor("[opponent_model]"),
        hand(&DEEP, "6 c 12 c 36 c 108", "AhTc8d2sKs"),
    );
    let with = |notes| model.hint(&see(&river, "Td9d", &notes)).best();
    assert_ne!(with(against("6 c 12 c 36 c 108 c", "7c6c")), Fold);
    assert_eq!(with(against("6 c x 6 c x 12 c x 24 c", "7c6c")), Fold);
}

#[test]
fn players_are_placed_by_selectivity_aggression_and_deception() {
    let spot = hand(&DEEP, "", "");
    let read = |notes: Notes| see(&spot, "AsAd", &notes).main_rival().1;
    let unseen = read(Notes::default());
    assert_eq!(
        [unseen.selectivity, unseen.aggression, unseen.deception],
        [0.5; 3]
    );
    assert_eq!(read(against("6 f", "7c6c")).to_string(), "tight");
    assert_eq!(
        read(against("6 c 12 c 36 c 108 c", "7c6c")).to_string(),
        "loose, aggressive and tricky"
    );
    assert_eq!(
        read(against("6 c 12 c 36 c 108 c", "KsKd")).to_string(),
        "loose, aggressive and honest"
    );
    assert_eq!(
        read(against("6 c x 6 c x 12 c x 24 c", "KsKd")).to_string(),
        "loose, passive and tricky"
    );
}

#[test]
fn a_player_is_placed_apart_at_each_depth_of_stack() {
    let mut notes = against("6 f", "7c6c");
    notes_on(&[30, 30], "6 c x x x x x x", "7c6c", &mut notes);
    let selectivity = |stack| {
        see(&hand(&[stack; 2], "", ""), "AsAd", &notes)
            .main_rival()
            .1
            .selectivity
    };
    assert!(selectivity(200) > 0.8 && selectivity(30) < 0.3);
}

#[test]
fn the_coach_gives_the_advice_that_any_book_gives() {
    let coach = shipped("coach");
    let best = |seats: usize, actions, board, cards| {
        hint(&coach, &hand(&vec![200; seats], actions, board), cards).best()
    };
    for seats in [3, 6, 9] {
        assert_eq!(best(seats, "", "", "7s2d"), Fold, "{seats}");
        for cards in ["AsAd", "QsQd", "AsKd"] {
            assert!(is_raise(best(seats, "", "", cards)), "{cards} {seats}");
        }
    }
    assert_eq!(best(9, "", "", "Js4d"), Fold);
    assert!(is_raise(best(9, "f f", "", "TsTd")));
    // A third raise comes from a hand that will not fold, so it is no spot for a bluff.
    for cards in ["Th9h", "Qs4s", "Ac4c", "QdTc"] {
        assert!(
            !is_raise(best(9, "7 16 f f f f f f f 34", "", cards)),
            "{cards}"
        );
    }
    assert_ne!(best(9, "7 23 f f f f f f f 71", "", "KsKd"), Fold);
    assert_eq!(best(6, "6 20 f", "", "Ks9d"), Fold);
    assert_eq!(best(6, "200", "", "AsAd"), Call);
    assert_eq!(best(6, "200", "", "Ks9d"), Fold);
    assert!(is_raise(best(2, "6 c x x x x 8", "AhKhQh2c3d", "JhTh")));
    assert_eq!(best(2, "6 c x x x x 12", "AhKhQh9c9d", "4c3d"), Fold);
}
