//! The list of players on this device, as it is typed.

use egui::Ui;
use pokar_table::{MAX_NAME, MAX_SEATS, Name};

use crate::theme::{GAP, TOUCH};
use crate::widgets::{Button, Field, icon, icon_button, strip};

pub(super) struct Names {
    pub typed: Vec<String>,
    /// Two for a hotseat game, where a blank stands for "Player 2". One at a linked table, where
    /// the others must know who you are.
    least: usize,
    /// The last field is new, and should take the typing.
    added: bool,
}

impl Names {
    pub(super) fn new(remembered: &[String], least: usize) -> Self {
        let mut typed = remembered.to_vec();
        typed.resize(typed.len().clamp(least, MAX_SEATS), String::new());
        Self {
            typed,
            least,
            added: false,
        }
    }

    fn label(&self, index: usize) -> String {
        match (self.least, index) {
            (1, 0) => "Your name".to_owned(),
            _ => format!("Player {}", index + 1),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        if std::mem::take(&mut self.added) {
            Field::focus(ui, &self.label(self.typed.len() - 1));
        }
        let mut removed = None;
        for index in 0..self.typed.len() {
            let (label, mut rect) = (self.label(index), strip(ui, TOUCH));
            if self.typed.len() > self.least {
                let cross = rect.with_min_x(rect.right() - TOUCH);
                rect.max.x = cross.left() - GAP / 2.0;
                if icon_button(
                    ui,
                    cross,
                    icon::CLOSE,
                    &format!("Remove player {}", index + 1),
                ) {
                    removed = Some(index);
                }
            }
            let field = Field::new(&mut self.typed[index], &label)
                .limit(MAX_NAME)
                .at(ui, rect);
            // Enter goes on to the next name. After the last, it is left for the page's button.
            if index + 1 < self.typed.len() && Field::entered(&field) {
                Field::focus(ui, &self.label(index + 1));
            }
        }
        if let Some(index) = removed {
            self.typed.remove(index);
        }
        let label = if self.least == 1 {
            "Add a player on this device"
        } else {
            "Add a player"
        };
        if self.typed.len() < MAX_SEATS
            && Button::new(label).icon(icon::ADD_PLAYER).show(ui).clicked()
        {
            self.added = true;
            self.typed.push(String::new());
        }
    }

    /// The names, or what is wrong with them.
    pub(super) fn read(&self) -> Result<Vec<Name>, String> {
        let mut names: Vec<Name> = Vec::new();
        for (index, typed) in self.typed.iter().enumerate() {
            let name = match (typed.trim(), self.least) {
                ("", 1) if index == 0 => return Err("type your name first".into()),
                ("", 1) => continue,
                ("", _) => self.label(index).parse(),
                (typed, _) => typed.parse::<Name>(),
            };
            let name = name.map_err(|refusal| refusal.to_string())?;
            if names.iter().any(|other| other.matches(name.as_str())) {
                return Err(format!("two players are called {name}"));
            }
            names.push(name);
        }
        Ok(names)
    }
}
