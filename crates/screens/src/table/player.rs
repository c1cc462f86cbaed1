//! One player's sheet, with a button for each of their offers.

use egui::Ui;
use pokar_seat::offers::{Ask, Offer, naming};
use pokar_seat::{status, words};
use pokar_table::{PlayerId, Seat};

use super::name_row::name_row;
use super::{Cx, Overlay};
use crate::theme::TOUCH;
use crate::widgets::{Button, Sheet, Tone, cells, is_wide, text};

pub(super) struct PlayerSheet {
    player: PlayerId,
    /// The index of the offer whose question fills the sheet.
    asking: Option<usize>,
    typed: String,
}

impl PlayerSheet {
    pub(super) fn new(player: PlayerId) -> Self {
        Self {
            player,
            asking: None,
            typed: String::new(),
        }
    }

    /// Says whether the sheet has done its work.
    fn contents(&mut self, ui: &mut Ui, cx: &mut Cx, seat: &Seat) -> bool {
        let offers = cx.offers.for_player(seat);
        match self.asking.map(|index| &offers[index].ask) {
            Some(Ask::Choice(question, options)) => {
                text::hint(ui, question);
                let chosen = buttons(ui, cx, options);
                chosen
                    .inspect(|&index| cx.take(options[index].clone()))
                    .is_some()
            }
            Some(&Ask::Name(player)) => {
                let name = name_row(ui, cx, &mut self.typed, "New name", "Rename");
                name.map(|name| cx.send(naming(player, name))).is_some()
            }
            _ => self.list(ui, cx, seat, offers),
        }
    }

    fn list(&self, ui: &mut Ui, cx: &mut Cx, seat: &Seat, mut offers: Vec<Offer>) -> bool {
        let (chips, state) = (
            words::count(seat.stack, "chip"),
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
            Ask::Choice(..) | Ask::Name(_) => cx.open(Self {
                player: seat.id,
                asking: Some(index),
                typed: seat.name.to_string(),
            }),
            _ => cx.take(offers.swap_remove(index)),
        }
        true
    }
}

/// Adds a button for each offer that deserves one, and returns the index of the one tapped.
fn buttons(ui: &mut Ui, cx: &Cx, offers: &[Offer]) -> Option<usize> {
    let shown = offers
        .iter()
        .enumerate()
        .filter(|(_, offer)| offer.is_shown());
    let across = if is_wide(ui) { 3 } else { 2 };
    let places = cells(ui, shown.clone().count(), across, TOUCH);
    let mut chosen = None;
    for ((index, offer), rect) in shown.zip(places) {
        let tone = if offer.is_grave {
            Tone::Danger
        } else {
            Tone::Plain
        };
        if Button::new(&offer.label)
            .tone(tone)
            .enabled(cx.armed)
            .fired(ui, rect)
        {
            chosen = Some(index);
        }
    }
    chosen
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
