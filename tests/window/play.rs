//! Whole hands in the real window, by clicking.

use std::path::Path;

use pokar_device::FilmWriter;
use pokar_vision::{Anchor, Frame, Intrinsics, Pose, Viewpoint, render, scan_qr};
use tempfile::TempDir;

use crate::harness::App;

pub(crate) const PORTRAIT: (u32, u32) = (390, 844);
const LANDSCAPE: (u32, u32) = (844, 390);

/// Writes a short film from a phone held upright that drifts a little, and returns its path.
fn film_the_mat(folder: &Path, from: Pose) -> String {
    let (path, width, height) = (folder.join("mat.y4m"), 540, 960);
    let mut film = FilmWriter::create(&path, width, height).unwrap();
    let (mut frame, lens) = (Frame::default(), Intrinsics::centered(width, height, 750.0));
    for step in [0, 1, 2, 3, 4, 3, 2, 1] {
        let mut pose = from;
        pose.position.x += 0.0005 * step as f32;
        render(
            &mut frame,
            width,
            height,
            Anchor::Mat,
            &Viewpoint {
                pose,
                lens,
                mirrored: false,
            },
        );
        film.write(&frame).unwrap();
    }
    path.to_str().unwrap().to_owned()
}

/// Clicks each button, and waits for the words that should follow.
#[track_caller]
fn play(app: &App, steps: &[(&str, &str)]) {
    for (button, then) in steps {
        app.click(button);
        app.wait_for(then);
    }
}

#[test]
fn a_hand_is_played_from_the_start_screen_and_survives_a_kill() {
    let data = TempDir::new().unwrap();
    let app = App::start_in(data.path(), &[], PORTRAIT);
    app.click("Play on this device");
    for (field, name) in [("Player 1", "Ann"), ("Player 2", "Bo")] {
        app.click(field);
        app.type_text(name);
    }
    play(
        &app,
        &[
            ("Open the table", "Ann deals hand 1"),
            ("Deal hand 1", "Ann to act · 1 to call"),
            ("Pot 6", "Raise to 6"),
            ("Raise to 6", "Bo to act · 4 to call"),
            ("Call 4", "Burn one, deal the flop"),
            ("Check", "Bo checks"),
            ("Type an amount", "From 2 to 94"),
            ("9", "Bet 9"),
            ("Bet 9", "Bo to act · 9 to call"),
        ],
    );
    app.screenshot("play-flop");
    drop(app);

    let app = App::start_in(data.path(), &[], PORTRAIT);
    play(
        &app,
        &[
            ("Resume", "Bo to act · 9 to call"),
            ("Call 9", "Hand 1 · Turn"),
            ("Check", "Ann to act"),
            ("Check", "Hand 1 · River"),
            ("Check", "Ann to act"),
            ("Check", "Who wins the pot (30)?"),
            ("Bo wins", "Bo wins 30"),
        ],
    );
    app.wait_for("Bo 115");
    app.wait_for("Ann 85");
    play(
        &app,
        &[("Menu", "Settle up"), ("Settle up", "Ann pays Bo 15")],
    );
}

#[test]
fn two_windows_play_a_linked_hand_one_of_them_on_a_filmed_mat() {
    let host = App::start(
        &[
            "host",
            "--name",
            "Ann",
            "--listen",
            "127.0.0.1:0",
            "--camera",
            "off",
        ],
        LANDSCAPE,
    );
    host.wait_for("QR code");
    let mut frame = Frame::default();
    frame.set_rgb(
        LANDSCAPE.0 as usize,
        LANDSCAPE.1 as usize,
        &host.screenshot("play-invite"),
    );
    let invite = scan_qr(&frame).expect("the host's QR code cannot be read");

    let folder = TempDir::new().unwrap();
    let film = film_the_mat(folder.path(), Pose::orbit(0.58, 0.7, 0.3));
    let guest = App::start(
        &[
            "join",
            &invite,
            "--name",
            "Bo",
            "--listen",
            "127.0.0.1:0",
            "--camera",
            &film,
        ],
        PORTRAIT,
    );

    play(
        &host,
        &[
            ("Deal hand 1", "Your turn · 1 to call"),
            ("Raise to 4", "Waiting for Bo"),
        ],
    );
    guest.wait_for("Your turn · 2 to call");
    guest.wait_until("chips on the mat", |probe| !probe.chips.is_empty());
    guest.glimpse("play-guest");
    play(
        &guest,
        &[("All-in 100", "All-in?"), ("Go all-in", "Waiting for Ann")],
    );
    play(
        &host,
        &[
            ("Call all-in 96", "All-in?"),
            ("Go all-in", "Who wins the pot (200)?"),
        ],
    );
    play(&guest, &[("Bo wins", "A rival or the host must agree")]);
    host.click("Agree");
    for window in [&host, &guest] {
        window.wait_for("Bo has all the chips");
        window.wait_for("Bo 200");
    }
}
