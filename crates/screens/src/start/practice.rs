//! Setting up a practice.

use egui::{Key, Ui};
use pokar_seat::Plan;
use pokar_seat::practice::{OPPONENTS, Setup, Style, USUAL_NAME};
use pokar_table::MAX_NAME;

use super::Next;
use crate::env::Env;
use crate::preferences::{PracticeChoices, Preferences};
use crate::stakes::StakesEditor;
use crate::styles::{self, STYLES};
use crate::theme::TOUCH;
use crate::widgets::{Button, Field, Page, halves, segmented, text};

pub(crate) struct NewPractice {
    choices: PracticeChoices,
    editor: StakesEditor,
}

impl NewPractice {
    pub(super) fn new(preferences: &Preferences) -> Self {
        let choices = Some(&preferences.practice).filter(|saved| {
            OPPONENTS.contains(&saved.opponents)
                && styles::find(&saved.style).is_some()
                && saved.settings.check().is_ok()
                && saved.settings.tournament.is_none()
        });
        Self {
            choices: choices.cloned().unwrap_or_default(),
            editor: StakesEditor::default(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Next> {
        let page = Page::new("Practice").wide().footer(TOUCH + 8.0);
        let page = page.show(ui, |ui| {
            halves(ui, |ui, half| match half {
                0 => self.opponents(ui),
                _ => self.player(ui),
            });
        });
        let start = Button::new("Deal the first hand").primary();
        let start = start.keys(&[Key::Enter]).fired(ui, page.footer);
        if let Err(reason) = self.editor.sheets(ui, &mut self.choices.settings) {
            env.toast.complain(reason);
        }
        if start {
            match self.setup() {
                Ok(setup) => {
                    env.preferences.practice = self.choices.clone();
                    return Next::table(Plan::Practice(setup));
                }
                Err(reason) => env.toast.complain(reason),
            }
        }
        Next::home_if(page.back)
    }

    fn opponents(&mut self, ui: &mut Ui) {
        text::heading(ui, "Opponents");
        let labels: Vec<String> = OPPONENTS.map(|count| count.to_string()).collect();
        let counts: Vec<_> = OPPONENTS.zip(labels.iter().map(String::as_str)).collect();
        segmented(ui, &mut self.choices.opponents, &counts);

        text::heading(ui, "How they play");
        let mut picked = self.choices.style.as_str();
        let choices = STYLES.map(|style| (style.name, style.label));
        // Five labels do not fit across a phone.
        segmented(ui, &mut picked, &choices[..2]);
        segmented(ui, &mut picked, &choices[2..]);
        text::hint(ui, styles::find(picked).map_or("", |style| style.about));
        self.choices.style = picked.to_owned();
    }

    fn player(&mut self, ui: &mut Ui) {
        text::heading(ui, "You and the stakes");
        let name = Field::new(&mut self.choices.name, "Your name");
        name.limit(MAX_NAME).show(ui);
        self.editor.for_practice(ui, &mut self.choices.settings);
    }

    fn setup(&self) -> anyhow::Result<Setup> {
        let choices = &self.choices;
        let name = Some(choices.name.trim()).filter(|name| !name.is_empty());
        let player = name.unwrap_or(USUAL_NAME).parse()?;
        let mut setup = Setup::new(player, choices.opponents, Style::open(&choices.style)?);
        setup.settings = choices.settings.clone();
        Ok(setup)
    }
}
