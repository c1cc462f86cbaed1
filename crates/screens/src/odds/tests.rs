//! The screens, driven by taps and keys.

use std::sync::Arc;
use std::time::Duration;

use egui::{Key, Ui, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use pokar_cards::{Card, CardSet, Variant, parse_cards};
use pokar_seat::odds::Prospects;

use super::*;
use crate::job::Crew;
use crate::theme;

const PHONE: Vec2 = vec2(390.0, 844.0);
const DESKTOP: Vec2 = vec2(960.0, 720.0);
const RANGE_FIELD: &str = "Type a range, as in JJ+, AQs+";

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

fn hole(text: &str) -> [Card; 2] {
    cards(text).try_into().unwrap()
}

fn crew() -> Crew {
    Crew::new(Arc::new(|| {}))
}

/// Calls `look` until it finds something, while another thread works.
#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..6000 {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never came");
}

struct Screen<S>(Harness<'static, S>);

impl<S: 'static> Screen<S> {
    fn new(size: Vec2, state: S, mut show: impl FnMut(&mut Ui, &mut S) + 'static) -> Self {
        let themed = move |ui: &mut Ui, state: &mut S| {
            if theme::ready(ui) {
                show(ui, state);
            }
        };
        let mut harness = Harness::builder()
            .with_size(size)
            .build_ui_state(themed, state);
        harness.run_steps(2);
        Self(harness)
    }

    /// Taps each of the labels, which `|` divides.
    #[track_caller]
    fn tap(&mut self, labels: &str) {
        for label in labels.split('|') {
            self.0.get_by_label(label).click();
            self.0.run_steps(2);
        }
    }

    fn type_range(&mut self, text: &str) {
        self.tap(RANGE_FIELD);
        self.0.get_by_label(RANGE_FIELD).type_text(text);
        self.0.run_steps(2);
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        eventually(|| {
            self.0.step();
            self.shows(text).then_some(())
        });
    }

    fn is_disabled(&self, label: &str) -> bool {
        self.0.get_by_label(label).accesskit_node().is_disabled()
    }
}

fn picker(picker: CardPicker, slots: usize, taken: &str) -> Screen<(CardPicker, Vec<Card>)> {
    let taken: CardSet = cards(taken).into_iter().collect();
    Screen::new(PHONE, (picker, Vec::new()), move |ui, (picker, picked)| {
        picker.show(ui, picked, slots, taken);
    })
}

fn calculator(size: Vec2, calculator: Calculator) -> Screen<Calculator> {
    Screen::new(size, calculator, |ui, calculator| calculator.show(ui))
}

fn panel(held: &str, board: &str, opponents: usize) -> Screen<OddsPanel> {
    let mut prospects = Prospects::new(Default::default(), &hole(held), cards(board), opponents);
    (prospects.call, prospects.pot) = (20, 60);
    Screen::new(PHONE, OddsPanel::new(&crew()), move |ui, panel| {
        panel.show_brief(ui, &prospects);
        panel.show(ui, &prospects);
    })
}

#[test]
fn a_card_takes_two_taps_and_one_takes_it_back() {
    let mut screen = picker(CardPicker::default(), 3, "");
    screen.tap("A|hearts|7|10|clubs|2|spades");
    assert_eq!(screen.0.state().1, cards("Ah Tc 2s"));
    assert!(screen.is_disabled("K"));
    screen.tap("Take back the ten of clubs|K|Take back|Take back");
    assert_eq!(screen.0.state().1, cards("Ah"));
}

#[test]
fn a_card_that_is_elsewhere_cannot_be_picked() {
    let mut screen = picker(CardPicker::default(), 5, "Qc Qd Qh");
    screen.tap("Q|hearts");
    assert_eq!(screen.0.state().1, []);
    screen.tap("spades");
    assert_eq!(screen.0.state().1, cards("Qs"));
    assert!(screen.is_disabled("Q"));
}

