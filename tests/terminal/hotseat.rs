use serde_json::{Value, json};
use tempfile::TempDir;

use crate::seat::{Seat, rows, run, stacks};

fn play(players: &str, options: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    let data = TempDir::new().unwrap();
    let output = run(
        data.path(),
        &[&["hotseat", "--json", "--players", players], options].concat(),
        input,
    );
    assert!(output.status.success(), "{output:?}");
    rows(&output)
}

#[test]
fn each_line_gets_one_state_or_one_error() {
    let rows = play("Ann,Bo", &[], "deal\nraise 3\ncall\ncheck\nundo\n");
    assert_eq!(
        rows[1]["legal"],
        json!(["fold", "call", "raise 4", "raise 100"])
    );
    assert_eq!(
        rows[2],
        json!({"type": "error", "message": "the least raise is to 4"})
    );
    let seqs: Vec<_> = rows.iter().map(|row| row["seq"].as_u64()).collect();
    assert_eq!(seqs, [Some(1), Some(2), None, Some(3), Some(4), Some(5)]);
}

#[test]
fn lines_are_read_as_people_type_and_save_them() {
    let input =
        "\u{feff}DEAL\r\n\r\n# a comment\r\n  Raise to 1,000 \r\nall in\rcall\r\nwin “mary ann”";
    let rows = play("Mary Ann, Bo", &["--stack", "5000"], input);
    assert_eq!(
        rows[4]["legal"],
        json!(["win Bo", "win \"Mary Ann\"", "win Bo \"Mary Ann\""])
    );
    assert_eq!(stacks(&rows[5]), [10_000, 0]);
}

#[test]
fn a_bad_line_is_named_and_the_game_goes_on() {
    let long = "x".repeat(100_000);
    let lines: [(&[u8], &str); 9] = [
        (b"dael", "there is no command \"dael\""),
        (b"raise", "write it as: raise N"),
        (b"raise -5", "below zero"),
        (b"raise 99999999999999999999", "too large"),
        (b"rebuy Cy 5", "the players are Ann, Bo"),
        (b"sitout", "say for whom"),
        (b"win \"Ann", "not closed"),
        (b"\xff\xfe", "not UTF-8"),
        (long.as_bytes(), "at most 4096 bytes"),
    ];
    let rows = play(
        "Ann,Bo",
        &[],
        [&lines.map(|line| line.0)[..], &[b"deal"]]
            .concat()
            .join(&b'\n'),
    );
    for ((_, expected), row) in lines.iter().zip(&rows[1..]) {
        assert!(row["message"].as_str().unwrap().contains(expected), "{row}");
    }
    assert_eq!(rows[10]["seq"], 2);
}

#[test]
fn every_housekeeping_command_is_one_step() {
    let script = [
        "add Di",
        "rename Di Dee",
        "seat Dee 7",
        "button Bo",
        "blinds 2/4/1",
        "bbante on",
        "buyin $20",
        "odds on",
        "correct Ann 90",
        "give Bo Cy 10",
        "topup Ann 10",
        "straddle",
        "nostraddle Ann",
        "sitout Cy",
        "deal",
        "misdeal",
        "deal",
        "for Bo allin",
        "call",
        "fold",
        "run twice",
        "show Bo AhAd",
        "show Dee 7c 2d",
        "board 3c 9h Js Qs 4d",
        "board 2 7h7s2cKd5d",
        "sitin Cy",
        "post Cy",
        "wait Cy",
        "leave Ann",
    ];
    let rows = play("Ann,Bo,Cy", &[], script.join("\n"));
    for (index, line) in script.iter().enumerate() {
        assert_eq!(
            rows[index + 1]["seq"],
            index + 2,
            "{line}: {}",
            rows[index + 1]
        );
    }
}

#[test]
fn odds_need_the_tables_consent_unless_all_hands_are_shown() {
    let input =
        "deal\nhole Ann AhKh\nodds\nodds on\nodds\nallin\ncall\nshow Ann AhKh\nshow Bo QsQd\nodds";
    let rows = play("Ann,Bo", &[], input);
    assert!(
        rows[3]["message"]
            .as_str()
            .unwrap()
            .contains("odds are off")
    );
    assert_eq!(
        (&rows[5]["hand"], &rows[5]["pot_odds"]),
        (&json!("Ace-king suited"), &json!(0.25))
    );
    assert!((rows[10]["players"][0]["equity"].as_f64().unwrap() - 0.4621).abs() < 1e-4);
}

#[test]
fn a_night_is_settled_and_exported_while_it_runs() {
    let data = TempDir::new().unwrap();
    let mut seat = Seat::start(
        data.path(),
        &["hotseat", "--players", "Ann,Bo", "--chip-value", "0.25"],
    );
    seat.send("deal\nraise 10\ncall\nfold");
    seat.until("seq", 5);
    let settled = run(data.path(), &["settle"], "");
    assert!(String::from_utf8_lossy(&settled.stdout).ends_with("Bo pays Ann 2.50\n"));
    let file = data.path().join("night.phhs");
    let export = || {
        run(data.path(), &["export", file.to_str().unwrap()], "")
            .status
            .success()
    };
    assert_eq!([export(), export()], [true, false]);
    assert!(
        std::fs::read_to_string(&file)
            .unwrap()
            .contains("finishing_stacks = [90, 110]")
    );
}

#[test]
fn a_killed_game_resumes_mid_hand_and_a_second_instance_is_refused() {
    let data = TempDir::new().unwrap();
    let mut seat = Seat::start(data.path(), &["hotseat", "--players", "Ann,Bo,Cy"]);
    seat.send("deal\nraise 7");
    let before = seat.until("seq", 3);
    let second = run(data.path(), &["resume", "--text"], "");
    assert!(
        !second.status.success()
            && String::from_utf8_lossy(&second.stderr).contains("another PokAR")
    );
    drop(seat);
    assert_eq!(rows(&run(data.path(), &["resume", "--json"], "")), [before]);
}
