//! A flat picture in place of the mat: `pokar anchor`, `track`, `watch`, a terminal's seat and a page's.

#[path = "../../crates/vision/tests/tracking/cover.rs"]
#[allow(dead_code)]
mod cover;

use std::fs;
use std::process::{Command, Output};

use image::imageops;
use pokar_device::FilmWriter;
use pokar_vision::{Intrinsics, Pose, Viewpoint};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::cover::Cover;
use crate::seat::{Seat, rows, tool};

fn view(tilt: f32, spin: f32) -> Viewpoint {
    Viewpoint {
        pose: Pose::orbit(0.52, tilt, spin),
        lens: Intrinsics::centered(960, 640, 900.0),
        mirrored: false,
    }
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn save(&self, name: &str, photo: &image::RgbImage) -> String {
        photo.save(self.path(name)).unwrap();
        self.path(name)
    }
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
fn assert_outlines(corners: &Value, cover: &Cover, view: &Viewpoint) {
    let corners: [[f32; 2]; 4] = serde_json::from_value(corners.clone()).unwrap();
    for (found, corner) in corners.into_iter().zip(cover.corners()) {
        let error = view.project(corner).unwrap().distance(found.into());
        assert!(error < 3.0, "{corners:?}");
    }
}

#[test]
fn track_gives_the_outline_of_a_picture_or_null_and_names_a_bad_one() {
    let (folder, cover, view) = (Folder::new(), Cover::new(1), view(0.9, 2.0));
    let picture = folder.save("cover.png", &cover.image);
    let with = folder.save("with.png", &cover.photo(&view));
    let without = folder.save("without.png", &Cover::new(2).photo(&view));
    let lines = rows(&tool(&[
        "track", "--anchor", &picture, &with, &without, "--json",
    ]));
    assert_outlines(&lines[0]["outline"], &cover, &view);
    assert_eq!(
        (&lines[0]["anchor"], &lines[0]["mat"]),
        (&json!("picture"), &Value::Null)
    );
    assert_eq!(lines[1].get("outline"), Some(&Value::Null));
    assert_eq!(
        rows(&tool(&["track", &with, "--json"]))[0].get("outline"),
        None
    );

    let blank = folder.save("blank.png", &image::RgbImage::new(300, 200));
    fs::write(folder.path("cut.picture"), "PokAR picture 1\n").unwrap();
    for (bad, cause) in [
        (blank, "too plain"),
        (folder.path("cut.picture"), "damaged"),
    ] {
        let output = tool(&["track", "--anchor", &bad, &with]);
        assert!(
            !output.status.success()
                && said(&output).contains(&bad)
                && said(&output).contains(cause)
        );
    }
}

#[test]
fn a_picture_of_format_1_is_still_found() {
    let (folder, cover, view) = (Folder::new(), Cover::new(1), view(0.5, 1.0));
    let photo = folder.save("photo.png", &cover.photo(&view));
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/1.picture");
    let lines = rows(&tool(&["track", "--anchor", saved, &photo, "--json"]));
    assert_outlines(&lines[0]["outline"], &cover, &view);
}

#[test]
fn a_picture_that_is_learnt_from_a_photo_is_remembered_and_a_flop_is_read_on_it() {
    let (folder, mut cover, view) = (Folder::new(), Cover::new(3), view(0.5, 0.1));
    let (photo, data) = (
        folder.save("photo.png", &cover.photo(&view)),
        folder.path("data"),
    );
    let anchor = |more: &[&str]| tool(&[&["anchor", "--data", &data], more].concat());
    assert_outlines(
        &rows(&anchor(&[&photo, "--json"]))[0]["corners"],
        &cover,
        &view,
    );
    let crossed = anchor(&[&photo, "--corners", "9,9", "900,600", "900,9", "9,600"]);
    assert!(said(&crossed).contains("crosses itself"), "{crossed:?}");

    let mut film = FilmWriter::create(folder.path("film.y4m").as_ref(), 960, 640).unwrap();
    let deck = image::open(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/cards.jpg")).unwrap();
    for (place, (rank, suit)) in [(11, 2), (7, 2), (2, 0)].into_iter().enumerate() {
        let card = deck.crop_imm(120 * rank, 168 * suit, 120, 168).into_rgb8();
        imageops::replace(&mut cover.image, &card, 90 + 140 * place as i64, 120);
    }
    let frame = cover.shoot(&view);
    (0..15).for_each(|_| film.write(&frame).unwrap());
    let watch = || tool(&["watch", &folder.path("film.y4m"), "--data", &data, "--json"]);
    assert_eq!(rows(&watch())[0]["cards"], json!(["Kh", "9h", "4c"]));
    assert!(anchor(&["--forget"]).status.success());
    assert!(said(&watch()).contains("never seen"));
}

#[test]
fn a_terminals_camera_learns_what_it_sees_and_has_it_on_the_next_night() {
    let folder = Folder::new();
    let photo = folder.save("photo.png", &Cover::new(4).photo(&view(0.6, 0.0)));
    let args = ["hotseat", "--players", "Ann,Bo", "--camera", &photo];
    let hears =
        |seat: &mut Seat, words: &str| while !seat.next("notice").to_string().contains(words) {};
    let mut seat = Seat::start(folder.path("data").as_ref(), &args);
    hears(&mut seat, "type anchor");
    seat.send("anchor");
    hears(&mut seat, "sees the table");
    seat.quit();
    let mut seat = Seat::start(folder.path("data").as_ref(), &args);
    hears(&mut seat, "sees the table");
    seat.send("anchor off");
    hears(&mut seat, "type anchor");
    seat.quit();
    assert!(fs::metadata(folder.path("data/anchor.picture")).is_err());

    let huge = fs::File::create(folder.path("data/anchor.picture")).unwrap();
    huge.set_len(1 << 33).unwrap();
    let mut seat = Seat::start(folder.path("data").as_ref(), &args);
    hears(&mut seat, "is damaged");
    seat.send("anchor");
    hears(&mut seat, "sees the table");
    seat.quit();
}

#[test]
fn a_page_learns_a_picture_and_remembers_it() {
    let (folder, frame) = (Folder::new(), Cover::new(5).shoot(&view(0.6, 0.2)));
    let mut film = FilmWriter::create(folder.path("film.y4m").as_ref(), 960, 640).unwrap();
    (0..2).for_each(|_| film.write(&frame).unwrap());
    let browser = Command::new("node")
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/page/picture.js"
        ))
        .arg(folder.path("film.y4m"))
        .env("POKAR", env!("CARGO_BIN_EXE_pokar"))
        .status();
    assert!(browser.is_ok_and(|status| status.success()));
}
