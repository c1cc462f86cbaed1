//! A tournament of ten, from its form to a deal.

use pokar_link::now_ms;

use super::driver::{DESKTOP, Device, PHONE};
use crate::stage::{Input, Request, Sound};

const NAMES: [&str; 10] = [
    "Ann",
    "Bo",
    "Cy",
    "Maximiliane Schwarzenberger",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
    "Ida",
    "Jo",
];

fn open(device: &mut Device) {
    device.tap("Play on this device");
    for (number, name) in (1..).zip(NAMES) {
        if number > 2 {
            device.tap("Add a player");
        }
        device.fill(&format!("Player {number}"), name);
    }
    device.tap_all(&["Tournament", "Starting stack 100"]);
    device.key_in("5000", "Set to 5,000");
    device.tap("Small blind 1");
    device.key_in("25", "Set to 25");
    device.tap("Buy-in None");
    device.key_in("25", "Set to 25.00");
    device.tap("Bounty None");
    device.key_in("5", "Set to 5.00");
    device.tap("Breaks None");
    device.key_in("1", "Set to 1");
    device.tap_all(&["Set to 10", "Add-on None", "Set to 5,000"]);
    device.key_in("10", "Set to 10.00");
    device.tap_all(&["Length Not set", "Set to 180"]);
    device.key_in("10", "Set to 10");
    device.see("Length 180 min for 10");
    device.audit_and_compare("form of a tournament", &NAMES, &[DESKTOP]);
    device.tap("Open the table");
}

#[test]
fn ten_play_through_a_knockout_a_break_and_an_add_on_to_a_deal() {
    let mut device = Device::launch(None);
    open(&mut device);
    device.tap_all(&[
        "Deal hand 1",
        "All-in 5,000",
        "Go all-in",
        "Call all-in 5,000",
        "Go all-in",
    ]);
    device.tap_all(&["Fold"; 8]);
    device.tap("Ed wins");
    device.see("Maximiliane is out in 10th");
    device.audit("knockout", &NAMES);
    device.tap_all(&["Menu", "Big display"]);
    for words in [
        "Maximiliane Schwarzenberger",
        "Ed takes the bounty",
        "9 of 10",
        "5,555",
        "100",
    ] {
        device.see(words);
    }
    device.audit_and_compare("display of a knockout", &[], &[DESKTOP, PHONE]);

    let bell = Request::Play(Sound::Bell);
    assert!(!device.app().requests.contains(&bell));
    device.app().clock = || now_ms() + 16 * 60_000;
    device.see("Break. Then the blinds are 50/100");
    assert!(device.app().requests.contains(&bell));
    device.tap("Back");
    device.input(Input::TappedSeat(0));
    device.tap_all(&["Add on", "Add on"]);
    device.see("Ann adds on 5,000");
    device.app().clock = now_ms;
    device.tap_all(&["Menu", "Blind clock", "Pause", "Back", "Deal hand 2"]);
    device.audit("dealing in a pause", &NAMES);
    device.tap("Restart the clock");
    device.see("Hand 2 · Preflop");
    assert!(!device.has("paused"));
    device.tap_all(&["Menu", "Big display"]);
    device.audit_and_compare("display", &[], &[DESKTOP]);

    device.tap_all(&[
        "Back",
        "Menu",
        "Misdeal",
        "Call it off",
        "Menu",
        "Wind up",
        "Make a deal",
    ]);
    device.audit("kinds of deal", &NAMES);
    device.tap("Agreed amounts");
    device.audit("agreed amounts", &NAMES);
    device.tap_all(&["Close", "Menu", "Wind up", "Make a deal", "By chips"]);
    device.see("Ann gets 38.18");
    device.tap_all(&["End it", "Settle up"]);
    device.see("Ann +8.18");
    device.audit("results of a deal", &NAMES);
}

#[test]
fn cash_and_tournament_stakes_are_remembered_apart() {
    let mut device = Device::launch(None);
    open(&mut device);
    device.see("Deal hand 1");
    let mut device = device.restart();
    device.tap_all(&["Play on this device", "Cash game"]);
    device.see("Starting stack 100");
    device.tap_all(&["Play in money", "Open the table"]);
    device.see("Deal hand 1");
    let mut device = device.restart();
    device.tap("Play on this device");
    device.see("Small blind 0.25");
    device.tap("Tournament");
    device.see("Add-on 5,000 for 10.00");
}
