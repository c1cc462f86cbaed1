//! Equity and table odds through the public interface.

use pokar_cards::{
    Card, CardSet, Category, Equity, EquityError, HandOdds, Method, Options, Progress, Range, Spot,
    evaluate, parse_cards,
};

fn spot(ranges: &str, board: &str, dead: &str) -> Result<Spot, EquityError> {
    let ranges: Vec<Range> = ranges
        .split(' ')
        .map(|text| text.parse().unwrap())
        .collect();
    Spot::new(
        &ranges,
        &parse_cards(board).unwrap(),
        &parse_cards(dead).unwrap(),
    )
}

fn by(method: Method) -> Options {
    Options {
        method,
        standard_error: 0.001,
        ..Options::default()
    }
}

fn equity(spot: &Spot, options: Options) -> Equity {
    spot.equity(&options, &Progress::default()).unwrap()
}

/// The first twelve rows were worked out by the pokers crate, and the rest by OMPEval.
#[test]
fn exact_equities_match_those_of_other_calculators() {
    for row in include_str!("equity.tsv").lines().skip(1) {
        let [ranges, board, dead, known] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let result = equity(&spot(ranges, board, dead).unwrap(), by(Method::Auto));
        assert!(result.exact, "{row}");
        assert_eq!(result.players.len(), known.split(' ').count());
        for (share, known) in result.players.iter().zip(known.split(' ')) {
            assert!(
                (share.equity - known.parse::<f64>().unwrap()).abs() < 1e-7,
                "{row}"
            );
        }
    }
}

#[test]
fn the_order_of_overlapping_ranges_does_not_tilt_the_sample() {
    // Dealt in turn with no weights, the first player would hold aces half of the time, not 1 in 7.
    for ranges in [
        "AA,22 AA,KK:0.001",
        "AA,KK:0.001 AA,22",
        "AA,KK AA,KK,QQ AK,QQ",
    ] {
        let spot = spot(ranges, "", "").unwrap();
        let (exact, sampled) = (
            equity(&spot, by(Method::Exact)),
            equity(&spot, by(Method::MonteCarlo)),
        );
        for (exact, sampled) in exact.players.iter().zip(&sampled.players) {
            assert!((exact.equity - sampled.equity).abs() < 0.004, "{ranges}");
            assert!((exact.tie - sampled.tie).abs() < 0.008, "{ranges}");
        }
    }
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let spot = spot("AQ+:0.3,99+ 20% random", "Ts9s2d4h", "").unwrap();
    for method in [Method::Exact, Method::MonteCarlo] {
        assert_eq!(
            equity(&spot, by(method)),
            equity(
                &spot,
                Options {
                    threads: 3,
                    ..by(method)
                }
            )
        );
    }
    let sampled = by(Method::MonteCarlo);
    assert_ne!(
        equity(&spot, sampled),
        equity(&spot, Options { seed: 1, ..sampled })
    );
}

