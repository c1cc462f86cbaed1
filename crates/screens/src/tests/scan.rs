//! Scanning cards, with drawn tables for the camera's frames.

#[path = "../../../reader/tests/reader/table.rs"]
mod table;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Rect, vec2};
use pokar_table::Settings;

use self::table::Table;
use super::driver::Device;
use crate::stage::{Backdrop, CameraState, Photo};

/// Holds a row of cards before the camera until `words` show. `width` is the picture's, as a share
/// of the room that the screen leaves for it.
#[track_caller]
fn film_at(device: &mut Device, row: &str, width: f32, words: &str) {
    let (frame, start) = (Table::row(row).frame(), Instant::now());
    loop {
        let app = device.app();
        let free = app.stage.free.unwrap_or(Rect::ZERO);
        let size = vec2(1.0, 0.45) * free.width() * width;
        app.sensors.camera = CameraState::Searching;
        app.sensors.picture = (app.stage.backdrop == Backdrop::Cards).then(|| Photo {
            frame: Arc::new(frame.clone()),
            rect: Rect::from_center_size(free.center(), size),
        });
        device.harness.step();
        if device.has(words) {
            return;
        }
        assert!(start.elapsed().as_secs() < 60, "{:#?}", device.texts());
        std::thread::sleep(Duration::from_millis(30));
    }
}

#[track_caller]
fn film(device: &mut Device, row: &str, words: &str) {
    film_at(device, row, 1.0, words);
}

fn before_the_flop() -> Device {
    let mut settings = Settings::default();
    settings.live_odds = true;
    let mut device = Device::hotseat(&["Ann", "Bo"], settings);
    device.tap_all(&["Deal hand 1", "Cards"]);
    device
}

fn board(device: &Device) -> String {
    let cards = device.table().board.iter().flatten();
    cards.flat_map(|card| [card.rank, card.suit]).collect()
}

#[test]
fn the_camera_reads_only_during_a_scan_and_one_tap_takes_the_cards() {
    let mut device = before_the_flop();
    device.pause();
    assert_eq!(device.app().stage.camera, None);
    device.tap("Scan Ann's cards");
    film(&mut device, "Qh", "Show a corner of 1 card");
    assert!(device.control("Use these cards").is_none());
    film(&mut device, "Qh 7s", "Are these right?");
    device.audit("scan", &[]);
    device.tap("Use these cards");
    device.see("These cards are entered, and hidden");
    let stage = &device.app().stage;
    assert_eq!((&stage.camera, stage.backdrop), (&None, Backdrop::Table));
    let place = device.reach("Hold to look");
    device.touch(place, true);
    device.see("queen of hearts");
    device.see("to win");
}

#[test]
fn scanning_at_a_showdown_awards_the_pot() {
    let mut device = Device::heads_up();
    device.tap_all(&["All-in 100", "Go all-in", "Call all-in 98", "Go all-in"]);
    device.tap_all(&["Show cards", "Scan Ann's cards"]);
    film(&mut device, "Ah Ad", "ace of diamonds");
    device.tap("Show these cards");
    // Ann's cards are still in view, and are passed over.
    film(&mut device, "Ah Ad Ks Kc", "king of clubs");
    device.tap("Show these cards");
    film(&mut device, "Kd 7c 2h 9s 4d", "Are these right?");
    device.tap("Set the board");
    device.see_stacks(&[0, 200]);
}

#[test]
fn the_turn_is_added_to_the_flop_wherever_it_lies_and_can_be_corrected() {
    let mut device = Device::heads_up();
    device.tap_all(&["Call 1", "Check", "Cards", "Board", "Scan the board"]);
    film(&mut device, "Kd 7c 2h 9s", "Too many cards in view");
    film(&mut device, "Kd 7c 2h", "Are these right?");
    device.tap("Set the board");
    device.until("the flop", |device| board(device) == "Kd7c2h");
    device.tap_all(&["Check", "Check", "Cards", "Board", "Scan the board"]);
    film(&mut device, "9s 2h 7c Kd", "Are these right?");
    device.tap_all(&["Correct", "Take back the nine of spades"]);
    device.pick("9c");
    device.tap("Set the board");
    device.until("the turn", |device| board(device) == "Kd7c2h9c");
}

#[test]
fn neither_another_players_card_nor_one_outside_the_window_is_proposed() {
    let mut device = before_the_flop();
    device.pick("Qh Qs");
    device.tap_all(&["Bo", "Scan Bo's cards"]);
    film(&mut device, "Qh 5d", "entered for someone else");
    assert!(device.control("Use these cards").is_none() && !device.has("queen"));
    film_at(&mut device, "Ac 5d 8s Tc", 2.7, "Are these right?");
    assert!(device.has("five of diamonds, eight of spades"));
}

#[test]
fn a_taught_deck_is_kept_until_it_is_forgotten() {
    let mut device = before_the_flop();
    device.tap("Scan Ann's cards");
    film(&mut device, "Rh Ds", "Not sure");
    device.tap("Teach deck");
    for (row, prompt, next) in [
        ("Xs", "king of spades alone", "o corner index"),
        ("Rs", "king of spades alone", "queen of hearts alone"),
        ("Dh", "queen of hearts alone", "jack of diamonds alone"),
    ] {
        film(&mut device, row, prompt);
        device.tap("Learn this card");
        device.see(next);
    }
    device.audit("lesson", &[]);
    device.tap_all(&["Done", "Cancel", "Scan Ann's cards"]);
    film(&mut device, "Rh Ds", "king of hearts, queen of spades");
    device.tap_all(&["Scan again", "Teach deck", "Forget all", "Forget it"]);
    device.see("forgotten");
    device.tap("Done");
    film(&mut device, "Rh Ds", "Not sure");
}

#[test]
fn without_a_camera_the_picker_is_a_tap_away() {
    let mut device = before_the_flop();
    device.tap("Scan Ann's cards");
    device.app().sensors.camera = CameraState::Failed("no camera was found".into());
    device.see("No camera was found");
    device.reach("Try the camera again");
    device.tap("By hand");
    device.pick("Qh Qs");
    device.see("These cards are entered");
}