#[test]
fn cards_can_be_typed() {
    let mut screen = picker(CardPicker::default(), 2, "");
    for key in [
        Key::S,
        Key::T,
        Key::D,
        Key::Num9,
        Key::C,
        Key::Backspace,
        Key::A,
        Key::S,
    ] {
        screen.0.key_press(key);
        screen.0.run_steps(2);
    }
    assert_eq!(screen.0.state().1, cards("Td As"));
}

#[test]
fn cards_picked_face_down_leave_no_trace_on_the_screen() {
    let [first, second] = ["A|hearts|A|clubs", "7|spades|2|diamonds"].map(|taps| {
        let mut screen = picker(CardPicker::default().face_down(), 2, "");
        screen.tap(taps);
        screen.0.remove_cursor();
        screen.0.run_steps(2);
        assert!(screen.shows("Take back card 2"));
        // Glyphs lie in the font atlas in the order of their first use, so compare the text itself.
        let shapes = screen
            .0
            .output()
            .shapes
            .iter()
            .map(|clipped| match &clipped.shape {
                egui::Shape::Text(text) => format!("{:?}", (text.pos, &text.galley.job)),
                shape => format!("{shape:?}"),
            });
        shapes.collect::<Vec<_>>()
    });
    assert_eq!(first, second);
}

#[test]
fn the_pickers_keys_suit_a_finger_on_a_small_phone() {
    let mut screen = picker(CardPicker::default(), 5, "");
    screen.0.set_size(vec2(320.0, 568.0));
    screen.tap("A|hearts");
    for key in screen.0.get_all_by_role(egui::accesskit::Role::Button) {
        assert!(
            key.rect().size().min_elem() >= theme::TOUCH - 0.1,
            "{key:?}"
        );
        assert!(key.rect().right() <= 320.0, "{key:?}");
    }
}

#[test]
fn on_a_phone_on_its_side_the_suits_need_no_scrolling() {
    let screen = calculator(vec2(820.0, 313.0), Calculator::new(&crew()));
    assert!(screen.0.get_by_label("spades").rect().bottom() <= 313.0);
}

#[test]
fn the_panel_names_the_hand_its_outs_and_the_pot_odds() {
    let mut screen = panel("9s8s", "7s 6s 2d", 2);
    screen.wait_for("21 outs");
    for text in [
        "High card, nine, eight kicker · ",
        "a call needs 25%",
        "Against 2 random hands",
    ] {
        assert!(screen.shows(text), "{text}");
    }
    // Either of two cards makes the straight flush: 91 of the 1,081 runouts.
    assert!(screen.shows("8.4%"));
}

#[test]
fn the_panel_points_at_a_card_entered_twice() {
    panel("9s8s", "7s 9s 2d", 1).wait_for("The nine of spades is entered twice");
}

#[test]
fn on_a_phone_cards_and_a_typed_range_give_their_equity() {
    let mut screen = calculator(PHONE, Calculator::new(&crew()));
    screen.tap("Player 1: Any two cards|K|clubs|K|diamonds|Done|Player 2: Any two cards");
    screen.type_range("a♠ 7♠");
    assert!(screen.0.state_mut().back() && !screen.0.state_mut().back());
    screen.0.step();
    screen.tap("Board: no cards|9|spades|4|spades|2|hearts|J|diamonds|Done");
    screen.wait_for("Exact");
    assert!(screen.shows("72.7%") && screen.shows("27.3%"));
}

#[test]
fn taps_and_strokes_on_the_grid_write_the_range() {
    let mut screen = calculator(DESKTOP, Calculator::new(&crew()));
    screen.tap("Player 2: Any two cards|AA|KK|72o|72o");
    let [from, to] = ["AKs", "ATs"].map(|hand| screen.0.get_by_label(hand).rect().center());
    screen.0.hover_at(from);
    screen.0.drag_at(from);
    screen.0.hover_at(to);
    screen.0.run_steps(2);
    screen.0.drop_at(to);
    screen.0.run_steps(2);
    screen.tap("½|KQo");
    assert!(screen.shows("Player 2: KK+,ATs+,KQo:0.5") && screen.shows("34 hands"));
    screen.tap("Best hands");
    assert!(screen.shows("Player 2: 55+,A2s+,"));
    screen.tap("Clear the range");
    assert!(screen.shows("Player 2: Any two cards"));
}

