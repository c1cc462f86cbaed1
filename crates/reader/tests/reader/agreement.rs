use pokar_cards::CardSet;
use pokar_reader::{Agreement, Index, Place, Reading, Verdict};
use pokar_vision::glam::Vec2;

use crate::cards;

fn set(text: &str) -> CardSet {
    cards(text).into_iter().collect()
}

/// The verdict after these frames. Each lists cards from left to right; `?` marks an unsure one.
fn after(agreement: &mut Agreement, frames: &[&str]) -> Verdict {
    let index = |(at, word): (usize, &str)| {
        let place = Place::upright(Vec2::new(100.0 * at as f32, 50.0), 30.0);
        let confidence = if word.ends_with('?') { 0.4 } else { 0.99 };
        Index::new(place, word[..2].parse().unwrap(), confidence)
    };
    let mut verdict = Verdict::TooMany;
    for frame in frames {
        let indices = frame.split_whitespace().enumerate().map(index).collect();
        verdict = agreement.add(Reading { indices });
    }
    verdict
}

fn hole_cards() -> Agreement {
    Agreement::new(2, set(""), set(""))
}

#[test]
fn cards_are_proposed_after_three_frames_from_left_to_right() {
    let mut scan = hole_cards();
    assert_eq!(after(&mut scan, &["Kd 2c"; 2]), Verdict::Looking(vec![]));
    assert_eq!(after(&mut scan, &["", "Kd"]), Verdict::Looking(cards("Kd")));
    assert_eq!(
        after(&mut scan, &["Kd 2c"]),
        Verdict::Agreed(cards("Kd 2c"))
    );
}

#[test]
fn one_misreading_is_outvoted() {
    let frames = ["Kd 6c", "Kd 6s", "Kd 6c", "Kd 6c"];
    let verdict = after(&mut hole_cards(), &frames);
    assert_eq!(verdict, Verdict::Agreed(cards("Kd 6c")));
}

#[test]
fn a_card_that_flickers_between_two_readings_is_never_proposed() {
    let mut scan = hole_cards();
    after(&mut scan, &["Kd 6c", "Kd 6s", "Kd 6c", "Kd 6s"]);
    for frame in ["Kd 6c", "Kd 6s"].repeat(5) {
        assert_eq!(after(&mut scan, &[frame]), Verdict::NotSure(cards("Kd")));
    }
}

#[test]
fn an_unsure_card_is_not_guessed() {
    let verdict = after(&mut hole_cards(), &["Kd 6c?"; 9]);
    assert_eq!(verdict, Verdict::NotSure(cards("Kd")));
}

#[test]
fn the_flop_is_passed_over_when_the_turn_is_scanned() {
    let mut scan = Agreement::new(1, set("Ah 7d 2c"), set(""));
    let verdict = after(&mut scan, &["Ah 7d 2c Js"; 3]);
    assert_eq!(verdict, Verdict::Agreed(cards("Js")));
}

#[test]
fn a_card_known_to_be_elsewhere_is_never_proposed() {
    let mut scan = Agreement::new(2, set(""), set("Qh"));
    let verdict = after(&mut scan, &["Qh 3s"; 6]);
    assert_eq!(verdict, Verdict::Elsewhere(cards("3s"), cards("Qh")[0]));
}

#[test]
fn nothing_is_picked_from_too_many_cards() {
    let mut scan = hole_cards();
    let verdict = after(&mut scan, &["Ah Kh", "Ah Kh", "Ah Kh 4d"]);
    assert_eq!(verdict, Verdict::Looking(cards("Ah Kh")));
    assert_eq!(after(&mut scan, &["Ah Kh 4d"; 2]), Verdict::TooMany);
    assert_eq!(
        after(&mut scan, &["Ah Kh"; 4]),
        Verdict::Agreed(cards("Ah Kh"))
    );
}
