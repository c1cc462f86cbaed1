//! The statistics of a night, of all nights, and of a practice.

use pokar_table::Settings;

use super::driver::Device;
use super::practice::setup;

/// The figure under `title` in a player's panel, and its sample.
fn figure(device: &Device, player: &str, title: &str) -> String {
    let texts = device.texts().into_iter();
    let texts = texts.skip_while(|text| text != player);
    let cell = texts.skip_while(|text| text != title).skip(1).take(2);
    cell.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_night_is_counted_alone_and_with_the_others_but_never_with_a_practice() {
    let mut device = Device::hotseat(&["Player 1", "Player 2"], Settings::default());
    device.tap_all(&["Menu", "Statistics"]);
    device.see("No hand has been finished yet");
    device.tap_all(&["Back", "Deal hand 1", "Raise to 4", "Fold"]);
    device.tap_all(&["Menu", "Statistics"]);
    device.see("Styles, over 1 hand");
    assert_eq!(figure(&device, "Player 1", "PFR"), "100% n = 1");
    assert_eq!(figure(&device, "Player 2", "3-bet"), "0% n = 1");
    assert_eq!(figure(&device, "Player 2", "bb/100"), "-100.0 n = 1");

    let mut device = device.restart();
    device.tap_all(&[
        "Play on this device",
        "Open the table",
        "Deal hand 1",
        "Fold",
    ]);
    device.see("Hand 1 is over");
    let mut device = device.restart();
    device.tap_all(&["Practice", "Caller", "Deal the first hand", "Fold"]);
    device.tap_all(&["Skip to the end", "Statistics"]);
    device.see("Styles, over 1 hand");
    assert_eq!(figure(&device, "Hero", "VPIP"), "0% n = 1");

    let mut device = device.restart();
    let damaged = device.data().join("nights/0123456789abcdef.jsonl");
    std::fs::write(damaged, "not a night\n").unwrap();
    device.tap_all(&["Nights", "Statistics"]);
    device.see("Styles, over 2 hands");
    assert_eq!(figure(&device, "Player 1", "PFR"), "50% n = 2");
    assert!(!device.has("Hero") && device.has("1 night that cannot be read"));
}

#[test]
fn callers_are_charted_as_loose_and_passive() {
    let mut device = Device::practice(setup(2, "caller"));
    device.fold_until_hand(12);
    device.tap("Statistics");
    device.see("Chart of the styles");
    let count = |style: &str| device.texts().iter().filter(|t| t.ends_with(style)).count();
    assert_eq!((count("loose-passive"), count("tight-passive")), (2, 1));
}
