//! The demo, from the start screen.

use std::path::{Path, PathBuf};

use super::driver::Device;

/// Every file under `folder`, with what it holds.
fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let contents = |path: PathBuf| match std::fs::read(&path) {
        Ok(bytes) => vec![(path, bytes)],
        Err(_) if path.is_dir() => files(&path),
        Err(_) => Vec::new(),
    };
    paths.into_iter().flat_map(contents).collect()
}

#[test]
fn it_plays_a_hand_by_itself_beside_a_real_night_and_writes_nothing() {
    let real = Device::heads_up();
    let before = files(real.data());
    let mut device = real.twin();
    device.tap("Demo");
    device.see("generated film");
    assert_eq!(device.app().stage.camera.as_deref(), Some("<upright film>"));
    device.see("A heart!");
    device.see_stacks(&[100, 99, 201]);
    assert!(device.has("Cy wins 201") && device.has("Flush"));

    device.tap_all(&["Play on", "Deal hand 2", "Camera off", "Camera on"]);
    device.see("Hand 2 · Preflop");
    device.tap("Replay");
    device.see_stacks(&[100; 3]);
    device.tap("Leave");
    device.see("Play on this device");
    assert_eq!(files(real.data()), before);
}

#[test]
fn a_move_of_ones_own_takes_over_and_a_menu_holds_the_script() {
    let mut device = Device::launch(None);
    device.tap_all(&["Demo", "Next", "Next"]);
    device.see("One tap on Deal");
    device.tap("Menu");
    device.harness.run_steps(150);
    assert!(device.has("One tap on Deal"));

    device.tap_all(&["Close", "Call 2"]);
    device.see("You play every seat now");
    device.harness.run_steps(150);
    assert!(device.has("Bo to act"));

    device.tap_all(&["Menu", "Close table"]);
    device.see("Play on this device");
    assert!(!device.has("Resume"));
    device.tap_all(&["Play on this device", "Open the table"]);
    device.see("Deal hand 1");
    assert_eq!(device.app().stage.camera, None);
}
