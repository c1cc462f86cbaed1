//! A sheet for picking any number of winners.

use egui::{Key, Ui};
use pokar_seat::offers::WinnersAsk;
use pokar_table::{PlayerId, Showdown, Wording};

use super::{Cx, Overlay};
use crate::theme::TOUCH;
use crate::widgets::{Button, Sheet, cells, is_wide, strip, text};

pub(super) struct Winners {
    ask: WinnersAsk,
    picked: Vec<PlayerId>,
    /// The pot that must still be waiting, unless this is about a past one.
    pot: Option<Showdown>,
}

impl Winners {
    pub(super) fn new(cx: &Cx, pot: &Showdown, picked: Vec<PlayerId>) -> Self {
        let (ask, pot) = (cx.offers.winners(pot), Some(pot.clone()));
        Self { ask, picked, pot }
    }

    pub(super) fn split(cx: &Cx, pot: &Showdown) -> Self {
        Self {
            pot: Some(pot.clone()),
            ..Self::past(cx.offers.winners(pot))
        }
    }

    /// With two in the pot, a split can only be between both.
    pub(super) fn past(ask: WinnersAsk) -> Self {
        let picked = if ask.eligible.len() == 2 {
            ask.eligible.clone()
        } else {
            Vec::new()
        };
        Self {
            ask,
            picked,
            pot: None,
        }
    }
}

impl Overlay for Winners {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let Self { ask, picked, pot } = self;
        let waits = |pot: &Showdown| {
            let now = cx.view.showdown.as_ref();
            now.is_some_and(|now| (&now.which, &now.eligible) == (&pot.which, &pot.eligible))
        };
        if !pot.as_ref().is_none_or(waits) {
            return true;
        }
        let (award, dismissed) = Sheet::new(&ask.title).wide().show(ui, |ui| {
            text::hint(ui, "Pick more than one to split it.");
            let across = if is_wide(ui) { 3 } else { 2 };
            for (&player, rect) in
                ask.eligible
                    .iter()
                    .zip(cells(ui, ask.eligible.len(), across, TOUCH))
            {
                let place = picked.iter().position(|&other| other == player);
                if Button::new(&cx.name(player))
                    .selected(place.is_some())
                    .fired(ui, rect)
                {
                    match place {
                        Some(place) => drop(picked.remove(place)),
                        None => picked.push(player),
                    }
                }
            }
            let amount = cx.voice.chips(ask.amount);
            let label = match picked.as_slice() {
                [] => format!("Award {amount}"),
                [winner] => format!("Award {amount} to {}", cx.name(*winner)),
                winners => format!("Split {amount} between {}", winners.len()),
            };
            let rect = strip(ui, TOUCH + 8.0);
            Button::new(&label)
                .primary()
                .enabled(cx.armed && !picked.is_empty())
                .keys(&[Key::Enter])
                .fired(ui, rect)
        });
        if award {
            cx.send(ask.command(picked));
        }
        award || dismissed
    }
}
