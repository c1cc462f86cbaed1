//! From launch to a table, and back to past nights.

use pokar_table::{Cents, Folder, Settings};

use super::driver::Device;
use crate::stage::{Backdrop, CameraChoice, CameraState, Input, Request};

#[test]
fn names_and_stakes_are_remembered_so_the_first_hand_takes_three_taps() {
    let mut device = Device::launch(None);
    device.tap_all(&["Play on this device", "Add a player"]);
    device.fill("Player 1", "Zoë");
    device.fill("Player 3", "Bo");
    device.tap("Starting stack 100");
    device.key_in("500", "Set to 500");
    device.tap("Ante 0");
    device.key_in("1", "Set to 1");
    device.tap("Open the table");
    device.see_stacks(&[500; 3]);

    let mut device = device.restart();
    device.tap_all(&["Play on this device", "Open the table", "Deal hand 1"]);
    device.see("Zoë to act");
    assert_eq!(device.taps, 3);
    assert_eq!(device.stacks(), [499, 498, 497]);
    assert_eq!(device.table().seats[1].name, "Player 2");
}

#[test]
fn a_night_is_offered_again_in_the_middle_of_its_hand() {
    let mut device = Device::heads_up();
    device.tap("Raise to 4");
    device.see("Ann raises to 4");
    let mut device = device.restart();
    device.tap("Resume");
    device.see("Bo to act · 2 to call");
    device.tap_all(&[
        "Fold",
        "Menu",
        "Close table",
        "Close it",
        "Nights",
        "Ann, Bo",
    ]);
    device.see("Bo pays Ann 2");
    device.tap_all(&["Resume this night", "Deal hand 2"]);
    device.see("Hand 2");
}

#[test]
fn enter_goes_from_name_to_name_and_then_opens_the_table() {
    let mut device = Device::launch(None);
    device.tap_all(&["Play on this device", "Player 1"]);
    for name in ["Ann", "Bo"] {
        device.harness.event(egui::Event::Text(name.into()));
        device.press(egui::Key::Enter);
    }
    device.see("Deal hand 1");
    assert_eq!(device.table().seats[1].name, "Bo");
}

#[test]
fn a_damaged_night_is_listed_and_explained() {
    let device = Device::heads_up();
    let path = Folder::browse(device.data()).journal_paths().remove(0);
    let mut device = device.restart();
    let damaged = std::fs::read_to_string(&path)
        .unwrap()
        .replace("Ann", "Amy");
    std::fs::write(&path, &damaged).unwrap();
    device.tap("Resume");
    device.see("damaged");
    device.tap_all(&["Not now", "Nights", "A night"]);
    device.see("damaged");
    assert_eq!(std::fs::read_to_string(path).unwrap(), damaged);
}

#[test]
fn mistakes_in_the_form_are_named_and_open_no_table() {
    let mut device = Device::launch(None);
    device.tap("Play on this device");
    device.fill("Player 1", "Ann");
    device.fill("Player 2", "ANN ");
    device.tap("Open the table");
    device.see("Two players are called ANN");
    device.tap("Big blind 2");
    device.key_in("0", "Set to 0");
    device.see("The big blind must be at least 1");
    device.tap_all(&["Close", "Tournament", "Prizes Automatic"]);
    device.fill("Other shares, like 40/30/20/10", "70/20");
    device.see("The payouts add up to 90%");
    assert!(!device.has("Deal hand 1"));
}

#[test]
fn a_second_instance_is_told_so_and_works_once_the_first_has_gone() {
    let first = Device::heads_up();
    let mut second = first.twin();
    second.tap_all(&["Play on this device", "Open the table"]);
    second.see("That did not work");
    drop(first);
    second.tap_all(&["OK", "Open the table", "Deal hand 1"]);
}

#[test]
fn damaged_preferences_are_reported_and_replaced_by_the_defaults() {
    let device = Device::launch(None);
    std::fs::write(
        device.data().join("preferences.json"),
        b"{\"players\": [\xff",
    )
    .unwrap();
    let mut device = device.restart();
    device.see("preferences.json cannot be read");
    assert!(device.data().join("preferences.damaged").exists());
    device.tap_all(&["Play on this device", "Open the table", "Deal hand 1"]);
}

