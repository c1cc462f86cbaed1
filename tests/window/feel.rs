//! Sounds, the riffle, the icon and the demo, in the real window.

use tempfile::TempDir;

use crate::harness::App;
use crate::play::PORTRAIT;

const HEADS_UP: [&str; 3] = ["hotseat", "--players", "Ann,Bo"];

#[track_caller]
fn hear(app: &App, sounds: &[&str]) {
    app.wait_until(&format!("{sounds:?}"), |probe| {
        probe.settled && probe.sounds == sounds
    });
}

/// Waits until the sound output has been closed, and returns its loudest sample.
fn peak(app: &App) -> f32 {
    let mut samples = Vec::new();
    app.wait_until("the sound to end", |_| {
        if !app.is_recording() {
            samples = std::fs::read(app.recording()).unwrap_or_default();
        }
        !samples.is_empty() && !app.is_recording()
    });
    let samples = samples.as_chunks().0.iter();
    samples.fold(0.0, |peak, bytes| {
        f32::from_ne_bytes(*bytes).abs().max(peak)
    })
}

#[test]
fn a_hand_is_heard_until_it_is_muted() {
    let app = App::start(&HEADS_UP, PORTRAIT);
    app.record();
    let mut heard = Vec::new();
    for (button, sounds) in [
        ("Deal", &["Bet"][..]),
        ("Call", &["Bet"]),
        ("Check", &["Knock", "Sweep"]),
        ("Bet", &["Bet"]),
        ("Fold", &["Fold", "Bet", "Win"]),
    ] {
        app.click(button);
        heard.extend(sounds);
        hear(&app, &heard);
    }
    let peak = peak(&app);
    assert!((0.1..=1.0).contains(&peak), "{peak}");

    std::fs::remove_file(app.recording()).unwrap();
    app.act("key m");
    app.click("Deal");
    app.click("Fold");
    app.wait_for("Hand 2 is over");
    hear(&app, &heard);
    assert!(!app.recording().exists());
}

#[test]
fn a_stack_is_riffled_while_it_is_held_and_then_all_is_as_it_was() {
    let app = App::start(&HEADS_UP, PORTRAIT);
    app.offered("Deal");
    let (x, y) = app.wait_for("Ann 100").centre();
    app.act(&format!("mousemove {x:.0} {y:.0}"));
    let before = app.screenshot("riffle-before");

    app.xdotool("mousedown 1");
    app.wait_until("two shuffles", |probe| {
        probe.sounds.len() >= 2 && probe.sounds.iter().all(|sound| sound == "Riffle")
    });
    assert!(app.glimpse("riffle") != before, "nothing moved");
    app.act("mouseup 1");
    app.wait_for_no_frames();
    assert!(
        app.screenshot("riffle-after") == before,
        "something changed"
    );
    // This window has no sound device.
    assert!(
        !app.errors().to_lowercase().contains("alsa"),
        "{}",
        app.errors()
    );
}

#[test]
fn the_window_has_an_icon() {
    let app = App::start(&[], PORTRAIT);
    app.wait_until("an icon", |_| app.property("_NET_WM_ICON").contains("128"));
}

#[test]
fn the_demo_plays_a_hand_on_the_mat_and_can_be_played_on() {
    let scratch = TempDir::new().unwrap();
    let data = scratch.path().join("data");
    let app = App::start_in(&data, &["demo"], PORTRAIT);
    app.wait_until("chips on the mat", |probe| !probe.chips.is_empty());
    for words in [
        "Ann bets 6",
        "Cy: Call 4, in",
        "Pot 13",
        "The camera read K♥ 9♥ 4♣ Tap",
        "Cy goes all-in",
        "The camera read A♥ J♥ for Cy",
        "The camera read K♥ 9♥ 4♣ 2♠ 7♥",
        "Cy 201",
    ] {
        app.wait_for(words);
    }
    assert!(!app.settle().chips.is_empty());
    app.click("Play on");
    app.click("Deal hand 2");
    app.wait_for("Hand 2 · Preflop");
    assert!(!data.exists());
    app.click("Leave");
    app.wait_for("Play on this device");
    assert!(!app.has("Resume"));
    app.wait_for_no_frames();
}
