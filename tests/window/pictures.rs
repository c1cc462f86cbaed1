//! The 3D table, on felt and on the mat, held to reference pictures at the three sizes.

#[path = "../pictures/compare.rs"]
mod compare;

use std::time::Duration;

use image::imageops;
use pokar_device::Source;
use pokar_vision::{Footage, Frame};
use tempfile::TempDir;

use self::compare::Tolerance;
use crate::harness::App;

/// Drivers round differently, and the tracker's pose wavers by a part of a pixel. The pictures are
/// halved, and a dealer button in the wrong place still differs in more pixels than this.
const TOLERANCE: Tolerance = Tolerance {
    levels: 48,
    pixels: 40,
};

fn compare_at(size: (u32, u32)) {
    let folder = TempDir::new().unwrap();
    let (mut footage, mut frame) = (Footage::new(size.0 < size.1), Frame::default());
    footage.draw(1.0, &mut frame);
    let photo = folder.path().join("mat.png");
    let (width, height) = (frame.width() as u32, frame.height() as u32);
    image::save_buffer(
        &photo,
        &frame.to_rgb(),
        width,
        height,
        image::ColorType::Rgb8,
    )
    .unwrap();

    let players = "Ann,Bo,Cy,Zoë,Ed,Flo";
    let table = [
        "hotseat",
        "--players",
        players,
        "--stack",
        "640",
        "--camera",
    ];
    let app = App::start(&[&table[..], &[photo.to_str().unwrap()]].concat(), size);
    for button in [
        "Deal", "Fold", "Call", "Fold", "Call", "Call", "Check", "Pot", "Bet",
    ] {
        app.click(button);
    }
    app.wait_for("Bo bets 8");
    app.offered("Fold");
    app.act("mousemove 1 200");
    let compare = |name: &str| {
        let picture = app.screenshot(&format!("{name}-{}", size.0));
        let halved = imageops::thumbnail(&picture, size.0 / 2, size.1 / 2);
        compare::check(name, size, &halved, TOLERANCE)
    };
    app.wait_until("chips on the mat", |probe| !probe.chips.is_empty());
    let on_mat = compare("window-mat");
    app.act("key v");
    app.wait_for_no_frames();
    assert_eq!([on_mat, compare("window-felt")], [None, None]);
}

#[test]
fn an_upright_phone_looks_as_it_did() {
    compare_at((390, 844));
}

#[test]
fn a_phone_on_its_side_looks_as_it_did() {
    compare_at((844, 390));
}

#[test]
fn a_desktop_looks_as_it_did() {
    compare_at((1280, 720));
}

#[test]
#[should_panic(expected = "waited for the picture \"film\" to settle")]
fn a_picture_that_never_settles_fails_its_test() {
    let film = Source::generated(true);
    let args = ["hotseat", "--players", "Ann,Bo", "--camera", film];
    let mut app = App::start(&args, (390, 844));
    app.wait_until("chips on the mat", |probe| {
        probe.settled && !probe.chips.is_empty()
    });
    app.patience = Duration::from_secs(5);
    app.screenshot("film");
}