#[test]
fn a_phone_asks_for_names_in_its_own_dialog() {
    let mut device = Device::launch(None);
    device.app().sensors.needs_text_dialog = true;
    device.tap_all(&["Play on this device", "Player 2"]);
    let asked = Request::AskText {
        prompt: "Player 2".into(),
        initial: String::new(),
    };
    assert_eq!(device.app().requests, [asked]);
    device.input(Input::Text(Some("Bo\n".into())));
    device.tap("Open the table");
    device.see("Deal hand 1");
    assert_eq!(device.table().seats[1].name, "Bo");
}

#[test]
fn the_camera_is_picked_once_and_then_one_tap_away() {
    let mut device = Device::launch(None);
    device.tap("Options");
    assert_eq!(device.app().requests, [Request::ListCameras]);
    device.app().sensors.cameras = vec![CameraChoice {
        id: "2".into(),
        name: "Rear".into(),
    }];
    device.tap("Rear");

    let mut device = device.restart();
    device.tap_all(&["Play on this device", "Open the table", "Deal hand 1"]);
    assert_eq!(device.app().stage.camera, None);
    device.tap("Camera on");
    assert_eq!(device.app().stage.camera.as_deref(), Some("2"));
    device.app().sensors.camera = CameraState::Failed("the camera is in use".into());
    device.see("The camera is in use");
    device.tap("Call 1");
    device.see("calls 1");
}

#[test]
fn the_scanner_needs_a_name_and_passes_over_other_codes() {
    let mut device = Device::launch(None);
    device.tap_all(&["Join", "Scan the QR code"]);
    device.see("Type your name first");
    device.fill("Your name", "Bo");
    device.tap("Scan the QR code");
    device.input(Input::Scanned("a menu".into()));
    device.see("not an invite");
    assert_eq!(device.app().stage.backdrop, Backdrop::Scan);
    device.input(Input::Back);
    device.see("Join a table");
    assert_eq!(device.app().stage.camera, None);
}

#[test]
fn back_leaves_the_mat_and_then_the_app() {
    let mut device = Device::launch(None);
    device.tap("Mat");
    device.pause();
    assert_eq!(device.app().stage.backdrop, Backdrop::Mat);
    device.input(Input::Back);
    assert!(device.app().requests.is_empty());
    device.input(Input::Back);
    assert_eq!(device.app().requests, [Request::Quit]);
}

#[test]
fn a_tournament_is_played_as_it_was_set_up() {
    let mut device = Device::launch(None);
    device.tap_all(&[
        "Play on this device",
        "Tournament",
        "Blinds rise every 15 min",
    ]);
    device.key_in("8", "Set to 8");
    device.tap("Buy-in None");
    device.key_in("7.5", "Set to 7.50");
    device.tap_all(&[
        "Prizes Automatic",
        "65/35",
        "Set the prizes",
        "Levels 30",
        "Big blind 4",
    ]);
    device.key_in("5", "Set to 5");
    device.tap_all(&[
        "Close",
        "Open the table",
        "Deal hand 1",
        "Menu",
        "Blind clock",
    ]);
    device.see("Level 2 2/5");
    device.tap("Back");
    device.see("Level 1 · 8 min");
    device.tap_all(&[
        "All-in 100",
        "Go all-in",
        "Call all-in 98",
        "Go all-in",
        "Player 2 wins",
        "Settle up",
    ]);
    device.see("Player 1 pays Player 2 2.25");
}

#[test]
fn a_damaged_night_is_repaired_from_the_start_screen() {
    let mut device = Device::heads_up();
    device.tap_all(&["Raise to 4", "Fold", "Deal hand 2", "Fold"]);
    device.see("Deal hand 3");
    let journal = Folder::browse(device.data()).journal_paths().remove(0);
    let mut device = device.restart();
    let text = std::fs::read_to_string(&journal).unwrap();
    std::fs::write(&journal, text.replace("raise", "?????")).unwrap();
    device.tap("Resume");
    device.audit_and_compare("damaged night", &[], &[]);
    device.tap("Repair");
    device.see("Steps lost: 1");
    device.audit_and_compare("repaired night", &[], &[]);
    device.tap_all(&["OK", "Resume"]);
    device.see_stacks(&[103, 97]);
}

#[test]
fn a_new_buy_in_asks_before_it_reprices_the_night() {
    let mut settings = Settings::default();
    settings.buy_in = Some(Cents(1000));
    let mut device = Device::hotseat(&["Ann", "Bo"], settings);
    device.tap_all(&["Deal hand 1", "Fold", "Menu", "Stakes", "Buy-in 10.00"]);
    device.key_in("20", "Set to 20.00");
    device.see("Reprice the whole night?");
    device.tap("Reprice it");
    device.see("Buy-in 20.00");
}
