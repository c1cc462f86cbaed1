//! Files as people save and type them, and files that must be refused.

use pokar_rules::phh::{FileError, HandError, History};

use crate::{replay, stacks};

const DEAL: &str = "d dh p1 AhTs; d dh p2 QdQc";
const TO_RIVER: &str =
    "p2 cc; p1 cc; d db Ad8s3c; p1 cc; p2 cc; d db 9h; p1 cc; p2 cc; d db 2d; p1 cc; p2 cc";

/// A heads-up hand with these actions, which semicolons divide.
fn hand(actions: &str) -> String {
    format!(
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n\
         starting_stacks = [100, 100]\nplayers = ['Zoë', 'Bo']\nactions = ['{}']\n",
        actions.replace("; ", "', '")
    )
}

fn showdown() -> String {
    hand(&format!("{DEAL}; {TO_RIVER}; p1 sm AhTs; p2 sm -"))
}

fn result(text: &str) -> String {
    match replay(text) {
        Ok(outcome) => stacks(&outcome) + if outcome.finished { "" } else { " so far" },
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_encoding_and_line_end_gives_the_same_hand() {
    let text = showdown();
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files: [Vec<u8>; 8] = [
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        format!("{text}\u{1a}").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        text.chars().map(|letter| letter as u8).collect(),
    ];
    let expected = replay(&text).unwrap();
    assert_eq!(
        (stacks(&expected).as_str(), expected.players[0].as_str()),
        ("[102, 98]", "Zoë")
    );
    for (index, file) in files.iter().enumerate() {
        assert_eq!(replay(file).as_ref(), Ok(&expected), "file {index}");
    }
}

#[test]
fn typed_forms_give_the_same_hand() {
    for (from, to) in [
        ("AhTs", "ah10S"),
        ("AhTs", "A♥ 10♠"),
        ("dh p1 AhTs", "dh p1 A?Ts"),
        ("dh p1 AhTs", "dh p1 ?h??"),
        ("dh p1 AhTs", "dh p1 Ts', 'd dh p1 Ah"),
        ("sm AhTs", "sm TsAh"),
        ("p2 cc", " P2\tCC# fine', '"),
        ("'NT'", "“nt”"),
        (" = ", "\u{a0}=\u{a0}"),
        ("variant", "```toml\nvariant"),
        ("sm -']\n", "sm -']\n```"),
        ("antes = [0, 0]", "Antes = 0"),
        ("100, 100", "100.0, 1e2"),
        ("min_bet", "time = 12:30:00\n_seen = 2024-01-02\nmin_bet"),
        ("min_bet", "_note = '''\n[2]\n'''\nmin_bet"),
        ("sm -']", "sm -']\n[notes]\nmood = 'calm'"),
    ] {
        assert_eq!(result(&showdown().replace(from, to)), "[102, 98]", "{to}");
    }
}

#[test]
fn money_splits_to_the_cent_and_chips_do_not_split() {
    let split = hand(&format!("d dh p1 AhKs; d dh p2 AcKc; {TO_RIVER}"));
    let with = |antes, blinds, min_bet| {
        let text = split.replace("[0, 0]", antes).replace("[1, 2]", blinds);
        result(&text.replace("min_bet = 2", min_bet))
    };
    assert_eq!(with("[0, 1]", "[1, 2]", "min_bet = 2"), "[100, 100]");
    assert_eq!(with("[0, 1.00]", "[1, 2]", "min_bet = 2"), "[99.5, 100.5]");
    assert_eq!(
        with("[0, 0.05]", "[0.1, 0.2]", "min_bet = 0.2"),
        "[99.98, 100.02]"
    );
}

#[test]
fn a_rule_is_stated_in_the_files_units() {
    let text = hand(&format!("{DEAL}; p2 cbr 0.39")).replace("[1, 2]", "[0.1, 0.2]");
    assert_eq!(
        result(&text.replace("min_bet = 2", "min_bet = 0.2")),
        "action 3 ('p2 cbr 0.39'): the least raise is to 0.4"
    );
}

#[test]
fn an_endless_stack_covers_any_bet() {
    let text = hand(&format!(
        "{DEAL}; p2 cbr 1,000,000; p1 cc; d db Ad8s3c; d db 9h; d db 2d"
    ));
    assert_eq!(result(&text.replace("100, 100", "100, inf")), "[200, inf]");
}

#[test]
fn a_showdown_is_decided_only_as_far_as_the_cards_are_known() {
    let hidden = "d dh p1 ????; d dh p2 ????";
    for (actions, expected) in [
        (format!("{DEAL}; p2 cbr 6"), "[98, 94] so far"),
        (
            format!("{DEAL}; p2 cbr 100; p1 cc; d db Ad8s3c"),
            "[0, 0] so far",
        ),
        (format!("{DEAL}; {TO_RIVER}"), "[102, 98]"),
        (
            format!("{DEAL}; {}", TO_RIVER.replace("9h", "??")),
            "[98, 98] so far",
        ),
        (
            format!("{hidden}; {TO_RIVER}; p1 sm 7c4d"),
            "[98, 98] so far",
        ),
        (
            format!("{hidden}; {TO_RIVER}; p1 sm 7c4d; p2 sm ????"),
            "[102, 98]",
        ),
        (format!("{hidden}; p2 f; p1 sm 7c2d"), "[101, 99]"),
    ] {
        assert_eq!(result(&hand(&actions)), expected, "{actions}");
    }
}

#[test]
fn the_last_player_with_chips_may_check_or_not() {
    let text = |check| {
        hand(&format!(
            "{DEAL}; p2 cc; {check}d db Ad8s3c; d db 9h; d db 2d"
        ))
    };
    for check in ["", "p1 cc; "] {
        assert_eq!(
            result(&text(check).replace("100, 100", "100, 2")),
            "[102, 0]"
        );
    }
}

#[test]
fn a_wrong_action_is_named_with_its_rule() {
    for (actions, expected) in [
        (
            "d dh p1 AhTs; p2 f",
            "action 2 ('p2 f'): p2 is not yet dealt two cards",
        ),
        (
            "d dh p1 AhTsKd",
            "a player is dealt two cards, and p1 would have 3",
        ),
        ("d dh p1 AhAh", "a deck has one Ah, and p1 holds it"),
        ("d dh p0 AhTs", "'p0' is not a player"),
        ("d dh p1 AhTx", "\"Tx\" is not a card"),
        ("d dh p1 ???", "an unknown card is written ??"),
        ("@; p2 raise 6", "a player's actions are f (fold)"),
        ("@; p2 cbr 4,50", "has a decimal comma"),
        ("@; p2 cbr 0", "an amount must be more than zero"),
        ("@; p2 cc; p1 cc; p1 cc", "the flop must be dealt"),
        (
            "@; p2 cc; p1 cc; d db Ad8s",
            "the flop has three cards, not 2",
        ),
        ("@; p2 sm -", "the betting is not over: p2 is to act"),
        ("@; p2 f; p2 sm -", "p2 has folded"),
        ("@; p2 f; d db Ad8s3c", "the hand is over"),
        ("@; %; d db 4c", "a board has only five cards"),
        ("@; %; p1 sm -; p1 sm", "a shown hand cannot be mucked"),
        (
            "d dh p1 ????; d dh p2 ????; %; p1 sm Ad2c",
            "a deck has one Ad, and it is on the board",
        ),
        (
            "d dh p1 ????; d dh p2 ????; %; p1 sm -",
            "p1's cards are not known",
        ),
    ] {
        let said = result(&hand(&actions.replace('@', DEAL).replace('%', TO_RIVER)));
        assert!(said.contains(expected), "{actions}: {said}");
    }
}

#[test]
fn a_wrong_field_is_named() {
    let nested = format!("_deep = {}\nmin_bet", "[".repeat(100_000));
    for (from, to, expected) in [
        (
            "'NT'",
            "'FR'",
            "this hand is razz ('FR'), and only games with a flop",
        ),
        ("'NT'", "'PO'", "p1 is not yet dealt four cards"),
        ("'NT'", "'FT'", "`small_bet` is missing"),
        (
            "min_bet",
            "_pokar_bomb_pot_boards = 3\nmin_bet",
            "must be from 1 to 2",
        ),
        (
            "min_bet",
            "_pokar_bomb_pot_boards = 1\nmin_bet",
            "a bomb pot has antes, and no blinds",
        ),
        ("'NT'", "'XY'", "unknown variant 'XY'"),
        (
            "min_bet",
            "minbet",
            "`min_bet` is missing: add a line such as min_bet = 2",
        ),
        ("min_bet = 2", "min_bet = 0", "`min_bet` cannot be dealt"),
        (
            "min_bet = 2",
            "min_bet = nan",
            "`min_bet` has a wrong amount",
        ),
        (
            "[0, 0]",
            "[0, 0, 0]",
            "`antes` has 3 amounts for 2 starting stacks",
        ),
        ("[0, 0]", "[0, -1]", "`antes` cannot be negative"),
        ("100, 100", "100, 0", "p2 has no chips"),
        ("100, 100", "100, 1e300", "is too large"),
        ("[1, 2]", "1/2", "line 3 is not valid PHH"),
        (
            "min_bet",
            "_pokar_winners = [[3]]\nmin_bet",
            "there is no p3",
        ),
        ("min_bet", &nested, "nest at most 80 deep"),
    ] {
        let said = result(&showdown().replace(from, to));
        assert!(said.contains(expected) && said.len() < 200, "{said}");
    }
}

#[test]
fn one_bad_hand_spares_the_others_in_its_file() {
    let (good, bad) = (showdown(), showdown().replace("[1, 2]", "[1, 2"));
    let text =
        format!("# Friday\n[7]\n{good}\n[8]\n{bad}\n['last one']\n{good}\u{feff}[7]\n{good}");
    let hands: Vec<_> = History::decode(text.as_bytes()).unwrap().replay().collect();
    let summary: Vec<_> = hands
        .iter()
        .map(|hand| (hand.number, hand.outcome.is_ok()))
        .collect();
    assert_eq!(summary, [(7, true), (8, false), (3, true), (7, true)]);
    assert!(matches!(
        hands[1].outcome,
        Err(HandError::Syntax { line: 14 | 15, .. })
    ));
}

#[test]
fn files_that_hold_no_hand_are_refused() {
    let refusal = |bytes: &[u8]| History::decode(bytes).err();
    assert_eq!(refusal(b""), Some(FileError::Empty));
    assert_eq!(
        refusal(b"\xef\xbb\xbf # nothing yet\r\n"),
        Some(FileError::Empty)
    );
    assert_eq!(
        refusal(b"PK\x03\x04\x14\0\0\0\x08\0hand.phh"),
        Some(FileError::NotText)
    );
    assert_eq!(replay("a = 1\n".repeat(200_000)), Err(HandError::TooLarge));
    for notes in [
        "title = 'notes'",
        "title = ‘notes’",
        "```\ntitle = 'notes'\n```",
    ] {
        assert!(result(notes).contains("`variant` is missing"), "{notes}");
    }
}

#[test]
fn a_hand_is_timed_by_its_date_and_time() {
    let dealt = |fields: &str| replay(showdown() + fields).unwrap().dealt_ms;
    let date = "year = 2024\nmonth = 2\nday = 29\n";
    for fields in [
        format!("{date}time = 19:30:05"),
        format!("{date}time = '19:30:05'\ntime_zone = 'America/Toronto'"),
        "time = 2024-02-29T19:30:05".into(),
    ] {
        assert_eq!(dealt(&fields), Some(1_709_235_005_000), "{fields}");
    }
    for fields in [
        date.into(),
        "time = 19:30:05".into(),
        format!("{date}time = 'evening'"),
        date.replace("2024", "2023") + "time = 19:30:05",
        date.replace("2024", "1900") + "time = 19:30:05",
    ] {
        assert_eq!(dealt(&fields), None, "{fields}");
    }
}
