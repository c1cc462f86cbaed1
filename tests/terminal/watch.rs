//! A camera over the table: `pokar watch`, a terminal's seat, and a page's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use pokar_cards::parse_cards;
use pokar_device::FilmWriter;
use pokar_sight::{Mime, Rehearsal};
use pokar_vision::Frame;
use pokar_vision::glam::Vec2;
use serde_json::json;
use tempfile::TempDir;

use crate::seat::{Seat, rows, tool};

const NEAR: Vec2 = Vec2::new(0.0, 0.2);

fn flop() -> Mime {
    Mime::Deal(NEAR, parse_cards("Kh9h4c").unwrap())
}

/// Films what comes after the first `done` mimes, with a second's pause after each. Each frame
/// is so many milliseconds of the mime.
fn film(folder: &Path, mimes: &[Mime], done: usize, pace: u64) -> PathBuf {
    let (path, mut frame) = (folder.join("table.y4m"), Frame::default());
    let mut rehearsal = Rehearsal::new(false, &mimes[..done]);
    rehearsal.draw(Duration::ZERO, &mut frame);
    let mut film = FilmWriter::create(&path, frame.width(), frame.height()).unwrap();
    for count in done + 1..=mimes.len() {
        rehearsal.direct(&mimes[..count]);
        while rehearsal.is_playing() {
            rehearsal.draw(Duration::from_millis(pace), &mut frame);
            film.write(&frame).unwrap();
        }
        (0..30).for_each(|_| film.write(&frame).unwrap());
    }
    path
}

#[test]
fn a_film_gives_its_board_its_knock_and_a_mask_for_each_frame() {
    let folder = TempDir::new().unwrap();
    let film = film(folder.path(), &[flop(), Mime::Knock(NEAR)], 0, 40);
    let [film, masks, data] = [film, folder.path().join("masks"), folder.path().into()];
    let [film, masks, data] = [&film, &masks, &data].map(|path| path.to_str().unwrap());
    let output = tool(&["watch", film, "--masks", masks, "--data", data, "--json"]);
    let [board, knock, done] = &rows(&output)[..] else {
        panic!("{output:?}");
    };
    assert_eq!(
        [&board["type"], &knock["type"], &done["type"]],
        ["board", "knock", "done"]
    );
    assert_eq!(board["cards"], json!(["Kh", "9h", "4c"]));
    let [x, z] = [0, 1].map(|axis| knock["at"][axis].as_f64().unwrap());
    assert!((x + 0.04).hypot(z - 0.11) < 0.06, "{knock}");
    assert_eq!(done["frame"], fs::read_dir(masks).unwrap().count());
    let white = |frame: u64| {
        let mask = image::open(format!("{masks}/{frame:06}.png"))
            .unwrap()
            .into_luma8();
        mask.iter().filter(|&&level| level == 255).count() * 100 / mask.len()
    };
    assert!(white(25) >= 3 && white(done["frame"].as_u64().unwrap()) == 0);
}

#[test]
fn masks_take_their_frames_names_and_a_damaged_frame_is_named() {
    let folder = TempDir::new().unwrap();
    let [frames, masks] = ["frames", "masks"].map(|name| folder.path().join(name));
    fs::create_dir(&frames).unwrap();
    for name in ["a.1.png", "c.jpg"] {
        image::RgbImage::new(64, 48)
            .save(frames.join(name))
            .unwrap();
    }
    fs::write(frames.join("b.jpg"), "no picture").unwrap();
    let [frames, masks] = [&frames, &masks].map(|path| path.to_str().unwrap());
    let watch = |masks| {
        tool(&[
            "watch", frames, "--masks", masks, "--data", frames, "--json",
        ])
    };
    let output = watch(masks);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        said.contains("b.jpg") && said.contains("the mat was never seen"),
        "{said}"
    );
    assert_eq!(
        (output.status.code(), &rows(&output)[0]["frame"]),
        (Some(1), &json!(3))
    );
    assert!(
        ["a.1.png", "c.png"]
            .iter()
            .all(|name| Path::new(masks).join(name).exists())
    );
    assert!(String::from_utf8_lossy(&watch(frames).stderr).contains("among the frames"));
}

#[test]
fn a_terminals_camera_enters_the_flop_and_takes_the_knock_of_the_player_nearest() {
    let folder = TempDir::new().unwrap();
    let film = film(folder.path(), &[flop(), Mime::Knock(NEAR)], 1, 28);
    let table = [
        "hotseat",
        "--players",
        "Ann,Bo",
        "--camera-deals",
        "--camera",
    ];
    let args = [&table[..], &[film.to_str().unwrap()]].concat();
    let mut seat = Seat::start(&folder.path().join("data"), &args);
    ["deal", "call", "check"]
        .iter()
        .for_each(|line| seat.send(line));
    let state = seat.until("boards", json!([["Kh", "9h", "4c"]]));
    assert_eq!(
        (&state["camera_deals"], &state["to_act"]),
        (&json!(true), &json!("Bo"))
    );
    let notice = seat.next("notice").to_string();
    assert!(notice.contains("The camera read K♥ 9♥ 4♣"), "{notice}");
    seat.send("nearest Bo");
    seat.until("last", "Bo checks");
    seat.quit();

    let mut blind = Seat::start(&folder.path().join("other"), &table[..3]);
    blind.send("knocks off");
    assert!(blind.next("error").to_string().contains("--camera"));
}

#[test]
fn a_pages_camera_enters_the_flop_sees_a_push_and_draws_the_arm_over_the_chips() {
    let folder = TempDir::new().unwrap();
    // A browser that draws in software gets few frames, so the arm is slow.
    let film = film(folder.path(), &[flop(), Mime::Push(1.05 * NEAR)], 1, 20);
    let browser = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/page/watch.js"))
        .arg(film)
        .env("POKAR", env!("CARGO_BIN_EXE_pokar"))
        .status();
    assert!(
        browser.is_ok_and(|status| status.success()),
        "scripts/test installs what this needs"
    );
}
