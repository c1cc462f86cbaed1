//! A cash night as a host runs it, with the taps that each chore may take.

use egui::vec2;
use pokar_table::Settings;

use super::driver::{DESKTOP, Device, PHONE, SIDEWAYS};
use crate::stage::{Input, Request};

impl Device {
    /// Taps each of these, and gives how many taps that took.
    #[track_caller]
    fn count(&mut self, play: impl FnOnce(&mut Self)) -> usize {
        let before = self.taps;
        play(self);
        self.taps - before
    }

    fn order(&self) -> String {
        let names = self.table().seats.iter().map(|seat| seat.name.as_str());
        names.collect::<Vec<_>>().join(" ")
    }
}

/// Opens a table at 0.25/0.50 in euros, through the form.
fn in_euros(players: &[&str]) -> Device {
    let mut device = Device::launch(None);
    device.tap("Play on this device");
    for (number, name) in (1..).zip(players) {
        if number > 2 {
            device.tap("Add a player");
        }
        device.fill(&format!("Player {number}"), name);
    }
    device.tap_all(&["Play in money", "Small blind 0.25"]);
    device.key_in(".1", "Set to 0.10");
    device.see("Smallest chip 0.10");
    device.tap("Small blind 0.10");
    device.key_in("0.25", "Set to 0.25");
    device.tap_all(&["Currency No sign", "EUR"]);
    device.see("Smallest chip €0.25");
    device.audit("form in money", &[]);
    device.tap("Open the table");
    device
}

