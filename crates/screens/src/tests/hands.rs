//! Playing one hand: the buttons, their pace and their guards.

use egui::Key;
use pokar_table::Settings;

use super::driver::Device;
use crate::stage::{Input, Status};

fn taps(device: &mut Device, labels: &[&str], then: &str) -> usize {
    let before = device.taps;
    device.tap_all(labels);
    device.see(then);
    device.taps - before
}

#[test]
fn a_move_takes_one_tap_a_preset_two_and_the_next_hand_one() {
    let mut device = Device::heads_up();
    assert_eq!(taps(&mut device, &["Call 1"], "Ann calls 1"), 1);
    assert_eq!(taps(&mut device, &["Check"], "Burn one, deal the flop"), 1);
    assert_eq!(taps(&mut device, &["Pot 4", "Bet 4"], "Bo bets 4"), 2);
    assert_eq!(taps(&mut device, &["Raise to 8"], "Ann raises to 8"), 1);
    assert_eq!(taps(&mut device, &["Fold"], "Hand 1 is over"), 1);
    assert_eq!(device.stacks(), [106, 94]);
    assert_eq!(taps(&mut device, &["Deal hand 2"], "Hand 2 · Preflop"), 1);
}

#[test]
fn the_screen_says_where_the_hand_stands_and_offers_only_legal_moves() {
    let mut device = Device::heads_up();
    for words in [
        "Hand 1 · Preflop",
        "Blinds 1/2",
        "Dealer: Ann",
        "Deal two cards each, Bo first",
    ] {
        assert!(device.has(words), "{words}");
    }
    assert!(!device.has("Check") && !device.has("Bet"));
    device.tap_all(&["All-in 100", "Go all-in"]);
    device.see("Bo to act · 98 to call");
    assert!(device.has("Call all-in 98") && device.has("Fold"));
    assert!(!device.has("Raise") && !device.has("Check") && !device.has("Type an amount"));
}

#[test]
fn a_second_tap_just_after_a_change_is_ignored() {
    let mut device = Device::heads_up();
    let place = device.reach("Call 1");
    device.tap_at(place);
    device.see("Ann calls 1");
    // Check now lies where Call did.
    device.tap_at(place);
    device.pause();
    assert!(device.has("Hand 1 · Preflop") && device.has("Bo to act"));
    device.tap_at(place);
    device.see("Hand 1 · Flop");
}

#[test]
fn a_press_that_outlasts_a_change_does_nothing() {
    let mut device = Device::heads_up();
    device
        .harness
        .ctx
        .options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    let place = device.reach("Fold");
    device.touch(place, true);
    device.harness.key_press(Key::R);
    device.see("Ann raises to 4");
    device.pause();
    device.touch(place, false);
    device.pause();
    assert!(device.has("Bo to act · 2 to call"));
}

#[test]
fn an_all_in_and_a_free_fold_are_confirmed() {
    let mut device = Device::heads_up();
    device.tap_all(&["All-in 100", "Cancel", "Call 1", "Fold"]);
    device.see("Bo can check, which costs nothing.");
    assert_eq!(device.stacks(), [98, 98]);
    device.tap("Fold anyway");
    device.see_stacks(&[102, 98]);
}

#[test]
fn the_keypad_takes_only_a_legal_raise() {
    let mut device = Device::heads_up();
    device.tap_all(&["Type an amount", "3"]);
    device.pause();
    assert!(device.has("From 4 to 100") && device.has("Raise to 3"));
    assert!(device.control("Raise to 3").is_none());
    device.key_in("7", "Raise to 37");
    device.see("Ann raises to 37");
    device.tap("Type an amount");
    device.key_in("100", "Raise to 100");
    device.see("Bo puts in the last 98 chips.");
}

#[test]
fn a_hand_can_be_played_from_the_keyboard() {
    let mut device = Device::heads_up();
    let steps = [
        (Key::Num3, "Raise to 6"),
        (Key::R, "Ann raises to 6"),
        (Key::C, "Bo calls 4"),
        (Key::A, "All-in?"),
        (Key::Enter, "Bo bets 94, all-in"),
        (Key::F, "Hand 1 is over"),
        (Key::U, "Undo this step?"),
        (Key::Enter, "Ann to act · 94 to call"),
        (Key::F, "Hand 1 is over"),
        (Key::Space, "Hand 2"),
    ];
    for (key, then) in steps {
        device.press(key);
        device.see(then);
    }
}

#[test]
fn gestures_play_the_hand_and_say_why_not() {
    let mut device = Device::heads_up();
    let steps = [
        (Input::DoubleTappedTable, "Cannot check: it is 1 to call"),
        (Input::PushedChips(1), "It is Ann's turn"),
        (Input::PushedChips(0), "Ann calls 1"),
        (Input::DoubleTappedTable, "Bo checks"),
        (Input::PushedChips(1), "Bo bets 2"),
        (Input::SwipedDown, "Hand 1 is over"),
        (Input::DoubleTappedTable, "Hand 2"),
    ];
    for (input, then) in steps {
        device.input(input);
        device.see(then);
    }
}

#[test]
fn with_every_aid_off_a_plain_counter_is_left() {
    let mut device = Device::heads_up();
    device.tap_all(&[
        "Menu",
        "Options",
        "3D chips",
        "Dealing prompts",
        "Last action",
        "Buttons",
        "Back",
    ]);
    device.see("Ann to act");
    assert!(device.app().stage.hide_chips);
    assert!(!device.has("Fold") && !device.has("Deal two cards") && !device.has("is dealt"));
    device.input(Input::PushedChips(0));
    device.tap("Raise to 4");
    device.see("Bo to act · 2 to call");
    device.until("bare table", |device| !device.has("Fold"));
}

