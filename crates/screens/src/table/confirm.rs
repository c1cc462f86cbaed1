//! A question before a step that costs chips or cannot be taken back lightly.

use egui::{Key, Ui};
use pokar_table::{Command, View};

use super::guard::Moment;
use super::{Cx, Overlay};
use crate::theme::TOUCH;
use crate::widgets::{Button, Sheet, columns, strip, text};

/// What a yes does.
pub(super) enum Deed {
    Send(Command),
    TakeOver,
    CloseTable,
}

/// It closes by itself if what it asks about has changed.
pub(super) struct Confirm {
    title: String,
    body: String,
    yes: String,
    deed: Deed,
    asked_at: (Moment, Option<String>),
}

impl Confirm {
    pub(super) fn new(
        view: &View,
        title: impl Into<String>,
        yes: impl Into<String>,
        deed: Deed,
    ) -> Self {
        let asked_at = (Moment::of(view), view.undo.clone());
        Self {
            title: title.into(),
            body: String::new(),
            yes: yes.into(),
            deed,
            asked_at,
        }
    }

    pub(super) fn body(self, body: impl Into<String>) -> Self {
        Self {
            body: body.into(),
            ..self
        }
    }

    fn is_stale(&self, view: &View) -> bool {
        match self.deed {
            Deed::Send(Command::Undo) => self.asked_at.1 != view.undo,
            Deed::Send(Command::Act(_) | Command::ActFor(..) | Command::Muck(_))
            | Deed::TakeOver => self.asked_at.0 != Moment::of(view),
            Deed::Send(Command::Misdeal) => view.street.is_none(),
            Deed::Send(_) | Deed::CloseTable => false,
        }
    }
}

impl Overlay for Confirm {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        if self.is_stale(cx.view) {
            return true;
        }
        let ((no, yes), dismissed) = Sheet::new(&self.title).show(ui, |ui| {
            if !self.body.is_empty() {
                text::body(ui, &self.body);
                ui.add_space(4.0);
            }
            let places = columns(strip(ui, TOUCH + 8.0), 2);
            // A command that waits for a lost host must not keep a player from leaving it.
            let armed = if matches!(self.deed, Deed::Send(_)) {
                cx.armed
            } else {
                cx.settled
            };
            let yes = Button::new(&self.yes)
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
                    if let Some(session) = cx.sitting.real() {
                        session.take_over();
                        cx.sent += 1;
                    }
                }
                Deed::CloseTable => cx.left = true,
            }
        }
        yes || no || dismissed
    }
}
