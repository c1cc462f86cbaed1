//! The sample hands. Each states its rule and its result.

use pokar_rules::phh::HandError;

use crate::{ILLEGAL, LEGAL, replay, sample_files, samples, stacks};

#[test]
fn legal_hands_end_with_their_recorded_stacks() {
    for text in [samples(LEGAL), sample_files("legal")].concat() {
        let (hand, recorded) = text.split_once("finishing_stacks = ").unwrap();
        let outcome = replay(hand).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(stacks(&outcome), recorded.trim(), "{text}");
        assert!(outcome.finished, "{text}");
    }
}

#[test]
fn a_refusal_names_the_action_and_the_rule() {
    for text in samples(ILLEGAL) {
        let (hand, recorded) = text.split_once("_refusal = ").unwrap();
        let refusal = replay(hand).unwrap_err().to_string();
        assert_eq!(refusal, recorded.trim().trim_matches('"'));
    }
}

#[test]
fn illegal_hands_are_refused_at_the_action_at_fault() {
    for text in sample_files("illegal") {
        let Err(HandError::Action { number, .. }) = replay(&text) else {
            panic!("{text}");
        };
        let first_line = format!("# refused at action {number}:");
        assert!(text.starts_with(&first_line), "{number} in {text}");
    }
}
