//! The sample hands. Each states its rule in a comment, and its result in its last line.

use crate::{ILLEGAL, LEGAL, replay, samples, stacks};

#[test]
fn legal_hands_end_with_their_recorded_stacks() {
    for text in samples(LEGAL) {
        let (hand, recorded) = text.split_once("finishing_stacks = ").unwrap();
        let outcome = replay(hand).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(stacks(&outcome), recorded.trim(), "{text}");
        assert!(outcome.finished, "{text}");
    }
}

#[test]
fn illegal_hands_are_refused_at_the_action_at_fault() {
    for text in samples(ILLEGAL) {
        let (hand, recorded) = text.split_once("_refusal = ").unwrap();
        let refusal = replay(hand).unwrap_err().to_string();
        assert_eq!(refusal, recorded.trim().trim_matches('"'));
    }
}
