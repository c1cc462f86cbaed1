//! A question before a step that costs chips or cannot be taken back lightly.

use egui::{Key, Ui};
use pokar_seat::offers::Query;
use pokar_seat::{Moment, status};
use pokar_table::{Command, Facts, View};

use super::{Cx, Overlay};
use crate::theme::TOUCH;
use crate::widgets::{Button, Sheet, columns, strip, text};

/// Closes the table, after asking unless nothing is at stake.
pub(super) fn close_table(cx: &mut Cx) {
    if cx.is_demo {
        cx.left = true;
        return;
    }
    let query = Query::new("Close the table?", status::on_closing(cx.view), "Close it");
    cx.open(Confirm::new(cx.view, query, Deed::CloseTable));
}

/// What a yes does.
pub(super) enum Deed {
    Send(Command),
    TakeOver,
    CloseTable,
}

/// It closes by itself if what it asks about has changed.
pub(super) struct Confirm {
    query: Query,
    deed: Deed,
    asked_at: (Moment, Option<Facts>),
}

impl Confirm {
    pub(super) fn new(view: &View, query: Query, deed: Deed) -> Self {
        let asked_at = (Moment::of(view), view.undo_step.clone());
        Self {
            query,
            deed,
            asked_at,
        }
    }

    fn is_stale(&self, cx: &Cx) -> bool {
        match &self.deed {
            Deed::Send(Command::Undo) => self.asked_at.1 != cx.view.undo_step,
            Deed::Send(Command::Act(_) | Command::ActFor(..) | Command::Muck(_))
            | Deed::TakeOver => self.asked_at.0 != Moment::of(cx.view),
            Deed::Send(command) => !cx.offers.allows(command),
            Deed::CloseTable => false,
        }
    }
}

impl Overlay for Confirm {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        if self.is_stale(cx) {
            return true;
        }
        let ((no, yes), dismissed) = Sheet::new(&self.query.title).show(ui, |ui| {
            if !self.query.body.is_empty() {
                text::body(ui, &self.query.body);
                ui.add_space(4.0);
            }
            let places = columns(strip(ui, TOUCH + 8.0), 2);
            // A command that waits for a lost host must not keep a player from leaving it.
            let armed = if matches!(self.deed, Deed::Send(_)) {
                cx.armed
            } else {
                cx.settled
            };
            let yes = Button::new(self.query.verb)
                .primary()
                .enabled(armed)
                .keys(&[Key::Enter]);
            (
                Button::new("Cancel").fired(ui, places[0]),
                yes.fired(ui, places[1]),
            )
        });
        if yes {
            match &self.deed {
                Deed::Send(command) => cx.send(command.clone()),
                Deed::TakeOver => {
                    if let Err(reason) = cx.sitting.take_over() {
                        cx.env.toast.complain(reason);
                    }
                }
                Deed::CloseTable => cx.left = true,
            }
        }
        yes || no || dismissed
    }
}
