//! What happens between and around the hands.

use pokar_table::{Cents, Settings, Tournament};

use super::driver::Device;
use crate::stage::{Input, Request, Status};

/// Plays the hand that was just dealt heads-up to an all-in, which `winner` takes.
fn stack_off(device: &mut Device, winner: &str) {
    device.tap_all(&[
        "All-in 100",
        "Go all-in",
        "Call all-in 98",
        "Go all-in",
        &format!("{winner} wins"),
    ]);
}

#[test]
fn undo_takes_back_a_payout_and_a_misdeal_refunds() {
    let mut device = Device::heads_up();
    stack_off(&mut device, "Bo");
    device.see_stacks(&[0, 200]);
    device.tap_all(&["Undo", "Take it back"]);
    device.see("Who wins the pot");
    device.tap_all(&["Menu", "Misdeal", "Call it off"]);
    device.see_stacks(&[100, 100]);
}

#[test]
fn a_rebuy_is_offered_to_the_busted_and_a_top_up_waits_for_the_hand() {
    let mut device = Device::heads_up();
    stack_off(&mut device, "Bo");
    device.tap_all(&["Ann Rebuy", "Buy 100", "Deal hand 2"]);
    device.see("Hand 2");
    device.input(Input::TappedSeat(0));
    device.tap("Top up");
    device.key_in("50", "Buy 50");
    device.see("Ann buys 50");
    assert_eq!(device.stacks(), [98, 199]);
    device.tap("Fold");
    device.see_stacks(&[151, 199]);
}

#[test]
fn players_arrive_sit_out_straddle_move_and_leave() {
    let mut device = Device::hotseat(&["Ann", "Bo", "Cy"], Settings::default());
    device.tap_all(&["Ann Straddle 4", "Deal hand 1"]);
    device.see_stacks(&[96, 99, 98]);
    device.tap_all(&["Fold", "Fold", "Players", "Add a player"]);
    device.fill("New player's name", "Di");
    device.tap_all(&["Seat", "Di 100", "Rename"]);
    device.fill("New name", "Dot");
    device.tap_all(&[
        "Rename",
        "Dot 100",
        "Change seat",
        "2: Bo",
        "Cy 98",
        "Sit out",
    ]);
    device.until("Cy out", |device| {
        device.table().seats[2].status == Status::Out
    });
    device.tap_all(&["Ann 103", "Give chips", "Bo"]);
    device.key_in("3", "Give 3");
    device.tap_all(&["Ann 100", "Leave the table", "Leave"]);
    device.see_stacks(&[100, 98, 102]);
    let names: Vec<&str> = device
        .table()
        .seats
        .iter()
        .map(|seat| seat.name.as_str())
        .collect();
    assert_eq!(names, ["Dot", "Cy", "Bo"]);
    device.tap_all(&["Back", "Cy Sit in"]);
    device.see("Cy is back");
}

#[test]
fn only_a_cash_game_lets_a_player_come_back() {
    for tournament in [false, true] {
        let mut settings = Settings::default();
        settings.tournament = tournament.then(|| Tournament::rising_from(settings.blinds, 15));
        let mut device = Device::hotseat(&["Ann", "Bo", "Cy"], settings);
        device.tap_all(&["Deal hand 1", "Fold", "Fold"]);
        device.tap_all(&[
            "Players",
            "Cy 101",
            "Sit out",
            "Cy 101",
            "Leave the table",
            "Leave",
        ]);
        device.see_stacks(&[100, 99]);
        device.tap("Cy 101");
        device.see("Rename");
        assert_eq!(device.has("Come back"), !tournament);
    }
}

#[test]
fn a_taken_name_is_refused_with_the_reason() {
    let mut device = Device::heads_up();
    device.tap_all(&["Menu", "Players", "Add a player"]);
    device.fill("New player's name", " ann");
    device.tap("Seat");
    device.see("is taken");
    assert_eq!(device.table().seats.len(), 2);
}

#[test]
fn the_host_changes_the_blinds_for_the_next_hand() {
    let mut device = Device::heads_up();
    device.tap_all(&["Menu", "Stakes", "Small blind 1"]);
    device.key_in("5", "Set to 5");
    device.see("Big blind 10");
    device.tap_all(&["Back", "Fold", "Deal hand 2"]);
    device.see_stacks(&[89, 96]);
}

