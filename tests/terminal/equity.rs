//! `pokar equity --game`.

use serde_json::{Value, json};

use crate::seat::{rows, tool};

fn run(line: &str) -> std::process::Output {
    tool(&Vec::from_iter(
        ["equity"].into_iter().chain(line.split(' ')),
    ))
}

fn answer(line: &str) -> Value {
    rows(&run(&format!("{line} --json"))).remove(0)
}

fn text(line: &str) -> String {
    String::from_utf8(run(line).stdout).unwrap()
}

#[test]
fn an_omaha_all_in_is_counted() {
    let answer = answer("--game omaha AhKhQdJd 9s9c8s7c");
    let first = &answer["players"][0];
    assert_eq!(
        (&answer["exact"], &first["range"]),
        (&json!(true), &json!("AhKhQdJd"))
    );
    // A loop over aya_poker gives the same.
    assert!((first["equity"].as_f64().unwrap() - 0.527_539_39).abs() < 1e-8);
    assert!(first.get("low").is_none());
}

#[test]
fn high_low_shows_each_half_and_the_scoop() {
    let line = "--game omaha-hilo Ah2hKdKc Ad2cQsJs --board 3c4d8sKh9h";
    let table = "\
Hand       Equity    Scoop     High      Low
Ah2hKdKc   75.00%    0.00%  100.00%  100.00%
Ad2cQsJs   25.00%    0.00%    0.00%  100.00%
";
    assert!(text(line).starts_with(table), "{}", text(line));
    let second = &answer(line)["players"][1];
    let figures = ["equity", "scoop", "high", "low"].map(|key| second[key].as_f64().unwrap());
    assert_eq!(figures, [0.25, 0.0, 0.0, 1.0]);
}

#[test]
fn the_same_cards_have_another_winner_in_short_deck() {
    let first = |game| answer(&format!("--game {game} AhKh 9c9d --board 9h7h7cJhQs"));
    assert_eq!(first("holdem")["players"][0]["win"], 0.0);
    assert_eq!(first("short-deck")["players"][0]["win"], 1.0);
}

#[test]
fn random_cards_and_those_thrown_away_are_named() {
    let text = text("--game pineapple 7cAhKh Qs random --error 0.5");
    for words in [
        "7cAhKh, keeps AhKh",
        "Qs + 2 random",
        "\nrandom ",
        "Std. error",
    ] {
        assert!(text.contains(words), "{text}");
    }
    let answer = answer("--game pineapple 7cAhKh QsQd");
    assert_eq!(answer["players"][0]["keeps"], "AhKh");
    assert!(answer["players"][1].get("keeps").is_none());
}

#[test]
fn a_hand_that_the_game_cannot_deal_is_refused_with_the_cause() {
    for (line, cause) in [
        (
            "omaha AhKhQdJd QQ+",
            "player 2: ranges are for hold'em only",
        ),
        ("omaha AhKhQdJx random", "player 1: \"Jx\" is not a card"),
        ("omaha AhKhQdJdTc random", "Omaha deals 4 cards each"),
        ("omaha , random", "player 1: give some cards"),
        ("short-deck Ah2h random", "short deck is played without 2h"),
        ("stud AhKh random", "the games are holdem, omaha"),
    ] {
        let output = run(&format!("--game {line}"));
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains(cause), "{error}");
    }
}