#[test]
fn side_pots_are_awarded_one_by_one_and_may_be_split() {
    let mut device = Device::hotseat(&["Ann", "Bo", "Cy"], Settings::default());
    device.see("Deal hand 1");
    device.input(Input::TappedSeat(2));
    device.tap("Correct the stack");
    device.key_in("30", "Set to 30");
    device.tap_all(&[
        "Deal hand 1",
        "All-in 100",
        "Go all-in",
        "Call all-in 99",
        "Go all-in",
        "Call all-in 28",
        "Go all-in",
    ]);
    device.see("Who wins side pot 1");
    assert!(!device.has("Cy wins"));
    device.tap("Bo wins");
    device.see("Who wins the main pot");
    device.input(Input::TappedSeat(2));
    device.tap_all(&["Ann", "Split 90 between 2"]);
    device.see_stacks(&[45, 140, 45]);
    device.tap("The pots");
    device.see("Bo wins 140 (side pot 1)");
}

#[test]
fn running_it_twice_awards_each_half() {
    let mut device = Device::heads_up();
    device.tap_all(&[
        "All-in 100",
        "Go all-in",
        "Call all-in 98",
        "Go all-in",
        "Run it twice",
        "Twice",
    ]);
    device.see("first run");
    device.tap("Ann wins");
    device.see("second run");
    device.tap("Bo wins");
    device.see("Hand 1 is over");
    assert_eq!(device.stacks(), [100, 100]);
}

#[test]
fn shown_cards_give_equities_and_then_decide_the_pot() {
    let mut device = Device::heads_up();
    device.tap_all(&[
        "All-in 100",
        "Go all-in",
        "Call all-in 98",
        "Go all-in",
        "Show cards",
    ]);
    for cards in ["Ah Ad", "Ks Kc"] {
        device.pick(cards);
        device.tap("Show");
    }
    device.until("equities", |device| {
        device.table().seats[0].note.as_deref() == Some("81%")
    });
    assert_eq!(device.table().seats[1].status, Status::AllIn);
    device.pick("Kd 7c 2h 9s 4d");
    device.tap("Set the board");
    device.see_stacks(&[0, 200]);
    assert!(
        device
            .texts()
            .iter()
            .any(|text| text.to_lowercase().contains("three"))
    );
}

#[test]
fn no_equity_is_shown_while_a_flop_that_was_bet_on_is_unknown() {
    let mut device = Device::heads_up();
    device.tap_all(&[
        "Call 1",
        "Check",
        "All-in 98",
        "Go all-in",
        "Call all-in 98",
        "Go all-in",
        "Show cards",
    ]);
    for cards in ["Ah Ad", "Ks Kc"] {
        device.pick(cards);
        device.tap("Show");
    }
    device.pick("Kd 7c 2h");
    device.reach("Set the board");
    assert_eq!(device.table().seats[0].note, None);
    device.tap("Set the board");
    device.until("equities", |device| {
        device.table().seats[0].note.as_deref() == Some("9%")
    });
}

#[test]
fn in_hotseat_hole_cards_and_odds_show_only_while_a_button_is_held() {
    let mut settings = Settings::default();
    settings.live_odds = true;
    let mut device = Device::hotseat(&["Ann", "Bo"], settings);
    device.tap_all(&["Deal hand 1", "Cards"]);
    device.pick("Qh Qs");
    let is_told = |device: &Device| device.has("queen") || device.has("to win");
    for button in ["Hold to look", "Hold for the odds"] {
        let place = device.reach(button);
        assert!(!is_told(&device), "{:?}", device.texts());
        device.touch(place, true);
        device.until("the odds", is_told);
        device.harness.run_steps(30);
        assert!(
            is_told(&device)
                && device
                    .table()
                    .seats
                    .iter()
                    .all(|seat| seat.cards.is_empty())
        );
        device.touch(place, false);
        device.harness.run_steps(2);
        assert!(!is_told(&device));
        device.input(Input::Back);
    }
}

#[test]
fn a_table_at_rest_asks_for_no_frames_and_keeps_its_room() {
    let mut device = Device::heads_up();
    let free = device.app().stage.free;
    for (label, then) in [
        ("Call 1", "Bo to act"),
        ("Check", "Flop"),
        ("Bet 2", "2 to call"),
        ("Fold", "is over"),
    ] {
        device.tap(label);
        device.see(then);
        device.harness.run_steps(10);
        let viewports = &device.harness.output().viewport_output;
        assert!(
            viewports
                .values()
                .all(|viewport| viewport.repaint_delay.as_secs() > 3600)
        );
        assert_eq!(device.app().stage.free, free);
    }
}

#[test]
fn a_muck_is_confirmed_and_gives_up_the_pot() {
    let mut device = Device::heads_up();
    device.tap("Call 1");
    device.tap_all(&["Check"; 7]);
    device.tap_all(&["Show cards", "Bo", "Muck", "Muck the hand"]);
    device.see("Hand 1 is over");
    assert_eq!(device.stacks(), [102, 98]);
}

#[test]
fn the_table_turns_to_the_player_to_act_only_if_asked() {
    let mut device = Device::heads_up();
    device.tap("Call 1");
    device.see("Bo to act");
    assert_eq!(device.table().nearest, 0);
    device.tap_all(&["Menu", "Options", "Turn the table", "Back"]);
    assert_eq!(device.table().nearest, 1);
}
