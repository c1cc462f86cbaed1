//! The other games, from the options to the hands that are exported and counted.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::seat::{rows, run, stacks, tool};

fn play(data: &TempDir, options: &str, lines: &str) -> Vec<Value> {
    let args = format!("hotseat --json --players Ann,Bo,Cy {options}");
    let args: Vec<&str> = args.split_whitespace().collect();
    let rows = rows(&run(data.path(), &args, lines.replace("; ", "\n") + "\n"));
    assert_eq!(rows.iter().find(|row| row["type"] == "error"), None);
    rows
}

fn last<'a>(rows: &'a [Value], kind: &str) -> &'a Value {
    rows.iter().rfind(|row| row["type"] == kind).unwrap()
}

#[test]
fn the_options_set_the_game_and_its_limit() {
    for (options, game, limit, most) in [
        ("", "holdem", "no", "raise 100"),
        ("--game omaha5", "omaha5", "pot", "raise 7"),
        (
            "--game omaha-hilo --limit fixed",
            "omaha-hilo",
            "fixed",
            "raise 4",
        ),
        ("--limit pot", "holdem", "pot", "raise 7"),
        (
            "--game omaha:no,holdem --limit fixed --rotate",
            "omaha",
            "no",
            "raise 100",
        ),
    ] {
        let rows = play(&TempDir::new().unwrap(), options, "deal");
        let state = last(&rows, "state");
        assert_eq!(
            (&state["game"], &state["limit"]),
            (&json!(game), &json!(limit))
        );
        assert_eq!(state["legal"].as_array().unwrap().last().unwrap(), most);
    }
}

#[test]
fn wrong_options_are_refused_with_their_cause() {
    for (args, cause) in [
        ("hotseat --players A,B --game stud", "the games are holdem"),
        (
            "hotseat --players A,B --rotate",
            "--rotate takes several games",
        ),
        ("hotseat --players A,B --game omaha,omaha", "named twice"),
        (
            "hotseat --players A,B --bomb 5 --bomb-every 1",
            "every second hand at most",
        ),
    ] {
        let args: Vec<&str> = args.split(' ').chain(["--text"]).collect();
        let output = run(TempDir::new().unwrap().path(), &args, "");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{said}");
    }
}

#[test]
fn a_night_of_several_games_is_exported_replayed_and_counted_by_game() {
    let data = TempDir::new().unwrap();
    let file = data.path().join("night.phhs").display().to_string();
    let checks = "check around; check around; check around";
    let lines = format!(
        "deal omaha-hilo; raise; call; call; {checks}; win Ann; win Bo Cy; \
         bomb 5 double; deal omaha; {checks}; win Cy; win Bo; \
         deal pineapple; call; fold; check; {checks}; board 2c7d9hQsJc; show Bo AhAd; show Ann KhKd; \
         rules; export {file}"
    );
    let night = play(&data, "--game omaha-hilo:fixed,omaha,pineapple", &lines);
    assert_eq!(stacks(last(&night, "state")), [95, 104, 101]);
    assert!(
        last(&night, "rules")
            .to_string()
            .contains("Three cards each")
    );

    let hands = rows(&tool(&["replay", "--json", &file]));
    assert_eq!(hands.len(), 3);
    let ends: Vec<&Value> = hands[2]["stacks"].as_array().unwrap().iter().collect();
    assert_eq!(ends, [101, 95, 104]);

    for source in [&[][..], &[&*file]] {
        let count = |filter: &[&str]| {
            let args = [&["stats", "--json"], source, filter].concat();
            rows(&run(data.path(), &args, ""))[0]["hands"].clone()
        };
        assert_eq!(count(&[]), 3);
        assert_eq!(count(&["--game", "omaha"]), 1);
        assert_eq!(count(&["--limit", "fixed"]), 1);
    }
}
