//! The other games: setting them, picking one, their limits and their showdowns.

use egui::Key;
use pokar_table::{GameType, Settings};

use super::driver::Device;

fn table(players: &[&str], games: &str) -> Device {
    let mut settings = Settings::default();
    settings.games.list = GameType::read_list(games, None).unwrap();
    (settings.live_odds, settings.hints) = (true, true);
    Device::hotseat(players, settings)
}

#[track_caller]
fn audit(device: &mut Device, screen: &str, path: &[&str]) {
    device.tap_all(path);
    device.audit_and_compare(screen, &[], &[]);
}

const CHECKS: [&str; 3] = ["Check around"; 3];

#[test]
fn a_table_of_holdem_says_nothing_of_games() {
    let device = Device::heads_up();
    assert!(!device.has("limit") && !device.has("old'em"));
}

#[test]
fn the_host_sets_a_rotation_with_its_limits_and_bomb_pots() {
    let mut device = Device::hotseat(&["Ann", "Bo"], Settings::default());
    audit(
        &mut device,
        "one game",
        &["Menu", "Stakes", "Game No-limit hold'em"],
    );
    device.tap_all(&[
        "Omaha",
        "Pot limit",
        "Rotation",
        "Short deck",
        "Each game lasts An orbit",
    ]);
    device.key_in("1", "Set to 1");
    device.tap("Bomb pots None");
    device.key_in("3", "Set to 3");
    device.key_in("5", "Set to 5");
    audit(&mut device, "rotation", &[]);
    device.tap_all(&["Done", "Back", "Deal hand 1"]);
    device.see("Fixed-limit Omaha");
    device.tap_all(&["Fold", "Deal hand 2"]);
    device.see("No-limit short deck");
    device.tap("Fold");
    device.see("Next: Fixed-limit Omaha · Bomb pot of 5");
    device.tap("Deal hand 3");
    device.see_stacks(&[95, 95]);
}

#[test]
fn the_dealer_picks_any_of_six_games_in_one_tap() {
    let all = "holdem omaha omaha5 omaha-hilo short-deck pineapple";
    let mut device = table(&["Ann", "Bo", "Cy"], all);
    device.see("Ann picks the game");
    audit(&mut device, "dealer's choice", &[]);
    for (button, prompt) in [
        ("Omaha 5 pot limit", "Deal five cards each"),
        ("Pineapple no limit", "Deal three cards each"),
        ("Short deck no limit", "Deal two cards each from sixes up"),
    ] {
        device.tap(button);
        device.see(prompt);
        audit(&mut device, button, &[]);
        device.tap_all(&["Fold", "Fold"]);
    }
    device.press(Key::Num2);
    device.see("Hand 4 is dealt: pot-limit Omaha");
    audit(&mut device, "help for a game", &["Menu", "Help"]);
    assert!(device.has("Pot-limit Omaha") && device.has("Pot limit"));
    audit(&mut device, "help for all games", &["Games"]);
    audit(
        &mut device,
        "statistics by game",
        &["Back", "Menu", "Statistics", "No-limit pineapple 1 hand"],
    );
    device.see("Styles, over 1 hand");
}

#[test]
fn the_largest_raise_is_all_in_only_when_it_takes_the_stack() {
    let mut device = table(&["Ann", "Bo"], "omaha");
    device.tap("Deal hand 1");
    for pot in [6, 18, 54] {
        device.see(&format!("Pot {pot}"));
        assert!(!device.has("All-in"));
        device.press(Key::A);
        device.see(&format!("The limit is the pot: the most is {pot}"));
        device.tap_all(&[&format!("Pot {pot}"), &format!("Raise to {pot}")]);
    }
    device.tap_all(&["All-in 100", "Go all-in"]);
    device.see("Bo raises to 100, all-in");
}

#[test]
fn fixed_limit_has_one_size_and_says_when_the_round_is_capped() {
    let mut device = table(&["Ann", "Bo"], "holdem:fixed");
    device.tap_all(&["Deal hand 1", "Raise to 4", "Raise to 6", "Raise to 8"]);
    assert!(!device.has("All-in") && !device.has("Type an amount"));
    audit(&mut device, "capped", &["Raise to 10"]);
    assert!(device.has("No raise: the round is capped at a bet and 4 raises."));
    device.tap("Hint");
    device.see("The coach knows only no-limit hold'em, and not fixed-limit hold'em");
}

#[test]
fn a_high_low_pot_takes_a_tap_for_each_half_or_one_for_a_scoop() {
    let mut device = table(&["Ann", "Bo"], "omaha-hilo");
    for (hand, taps, result) in [
        (1, &["Ann wins high", "Bo wins low"][..], "Ann wins 2, Bo 2"),
        (2, &["Ann wins high", "No low"], "Ann wins 4"),
        (3, &["Bo wins all"], "Bo wins 4"),
    ] {
        device.tap_all(&[&format!("Deal hand {hand}"), "Call 1", "Check"]);
        device.tap_all(&CHECKS);
        for &tap in taps {
            audit(&mut device, tap, &[]);
            device.tap(tap);
        }
        device.see(result);
    }
}

#[test]
fn a_bomb_pot_on_two_boards_is_decided_by_its_cards() {
    let mut device = table(&["Ann", "Bo"], "omaha");
    audit(&mut device, "bomb pot", &["Menu", "Bomb pot", "Two boards"]);
    device.tap_all(&["Call it", "Deal hand 1"]);
    device.tap_all(&CHECKS);
    device.tap("Show cards");
    for (cards, button) in [
        ("KhKd4s5s", "Show"),
        ("QhQd6s5h", "Show"),
        ("2c7d9hQsQc", "Set the board"),
        ("3c8dThKsKc", "Set the board"),
    ] {
        device.pick(cards);
        audit(&mut device, cards, &[]);
        device.tap(button);
    }
    device.see("Bo wins 4, Ann 4");
    audit(&mut device, "two boards", &[]);
    let table = device.table();
    assert_eq!(table.second_board.as_ref().map(Vec::len), Some(5));
    assert_eq!(table.seats[0].idle_cards.len(), 2);
    audit(&mut device, "hands of several games", &["Menu", "History"]);
}