#[test]
fn nine_tight_ranges_are_sampled_and_not_counted() {
    let spot = spot("4% 5% 6% 7% 8% 9% 10% 11% 12%", "", "").unwrap();
    let result = equity(&spot, by(Method::Auto));
    assert!(
        !result.exact
            && result
                .players
                .iter()
                .all(|share| share.standard_error <= 0.001)
    );
    assert!((result.players.iter().map(|share| share.equity).sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!(
        spot.equity(&by(Method::Exact), &Progress::default()),
        Err(EquityError::TooManyDeals)
    );
}

#[test]
fn a_long_run_shows_progress_and_can_be_stopped() {
    let spot = spot("30% 40% random", "", "").unwrap();
    let stopped = |options: Options| {
        let progress = Progress::default();
        std::thread::scope(|scope| {
            let run = scope.spawn(|| spot.equity(&options, &progress));
            while progress.fraction() == 0.0 && !run.is_finished() {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            progress.stop();
            let result = run.join().unwrap();
            assert!(progress.fraction() < 1.0);
            result
        })
    };
    assert_eq!(stopped(by(Method::Exact)), Err(EquityError::Stopped));
    let so_far = stopped(Options {
        standard_error: 1e-5,
        ..by(Method::MonteCarlo)
    })
    .unwrap();
    assert!((1e-5..0.01).contains(&so_far.players[0].standard_error));
}

#[test]
fn an_impossible_question_is_told_its_cause() {
    let most_of_the_deck: String = Card::all().take(44).map(|card| card.to_string()).collect();
    for (ranges, board, dead, expected) in [
        ("AA", "", "", "2 to 10 hands or ranges, not 1"),
        ("AA KK", "2c3c4c5c6c7c", "", "at most five cards, not 6"),
        (
            "AhKh QQ AhQd",
            "",
            "",
            "Ah is both in player 1's hand and in player 3's hand",
        ),
        (
            "QQ AhKh",
            "2c7dKh",
            "",
            "Kh is both in player 2's hand and on the board",
        ),
        ("AA KK", "2c7d2c", "", "2c is on the board twice"),
        (
            "AA KK",
            "2c7d9h",
            "7d",
            "7d is both on the board and among the dead cards",
        ),
        ("KK AA", "AcAd2c", "Ah", "player 2 has no hand left"),
        (
            "AA random AA 22+ AK",
            "",
            "",
            "players 1, 3 and 5 cannot all hold",
        ),
        (
            "Ax Ax random Ax Ax 50% Ax",
            "",
            "",
            "players 1, 2, 4, 5 and 7 cannot all hold",
        ),
        (
            "QQ+,AK QQ+,AK QQ+,AK QQ+,AK QQ+,AK QQ+,AK QQ+,AK",
            "",
            "",
            "6 and 7 cannot all hold",
        ),
        ("AA KK", "", &most_of_the_deck, "the deck is 1 short"),
    ] {
        let said = spot(ranges, board, dead).unwrap_err().to_string();
        assert!(said.contains(expected), "{ranges}: {said}");
    }
}

#[test]
fn ranges_that_only_just_fit_are_dealt() {
    let spot = spot("Ax,AA Ax,AA Ax,AA Ax,AA KK KK QQ+ QQ+ JJ+", "", "").unwrap();
    let result = equity(
        &spot,
        Options {
            standard_error: 0.005,
            ..by(Method::MonteCarlo)
        },
    );
    assert!(result.players[4].tie > result.players[4].win);
}

fn odds(hole: &str, board: &str, opponents: usize) -> HandOdds {
    let hole = parse_cards(hole).unwrap().try_into().unwrap();
    HandOdds::new(hole, &parse_cards(board).unwrap(), opponents).unwrap()
}

#[test]
fn table_odds_name_the_hand_and_give_its_chance() {
    assert_eq!(odds("6c6d", "", 1).name, "Pocket sixes");
    assert_eq!(odds("2c7d", "", 1).name, "Seven-two offsuit");
    for (board, opponents, known) in [
        ("", 1, 0.508_008),
        ("7s6d2h", 1, 0.519_087),
        ("7s6d2h", 2, 0.434_480),
    ] {
        let share = odds("9s8s", board, opponents).share;
        assert!(share.standard_error <= 0.002);
        assert!((share.equity - known).abs() < 1e-6 + 4.0 * share.standard_error);
    }
    for opponents in [8, 9] {
        assert!(odds("AhKh", "", opponents).share.standard_error <= 0.002);
    }
}

#[test]
fn outs_are_the_cards_that_help_this_hand_and_not_everyone() {
    use Category::*;
    for (hole, board, expected) in [
        ("AhKh", "2h7hTc", &[(Flush, 9), (Pair, 6)][..]),
        (
            "9s8s",
            "7s6s2d",
            &[(StraightFlush, 2), (Flush, 7), (Straight, 6), (Pair, 6)],
        ),
        ("AhKd", "As7c2d", &[(ThreeOfAKind, 2), (TwoPair, 3)]),
        ("7h7d", "7sKc2d", &[(FourOfAKind, 1), (FullHouse, 6)]),
        ("AhKd", "7s7c2d", &[(TwoPair, 6)]),
        ("2c2d", "AhKh9h5h", &[(ThreeOfAKind, 1)]),
        ("Tc2d", "5h6s7d8c", &[(Straight, 4), (Pair, 6)]),
        ("AhKh", "", &[]),
        ("AhKh", "2h7hTc3d4s", &[]),
    ] {
        let outs: Vec<_> = odds(hole, board, 1)
            .outs
            .iter()
            .map(|(kind, cards)| (*kind, cards.len()))
            .collect();
        assert_eq!(outs, expected, "{hole} on {board}");
    }
}

#[test]
fn the_chances_by_the_river_match_plain_enumeration() {
    fn count(deck: &[Card], held: CardSet, counts: &mut [f64; 9]) {
        if held.len() == 7 {
            return counts[evaluate(held).category() as usize] += 1.0;
        }
        for (place, &card) in deck.iter().enumerate() {
            count(&deck[..place], held | card.into(), counts);
        }
    }
    for (hole, board) in [
        ("9s8s", ""),
        ("AhAd", "2h7hTh"),
        ("9s8s", "7s6s2d2c"),
        ("2c2d", "2h3h4h5h6h"),
    ] {
        let held: CardSet = parse_cards(&format!("{hole}{board}"))
            .unwrap()
            .into_iter()
            .collect();
        let mut counts = [0.0; 9];
        count(&(!held).iter().collect::<Vec<_>>(), held, &mut counts);
        let all: f64 = counts.iter().sum();
        assert_eq!(
            odds(hole, board, 1).by_river,
            counts.map(|count| count / all)
        );
    }
}

#[test]
fn ten_players_with_one_range_each_have_a_tenth() {
    let ranges = ["22+,A2+,K9+,Q9+,J9+,54s+"; 10].join(" ");
    let result = equity(&spot(&ranges, "", "").unwrap(), by(Method::Auto));
    assert_eq!(result.players.len(), 10);
    for share in &result.players {
        assert!((share.equity - 0.1).abs() < 0.005, "{share:?}");
    }
}
