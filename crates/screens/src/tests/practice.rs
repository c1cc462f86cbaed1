//! Practice against the coach's opponents.

use egui::Key;
use pokar_seat::practice::{MIXED, Setup, Style};

use super::driver::Device;
use crate::stage::Input;

pub(super) fn setup(opponents: usize, style: &str) -> Setup {
    let styles = Style::open(style).unwrap();
    let mut setup = Setup::new("Hero".parse().unwrap(), opponents, styles);
    setup.seed = 1;
    setup
}

impl Device {
    /// In a practice, folds every hand until the one numbered `last` is over.
    pub(super) fn fold_until_hand(&mut self, last: u64) {
        let over = format!("Hand {last} is over");
        while !self.has(&over) {
            let key = match self.control("Fold").or(self.control("Fold anyway")) {
                None => Key::Space,
                Some(_) if self.has("Fold anyway") => Key::Enter,
                Some(_) => Key::F,
            };
            self.press(key);
            self.pause();
        }
    }
}

fn open_cards(device: &Device) -> Vec<usize> {
    let seats = device.table().seats.iter();
    seats.map(|seat| seat.cards.len()).collect()
}

#[test]
fn the_first_hand_is_two_taps_from_launch_and_the_choices_are_remembered() {
    let mut device = Device::launch(None);
    device.tap_all(&["Practice", "5", "Caller"]);
    device.fill("Your name", "Zoë");
    device.tap("Deal the first hand");
    device.see("Hand 1 · Preflop");

    let mut device = device.restart();
    device.see("Practice");
    assert!(!device.has("Resume"));
    device.tap_all(&["Practice", "Deal the first hand"]);
    device.see("Your turn");
    assert_eq!(device.taps, 2);
    assert_eq!(device.table().seats[0].name, "Zoë");
    assert_eq!(open_cards(&device), [2, 0, 0, 0, 0, 0]);
    device.input(Input::TappedSeat(3));
    device.see("Caller. Calls whatever");
}

#[test]
fn a_practice_is_not_the_night_to_resume() {
    let mut device = Device::heads_up().restart();
    device.tap_all(&["Practice", "Deal the first hand"]);
    device.tap_all(&["Menu", "Close table", "Close it", "Resume"]);
    device.see("Ann to act · 1 to call");
}

#[test]
fn opponents_act_one_at_a_time_and_wait_while_a_sheet_is_open() {
    let mut device = Device::practice(setup(8, "caller"));
    let callers = |device: &Device| device.table().seats.iter().filter(|s| s.bet == 2).count();
    device.until("the first call", |device| callers(device) == 2);
    device.harness.run_steps(5);
    assert_eq!(callers(&device), 2);

    device.input(Input::Back);
    let before = callers(&device);
    device.harness.run_steps(100);
    assert!(callers(&device) == before && before < 7);
    device.tap_all(&["Close", "Skip ahead"]);
    device.harness.run_steps(2);
    assert!(device.has("Your turn") && callers(&device) == 7);
}

#[test]
fn a_player_who_folds_skips_to_a_showdown_that_the_cards_decide() {
    let mut device = Device::practice(setup(3, "caller"));
    device.tap_all(&["Fold", "Skip to the end"]);
    device.harness.run_steps(2);
    assert!(device.has("Hand 1 is over"));
    assert_eq!(open_cards(&device), [2; 4]);
    assert_eq!(device.table().board.iter().flatten().count(), 5);
    assert_eq!(device.stacks().iter().sum::<u64>(), 400);
    device.tap("Deal hand 2");
    device.see("Hand 2 · Preflop");
    assert_eq!(open_cards(&device), [2, 0, 0, 0]);
}

#[test]
fn an_all_in_is_run_out_and_reviewed_and_can_be_taken_back() {
    let mut device = Device::practice(setup(1, "caller"));
    device.see("Your turn");
    let cards = device.table().seats[0].cards.clone();
    assert!(!device.table().seats[0].face_down);
    device.tap_all(&["All-in 100", "Go all-in"]);
    device.see("Dealing the turn");
    assert_eq!(open_cards(&device), [2, 2]);
    assert!(device.control("Split").is_none());
    device.see("Deal hand 2");
    assert!(device.has("buys 100"));
    assert_eq!(device.stacks().iter().sum::<u64>(), 300);
    device.tap("Review");
    device.see("Before the flop, going all-in cost");

    device.tap_all(&["Close", "Undo"]);
    device.see("Hero raises to 100, all-in");
    device.tap("Take it back");
    device.see_stacks(&[99, 98]);
    assert_eq!(device.table().seats[0].cards, cards);
    assert_eq!(open_cards(&device), [2, 0]);
    assert!(device.control("Undo").is_none());
}

#[test]
fn a_hint_is_one_tap_and_following_it_another() {
    let mut device = Device::practice(setup(1, "caller"));
    device.tap("Hint");
    device.see("Follow the hint");
    assert!(
        device.has("Fold 17%") && device.has("Raise 83%"),
        "{:?}",
        device.texts()
    );
    assert_eq!(device.taps, 1);
    device.tap("Follow the hint");
    device.until("the move", |device| device.control("Undo").is_some());
}

#[test]
fn the_menu_has_nothing_that_needs_a_real_table() {
    let mut device = Device::practice(setup(2, MIXED));
    device.tap("Menu");
    device.see("History");
    for absent in ["Misdeal", "Invite", "Devices", "Players", "Settle up"] {
        assert!(!device.has(absent), "{absent}");
    }
    assert!(device.control("Cards").is_none());
}

#[test]
fn a_practice_that_waits_for_the_player_asks_for_no_frames() {
    let mut device = Device::practice(setup(3, "caller"));
    device.see("Your turn");
    device.harness.run_steps(10);
    let mut viewports = device.harness.output().viewport_output.values();
    assert!(viewports.all(|viewport| viewport.repaint_delay.as_secs() > 3600));
}
