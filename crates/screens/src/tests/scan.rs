//! Scanning cards, through the real pipeline, with drawn tables for its camera.

#[path = "../../../reader/tests/reader/table.rs"]
#[allow(dead_code)]
mod table;

use std::time::{Duration, Instant};

use egui::{Rect, vec2};
use pokar_sight::{Pipeline, Reception};
use pokar_table::Settings;
use tempfile::TempDir;

use self::table::Table;
use super::driver::Device;
use crate::stage::{Backdrop, CameraState, Request};

/// Only a failing test waits this out.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(30);

/// Stands in for the window, between a device's screens and the pipeline.
struct Camera {
    pipeline: Pipeline,
    photos: TempDir,
}

impl Camera {
    fn of(device: &Device) -> Self {
        Self {
            pipeline: Pipeline::new(device.data().into(), || ()),
            photos: TempDir::new().unwrap(),
        }
    }

    /// Holds a row of cards up until `words` show.
    #[track_caller]
    fn film(&mut self, device: &mut Device, row: &str, words: &str) {
        self.film_at(device, row, 1.0, words);
    }

    /// `width` is the picture's, as a share of the room that the screen leaves for it.
    #[track_caller]
    fn film_at(&mut self, device: &mut Device, row: &str, width: f32, words: &str) {
        let (photo, start) = (
            self.photos.path().join(format!("{row}.png")),
            Instant::now(),
        );
        if !photo.exists() {
            Table::row(row).0.save(&photo).unwrap();
        }
        loop {
            self.serve(device, photo.to_str().unwrap(), width);
            device.harness.step();
            if device.has(words) && device.app().sensors.picture.is_some() {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "{:#?}", device.texts());
            std::thread::sleep(POLL);
        }
    }

    /// Does what the screens asked, with `photo` for their camera, and tells them what was found.
    fn serve(&mut self, device: &mut Device, photo: &str, width: f32) {
        let (app, pipeline) = (device.app(), &mut self.pipeline);
        let camera = app.stage.camera.is_some().then_some(photo);
        pipeline.aim(camera, app.stage.quarry());
        for request in app.requests.drain(..) {
            match request {
                Request::TeachCard(card) => pipeline.teach(card),
                Request::ForgetDeck => pipeline.forget_deck(),
                _ => {}
            }
        }
        app.sensors.cards = pipeline.poll().cards;
        app.sensors.deck = pipeline.deck();
        app.sensors.camera = CameraState::Searching;
        let free = app.stage.free.unwrap_or(Rect::ZERO);
        let picture = Rect::from_center_size(free.center(), vec2(1.0, 0.45) * free.width() * width);
        let showing = matches!(pipeline.reception(), Reception::Showing(_));
        app.sensors.picture = showing.then_some(picture);
    }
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
    let mut camera = Camera::of(&device);
    device.pause();
    assert_eq!(device.app().stage.camera, None);
    device.tap("Scan Ann's cards");
    camera.film(&mut device, "Qh", "Show a corner of 1 card");
    assert!(device.control("Use these cards").is_none());
    camera.film(&mut device, "Qh 7s", "Are these right?");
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
    let mut camera = Camera::of(&device);
    device.tap_all(&["All-in 100", "Go all-in", "Call all-in 98", "Go all-in"]);
    device.tap_all(&["Show cards", "Scan Ann's cards"]);
    camera.film(&mut device, "Ah Ad", "ace of diamonds");
    device.tap("Show these cards");
    // Ann's cards are still in view, and are passed over.
    camera.film(&mut device, "Ah Ad Ks Kc", "king of clubs");
    device.tap("Show these cards");
    camera.film(&mut device, "Kd 7c 2h 9s 4d", "Are these right?");
    device.tap("Set the board");
    device.see_stacks(&[0, 200]);
}

#[test]
fn the_turn_is_added_to_the_flop_wherever_it_lies_and_can_be_corrected() {
    let mut device = Device::heads_up();
    let mut camera = Camera::of(&device);
    device.tap_all(&["Call 1", "Check", "Cards", "Board", "Scan the board"]);
    camera.film(&mut device, "Kd 7c 2h 9s", "Too many cards in view");
    camera.film(&mut device, "Kd 7c 2h", "Are these right?");
    device.tap("Set the board");
    device.until("the flop", |device| board(device) == "Kd7c2h");
    device.tap_all(&["Check", "Check", "Cards", "Board", "Scan the board"]);
    camera.film(&mut device, "9s 2h 7c Kd", "Are these right?");
    device.tap_all(&["Change", "Take back the nine of spades"]);
    device.pick("9c");
    device.tap("Set the board");
    device.until("the turn", |device| board(device) == "Kd7c2h9c");
}

#[test]
fn neither_another_players_card_nor_one_outside_the_window_is_proposed() {
    let mut device = before_the_flop();
    let mut camera = Camera::of(&device);
    device.pick("Qh Qs");
    device.tap_all(&["Bo", "Scan Bo's cards"]);
    camera.film(&mut device, "Qh 5d", "entered for someone else");
    assert!(device.control("Use these cards").is_none() && !device.has("queen"));
    camera.film_at(&mut device, "Ac 5d 8s Tc", 2.7, "Are these right?");
    assert!(device.has("2 cards face down") && !device.has("five"));
    let place = device.reach("Hold to look");
    device.touch(place, true);
    device.see("five of diamonds, eight of spades");
}

#[test]
fn a_taught_deck_is_kept_until_it_is_forgotten() {
    let mut device = before_the_flop();
    let mut camera = Camera::of(&device);
    device.tap("Scan Ann's cards");
    camera.film(&mut device, "Rh Ds", "Not sure");
    device.tap("Teach deck");
    for (row, prompt, next) in [
        ("Xs", "king of spades alone", "o corner index"),
        ("Rs", "king of spades alone", "queen of hearts alone"),
        ("Dh", "queen of hearts alone", "jack of diamonds alone"),
    ] {
        camera.film(&mut device, row, prompt);
        device.tap("Learn this card");
        camera.film(&mut device, row, next);
    }
    device.audit("lesson", &[]);
    device.tap_all(&["Done", "Cancel", "Scan Ann's cards"]);
    // A new pipeline has only the file to go by.
    camera = Camera::of(&device);
    camera.film(&mut device, "Rh Ds", "Are these right?");
    let place = device.reach("Hold to look");
    device.touch(place, true);
    device.see("king of hearts, queen of spades");
    device.touch(place, false);
    device.tap_all(&["Scan again", "Teach deck", "Forget all", "Forget it"]);
    camera.film(&mut device, "Rh Ds", "forgotten");
    device.tap("Done");
    camera.film(&mut device, "Rh Ds", "Not sure");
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

#[test]
fn an_omaha_hand_is_scanned_whole() {
    let mut settings = Settings::default();
    settings.games.list = vec!["omaha5".parse().unwrap()];
    let mut device = Device::hotseat(&["Ann", "Bo"], settings);
    let mut camera = Camera::of(&device);
    device.tap_all(&["Deal hand 1", "Call 1", "Check"]);
    device.tap_all(&["Check around"; 3]);
    device.tap_all(&["Show cards", "Scan Ann's cards"]);
    camera.film(&mut device, "Ah Kd", "Show a corner of 3 cards");
    camera.film(&mut device, "Ah Kd 9c 7s 2h", "Are these right?");
    device.tap("Show these cards");
    device.until("five cards", |device| {
        device.table().seats[0].cards.len() == 5
    });
}
