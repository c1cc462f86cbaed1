//! The host's options and lines: money, payments, places, pace and a tournament's structure.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::seat::{Seat, rows, run, stacks};

/// The JSON of a hotseat game for Ann, Bo and Cy.
fn play(options: &str, lines: &str) -> Vec<Value> {
    let args = format!("hotseat --json --players Ann,Bo,Cy {options}");
    let args: Vec<&str> = args.split_whitespace().collect();
    rows(&run(
        TempDir::new().unwrap().path(),
        &args,
        lines.replace("; ", "\n") + "\n",
    ))
}

#[track_caller]
fn last<'a>(rows: &'a [Value], kind: &str) -> &'a Value {
    let error = rows
        .iter()
        .find(|row| row["type"] == "error" && kind != "error");
    assert_eq!(error, None);
    rows.iter().rfind(|row| row["type"] == kind).unwrap()
}

#[test]
fn the_options_say_whether_a_table_plays_in_money() {
    for (options, stack, big, chip, in_money) in [
        ("--blinds 0.25/0.50 --stack 50", 5000, 50, 25, true),
        ("--blinds 0,10/0,25 --stack €12,50", 1250, 25, 5, true),
        (
            "--blinds .5/1 --buy-in 40 --smallest-chip 0.25",
            4000,
            100,
            25,
            true,
        ),
        ("--currency eur", 10_000, 200, 100, true),
        (
            "--currency JPY --blinds 100/200 --stack 20,000",
            20_000,
            200,
            100,
            true,
        ),
        (
            "--currency EUR --blinds 25/50 --stack 2000 --buy-in 20",
            2000,
            50,
            1,
            false,
        ),
        ("--currency EUR --tournament --buy-in 20", 100, 2, 1, false),
        ("--blinds 2.5k/5k --stack 1M", 1_000_000, 5000, 1, false),
    ] {
        let rows = play(options, "state");
        let state = last(&rows, "state");
        let found = json!([
            stacks(state)[0],
            state["blinds"]["big"],
            state["smallest_chip"],
            state["in_money"]
        ]);
        assert_eq!(found, json!([stack, big, chip, in_money]), "{options}");
    }
    for (options, cause) in [
        ("--blinds 0.25/0.50 --tournament", "played in chips"),
        ("--blinds 0.25/0.50 --stack 50 --buy-in 20", "--stack alone"),
        ("--blinds 0.25/0.50 --currency JPY", "not a whole number"),
        ("--smallest-chip 25", "at most the big blind"),
        ("--tournament --bounty 5", "part of the buy-in"),
    ] {
        let said = last(&play(options, ""), "error")["message"].to_string();
        assert!(said.contains(cause), "{options}: {said}");
    }
}

#[test]
fn a_raise_is_typed_as_an_amount_or_a_size() {
    for (size, total) in [
        ("1.50", 150),
        ("$2", 200),
        ("3x", 150),
        ("2.3x", 125),
        ("pot", 175),
        ("2/3", 125),
        ("75%pot", 150),
        ("4bb", 200),
    ] {
        let rows = play("--blinds 0.25/0.50", &format!("deal; raise {size}"));
        assert_eq!(last(&rows, "state")["seats"][0]["bet"], total, "{size}");
    }
}

#[test]
fn a_night_in_money_is_put_right_paid_and_shared() {
    let hand = "deal; raise 2; call; fold; check around; check around; check around; win Ann";
    let after = "reaward 1 Bo; add Di after Ann 20; leave Bo; settle; paid Ann Bo 1.25; paid Cy Bo; settle; share";
    let rows = play(
        "--blinds 0.25/0.50 --stack 50 --currency EUR",
        &format!("{hand}; {after}"),
    );
    assert_eq!(stacks(last(&rows, "state")), [4800, 2000, 4950, 5250]);
    let (first, settled) = (
        rows.iter().find(|row| row["type"] == "settlement").unwrap(),
        last(&rows, "settlement"),
    );
    assert_eq!(first["results"], settled["results"]);
    assert_eq!(
        settled["payments"],
        json!([{"from": "Ann", "to": "Bo", "amount": 75}])
    );
    let message = last(&rows, "share")["message"].as_str().unwrap();
    let (date, rest) = message.split_once('\n').unwrap();
    assert!(
        date.starts_with("Poker night, ") && date.contains(" 20"),
        "{date}"
    );
    let expected = "Blinds €0.25/€0.50 · €50.00 · 1 hand\n\nResults\nBo +€2.50\nDi €0.00\nCy −€0.50\nAnn −€2.00\n\n\
                    To settle up\nAnn pays Bo €0.75\n\nPaid\nAnn has paid Bo €1.25\nCy has paid Bo €0.50\n";
    assert_eq!(rest, expected);
}

#[test]
fn the_text_names_the_currency_of_the_blinds_and_the_payments() {
    let args = "hotseat --text --players Ann,Bo --blinds 0.25/0.50 --stack 50 --currency EUR";
    let args: Vec<&str> = args.split_whitespace().collect();
    let output = run(
        TempDir::new().unwrap().path(),
        &args,
        "deal\nfold\nsettle\n",
    );
    let text = String::from_utf8(output.stdout).unwrap();
    for line in ["Blinds 0.25/0.50 EUR", "Ann pays Bo 0.25 EUR"] {
        assert!(text.lines().any(|said| said == line), "{text}");
    }
}

#[test]
fn a_tournament_has_its_add_on_its_display_and_an_agreed_end() {
    let options = "--tournament --buy-in 20 --addon 10:150 --bounty 5 --break-every 2 --length 90 --payouts 70,30";
    let rows = play(options, "addon Bo; display; end Ann 20 Bo 25; settle");
    let display = &last(&rows, "display")["display"];
    assert_eq!(
        display["prizes"],
        json!([["1st", "38.50"], ["2nd", "16.50"]])
    );
    assert_eq!(
        display["field"],
        json!([["Players", "3 of 3"], ["Average stack", "150"]])
    );
    let results = last(&rows, "settlement")["results"].as_array().unwrap();
    let results: Vec<_> = results
        .iter()
        .map(|row| json!([row["name"], row["result"]]))
        .collect();
    assert_eq!(
        json!(results),
        json!([["Bo", 0], ["Ann", 500], ["Cy", -500]])
    );
}

#[test]
fn a_move_in_advance_is_made_or_withdrawn_and_the_hosting_goes_back_and_forth() {
    let folders = [(); 2].map(|()| TempDir::new().unwrap());
    let listen = ["--listen", "127.0.0.1:0"];
    let mut host = Seat::start(
        folders[0].path(),
        &[&["host", "--players", "Ann,Bo"][..], &listen].concat(),
    );
    let invite = host.next("invite")["invite"].as_str().unwrap().to_owned();
    let mut guest = Seat::start(
        folders[1].path(),
        &[&["join", &invite, "--name", "Cy"][..], &listen].concat(),
    );
    guest.until("link", "up");
    host.until("last", "Cy sits down");
    host.send("deal");
    guest.until("to_act", "Ann");
    guest.send("next check");
    guest.next("notice");
    host.send("raise 6");
    assert!(
        guest.next("notice")["message"]
            .to_string()
            .contains("withdrawn")
    );
    guest.send("next call");
    guest.next("notice");
    host.send("fold");
    host.until("last", "Cy calls 4");

    host.send("handover Cy");
    guest.until("role", "host");
    guest.send("check");
    host.until("last", "Cy checks");
    guest.send("handover Ann");
    host.until("role", "host");
    host.send("check");
    assert_eq!(guest.until("last", "Ann checks")["role"], "guest");
}
