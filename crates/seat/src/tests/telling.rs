use pokar_table::{Command, Move, Settings};

use super::Device;
use crate::{Offers, Voice, status};

fn deep(players: &[&str]) -> Device {
    let mut settings = Settings::default();
    (settings.stack, settings.hints) = (50_000, true);
    Device::hotseat(players, settings)
}

#[test]
fn a_name_that_looks_like_a_sentence_or_an_amount_stays_a_name() {
    let mut device = deep(&["Dr. No: 2000", "2", "Étienne-François"]);
    device.play("give \"Dr. No: 2000\" Étienne-François 25000");
    let (view, voice) = (device.view(), Voice::at(&device.view()));
    assert_eq!(
        status::last_step(&view, &voice),
        ["Dr. No: 2000 gives 25,000 to Étienne"]
    );
    assert_eq!(view.last, "Dr. No: 2000 gives 25000 to Étienne-François");

    // One hand is shown, so there are cards but no hand's name after the colon in the winner's.
    device.play("deal; raise 2000; call; call; check; check; check; check; check; check");
    device.play("check; check; check; show 2 AhKd; win \"Dr. No: 2000\" Étienne-François");
    let view = device.view();
    let headline = status::headline(&view, &voice).0;
    assert_eq!(headline, "Étienne and Dr. No: 2000 split 6,000");
    assert_eq!(status::last_step(&view, &voice), [""; 0]);
    assert_eq!(
        status::prompt(&view, &voice, true).unwrap(),
        "2 deals hand 2"
    );
}

#[test]
fn a_refusal_is_said_in_the_front_ends_voice() {
    let mut device = deep(&["Étienne-François", "Bo"]);
    device.play("deal");
    let too_much = Command::Act(Move::RaiseTo(60_000));
    let refusal = device.send(too_much.clone()).unwrap_err();
    assert_eq!(refusal.to_string(), "Étienne-François has only 50000");
    let (view, voice) = (device.view(), Voice::at(&device.view()));
    let reworded = Offers::new(&view, &voice, 0).reword(&too_much, refusal);
    assert_eq!(reworded.to_string(), "Étienne has only 50,000");
}

#[test]
fn a_review_is_said_in_the_front_ends_voice() {
    let mut device = deep(&["Ann", "Bo"]);
    device.play("deal; hole Bo 7c2d; raise 20000; call; board AsKsQh; fold");
    let (view, snapshot) = (device.view(), device.sitting.snapshot().unwrap());
    for (voice, words) in [
        (Voice::plain(&Default::default()), "calling 19998"),
        (Voice::at(&view), "calling 19,998"),
    ] {
        let slips = snapshot.review(view.seats[1].id, &voice);
        assert!(slips.as_ref().unwrap()[0].text.contains(words), "{slips:?}");
    }
}

#[test]
fn a_snapshot_stands_still_while_play_goes_on_and_the_next_has_caught_up() {
    let mut device = deep(&["Ann", "Bo"]);
    device.play("deal; fold");
    let first = device.sitting.snapshot().unwrap();
    device.play("deal; raise 6; undo; fold; deal; fold");
    let second = device.sitting.snapshot().unwrap();
    let hands = [&first, &second].map(|snapshot| snapshot.night().hands_played());
    assert_eq!((hands, second.night().mark()), ([1, 3], device.view().mark));
    assert_eq!(
        second.night().steps(5)[..2],
        ["Bo raises to 6", "Undone: Bo raises to 6"]
    );
}
