//! The modules that think in ranges, held to what any good player knows.

use pokar_coach::{Advice, Chart, Notes, Situation};
use pokar_rules::Action::{Call, Check, Fold, RaiseTo};
use pokar_rules::{Hand, Phase, Setup};

use crate::{NAMES, hand, hint, hole, is_raise, see, shipped};

fn advice(stacks: &[u64], actions: &str, board: &str, cards: &str) -> Advice {
    hint(&shipped("coach"), &hand(stacks, actions, board), cards)
}

fn six(actions: &str, board: &str, cards: &str) -> Advice {
    advice(&[200; 6], actions, board, cards)
}

fn played(chart: Option<&Chart>) -> f32 {
    1.0 - chart.unwrap().whole().fold
}

#[test]
fn each_later_seat_opens_more_hands_and_antes_add_to_them() {
    let opens = |folds: usize| played(advice(&[200; 9], &"f ".repeat(folds), "", "AsAd").chart());
    let shares: Vec<f32> = (0..7).map(opens).collect();
    assert!(
        shares.is_sorted() && (0.09..0.14).contains(&shares[0]),
        "{shares:?}"
    );
    assert!((0.4..0.5).contains(&shares[6]), "{shares:?}");

    let mut setup = Setup::with_blinds(&[800; 9], 4, 8);
    setup
        .entrants
        .iter_mut()
        .for_each(|entrant| entrant.ante = 1);
    let with_antes = hint(&shipped("coach"), &Hand::new(setup).unwrap(), "AsAd");
    assert!(played(with_antes.chart()) > shares[0] + 0.015);
}

#[test]
fn a_reason_before_the_flop_names_the_hand_and_the_seat() {
    for (actions, cards, action, begins) in [
        (
            "",
            "Js8d",
            Fold,
            "J8 offsuit is too weak to open under the gun.",
        ),
        (
            "f f f",
            "Js8s",
            RaiseTo(5),
            "J8 suited is strong enough to open on the button.",
        ),
        (
            "5",
            "Ks9d",
            Fold,
            "K9 offsuit is too weak in the hijack against Cy's raise under the gun.",
        ),
        (
            "f f 5",
            "KsKd",
            RaiseTo(18),
            "A pair of kings does well against Ed's raise from the cutoff",
        ),
        (
            "c f f",
            "AsQd",
            RaiseTo(8),
            "AQ offsuit is strong enough to raise over Cy's limp",
        ),
    ] {
        let advice = six(actions, "", cards);
        assert_eq!(advice.best(), action, "{cards}");
        assert!(advice.reason().starts_with(begins), "{}", advice.reason());
    }
}

#[test]
fn the_big_blind_never_re_raises_rubbish_and_defends_less_at_a_worse_price() {
    for actions in [
        "4 f f f f",
        "f f 5 f f",
        "f f f 4 f",
        "f f f 6 c",
        "f f f f 6",
    ] {
        for cards in ["9s6d", "9s5d", "6s4d"] {
            let advice = six(actions, "", cards);
            assert!(!is_raise(advice.best()), "{cards} after {actions}");
        }
    }
    let defends = |total: u64| played(six(&format!("f f f {total} f"), "", "AsAd").chart());
    let shares = [4, 6, 10, 40, 200].map(defends);
    assert!(shares.is_sorted_by(|more, less| more > less), "{shares:?}");
    assert!(shares[0] > 0.55 && shares[4] < 0.1, "{shares:?}");
}

#[test]
fn a_short_stack_goes_all_in_and_a_deep_one_risks_no_more_than_it_must_against_that() {
    assert_eq!(advice(&[20; 6], "f f", "", "As9d").best(), RaiseTo(20));
    let over_a_short_raiser = advice(&[400, 400, 30, 400, 400, 400], "4", "", "AsKd");
    assert!(matches!(over_a_short_raiser.best(), RaiseTo(..=30)));
}

#[test]
fn the_price_in_a_reason_is_the_one_that_the_table_shows() {
    let flop = six("f f f 5 f c x 7", "Kh8d3c", "9s8s");
    assert_eq!(flop.best(), Call);
    assert!(
        flop.reason()
            .starts_with("You pay 7 to win 18, so you need 28%"),
        "{}",
        flop.reason()
    );
    let covered = advice(&[30, 200], "5 c x 100", "Kh8d3c", "9s2s");
    assert!(
        covered.reason().starts_with("You pay 25 to win 35,"),
        "{}",
        covered.reason()
    );
}

#[test]
fn second_pair_checks_to_the_raiser_and_calls_and_a_set_raises() {
    let first = six("f f f 5 f c", "Kh8d3c", "9s8s");
    assert_eq!(first.best(), Check);
    assert!(
        first
            .reason()
            .starts_with("Flo raised before the flop and acts after you")
    );
    for bet in [3, 5, 8] {
        let facing = |cards| six(&format!("f f f 5 f c x {bet}"), "Kh8d3c", cards);
        assert_eq!(facing("As8s").choices(), [(Call, 1.0)], "{bet}");
        assert!(is_raise(facing("3s3d").best()), "{bet}");
        assert_eq!(facing("6h2s").best(), Fold, "{bet}");
    }
}

