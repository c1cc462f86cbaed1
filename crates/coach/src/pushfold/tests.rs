use pokar_cards::{Method, Options, Progress, Range, Spot};

use super::matchups::{HANDS, MATCHUPS};
use super::*;

// HoldemResources' heads-up charts (holdemresources.net): the largest stack at which each hand is
// played. `+` is 20 or more, and `*` is a hand that is pushed in two separate spans of stacks.
const PUBLISHED_PUSHES: &str = "
    +    +    +    +    +    +    +    +    +    +    +    +    +
    +    +    +    +    +    +    +    +    +    +    +    19.9 19.3
    +    +    +    +    +    +    +    +    +    +    16.3 13.5 12.7
    +    +    +    +    +    +    +    +    18.6 14.7 13.5 10.6 8.5
    +    +    +    +    +    +    +    +    +    11.9 10.5 7.7  6.5
    +    +    +    +    +    +    +    +    +    14.4 6.9  4.9  3.7
    +    18.0 13.0 13.3 17.5 +    +    +    +    18.8 10.1 2.7  2.5
    +    16.1 10.3 8.5  9.0  10.8 14.7 +    +    +    13.9 2.5  2.1
    +    15.1 9.6  6.5  5.7  5.2  7.0  10.7 +    +    16.3 *    2.0
    +    14.2 8.9  6.0  4.1  3.5  3.0  2.6  2.4  +    +    *    2.0
    +    13.1 7.9  5.4  3.8  2.7  2.3  2.1  2.0  2.1  +    *    1.8
    +    12.2 7.5  5.0  3.4  2.5  1.9  1.8  1.7  1.8  1.6  +    1.7
    +    11.6 7.0  4.6  2.9  2.2  1.8  1.6  1.5  1.5  1.4  1.4  +";
const PUBLISHED_CALLS: &str = "
    +    +    +    +    +    +    +    +    +    +    +    +    +
    +    +    +    +    +    +    17.6 15.2 14.3 13.2 12.1 11.4 10.7
    +    +    +    +    +    16.1 13.0 10.5 9.9  8.9  8.4  7.8  7.2
    +    +    19.5 +    18.0 13.4 10.6 8.8  7.0  6.9  6.1  5.8  5.6
    +    +    15.3 12.7 +    11.5 9.3  7.4  6.3  5.2  5.2  4.8  4.5
    +    17.1 11.7 9.5  8.4  +    8.2  7.0  5.8  5.0  4.3  4.1  3.9
    +    13.8 9.7  7.6  6.6  6.0  +    6.5  5.6  4.8  4.1  3.6  3.5
    +    12.4 8.0  6.4  5.5  5.0  4.7  +    5.4  4.8  4.1  3.6  3.3
    +    11.0 7.3  5.4  4.6  4.2  4.1  4.0  +    4.9  4.3  3.8  3.3
    +    10.2 6.8  5.1  4.0  3.7  3.6  3.6  3.7  +    4.6  4.0  3.6
    18.3 9.1  6.2  4.7  3.8  3.3  3.2  3.2  3.3  3.5  +    3.8  3.4
    16.6 8.7  5.9  4.5  3.6  3.1  2.9  2.9  2.9  3.1  3.0  +    3.3
    15.8 8.1  5.6  4.2  3.5  3.0  2.8  2.6  2.7  2.8  2.7  2.6  15.0";

fn hand(name: &str) -> StartingHand {
    StartingHand::all()
        .find(|hand| hand.to_string() == name)
        .unwrap()
}

fn solve(stack_bb: f64) -> PushFold {
    PushFold::solve(stack_bb).unwrap()
}

#[test]
fn the_table_holds_exact_equities() {
    let options = Options {
        method: Method::Exact,
        ..Options::default()
    };
    let hands: Vec<StartingHand> = StartingHand::all().collect();
    // Each hand in turn, against one that is drawn.
    let mut random = fastrand::Rng::with_seed(1);
    for a in 0..HANDS {
        let b = random.usize(..HANDS);
        let ranges = [a, b].map(|hand| hands[hand].to_string().parse::<Range>().unwrap());
        let spot = Spot::new(&ranges, &[], &[]).unwrap();
        let exact = spot.equity(&options, &Progress::default()).unwrap();
        let edge = exact.players[0].equity - exact.players[1].equity;
        let error = (MATCHUPS[a][b].edge - edge).abs();
        assert!(error < 1e-12, "{} against {}", hands[a], hands[b]);
    }
}

