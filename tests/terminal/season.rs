//! The season over nights that the binary has played.

use std::fs;
use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::formats::copy;
use crate::seat::{Seat, rows, run};

const EUROS: [&str; 6] = [
    "--blinds",
    "0.25/0.50",
    "--stack",
    "50",
    "--currency",
    "EUR",
];

/// Plays a night, and gives its id.
fn play(data: &Path, players: &str, options: &[&str], lines: &str) -> String {
    let args = [&["hotseat", "--json", "--players", players], options].concat();
    let output = run(data, &args, lines);
    let is_refused = rows(&output).iter().any(|row| row["type"] == "error");
    assert!(output.status.success() && !is_refused, "{output:?}");
    fs::read_to_string(data.join("last")).unwrap().trim().into()
}

#[track_caller]
fn succeed(data: &Path, args: &[&str]) -> Output {
    let output = run(data, args, "");
    assert!(output.status.success(), "{output:?}");
    output
}

#[track_caller]
fn fail(data: &Path, args: &[&str]) -> String {
    let output = run(data, args, "");
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Some fields of each line that a command prints with `--json`.
fn fields(data: &Path, args: &[&str], fields: &[&str]) -> Value {
    let rows = rows(&succeed(data, &[args, &["--json"]].concat()));
    let pick = |row: &Value| Value::from_iter(fields.iter().map(|&field| row[field].clone()));
    rows.iter().map(pick).collect()
}

fn standings(data: &Path, flags: &[&str]) -> Value {
    fields(
        data,
        &[&["standings"], flags].concat(),
        &["name", "nights", "net"],
    )
}

#[test]
fn each_player_has_one_line_with_the_sum_of_their_settlements() {
    let data = TempDir::new().unwrap();
    let data = data.path();
    let tournament = ["--tournament", "--buy-in", "10", "--currency", "EUR"];
    let nights = [
        play(data, "Ann,Bo", &EUROS, "deal\nraise 2\nraise 6\nfold\n"),
        play(data, "Bo,Cy,ann", &EUROS, "deal\nfold\nfold\n"),
        play(data, "Ann,Bo", &tournament, "deal\nallin\ncall\nwin Ann\n"),
    ];
    let expected = json!([["Ann", 3, 825], ["Cy", 1, -25], ["Bo", 3, -800]]);
    assert_eq!(standings(data, &[]), expected);
    let settled = nights.iter().flat_map(|night| {
        let settlement = rows(&succeed(data, &["settle", "--json", "--night", night]));
        settlement[0]["results"].as_array().unwrap().clone()
    });
    let bos = settled.filter(|result| result["name"] == "Bo");
    assert_eq!(
        bos.map(|it| it["result"].as_i64().unwrap()).sum::<i64>(),
        -800
    );
    assert_eq!(standings(data, &["--cash"])[0], json!(["Bo", 2, 200]));
    assert_eq!(
        standings(data, &["--tournaments"])[0],
        json!(["Ann", 1, 1000])
    );
    assert_eq!(
        String::from_utf8(succeed(data, &["standings"]).stdout).unwrap(),
        "\
2 cash games and 1 tournament so far, in EUR
Player  Nights   Cash  Nights  Tournaments  Nights  Together
Ann          2  -1.75       1       +10.00       3     +8.25
Cy           1  -0.25       0            -       1     -0.25
Bo           2  +2.00       1       -10.00       3     -8.00
"
    );

    play(data, "Ann,Di", &[], "deal\nfold\n");
    let output = succeed(data, &["standings", "--json"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("never added together"));
    let lines = rows(&output);
    assert_eq!((lines.len(), &lines[0]["net"]), (4, &json!(825)));
    let (none, one) = (
        json!({"nights": 0, "net": 0}),
        json!({"nights": 1, "net": 1}),
    );
    assert_eq!(
        lines[3],
        json!({
            "type": "standing", "name": "Di", "unit": "cents", "currency": "EUR", "nights": 0, "net": 0,
            "cash": none, "tournaments": none,
            "others": [{"unit": "chips", "currency": null, "nights": 1, "net": 1, "cash": one, "tournaments": none}],
        })
    );
    assert_eq!(
        standings(data, &["--currency", "chips"]),
        json!([["Di", 1, 1], ["Ann", 1, -1]])
    );
}

#[test]
fn the_chart_keeps_a_name_as_text_and_replaces_no_file_unasked() {
    let data = TempDir::new().unwrap();
    let (data, file) = (data.path(), data.path().join("season.svg"));
    let chart = ["standings", "--chart", file.to_str().unwrap()];
    assert!(fail(data, &chart).contains("no night to chart"));
    play(data, "<b>&,Bo", &EUROS, "deal\nfold\n");
    succeed(data, &chart);
    let picture = fs::read_to_string(&file).unwrap();
    assert!(picture.contains("&lt;b&gt;&amp; −€0.25") && picture.contains("Bo +€0.25"));
    assert!(fail(data, &chart).contains("exists already"));
    succeed(data, &[&chart[..], &["--force"]].concat());
    assert!(fail(data, &["standings", "--chart", "season.png"]).contains(".svg"));
}

#[test]
fn nights_are_arranged_while_a_table_runs_but_its_own_is_not_deleted() {
    let data = TempDir::new().unwrap();
    let data = data.path();
    let old = play(data, "Ann,Bob", &[], "deal\nfold\n");
    let mut table = Seat::start(data, &["hotseat", "--players", "Ann,Robert"]);
    table.next("state");
    assert_eq!(standings(data, &[]), json!([["Bob", 1, 1], ["Ann", 1, -1]]));
    table.send("deal\nfold");
    table.until("seq", 3);
    succeed(data, &["players", "merge", "bob", "Robert"]);
    assert_eq!(
        standings(data, &[]),
        json!([["Robert", 2, 2], ["Ann", 2, -2]])
    );
    let counted = |data| fields(data, &["stats"], &["name", "hands"]);
    assert_eq!(counted(data), json!([["Ann", 2], ["Robert", 2]]));
    succeed(data, &["players", "unmerge", "Bob"]);

    succeed(data, &["nights", "name", &old, "Boxing Day"]);
    succeed(data, &["nights", "hide", &old]);
    assert_eq!(counted(data), json!([["Ann", 1], ["Robert", 1]]));
    let listed = |args| fields(data, args, &["name", "hidden"]);
    assert_eq!(listed(&["nights"]), json!([[null, false]]));
    assert_eq!(listed(&["nights", "--all"])[1], json!(["Boxing Day", true]));
    succeed(data, &["nights", "show", &old]);
    assert_eq!(listed(&["nights"])[1], json!(["Boxing Day", false]));

    let live = fs::read_to_string(data.join("last")).unwrap();
    let delete_live = ["nights", "delete", live.trim(), "--yes"];
    assert!(fail(data, &delete_live).contains("may be playing that night"));
    assert!(fail(data, &["nights", "delete", &old]).contains("add --yes"));
    succeed(data, &["nights", "delete", &old, "--yes"]);
    table.quit();
    succeed(data, &delete_live);
    assert_eq!(fs::read_dir(data.join("nights")).unwrap().count(), 0);
    assert!(fail(data, &["resume", "--json"]).contains("no saved night"));
}

fn sample() -> TempDir {
    let data = TempDir::new().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1-season");
    copy(&sample, data.path());
    data
}

#[test]
fn the_notes_of_format_1_keep_their_meaning() {
    let data = sample();
    assert_eq!(
        standings(data.path(), &[]),
        json!([["Zoë", 2, 2], ["Cy", 1, 1], ["Di", 1, 1], ["Ann", 4, -4]])
    );
}

#[cfg(unix)]
#[test]
fn a_night_belongs_to_the_local_day_on_which_it_was_opened() {
    let data = sample();
    let count = |zone: &str, day: &str| {
        let script = format!("TZ={zone} $0 standings --json --from {day} --to {day} --data $1");
        rows(&crate::seat::shell(&script, data.path())).len()
    };
    // The sample's nights were opened at about two in the morning, in UTC.
    assert_eq!(
        [count("UTC0", "2026-12-29"), count("UTC0", "2026-12-30")],
        [0, 4]
    );
    assert_eq!(
        [count("EST5", "2026-12-29"), count("EST5", "2026-12-30")],
        [4, 0]
    );
}
