//! Sounds, and being told why not.

use egui::Key;
use pokar_table::Settings;

use super::driver::Device;
use crate::stage::{Input, Request, Sound};

#[test]
fn a_check_knocks_and_a_fold_rustles_but_their_undoing_is_silent() {
    let mut device = Device::heads_up();
    device.tap_all(&["Call 1", "Check", "Check", "Undo", "Take it back"]);
    device.tap_all(&["Bet 2", "Fold"]);
    device.see("Hand 1 is over");
    let sounds = [Sound::Knock, Sound::Knock, Sound::Fold];
    assert_eq!(device.app().requests, sounds.map(Request::Play));

    let mut device = device.restart();
    device.tap("Resume");
    device.see("Hand 1 is over");
    assert_eq!(device.app().requests, []);
}

#[test]
fn the_mute_has_a_key_and_a_switch_and_is_remembered() {
    let mut device = Device::launch(None);
    device.tap("Play on this device");
    device.tap("Player 1");
    device.press(Key::M);
    assert!(!device.app().stage.muted, "M was typed into a name");
    device.tap("Open the table");
    device.see("Deal hand 1");
    device.press(Key::M);
    device.see("Sound off");

    let mut device = device.restart();
    device.see("Resume");
    assert!(device.app().stage.muted);
    device.tap_all(&["Options", "Chip sounds"]);
    assert!(!device.app().stage.muted);
}

#[test]
fn each_reason_for_no_raise_is_given() {
    let mut device = Device::hotseat(&["Ann", "Bo", "Cy"], Settings::default());
    device.see("Deal hand 1");
    device.input(Input::TappedSeat(1));
    device.tap("Correct the stack");
    device.key_in("7", "Set to 7");
    device.tap_all(&["Deal hand 1", "Pot 7", "Raise to 7"]);
    device.see("No raise: the call takes every chip left.");

    device.tap_all(&["Undo", "Take it back", "Type an amount"]);
    device.see("It must add at least the last bet or raise.");
    device.key_in("6", "Raise to 6");
    device.tap_all(&["All-in 7", "Go all-in", "Call 5"]);
    device.see("No raise: Ann has acted, and the all-in since was less than a full raise.");

    device.tap_all(&["Undo", "Take it back", "Fold"]);
    device.see("No raise: nobody has chips left to call one.");
}

#[test]
fn a_key_a_gesture_or_a_dimmed_undo_that_does_nothing_says_why() {
    let mut device = Device::hotseat(&["Ann", "Bo"], Settings::default());
    device.see("Deal hand 1");
    device.press(Key::F);
    device.see("No hand is in play: deal first");
    let undo = device
        .nodes()
        .find(|node| super::driver::text(node).as_deref() == Some("Undo"));
    let place = undo.unwrap().rect().center();
    device.tap_at(place);
    device.see("There is nothing to undo");
    device.tap("Deal hand 1");
    device.press(Key::D);
    device.see("This hand is not over");
    device.tap_all(&["Menu", "Odds"]);
    device.see("Odds are off during a hand");
    device.tap("Call 1");
    device.tap_all(&["Check"; 7]);
    device.input(Input::SwipedDown);
    device.see("The betting is over");
}

#[test]
fn the_keys_outlast_the_buttons() {
    let mut device = Device::heads_up();
    device.tap_all(&["Menu", "Options", "Buttons", "Back"]);
    for (key, then) in [
        (Key::C, "Ann calls 1"),
        (Key::C, "Bo checks"),
        (Key::B, "Bet 2"),
        (Key::B, "Bo bets 2"),
        (Key::F, "Hand 1 is over"),
        (Key::D, "Hand 2"),
    ] {
        device.press(key);
        device.see(then);
    }
}
