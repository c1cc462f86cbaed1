//! The hand rankings, the course of a hand, gestures and keys.

use egui::{Align2, Ui};
use pokar_cards::Card;
use pokar_seat::help::{COURSE, GESTURES, rankings};

use super::odds::card_row;
use super::theme::{self, BODY, MUTED, SMALL, TEXT, TOUCH};
use super::widgets::{Page, Row, panel, segmented, strip, text, within};

const KEYS: [(&str, &str); 16] = [
    ("Deal", "D, Space"),
    ("Fold", "F"),
    ("Check or call", "C"),
    ("Check around", "X"),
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
                Self::Rankings => rankings()
                    .iter()
                    .for_each(|(name, note, cards)| ranking(ui, name, note, cards)),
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

fn ranking(ui: &mut Ui, name: &str, note: &str, cards: &[Card]) {
    panel(ui, |ui| {
        let row = strip(ui, TOUCH);
        let (words, faces) = row.split_left_right_at_x(row.right() - 170.0);
        let (top, bottom) = words.split_top_bottom_at_fraction(0.5);
        text::line(ui, top, Align2::LEFT_BOTTOM, name, theme::bold(BODY), TEXT);
        text::line(
            ui,
            bottom,
            Align2::LEFT_CENTER,
            note,
            theme::regular(SMALL),
            MUTED,
        );
        within(ui, name, faces, |ui| card_row(ui, cards, 5));
    });
}
