//! The hand rankings, the games, the course of a hand, gestures and keys.

use egui::{Align2, Ui};
use pokar_cards::Card;
use pokar_seat::help::{COURSE, GESTURES, games, rankings, rules};
use pokar_seat::{ViewExt, Voice};
use pokar_table::View;

use super::odds::card_row;
use super::theme::{self, BODY, MUTED, SMALL, TEXT, TOUCH};
use super::widgets::{Page, Row, panel, section, segmented, strip, text, within};

const KEYS: [(&str, &str); 17] = [
    ("Deal", "D, Space"),
    ("Fold", "F"),
    ("Check or call", "C"),
    ("Check around", "X"),
    ("Bet or raise", "B, R"),
    ("Pick a size, a winner or a game", "1 to 4"),
    ("All-in", "A"),
    ("Type an amount", "K"),
    ("Split the pot", "S"),
    ("No low", "N"),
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
    Games,
    Course,
    Controls,
}

impl Help {
    /// Shows the page, and says whether the player went back. At a `table`, it is about its game.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        phone: bool,
        table: Option<(&View, &Voice)>,
    ) -> bool {
        let kind = table
            .map(|(view, _)| view.current_kind())
            .unwrap_or_default();
        let page = Page::new("How to play").show(ui, |ui| {
            let parts = [
                (Self::Rankings, "Rankings"),
                (Self::Games, "Games"),
                (Self::Course, "A hand"),
                (Self::Controls, "Controls"),
            ];
            segmented(ui, self, &parts);
            let list = |ui: &mut Ui, rows: &[(&str, &str)]| {
                rows.iter()
                    .for_each(|(title, note)| Row::new(title).note(note).show(ui));
            };
            match self {
                Self::Rankings => {
                    if let Some((view, voice)) = table.filter(|_| kind != Default::default()) {
                        section(ui, &rules(view, voice));
                        text::heading(ui, "Rankings");
                    }
                    for (name, note, cards) in rankings(kind.game.variant) {
                        ranking(ui, &name, note, &cards);
                    }
                }
                Self::Games => games().iter().for_each(|part| section(ui, part)),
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
