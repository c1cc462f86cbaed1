//! The options for how amounts are counted, and which sizes of bet have buttons.

use egui::{Context, Ui};
use pokar_seat::Tastes;
use pokar_seat::amount::Counting;
use pokar_seat::sizes::{self, Sizes};
use pokar_table::Settings;

use crate::widgets::{Button, Field, Row, Sheet, segmented, text};

type List = fn(&mut Tastes) -> &mut Sizes;

/// Each list of sizes, with its name.
const LISTS: [(&str, List); 2] = [
    ("Raise sizes", |tastes| &mut tastes.raises),
    ("Bet sizes", |tastes| &mut tastes.bets),
];

/// The list that is being edited, and what is typed.
#[derive(Default)]
pub(super) struct TastesEditor(Option<(usize, String)>);

impl TastesEditor {
    /// Adds the options, with the units that a table of these `settings` has.
    pub(super) fn rows(&mut self, ui: &mut Ui, tastes: &mut Tastes, settings: &Settings) {
        text::heading(ui, "Amounts");
        let choices = Counting::choices(settings);
        let is_offered = |counting: &Counting| choices.iter().any(|choice| choice.0 == *counting);
        let mut picked = Some(tastes.counting).filter(is_offered).unwrap_or_default();
        if segmented(ui, &mut picked, &choices) {
            tastes.counting = picked;
        }
        for (index, (title, list)) in LISTS.into_iter().enumerate() {
            let sizes = list(tastes).to_string();
            if Row::new(title).value(&sizes).tapped(ui) {
                self.0 = Some((index, sizes));
            }
        }
    }

    /// Shows the sheet that is open, if any.
    pub(super) fn sheet(&mut self, ctx: &Context, tastes: &mut Tastes) {
        let Some((index, typed)) = &mut self.0 else {
            return;
        };
        let (title, list) = LISTS[*index];
        let (given, dismissed) = Sheet::new(title).show(ctx, |ui| {
            text::hint(ui, sizes::FORM);
            let field = Field::new(typed, "Sizes").limit(40).show(ui);
            let read = typed.parse::<Sizes>();
            if let Err(reason) = &read {
                text::error(ui, &reason.to_string());
            }
            let done = Button::new("Set the sizes")
                .primary()
                .enabled(read.is_ok())
                .show(ui);
            read.ok()
                .filter(|_| done.clicked() || Field::entered(&field))
        });
        if given.is_some() || dismissed {
            self.0 = None;
        }
        if let Some(given) = given {
            *list(tastes) = given;
        }
    }
}