#[test]
fn a_tournament_has_a_clock_places_and_a_settlement_in_money() {
    let mut settings = Settings::default();
    settings.tournament = Some(Tournament::rising_from(settings.blinds, 15));
    settings.buy_in = Some(Cents(1250));
    let mut device = Device::hotseat(&["Ann", "Bo"], settings);
    device.tap("Deal hand 1");
    device.see("Level 1 · 15 min");
    device.tap_all(&["Menu", "Blind clock", "Level up"]);
    device.see("Level 2 · 2/4");
    assert!(device.has("Blinds are 2/4 from the next hand"));
    device.tap_all(&["Pause", "Back"]);
    device.see("Level 2 paused");
    stack_off(&mut device, "Bo");
    device.see("Bo wins the tournament");
    assert_eq!(device.table().seats[0].note.as_deref(), Some("2nd"));
    device.tap("Settle up");
    device.see("Ann pays Bo 12.50");
    assert!(device.has("Bo +12.50") && device.has("Ann −12.50"));
    let message = device.copy("Copy the night as a message");
    assert!(message.ends_with("\nAnn pays Bo 12.50\n"), "{message}");
}

#[test]
fn a_hand_is_stepped_through_on_the_table() {
    let mut device = Device::heads_up();
    device.tap_all(&[
        "Raise to 4",
        "Fold",
        "Deal hand 2",
        "Fold",
        "Menu",
        "History",
        "Hand 1",
    ]);
    device.see("step 1 of");
    // The history seats the button last.
    assert_eq!(device.stacks(), [98, 99]);
    device.tap("Next step");
    device.see("Ann raises to 4");
    assert_eq!(device.table().seats[1].bet, 4);
    device.tap("Last step");
    device.see_stacks(&[98, 102]);
    device.tap("Later hand");
    device.see("Hand 2");
}

#[test]
fn exports_are_saved_on_a_desktop_and_shared_on_a_phone() {
    let mut device = Device::heads_up();
    device.tap_all(&["Fold", "Menu", "Settle up", "Export", "Results as CSV"]);
    let saved = std::fs::read_to_string(device.copy("Copy the path")).unwrap();
    assert!(saved.contains("Ann") && saved.contains("101"), "{saved}");

    device.app().sensors.phone = true;
    device.tap("Hands as PHH");
    device.pause();
    let Some(Request::Share(path)) = device.app().requests.pop() else {
        panic!("nothing was shared")
    };
    assert!(
        std::fs::read_to_string(&path)
            .unwrap()
            .contains("variant = ")
    );

    let folder = device.data().join("exports");
    std::fs::remove_dir_all(&folder).unwrap();
    std::fs::write(&folder, "in the way").unwrap();
    device.tap("Hands as CSV");
    device.see("cannot be written");
}

#[test]
fn back_closes_one_thing_at_a_time_and_never_the_table() {
    let mut device = Device::heads_up();
    device.tap_all(&["Menu", "Players", "Bo 98"]);
    device.see("Sit out");
    for (gone, left) in [
        ("Sit out", "Add a player"),
        ("Add a player", "Ann to act"),
        ("Sit out", "Close table"),
        ("Close table", "Ann to act"),
    ] {
        device.input(Input::Back);
        device.see(left);
        assert!(!device.has(gone), "{gone}");
    }
    assert!(!device.app().requests.contains(&Request::Quit));
}

#[test]
fn a_late_arrival_posts_to_be_dealt_in_at_once() {
    let mut device = Device::hotseat(&["Ann", "Bo", "Cy"], Settings::default());
    for hand in 1..=3 {
        device.tap_all(&[&format!("Deal hand {hand}"), "Fold", "Fold"]);
    }
    device.tap_all(&["Players", "Add a player"]);
    device.fill("New player's name", "Di");
    device.tap_all(&["Seat", "Back", "Di Post to play", "Deal hand 4"]);
    device.see("Hand 4");
    assert_eq!(device.table().seats[3].stack, 98);
}

#[test]
fn a_long_history_is_paged_and_any_hand_can_be_found() {
    let mut device = Device::hotseat(&["Ann", "Bo"], Settings::default());
    for hand in 1..=32 {
        device.tap_all(&[&format!("Deal hand {hand}"), "Fold"]);
    }
    device.tap_all(&["Menu", "History"]);
    device.see("Hand 32");
    assert!(device.control("Hand 3").is_some() && device.control("Hand 2").is_none());
    device.tap_all(&["Older", "Hand 2", "Back", "Find a hand"]);
    device.key_in("17", "Open hand 17");
    device.see("step 1 of");
    assert!(device.has("Hand 17"));
    device.tap_all(&["Back", "Chart"]);
    device.audit("long chart", &[]);
}
