//! What the screens do with the camera's findings.

use egui::{Key, Rect, pos2, vec2};
use pokar_cards::parse_cards;
use pokar_seat::lookout::Seating;
use pokar_sight::{Hand, PictureNews, Watched};
use pokar_table::Settings;
use pokar_vision::glam::Vec2;
use pokar_vision::{Frame, Intrinsics, Outline, Pose, Viewpoint};

use super::driver::Device;
use crate::stage::{Backdrop, CameraState, Request};

/// Ann has the button, sits nearest, and is to act.
fn filmed() -> Device {
    let mut settings = Settings::default();
    settings.camera_deals = true;
    let mut device = Device::hotseat(&["Ann", "Bo"], settings);
    device.tap_all(&["Deal hand 1", "Camera on"]);
    let view = Viewpoint {
        pose: Pose::orbit(0.7, 0.5, 0.0),
        lens: Intrinsics::centered(640, 480, 600.0),
        mirrored: false,
    };
    let sensors = &mut device.app().sensors;
    (sensors.camera, sensors.watched) = (CameraState::Tracking, Some(Watched::default()));
    sensors.seating = Some(Seating::around(2, 0, &view));
    device
}

fn watched(device: &mut Device) -> &mut Watched {
    device.app().sensors.watched.as_mut().unwrap()
}

/// Frames a quarter of a second apart, in which the near arm's hand is this far out, and as fast.
fn frames(device: &mut Device, hands: &[Option<(f32, f32)>]) {
    for hand in hands {
        let hand = hand.map(|(out, speed)| Hand::new(1, Vec2::Y * out, Vec2::Y * 0.4, speed));
        watched(device).hands = Vec::from_iter(hand);
        watched(device).seconds += 0.25;
        device.harness.step();
    }
}

fn push(device: &mut Device) {
    let path = [(0.3, 0.0), (0.3, 0.0), (0.3, 0.0), (0.22, 0.3), (0.18, 0.0)].map(Some);
    frames(device, &[&[None][..], &path, &[None, None]].concat());
}

#[test]
fn a_push_makes_the_picked_bet_unless_it_is_called_off_or_switched_off() {
    let mut device = filmed();
    push(&mut device);
    device.tap("Call it off Ann: Call 1, in 3 s");
    frames(&mut device, &[None; 16]);
    push(&mut device);
    device.see("Ann: Call 1, in 3 s");
    device.press(Key::Escape);
    frames(&mut device, &[None; 16]);
    assert!(device.has("Ann to act") && !device.has("Call it off") && !device.has("Options"));

    device.tap("3x 6");
    push(&mut device);
    device.see("Ann: Raise to 6, in 3 s");
    frames(&mut device, &[None; 16]);
    device.see("Bo to act · 4 to call");

    device.tap_all(&[
        "Menu",
        "Options",
        "Nearest the camera Ann",
        "Push chips by hand",
        "Back",
    ]);
    device.harness.run_steps(2);
    assert_eq!(device.table().nearest, 1);
    device.tap_all(&["Fold", "Deal hand 2", "Call 1"]);
    device.pause();
    push(&mut device);
    assert!(device.has("Ann to act") && !device.has("Call it off"));
}

#[test]
fn the_flop_is_entered_a_knock_checks_and_one_tap_takes_a_misreading_back() {
    let mut device = filmed();
    device.see("Camera deals");
    assert!(!device.app().stage.quarry().lying);
    device.tap_all(&["Call 1", "Check"]);
    device.see("Burn one, deal the flop");
    device.pause();
    assert!(device.app().stage.quarry().lying);
    watched(&mut device).board = parse_cards("Kh9h4c").unwrap();
    device.tap("The camera read K♥ 9♥ 4♣ Tap if wrong");
    device.see("Set the board");
    assert_eq!(device.table().board, [None; 3]);
    device.tap("Set the board");
    device.pause();
    device.see("Bo to act");

    frames(&mut device, &[None; 4]);
    let far = Hand::new(1, Vec2::ZERO, Vec2::NEG_Y * 0.3, 0.0);
    watched(&mut device).knock = Some((far, 1));
    device.see("Bo checks");
}

#[test]
fn one_tap_learns_the_outline_that_is_shown_and_a_refusal_says_why() {
    let mut device = filmed();
    device.app().sensors.camera = CameraState::Searching;
    device.audit("no-mat", &[]);
    device.tap("Point the camera at the mat No mat? Tap to use a picture");
    device.see("Starting the camera");
    assert!(device.control("Stand the chips here").is_none());
    let mut frame = Frame::default();
    frame.set_grey(64, 48, &[0; 64 * 48]);
    let (outline, sensors) = (Outline::of(&frame), &mut device.app().sensors);
    sensors.outline = Some((outline, 64.0));
    sensors.picture = Some(Rect::from_min_size(pos2(50.0, 100.0), vec2(320.0, 240.0)));
    device.see("Point at a magazine");
    device.audit("picture", &[]);
    device.tap("Stand the chips here");
    let app = device.app();
    assert!(app.stage.holds_frame && app.stage.quarry().outline);
    assert!(
        app.requests
            .contains(&Request::LearnPicture(outline.corners))
    );
    app.sensors
        .pictures
        .push(PictureNews::Refused("too plain".into()));
    device.see("Too plain");
    assert!(!device.app().stage.holds_frame);
    device.tap("Stand the chips here");
    device.app().sensors.pictures.push(PictureNews::Learnt);
    device.see("Ann to act");
    assert_eq!(device.app().stage.backdrop, Backdrop::Table);
}
