//! Amounts, ranges and files as people bring them, and what is said back.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::seat::{rows, run, tool};

#[test]
fn options_and_lines_read_amounts_alike_and_name_a_doubt() {
    let data = TempDir::new().unwrap();
    let args = "hotseat --json --players Ann,Bo --stack 2.5k --buy-in ₹1,500 --tournament --levels";
    let args: Vec<&str> = args.split(' ').chain(["500/1,000, 1k/2k"]).collect();
    let lines = "deal\nraise 2.000\nraise ₹2000\nraise 50%\nraise 2 000\nfold\nsettle\n";
    let rows = rows(&run(data.path(), &args, lines));
    let said = |row: usize| rows[row]["message"].as_str().unwrap();
    assert!(said(2).contains("could be 2000 or 2"), "{}", said(2));
    assert!(said(3).contains("2500 chips cost 1500.00"), "{}", said(3));
    assert!(said(4).contains("percentage"), "{}", said(4));
    assert_eq!(rows[7]["results"][0]["result"], 60_000);
}

#[test]
fn a_range_that_may_be_misread_comes_with_a_warning() {
    let equity = |hand, range, board| {
        let output = tool(&["equity", "--exact", "--json", hand, range, "--board", board]);
        let row = rows(&output).remove(0);
        let percent = 100.0 * row["players"][0]["equity"].as_f64().unwrap();
        assert_eq!(output.stderr.is_empty(), row["warnings"].is_null());
        (format!("{percent:.2}"), !output.stderr.is_empty())
    };
    let labelled = "12.8%, 44+ A9s+ A5s AJo+ K9s+ KQo QTs+ JTs 98s";
    assert_eq!(equity("AhTd", labelled, "Kc9d2s4h"), ("15.76".into(), true));
    assert_eq!(
        equity("JhJd", "AA:0,75;KK:0,33;AKs", "9c4d2s8h"),
        ("35.77".into(), false)
    );
    assert_eq!(
        equity("JhJd", "22+ Ax+ K7s+ KTo+ QTs+", "9c4d2s8h"),
        ("80.78".into(), false)
    );
    assert!(equity("JhJd", "T9s+", "Kc4d2s7h").1);
}

#[test]
fn replay_is_strict_unless_asked_and_stats_is_lenient() {
    let root = env!("CARGO_MANIFEST_DIR");
    let hand = |name| format!("{root}/crates/rules/tests/phh/hands/other-books/{name}.phh");
    let file = hand("straddle-raise");
    assert!(!tool(&["replay", &file]).status.success());
    let row = rows(&tool(&["replay", "--lenient", "--json", &file])).remove(0);
    assert_eq!(row["stacks"], json!([199, 198, 196, 207]));
    assert_eq!(row["warnings"].as_array().unwrap().len(), 1);
    let output = tool(&["stats", "--json", &file]);
    assert!(output.status.success() && output.stderr.starts_with(b"warning: counted 1 hand"));
    assert!(rows(&output).iter().all(|player| player["decisions"] == 1));
    let row = rows(&tool(&["replay", "--json", &hand("inf-stacks")])).remove(0);
    assert_eq!(row["gains"], json!([-0.5, -3, 3.5]));
}

#[test]
fn a_file_of_another_kind_is_told_which_kinds_are_read() {
    let folder = TempDir::new().unwrap();
    for (name, text) in [
        ("site.txt", "PokerStars Hand #1:"),
        ("game.json", "{\"hands\":[]}"),
    ] {
        let file = folder.path().join(name);
        fs::write(&file, text).unwrap();
        for command in [&["replay"][..], &["stats"], &["settle", "--night"]] {
            let output = tool(&[command, &[file.to_str().unwrap()]].concat());
            let said = String::from_utf8(output.stderr).unwrap();
            assert!(said.contains(".phhs") && said.contains(".jsonl"), "{said}");
        }
    }
}

#[test]
fn an_escape_code_in_a_name_does_not_reach_the_terminal() {
    let name = "a\u{1b}]0;x\u{7}\u{9b}2J.phh";
    for command in [
        "replay",
        "stats",
        "cards",
        "track",
        "settle --night",
        "duel coach",
        "resume --night",
    ] {
        for flags in [&[][..], &["--json"]] {
            let args: Vec<&str> = command.split(' ').chain([name]).collect();
            let output = tool(&[&args, flags].concat());
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(said.contains("2J.phh"), "{command}: {said}");
            assert!(
                !said.contains(['\u{1b}', '\u{7}', '\u{9b}']),
                "{command}: {said:?}"
            );
        }
    }
    assert_eq!(rows(&tool(&["replay", "--json", name]))[0]["file"], name);
}

#[cfg(target_os = "linux")]
#[test]
fn a_standard_error_that_takes_nothing_stops_nothing() {
    let data = TempDir::new().unwrap();
    let script = r#"printf 'nonsense\ndeal\n' | "$0" hotseat --text --players A,B --data "$1" 2>/dev/full &&
                    "$0" history 9 --data "$1" 2>/dev/full"#;
    let output = crate::seat::shell(script, data.path());
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("Hand 1 is dealt")
    );
}
