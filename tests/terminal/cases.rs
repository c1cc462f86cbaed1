//! Scripts that once paid the wrong player or were refused. Each one's first line is its command.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::seat::{rows, run, stacks};

struct Case(Vec<Value>);

impl Case {
    fn play(name: &str, more: &str) -> Self {
        let root = env!("CARGO_MANIFEST_DIR");
        let script = std::fs::read_to_string(format!("{root}/tests/terminal/cases/{name}.txt"));
        let (script, data) = (script.unwrap(), TempDir::new().unwrap());
        let args: Vec<&str> = script.lines().next().unwrap().split(' ').skip(2).collect();
        let output = run(data.path(), &args, script.clone() + more);
        assert!(output.status.success(), "{output:?}");
        Self(rows(&output))
    }

    fn last(&self, kind: &str) -> &Value {
        let found = self.0.iter().rfind(|row| row["type"] == kind);
        found.unwrap_or(&Value::Null)
    }

    fn error(&self) -> &str {
        self.last("error")["message"].as_str().unwrap_or("")
    }

    fn result(&self, name: &str) -> &Value {
        let results = self.last("settlement")["results"].as_array().unwrap();
        &results.iter().find(|row| row["name"] == name).unwrap()["result"]
    }
}

#[test]
fn a_tournament_charges_no_absentee_and_gives_no_free_chips() {
    let case = Case::play("no-show", "");
    assert_eq!([case.result("Di"), case.result("Ann")], [0, 4000]);
    let case = Case::play("tournament-add-on", "");
    assert!(case.error().contains("cannot be made"), "{}", case.error());
}

#[test]
fn a_tournament_deals_by_the_tda_rules() {
    assert_eq!(
        Case::play("late-arrival", "").last("state")["button"],
        "Flo"
    );
    let blinds = json!({"small": 1, "big": 2, "ante": 0});
    assert_eq!(
        Case::play("misdeal-replay", "").last("state")["blinds"],
        blinds
    );
}

#[test]
fn the_pots_go_where_the_cards_say() {
    assert_eq!(stacks(Case::play("cash-muck", "").last("state")), [200, 0]);
    let case = Case::play(
        "board-after-award",
        "undo\nundo\nboard 2c7d9s3cKc\nshow A 4h5h\n",
    );
    assert!(case.error().contains("undo that payout"));
    assert_eq!(stacks(case.last("state")), [0, 0, 250]);
    assert!(
        Case::play("odds-without-board", "")
            .error()
            .contains("board")
    );
}

#[test]
fn stakes_are_taken_as_they_are_written() {
    let case = Case::play("thousands", "raise 2.5k\n");
    assert_eq!(stacks(case.last("state")), [9000, 7500]);
    assert_eq!(Case::play("payouts", "").last("state")["hand"], 1);
}

#[test]
fn home_games_play_in_money_with_ten_and_a_straddle_on_the_button() {
    let case = Case::play("money-blinds", "");
    assert_eq!(stacks(case.last("state")), [4850, 4975, 4950]);
    assert_eq!(
        case.last("state")["legal"],
        json!(["fold", "call", "raise 2.50", "raise 50.00"])
    );
    let case = Case::play("button-straddle", "deal\n");
    assert_eq!(stacks(case.last("state")), [96, 99, 98, 100, 100]);
    assert_eq!(stacks(Case::play("ten-seats", "").last("state")).len(), 10);
}

#[test]
fn a_deal_stands_when_the_players_go_home() {
    let case = Case::play("chop-then-leave", "");
    assert_eq!(
        ["Ann", "Cy", "Bo"].map(|name| case.result(name)),
        [1302, 267, -1569]
    );
    assert_eq!(
        (case.error(), &case.last("settlement")["provisional"]),
        ("", &json!(false))
    );
}