#[test]
fn a_held_card_is_not_dealt_to_the_other_player() {
    let deals = |a: usize, b: usize| (MATCHUPS[a][b].chance * 1326.0 * 1225.0).round();
    let (aces, ace_king_suited, kings) = (0, 1, 14);
    assert_eq!(deals(aces, aces), 6.0);
    assert_eq!(deals(aces, ace_king_suited), 12.0);
    assert_eq!(deals(aces, kings), 36.0);
    let total: f64 = MATCHUPS.iter().flatten().map(|m| m.chance).sum();
    assert!((total - 1.0).abs() < 1e-12);
}

#[test]
fn no_stack_is_exploitable() {
    let mut random = fastrand::Rng::with_seed(2);
    let drawn = (0..60).map(|_| 10f64.powf(random.f64() * 4.0 - 0.5));
    for stack in drawn.chain([f64::MIN_POSITIVE, 0.5, 1.0, 2.0, MAX_STACK_BB]) {
        let exploitability = solve(stack).exploitability();
        assert!(exploitability < 1e-9, "{exploitability} at {stack}");
    }
}

#[test]
fn exploitability_is_what_best_responses_gain() {
    let game = Game::new(10.0);
    // Against a big blind who never calls, each fold gives up both blinds.
    let timid = game.exploitability(&[0.0; HANDS], &[0.0; HANDS]);
    assert!((timid - 1.5).abs() < 1e-12);
    // A big blind who folds to every push gives up at least the blind that a call would keep.
    assert!(game.exploitability(&[1.0; HANDS], &[0.0; HANDS]) > 1.0);
    let deeper = solve(15.0);
    assert!(game.exploitability(&deeper.push, &deeper.call) > 0.01);
}

#[test]
fn the_published_examples_turn_where_they_should() {
    let pushes = [7.0, 7.7, 7.8].map(|stack| solve(stack).push(hand("T3s")).round());
    assert_eq!(pushes, [1.0, 1.0, 0.0]);
    let calls = [5.5, 5.6, 5.7].map(|stack| solve(stack).call(hand("Q2o")).round());
    assert_eq!(calls, [1.0, 1.0, 0.0]);
    let six_three = [2.3, 4.0, 7.1, 8.0].map(|stack| solve(stack).push(hand("63s")));
    assert_eq!(six_three, [1.0, 0.0, 1.0, 0.0]);
}

#[test]
fn all_but_two_limits_are_those_of_the_published_chart() {
    let solutions: Vec<(f64, PushFold)> = (10..=200)
        .map(|tenths| f64::from(tenths) / 10.0)
        .map(|stack| (stack, solve(stack)))
        .collect();
    let mut differences = Vec::new();
    let sides = [
        (PUBLISHED_PUSHES, PushFold::push as fn(&PushFold, _) -> _),
        (PUBLISHED_CALLS, PushFold::call),
    ];
    for (chart, frequency) in sides {
        for (hand, cell) in StartingHand::all().zip(chart.split_whitespace()) {
            let Ok(published) = cell.replace('+', "20").parse::<f64>() else {
                continue;
            };
            let last = solutions.iter().rfind(|(_, s)| frequency(s, hand) >= 0.5);
            let ours = last.unwrap().0;
            if ours != published {
                differences.push(format!("{hand} {ours}"));
            }
        }
    }
    assert_eq!(differences, ["Q4o 8.3", "K7o 12.3"]);
}

#[test]
fn a_player_with_no_choice_plays_every_hand() {
    assert_eq!(solve(0.5).push, [1.0; HANDS]);
    assert_eq!(solve(0.5).call, [1.0; HANDS]);
    assert_eq!(solve(1.0).call, [1.0; HANDS]);
}

#[test]
fn the_deepest_stack_plays_only_aces() {
    let deep = solve(MAX_STACK_BB);
    for other in StartingHand::all() {
        let expected = f64::from(other == hand("AA"));
        assert_eq!((deep.push(other), deep.call(other)), (expected, expected));
    }
}

#[test]
fn a_stack_that_is_no_size_is_refused() {
    for stack in [0.0, -0.0, -3.0, f64::NAN, f64::INFINITY, 1e6 + 1.0] {
        assert_eq!(PushFold::solve(stack).err(), Some(StackError), "{stack}");
    }
}
