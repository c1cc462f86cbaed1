//! Everyone at the table, and late arrivals.

use egui::Ui;
use pokar_seat::amount;
use pokar_table::{Command, MAX_SEATS, Role};

use super::player::PlayerSheet;
use super::player_rows::{describe, name_row};
use super::{Cx, Overlay};
use crate::scene;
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
                let (note, stack) = (describe(view, seat), amount::chips(seat.stack));
                if Row::new(seat.name.as_str())
                    .note(&note)
                    .value(&stack)
                    .tapped(ui)
                {
                    cx.open(PlayerSheet::new(seat.id));
                }
            }
            if scene::seated(view).count() < MAX_SEATS {
                text::heading(
                    ui,
                    if view.role == Role::Hotseat {
                        "A late arrival"
                    } else {
                        "Another player on this device"
                    },
                );
                let name = name_row(ui, cx, &mut self.newcomer, "New player's name", "Seat");
                if let Some(name) = name {
                    cx.send(Command::Add(name));
                    self.newcomer.clear();
                }
            }
        });
        page.back
    }
}