#[test]
fn the_raiser_bets_small_on_a_dry_flop_and_more_on_a_wet_one_with_its_draws_too() {
    let bet = |board, cards| advice(&[1000; 6], "f f f 12 f c x", board, cards);
    assert_eq!(bet("Kh7d2c", "AsKd").best(), RaiseTo(8));
    assert_eq!(bet("Jh9h7c", "JsJd").best(), RaiseTo(13));
    let draw = bet("Kh9h2c", "6h5h");
    assert!(
        is_raise(draw.best()) && draw.reason().contains("A flush draw has 9 outs"),
        "{}",
        draw.reason()
    );
}

#[test]
fn habits_count_only_as_far_as_the_evidence_goes() {
    let (coach, deep) = (shipped("coach"), [200, 200]);
    let mut calls_down = hand(&deep, "6 c x 6 c x 12 c x 24 c", "Kh9c4d2sJs");
    calls_down.show(0, hole("7c6c")).unwrap();
    let river = hand(&deep, "6 c x x x x x", "AhTc8d2sKs");
    let after = |hands: usize| {
        let mut notes = Notes::default();
        (0..hands).for_each(|_| notes.record(&calls_down, &NAMES[..2]));
        coach.hint(&see(&river, "4c3d", &notes))
    };
    assert!(is_raise(after(0).best()) && is_raise(after(1).best()));
    assert_eq!(after(40).best(), Check);
    assert!(
        after(40)
            .reason()
            .contains("Ann has been calling too often")
    );
}

#[test]
fn at_any_table_there_is_advice_with_a_chart_that_adds_up() {
    let (coach, notes) = (shipped("coach"), Notes::default());
    let board = pokar_cards::parse_cards("Th9h4c4dAs").unwrap();
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let stacks: Vec<u64> = (0..rng.usize(2..=10))
            .map(|_| 1 + rng.u64(..40).pow(rng.u32(1..=3)))
            .collect();
        let mut setup = Setup::with_blinds(&stacks, 1, 2);
        let ante = rng.u64(..3) / 2;
        setup
            .entrants
            .iter_mut()
            .for_each(|entrant| entrant.ante = ante);
        if stacks.len() > 3 && rng.u8(..4) == 0 {
            setup.entrants[2].blind = 4;
        }
        let mut hand = Hand::new(setup).unwrap();
        while let Phase::Betting(player) = hand.phase() {
            hand.set_board(0, &board[..hand.board_due()]).ok();
            let cards = hole(["QhJh", "7s2d", "KsKd"][rng.usize(..3)]);
            let situation =
                Situation::new(&hand, cards, &notes, &NAMES[..stacks.len()], seed).unwrap();
            // Most of the time goes to a hint's samples, so only some turns ask for one.
            let advice = if seed % 5 == 0 {
                coach.hint(&situation)
            } else {
                coach.advise(&situation)
            };
            assert!(
                !advice.reason().contains("No module") && !advice.reason().contains("NaN"),
                "seed {seed}"
            );
            assert_eq!(advice.chart().is_some(), seed % 5 == 0, "seed {seed}");
            for (_, mix) in advice.chart().into_iter().flat_map(Chart::hands) {
                let sum = mix.fold + mix.stay + mix.raise;
                assert!(
                    (sum - 1.0).abs() < 0.01 && (0.0..=1.0).contains(&mix.held),
                    "seed {seed}: {mix:?}"
                );
            }
            let wild = [
                situation.legal(Call),
                situation.raise_by(rng.f64() * 2.0),
                situation.legal(Fold),
            ];
            let action = wild.get(rng.usize(..4)).or(wild.first()).copied().unwrap();
            hand.act(player, action).unwrap();
        }
    }
}

#[test]
fn behind_a_row_of_limpers_it_raises_the_best_and_takes_a_cheap_flop_with_hands_that_hit_hard() {
    for actions in ["f c c", "c c c"] {
        let best = |cards| six(actions, "", cards).best();
        assert!(
            is_raise(best("AsKd")) && is_raise(best("JsJd")),
            "{actions}"
        );
        assert_eq!(["4s4d", "As4s", "7s6s"].map(best), [Call; 3], "{actions}");
        assert_eq!(["Ks4d", "Js6d", "9s5d"].map(best), [Fold; 3], "{actions}");
    }
}

#[test]
fn a_good_hand_goes_all_in_rather_than_call_for_most_of_its_stack() {
    let advice = advice(&[200, 200], "5 22 170", "", "AsKs");
    assert_eq!(advice.best(), RaiseTo(200));
    assert!(
        advice.reason().contains("too little to fold later"),
        "{}",
        advice.reason()
    );
}

#[test]
fn the_range_after_a_cold_call_lacks_the_hands_that_it_would_have_raised() {
    let advice = six("f 5 c f f f 4", "Js8d3c", "9s9d");
    let held = |cards| {
        let mut hands = advice.chart().unwrap().hands();
        hands
            .find(|(hand, _)| *hand == hole(cards).into())
            .unwrap()
            .1
            .held
    };
    assert!(
        held("9s9d") > 0.1 && held("KsKd") < 0.1,
        "{} {}",
        held("9s9d"),
        held("KsKd")
    );
}
