//! Records from tables that go by other rules than ours.

use std::fs;

use pokar_rules::phh::{FileError, HandError, History, Outcome};

use crate::{ILLEGAL, replay, samples, stacks};

fn sample(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    fs::read_to_string(format!("{root}/tests/phh/hands/other-books/{name}.phh")).unwrap()
}

fn leniently(text: &str) -> Result<Outcome, HandError> {
    let history = History::decode(text.as_bytes()).unwrap();
    history.replay_leniently().next().unwrap().outcome
}

#[test]
fn what_other_rule_books_allow_is_read_only_leniently_and_with_a_warning() {
    for (name, expected, action) in [
        ("muck-after-all-in", "[36.8, 33.6, 50]", "'p2 sm'"),
        ("straddle-raise", "[199, 198, 196, 207]", "'p4 cbr 6'"),
        ("cover-raise", "[0, 1030]", "'p2 cbr 120'"),
        ("needless-raise", "[0, 198, 0, 432]", "'p4 cbr 170'"),
        ("all-in-folded", "[880, 0, 1245]", "'p2 f'"),
    ] {
        let text = sample(name);
        assert!(replay(&text).unwrap_err().to_string().contains(action));
        let outcome = leniently(&text).unwrap();
        assert_eq!(stacks(&outcome), expected, "{name}");
        assert!(matches!(&outcome.warnings[..], [only] if only.contains(action)));
    }
}

#[test]
fn a_site_may_fold_an_all_in_player_early_and_write_a_call_as_a_raise() {
    let text = sample("all-in-folded");
    let actions = |list| text.replace("'p3 cbr 100', 'p1 f', 'p2 f'", list);
    let early = leniently(&actions("'p3 cbr 100', 'p2 f', 'p1 f'")).unwrap();
    assert_eq!(stacks(&early), "[880, 0, 1245]");
    let called = leniently(&actions("'p3 cbr 1000', 'p1 cbr 900'")).unwrap();
    assert_eq!(stacks(&called), "[0, 0, 300]");
    for wrong in ["'p3 cbr 1201'", "'p3 cbr 40'", "'p1 f'"] {
        assert!(leniently(&actions(wrong)).is_err(), "{wrong}");
    }
}

#[test]
fn a_lenient_reading_of_an_illegal_hand_never_passes_in_silence() {
    for text in samples(ILLEGAL) {
        assert!(
            !leniently(&text).is_ok_and(|read| read.warnings.is_empty()),
            "{text}"
        );
    }
}

#[test]
fn a_withheld_hand_loses_to_a_tabled_one_though_the_record_knows_it() {
    let text = sample("hidden-hand-wins");
    for (shown, expected) in [
        ("'p2 sm ????'", "[110, 90]"),
        ("'p2 sm 5c??'", "[110, 90]"),
        ("'p2 sm ????', 'p2 sm 5c5s'", "[90, 110]"),
        ("'p2 sm -'", "[90, 110]"),
    ] {
        let outcome = replay(text.replace("'p2 sm ????'", shown)).unwrap();
        assert_eq!(stacks(&outcome), expected, "{shown}");
        assert_eq!(outcome.warnings.is_empty(), expected == "[110, 90]");
    }
}

#[test]
fn a_files_own_results_are_compared_with_ours() {
    let text = sample("one-card-show");
    assert_eq!(
        replay(&text).unwrap().warnings,
        ["the file's `winnings` are [0, 20], but its actions give [20, 0]"]
    );
    let warnings = |field| {
        replay(text.replace("winnings = [0, 20]", field))
            .unwrap()
            .warnings
    };
    assert!(warnings("finishing_stacks = [90, 110]")[0].contains("give [110, 90]"));
    assert!(warnings("finishing_stacks = [110.0, 90]").is_empty());
}

#[test]
fn endless_stacks_still_have_gains() {
    let gains = replay(sample("inf-stacks")).unwrap().gains;
    let gains: Vec<String> = gains.iter().map(ToString::to_string).collect();
    assert_eq!(gains, ["-0.5", "-3", "3.5"]);
}

#[test]
fn a_file_of_another_kind_is_not_taken_for_bad_phh() {
    for text in [
        "PokerStars Hand #1:  Hold'em No Limit\nSeat 1: Ann ($10 in chips)\n",
        "entry,at,order\n\"Ann calls 2\",2025-03-07,1\n",
        "{\"gameId\":\"example\",\"hands\":[]}",
    ] {
        let refusal = History::decode(text.as_bytes()).unwrap_err();
        assert_eq!(refusal, FileError::OtherKind);
    }
}
