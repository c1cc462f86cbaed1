//! The sheet that says why a table did not open or had to close, and offers to repair its journal.

use std::fmt::Display;
use std::path::Path;

use egui::{Key, Ui};
use pokar_link::LinkError;
use pokar_seat::words;
use pokar_table::{Journal, JournalError, TableId};

use crate::env::Env;
use crate::theme::TOUCH;
use crate::widgets::{Button, Sheet, columns, strip, text};

pub(crate) struct Failure {
    title: &'static str,
    paragraphs: Vec<String>,
    /// The night whose journal a repair could help.
    damaged: Option<TableId>,
}

impl Failure {
    pub(crate) fn new(reason: impl Display) -> Self {
        Self {
            title: "That did not work",
            paragraphs: vec![words::sentence(&reason.to_string())],
            damaged: None,
        }
    }

    pub(crate) fn of(error: &anyhow::Error) -> Self {
        let journal = match error.downcast_ref() {
            Some(LinkError::Journal(error)) => Some(error),
            _ => error.downcast_ref(),
        };
        let night = |path: &Path| path.file_stem()?.to_str()?.parse().ok();
        let (title, body, damaged) = match journal {
            Some(JournalError::Damaged { path, .. }) => (
                "This night's file is damaged",
                "A repair saves all that can be trusted, says what was lost, and keeps the damaged file.",
                night(path),
            ),
            Some(JournalError::Missing(_)) => (
                "This night's file is missing",
                "It has been moved or deleted. The other nights are under Nights.",
                None,
            ),
            _ => return Self::new(error),
        };
        let advice = "If another device played this night, open it there and resume here: that \
                      brings back every step.";
        Self {
            title,
            paragraphs: vec![body.into(), advice.into()],
            damaged,
        }
    }

    /// Draws the sheet, and says whether it should close.
    pub(crate) fn show(&mut self, ui: &Ui, env: &mut Env) -> bool {
        let ((read, repair), dismissed) = Sheet::new(self.title).show(ui, |ui| {
            self.paragraphs
                .iter()
                .for_each(|words| text::body(ui, words));
            let row = strip(ui, TOUCH);
            let main = |label| Button::new(label).primary().keys(&[Key::Enter]);
            if self.damaged.is_none() {
                return (main("OK").fired(ui, row), false);
            }
            let places = columns(row, 2);
            let later = Button::new("Not now").fired(ui, places[0]);
            (later, main("Repair").fired(ui, places[1]))
        });
        if let Some(night) = self.damaged.filter(|_| repair) {
            *self = Self::repair(night, env).unwrap_or_else(Self::new);
        }
        read || dismissed
    }

    fn repair(night: TableId, env: &mut Env) -> Result<Self, String> {
        let repair = Journal::repair(&env.folder()?.journal_path(night), night);
        let report = repair.map_err(|error| error.to_string())?.to_string();
        Ok(Self {
            title: "Repaired",
            paragraphs: report.lines().map(String::from).collect(),
            damaged: None,
        })
    }
}
