//! The hand rankings, the course of a hand, gestures and keys.

use egui::{Align2, Ui};
use pokar_cards::{evaluate, parse_cards};
use pokar_seat::words;

use super::odds::card_row;
use super::theme::{self, BODY, MUTED, SMALL, TEXT, TOUCH};
use super::widgets::{Page, Row, panel, segmented, strip, text, within};

/// An example of each kind of hand, the best first.
const RANKINGS: [(&str, &str); 9] = [
    ("9h8h7h6h5h", "Five in a row, one suit"),
    ("QsQhQdQc7s", "Four of one rank"),
    ("KsKdKc4h4s", "Three and a pair"),
    ("AdJd8d6d2d", "Five of one suit"),
    ("Tc9d8s7h6c", "Five in a row"),
    ("7s7h7dKc2s", "Three of one rank"),
    ("JhJc4s4dAh", "Two different pairs"),
    ("TsTdAc8h3s", "Two of one rank"),
    ("AsQd9c5h3d", "None of these"),
];

const COURSE: [(&str, &str); 5] = [
    (
        "Deal",
        "Tap Deal. The app posts the blinds, and the dealer gives everyone two real cards, face down.",
    ),
    (
        "Bet",
        "In turn, each player folds, matches the bet or raises it. With nothing to match, a player may check.",
    ),
    (
        "Flop, turn and river",
        "Three shared cards, then one, then one more, with a round of betting after each. The app says when to deal them.",
    ),
    (
        "Showdown",
        "Those still in turn their cards over. The best five of a player's seven cards win. Tap the winner, or enter the cards and the app decides.",
    ),
    (
        "Mistakes",
        "The arrow at the top takes back the last step, a payout included.",
    ),
];

const GESTURES: [(&str, &str); 5] = [
    ("Double-tap the table", "Check, or deal the next hand"),
    ("Swipe away from you", "Fold"),
    (
        "Push your chips to the middle",
        "Call, or bet the size picked",
    ),
    ("Hold or rub a stack", "Riffle the chips while you wait"),
    (
        "Tap a seat",
        "Rebuy, sit out and the like. At a showdown, pick the winner.",
    ),
];

const KEYS: [(&str, &str); 15] = [
    ("Deal", "D, Space"),
    ("Fold", "F"),
    ("Check or call", "C"),
    ("Bet or raise", "B, R"),
    ("Pick a size, or a winner", "1 to 4"),
    ("All-in", "A"),
    ("Type an amount", "K"),
    ("Split the pot", "S"),
    ("Hint, or review", "H"),
    ("Skip ahead in a practice", "S, Space"),
    ("Undo", "U"),
    ("Camera on or off", "V"),
    ("Sound on or off", "M"),
    ("Confirm", "Enter"),
    ("Menu, or back", "Esc"),
];

/// The help page, and which part of it is open.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Help {
    #[default]
    Rankings,
    Course,
    Controls,
}

impl Help {
    /// Shows the page, and says whether the player went back.
    pub(super) fn show(&mut self, ui: &mut Ui, phone: bool) -> bool {
        let page = Page::new("How to play").show(ui, |ui| {
            let parts = [
                (Self::Rankings, "Rankings"),
                (Self::Course, "A hand"),
                (Self::Controls, "Controls"),
            ];
            segmented(ui, self, &parts);
            let list = |ui: &mut Ui, rows: &[(&str, &str)]| {
                rows.iter()
                    .for_each(|(title, note)| Row::new(title).note(note).show(ui));
            };
            match self {
                Self::Rankings => RANKINGS
                    .iter()
                    .for_each(|(cards, note)| ranking(ui, cards, note)),
                Self::Course => list(ui, &COURSE),
                Self::Controls => list(ui, &GESTURES),
            }
            if *self == Self::Controls && !phone {
                text::heading(ui, "Keys");
                KEYS.iter()
                    .for_each(|(action, keys)| Row::new(action).value(keys).show(ui));
            }
        });
        page.back
    }
}

fn ranking(ui: &mut Ui, cards: &str, note: &str) {
    let cards = parse_cards(cards).unwrap_or_default();
    let name = words::sentence(
        &evaluate(cards.iter().copied().collect())
            .category()
            .to_string(),
    );
    panel(ui, |ui| {
        let row = strip(ui, TOUCH);
        let (words, faces) = row.split_left_right_at_x(row.right() - 170.0);
        let (top, bottom) = words.split_top_bottom_at_fraction(0.5);
        text::line(ui, top, Align2::LEFT_BOTTOM, &name, theme::bold(BODY), TEXT);
        text::line(
            ui,
            bottom,
            Align2::LEFT_CENTER,
            note,
            theme::regular(SMALL),
            MUTED,
        );
        within(ui, &name, faces, |ui| card_row(ui, &cards, 5));
    });
}
