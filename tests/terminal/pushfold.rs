//! `pokar pushfold`.

use crate::seat::{rows, tool};

#[test]
fn json_gives_a_frequency_for_every_hand() {
    let answer = &rows(&tool(&["pushfold", "--stack", "6", "--json"]))[0];
    for side in ["push", "call"] {
        assert_eq!(answer[side].as_object().unwrap().len(), 169);
    }
    assert_eq!(answer["push"]["T3s"], 1.0);
    assert_eq!(answer["call"]["Q2o"], 0.0);
    assert!(answer["exploitability"].as_f64().unwrap() < 1e-9);
}

#[test]
fn the_charts_name_the_hands_that_are_played_and_how_often() {
    let text = String::from_utf8(tool(&["pushfold", "--stack", "7.7bb"]).stdout).unwrap();
    let tens = "  ATo  KTo  QTo  JTo  TT   T9s  T8s  T7s  T6s  T5s  T4s  T3s*  .\n";
    assert!(text.contains(tens), "{text}");
    assert!(text.contains("T3s 77%"), "{text}");
}

#[test]
fn a_stack_that_is_no_size_is_refused_with_the_cause() {
    for (stack, cause) in [
        ("0", "more than 0"),
        ("-5", "more than 0"),
        ("NaN", "more than 0"),
        ("1e9", "at most 1,000,000"),
        ("deep", "such as 10 or 7.5"),
    ] {
        let output = tool(&["pushfold", "--stack", stack]);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains(cause), "{error}");
    }
}