#[test]
fn six_play_in_money_and_settle_up() {
    let mut device = in_euros(&["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]);
    device.tap("Deal hand 1");
    device.see("Total pot €0.75");
    assert_eq!(
        device.count(|device| device.tap_all(&["3x €1.50", "Raise to €1.50"])),
        2
    );
    device.tap_all(&["Call €1.50", "Fold", "Fold", "Fold", "Fold"]);
    device.audit_and_compare("money checking", &[], &[PHONE, SIDEWAYS]);
    device.tap_all(&[
        "Check around",
        "Check around",
        "Check around",
        "Split",
        "Split €3.75 between 2",
    ]);
    device.see_stacks(&[5000, 4975, 4950, 5050, 5025, 5000]);

    device.tap_all(&[
        "Deal hand 2",
        "All-in €50.25",
        "Go all-in",
        "Call all-in €50.00",
        "Go all-in",
    ]);
    device.tap_all(&["Fold", "Fold", "Fold", "Call €49.75"]);
    device.audit_and_compare("money side pots", &[], &[PHONE]);
    assert_eq!(device.count(|device| device.tap("Ed wins all")), 1);
    device.see_stacks(&[5000, 4975, 4925, 25, 15_075, 0]);

    let taps = device
        .count(|device| device.tap_all(&["Menu", "History", "Hand 1", "Change the winner", "Di"]));
    assert_eq!(taps, 5);
    device.see("Di wins €3.75");
    device.audit("money replay", &[]);
    device.tap_all(&["Back", "Back"]);
    device.see_stacks(&[5000, 4975, 4925, 200, 14_900, 0]);

    let taps = device.count(|device| {
        device.tap("Add a player");
        device.pause();
        device.harness.event(egui::Event::Text("Gus".to_owned()));
        device.tap_all(&["Bo", "€25"]);
        device.audit_and_compare("money latecomer", &[], &[PHONE, SIDEWAYS]);
        device.tap("Seat");
    });
    assert_eq!(taps, 4);
    device.see_stacks(&[5000, 4975, 2500, 4925, 200, 14_900, 0]);

    device.input(Input::TappedSeat(5));
    device.tap("Leave the table");
    device.see("Ed is owed €99.00");
    device.tap_all(&["Leave", "Ed Payment", "Flo"]);
    device.key_in("50", "Paid €50.00");
    device.tap_all(&["Menu", "Settle up", "Bo pays Ed €0.25"]);
    device.see("Bo has paid Ed €0.25");
    device.audit_and_compare("money settling", &[], &[PHONE, DESKTOP]);
    let message = device.copy("Copy the night as a message");
    let payments = "To settle up\nDi pays Ed €48.00\nCy pays Ed €0.75\n\nPaid\nFlo has paid Ed €50.00\nBo has paid Ed €0.25\n";
    assert!(
        message.contains("\nEd +€99.00\n") && message.ends_with(payments),
        "{message}"
    );
    device.app().sensors.phone = true;
    device.tap("Share the night");
    let is_message = |request: &Request| matches!(request, Request::Share(file) if std::fs::read_to_string(file).unwrap() == message);
    assert!(device.app().requests.iter().any(is_message));

    device.tap_all(&["Use a banker", "Ann"]);
    device.see("Ann pays Ed €48.75");
    device.tap_all(&["End the night", "End it", "Back"]);
    device.see("The night has ended");
}

#[test]
fn deep_stacks_in_a_currency_with_a_long_sign_fit_their_buttons() {
    let mut settings = Settings::default();
    (settings.in_money, settings.currency) = (true, "CHF".parse().ok());
    (settings.stack, settings.blinds) = (84_850, "25/50".parse().unwrap());
    let mut device = Device::hotseat(&["Ann", "Bo", "Cy"], settings);
    device.tap("Deal hand 1");
    device.see("All-in 848.50");
    device.audit("deep stacks", &[]);
}

#[test]
fn a_seven_way_pot_is_checked_down_in_fourteen_taps() {
    let mut device = Device::hotseat(&["A", "B", "C", "D", "E", "F", "G"], Settings::default());
    device.tap_all(&[
        "Deal hand 1",
        "Call 2",
        "Call 2",
        "Call 2",
        "Call 2",
        "Call 2",
        "Call 1",
        "Check",
    ]);
    device.tap_all(&[
        "Check around",
        "Check around",
        "Check around",
        "Pick the winner",
        "C",
        "Award 14 to C",
    ]);
    device.see_stacks(&[98, 98, 112, 98, 98, 98, 98]);
    assert_eq!(device.taps, 14);
}

#[test]
fn sizes_are_edited_slid_and_counted_in_big_blinds() {
    let mut settings = Settings::default();
    (settings.stack, settings.blinds, settings.smallest_chip) =
        (1000, "25/50".parse().unwrap(), Some(25));
    let mut device = Device::hotseat(&["Ann", "Bo"], settings);
    device.tap_all(&["Menu", "Options", "Big blinds", "Raise sizes 2.5x 3x pot"]);
    device.fill("Sizes", "2,2x 40x");
    device.audit("sizes", &[]);
    device.tap_all(&["Set the sizes", "Back", "Deal hand 1"]);
    device.see("2.2x 2\u{a0}BB");
    device.see("40x all-in");
    device.tap("Type an amount");
    device.audit_and_compare("slider", &[], &[SIDEWAYS]);
    // Its middle is the geometric mean of 100 and 1,000, in whole chips.
    device.tap_all(&["Size", "Raise to 6.5\u{a0}BB"]);
    device.see_stacks(&[675, 950]);
}

#[test]
fn a_player_is_dragged_to_another_seat_and_the_last_hands_are_called() {
    let mut device = Device::hotseat(&["Ann", "Bo", "Cy", "Di"], Settings::default());
    device.tap_all(&["Menu", "Wind up", "Last 3 hands"]);
    device.see("Last 3 hands");
    device.tap_all(&["Deal hand 1", "Fold", "Fold", "Fold", "Players"]);
    device.audit_and_compare("players", &[], &[PHONE]);
    let (from, to) = (
        device.reach("Drag Di"),
        device.reach("Drag Bo") - vec2(0.0, 20.0),
    );
    device.touch(from, true);
    device.harness.event(egui::Event::PointerMoved(to));
    device.harness.run_steps(2);
    device.touch(to, false);
    device.until("Di beside Ann", |device| device.order() == "Ann Di Bo Cy");
    device.tap_all(&["Back", "Deal hand 2", "Fold", "Fold", "Fold", "Deal hand 3"]);
    device.see("Last hand");
    device.tap_all(&["Fold", "Fold", "Fold"]);
    device.audit("after the last hand", &[]);
    device.tap_all(&["End the night", "End it", "Settle up"]);
    device.see("To settle up");
}

#[test]
fn a_guest_moves_in_advance_and_is_made_the_host() {
    let mut host = Device::host(&["Ann", "Bo"], Settings::default());
    let mut guest = Device::guest(&mut host, &["Cy"]);
    host.tap_all(&["Back", "Deal hand 1"]);
    guest.tap("Will check");
    guest.audit_and_compare("guest in advance", &[], &[PHONE]);
    host.tap("Raise to 4");
    guest.see("withdrawn");
    guest.tap("Will call 2");
    host.tap("Fold");
    guest.see_stacks(&[96, 99, 96]);
    host.tap_all(&[
        "Menu",
        "Devices",
        "Cy's device Online",
        "Make it the host",
        "Hand over",
    ]);
    guest.tap_all(&["Menu", "Misdeal", "Call it off"]);
    host.see_stacks(&[100; 3]);
}
