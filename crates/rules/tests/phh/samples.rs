//! The sample hands, each of which tests the rule that its first line states.

use pokar_rules::phh::HandError;

use crate::{replay, samples, stacks};

#[test]
fn legal_hands_end_with_their_recorded_stacks() {
    let hands = samples("legal");
    assert!(hands.len() >= 38);
    for (name, text) in hands {
        let (hand, recorded) = text.split_once("finishing_stacks = ").unwrap();
        let outcome = replay(hand).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(
            (stacks(&outcome).as_str(), outcome.finished),
            (recorded.trim(), true),
            "{name}"
        );
    }
}

#[test]
fn illegal_hands_are_refused_at_the_action_at_fault() {
    let hands = samples("illegal");
    assert!(hands.len() >= 23);
    for (name, text) in hands {
        let (expected, _) = text
            .strip_prefix("# refused at action ")
            .unwrap()
            .split_once(':')
            .unwrap();
        match replay(&text) {
            Err(HandError::Action { number, .. }) => {
                assert_eq!(number.to_string(), expected, "{name}")
            }
            other => panic!("{name}: {other:?}"),
        }
    }
}
