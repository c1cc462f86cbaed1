//! Hints and reviews at a real table.

use pokar_table::Settings;

use super::driver::Device;

#[test]
fn a_hint_needs_the_hosts_consent_the_cards_and_the_board() {
    let mut host = Device::host(&["Ann"], Settings::default());
    let mut guest = Device::guest(&mut host, &["Bo"]);
    host.tap_all(&["Deal hand 1", "Call 1"]);
    guest.see("Your turn");
    assert!(!guest.has("Hint"));
    host.tap_all(&["Menu", "Stakes", "Hints", "Back"]);
    guest.see("Hints on");

    guest.tap_all(&["Hint", "Enter my cards"]);
    guest.pick("Ah Ad");
    guest.see("Change");
    guest.tap_all(&["Done", "Check"]);
    guest.see("Flop");
    guest.tap_all(&["Hint", "Enter the board"]);
    guest.pick("As Ac 7d");
    guest.tap_all(&["Set the board", "Hint"]);
    guest.see("Follow the hint");

    guest.tap_all(&["Close", "Check"]);
    host.tap_all(&["All-in 98", "Go all-in"]);
    guest.see("98 to call");
    guest.tap_all(&["Fold", "Review"]);
    guest.see("On the flop, folding cost");
    assert!(!host.has("Review") && !host.has("costly"));
}

#[test]
fn on_a_shared_device_a_hint_shows_only_while_a_button_is_held() {
    let mut settings = Settings::default();
    settings.hints = true;
    let mut device = Device::hotseat(&["Ann", "Bo"], settings);
    device.tap_all(&["Deal hand 1", "All-in 100", "Go all-in", "Cards"]);
    device.pick("Ah Ad");
    device.see("Change");
    device.tap_all(&["Done", "Hint"]);
    let is_told = |device: &Device| device.has("Call 98");
    let place = device.reach("Hold to look");
    assert!(!is_told(&device));
    device.touch(place, true);
    device.until("the hint", is_told);
    device.harness.run_steps(30);
    assert!(is_told(&device));
    device.touch(place, false);
    device.harness.run_steps(2);
    assert!(!is_told(&device));

    device.tap_all(&["Close", "Fold"]);
    device.see("Hand 1 is over");
    device.pause();
    assert!(!device.has("Review") && !device.has("costly"));
}