#[test]
fn a_typo_or_a_clash_is_explained() {
    let aces = Calculator::with_hand(
        &crew(),
        Variant::Holdem,
        &cards("AhAd"),
        &cards("Ac 7d 2s"),
        1,
    );
    let mut screen = calculator(DESKTOP, aces);
    screen.tap("Player 2: Any two cards");
    screen.type_range("KK, AZs");
    screen.wait_for("Player 2: cannot read \"AZs\"");
    screen.tap("Clear the range");
    screen.type_range("T9s+");
    screen.wait_for("T9s+ is read as T9s alone");
    screen.tap("Clear the range|AA");
    screen.wait_for("Players 1 and 2 cannot all hold");
}

#[test]
fn a_long_count_can_be_stopped_and_keeps_its_estimate() {
    let five = Calculator::with_hand(
        &crew(),
        Variant::Holdem,
        &cards("AhKd"),
        &cards("Qs 7d 2s"),
        4,
    );
    let mut screen = calculator(PHONE, five);
    screen.wait_for("Count every deal");
    assert!(screen.shows("standard error of 0.02 points"));
    screen.tap("Count every deal");
    screen.wait_for("Stop");
    screen.tap("Stop");
    screen.wait_for("Count every deal");
    assert!(screen.shows("standard error of 0.02 points") && screen.shows("win "));
}

#[test]
fn there_are_two_to_ten_players() {
    let mut screen = calculator(vec2(960.0, 1000.0), Calculator::new(&crew()));
    assert!(!screen.shows("Remove player"));
    screen.tap(&["Add a player"; 8].join("|"));
    assert!(screen.is_disabled("Add a player"));
    screen.tap("Player 10: Any two cards|QQ|Remove player 3");
    assert!(screen.shows("Player 9: QQ") && !screen.shows("Player 10"));
}

#[test]
fn a_short_deck_has_no_keys_for_its_missing_ranks() {
    let mut screen = picker(CardPicker::default().deck(Variant::ShortDeck.deck()), 2, "");
    assert!(screen.0.query_by_label("5").is_none());
    for key in [Key::Num5, Key::H, Key::Num6, Key::H] {
        screen.0.key_press(key);
        screen.0.run_steps(2);
    }
    assert_eq!(screen.0.state().1, cards("6h"));
}

#[test]
fn omaha_takes_four_cards_each_and_no_range() {
    let board = cards("3c 4d 8s Kh 9h");
    let opened = Calculator::with_hand(&crew(), Variant::OmahaHiLo, &cards("Ah2hKdKc"), &board, 1);
    let mut screen = calculator(PHONE, opened);
    screen.tap("Player 2: Any four cards");
    assert!(!screen.shows("Range"));
    screen.tap("A|diamonds|2|clubs|Q|spades|J|spades");
    assert!(screen.is_disabled("10"));
    screen.tap("Done");
    screen.wait_for("75.0%");
    assert!(screen.shows("scoop 0% · low 100%"));
}

#[test]
fn a_change_of_game_keeps_what_it_can() {
    let (hole, board) = (cards("Ah 2h Kh 7c"), cards("9h 7h 5c 7d Jh"));
    let opened = Calculator::with_hand(&crew(), Variant::Omaha, &hole, &board, 1);
    let mut screen = calculator(DESKTOP, opened);
    screen.tap("Game: Omaha|Pineapple|Player 1: ace of hearts, two of hearts, king of hearts");
    assert!(screen.shows("the two of hearts is thrown away"));
    screen.tap("Game: Pineapple|Hold'em|Player 2: Any two cards|Range|QQ");
    screen.tap("Game: Hold'em|Short deck");
    assert!(screen.shows("Player 2: Any two cards") && !screen.shows("five of clubs"));
    screen.tap("Player 1: ace of hearts|Game: Short deck|Hold'em");
    assert!(screen.shows("Player 2: QQ"));
}
