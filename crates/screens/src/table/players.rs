//! Everyone at the table, and late arrivals.

use egui::Ui;
use pokar_seat::offers::naming;
use pokar_seat::{ViewExt, amount, status};

use super::name_row::name_row;
use super::player::PlayerSheet;
use super::{Cx, Overlay};
use crate::widgets::{Page, Row, text};

#[derive(Default)]
pub(super) struct PlayersPage {
    newcomer: String,
}

impl Overlay for PlayersPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let view = cx.view;
        let page = Page::new("Players").show(ui, |ui| {
            for seat in &view.seats {
                let (note, stack) = (
                    status::player(view, seat, cx.voice),
                    amount::chips(seat.stack),
                );
                if Row::new(seat.name.as_str())
                    .note(&note)
                    .value(&stack)
                    .tapped(ui)
                {
                    cx.open(PlayerSheet::new(seat.id));
                }
            }
            if cx.offers.newcomer().is_open() {
                text::heading(
                    ui,
                    if view.features().passed_around {
                        "A late arrival"
                    } else {
                        "Another player on this device"
                    },
                );
                let name = name_row(ui, cx, &mut self.newcomer, "New player's name", "Seat");
                if let Some(name) = name {
                    cx.send(naming(None, name));
                    self.newcomer.clear();
                }
            }
        });
        page.back
    }
}
