//! `pokar stats`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::seat::{rows, run};

/// Ann raises and takes the blinds, then calls down and loses.
const NIGHT: &str = "deal\nraise 6\nfold\n\
                     deal\nraise 6\ncall\ncheck\nraise 4\ncall\ncheck\ncheck\ncheck\ncheck\nwin Bo\n";

fn play(data: &Path, players: &str) {
    let output = run(data, &["hotseat", "--players", players, "--json"], NIGHT);
    assert!(rows(&output).iter().all(|row| row["type"] == "state"));
}

fn stats(data: &Path, files: &[&Path]) -> Vec<Value> {
    let mut args = vec!["stats", "--json"];
    args.extend(files.iter().map(|path| path.to_str().unwrap()));
    rows(&run(data, &args, ""))
}

fn fields(row: &Value, names: &str) -> Value {
    names.split(' ').map(|name| row[name].clone()).collect()
}

/// A heads-up hand in which p2 raises and p1 folds.
fn steal(big_blind: f64, more: &str) -> String {
    format!(
        "[1]\nvariant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [{}, {big_blind}]\n\
         min_bet = {big_blind}\nstarting_stacks = [inf, inf]\n\
         actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 cbr {}', 'p1 f']\n{more}\n",
        big_blind / 2.0,
        big_blind * 3.0
    )
}

#[test]
fn every_saved_night_is_counted_unless_files_are_named() {
    let data = TempDir::new().unwrap();
    play(data.path(), "Ann,Bo");
    play(data.path(), "ann,Bo");
    let players = stats(data.path(), &[]);
    let names = "hands vpip pfr aggression bb_per_100 showdowns showdowns_won";
    assert_eq!(players.len(), 2);
    assert_eq!(
        fields(&players[0], names),
        json!([4, 1.0, 0.5, 0.0, -200.0, 2, 0])
    );
    assert_eq!(
        fields(&players[1], names),
        json!([4, 0.5, 0.5, null, 200.0, 2, 2])
    );
    assert_eq!(players[0]["timed_hands"], 3);

    let night = &rows(&run(data.path(), &["nights", "--json"], ""))[0]["night"];
    let one = stats(data.path(), &[Path::new(night.as_str().unwrap())]);
    assert_eq!(one[0]["hands"], 2);
}

#[test]
fn a_night_and_its_export_give_the_same_figures() {
    let (data, out) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    play(data.path(), "Ann,Bo");
    let export = out.path().join("night.phhs");
    run(data.path(), &["export", export.to_str().unwrap()], "");
    let mut saved = stats(data.path(), &[data.path()]);
    for player in &mut saved {
        (player["hands_per_hour"], player["timed_hands"]) = (Value::Null, 0.into());
    }
    assert_eq!(saved.len(), 2);
    assert_eq!(stats(data.path(), &[&export, out.path()]), saved);
}

#[test]
fn stakes_in_decimals_endless_stacks_and_times_are_read() {
    let at = |day, time| format!("year = 2026\nmonth = 1\nday = {day}\ntime = {time}");
    let hands = steal(0.5, &at(1, "23:59:00")) + &steal(200.0, &at(2, "00:01:00"));
    let output = run(Path::new("unused"), &["stats", "--json", "-"], hands);
    assert_eq!(
        fields(&rows(&output)[1], "name bb_per_100 hands_per_hour"),
        json!(["p2", 100.0, 30.0])
    );
}

#[test]
fn each_bad_file_or_hand_gets_a_line_and_the_rest_are_counted() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    let good = steal(2.0, "players = ['Ann', 'Bo']");
    fs::write(path("a.jsonl"), "{\"cut\": 1}\n").unwrap();
    fs::write(path("b.PHHS"), good.replace("p2 cbr", "p1 cbr") + &good).unwrap();
    fs::write(path("c.phh"), "").unwrap();
    fs::write(path("notes.txt"), "not a hand").unwrap();
    fs::create_dir(path("empty")).unwrap();
    let files = [folder.path(), &path("empty"), &path("missing.phh")];
    let lines = stats(folder.path(), &files);
    let causes = [
        "not a PokAR journal",
        "is to act",
        "no hand",
        "holds no",
        "cannot open",
    ];
    for (line, cause) in lines.iter().zip(causes) {
        assert!(line["error"].as_str().unwrap().contains(cause), "{line}");
    }
    assert_eq!(lines.len(), 7);
    assert_eq!(fields(&lines[6], "name hands"), json!(["Bo", 1]));
    let output = run(
        folder.path(),
        &["stats", path("c.phh").to_str().unwrap()],
        "",
    );
    assert!(!output.status.success() && output.stdout.is_empty());
}

#[test]
fn with_no_night_it_says_what_to_do() {
    let output = run(TempDir::new().unwrap().path(), &["stats"], "");
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && error.contains("play one, or name a file"));
}

#[test]
fn names_stay_text_and_players_of_one_style_do_not_hide_each_other() {
    let table = |names: &str| steal(2.0, &format!("players = [{names}]")).repeat(10);
    let hands = table(r#""山田", "Ann\u001b[2J""#) + &table("'Bo', 'Cy'");
    let output = run(Path::new("unused"), &["stats", "-"], hands);
    let text = String::from_utf8(output.stdout).unwrap();
    for part in [
        "Ann [2J     10  100% (10)",
        "山田        10    0% (10)",
        "CA\n",
        "\n      BD ",
        "C  Cy       loose-aggressive",
    ] {
        assert!(text.contains(part), "{part:?} in\n{text}");
    }
}
