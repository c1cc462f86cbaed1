//! One player's sheet, with a button for each of their offers.

use egui::Ui;
use pokar_seat::offers::{Ask, Offer};
use pokar_seat::status;
use pokar_table::{Command, PlayerId, Seat};

use super::name_row::name_row;
use super::offer::buttons;
use super::{Cx, Overlay};
use crate::widgets::{Sheet, text};

pub(super) struct PlayerSheet {
    player: PlayerId,
    /// The new name, while the sheet asks for one.
    typed: Option<String>,
}

impl PlayerSheet {
    pub(super) fn new(player: PlayerId) -> Self {
        Self {
            player,
            typed: None,
        }
    }

    /// Says whether the sheet has done its work.
    fn contents(&mut self, ui: &mut Ui, cx: &mut Cx, seat: &Seat) -> bool {
        if let Some(typed) = &mut self.typed {
            let name = name_row(ui, cx, typed, "New name", "Rename");
            return name
                .map(|name| cx.send(Command::Rename(seat.id, name)))
                .is_some();
        }
        let mut offers = cx.offers.for_player(seat);
        let (chips, state) = (
            cx.voice.counted(seat.stack),
            status::player(cx.view, seat, cx.voice),
        );
        text::hint(ui, &format!("{chips} · {state}"));
        let chosen = buttons(ui, cx, &offers);
        if cx.view.street.is_some() && offers.iter().any(Offer::is_open) {
            text::hint(ui, "Seats and stacks can be changed between hands.");
        }
        let Some(index) = chosen else { return false };
        match offers[index].ask {
            // A new sheet, so that its buttons wait a moment like any others.
            Ask::Name(player) => cx.open(Self {
                player,
                typed: Some(seat.name.to_string()),
            }),
            _ => cx.take(offers.swap_remove(index)),
        }
        true
    }
}

impl Overlay for PlayerSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let Some(seat) = cx.view.seat(self.player) else {
            return true;
        };
        let sheet = Sheet::new(seat.name.as_str()).wide();
        let (is_done, dismissed) = sheet.show(ui, |ui| self.contents(ui, cx, seat));
        is_done || dismissed
    }
}
