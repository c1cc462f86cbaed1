//! Choosing the season's dates.

use egui::{Key, Ui};
use pokar_seat::season::{Day, Period, Span};

use crate::theme::TOUCH;
use crate::widgets::{Button, Field, Row, Sheet, cells, columns, icon, strip, text};

#[derive(Default)]
pub(super) struct Dates {
    period: Period,
    /// Two dates of the player's own, which stand in place of the period.
    own: Option<Span>,
    typed: [String; 2],
    /// Why those could not be used.
    fault: Option<String>,
    is_asking: bool,
}

impl Dates {
    pub(super) fn span(&self, today: Day) -> Span {
        self.own.unwrap_or_else(|| self.period.span(today))
    }

    /// Adds the row that says which dates are shown, and opens the sheet.
    pub(super) fn row(&mut self, ui: &mut Ui, span: Span) {
        let label = self.own.map_or(self.period.label(), |_| "Chosen");
        let note = match span == Span::default() {
            true => String::new(),
            false => pokar_seat::words::sentence(&span.to_string()),
        };
        let row = Row::new("Dates").icon(icon::CLOCK).note(&note);
        self.is_asking |= row.value(label).tapped(ui);
    }

    /// Shows the sheet, if it is open.
    pub(super) fn ask(&mut self, ui: &Ui) {
        if self.is_asking {
            let (chosen, dismissed) =
                Sheet::new("Dates").show(ui, |ui| self.usual(ui) | self.any_two(ui));
            self.is_asking = !(chosen || dismissed);
            self.fault.take_if(|_| !self.is_asking);
        }
    }

    fn usual(&mut self, ui: &mut Ui) -> bool {
        let mut chosen = false;
        for (period, place) in Period::ALL
            .into_iter()
            .zip(cells(ui, Period::ALL.len(), 3, TOUCH))
        {
            let is_shown = self.own.is_none() && period == self.period;
            if Button::new(period.label())
                .selected(is_shown)
                .fired(ui, place)
            {
                (self.period, self.own, chosen) = (period, None, true);
            }
        }
        chosen
    }

    fn any_two(&mut self, ui: &mut Ui) -> bool {
        match &self.fault {
            Some(fault) => text::error(ui, fault),
            None => text::hint(
                ui,
                "Or type dates, such as 2026-09-01. Either can stay empty.",
            ),
        }
        let places = columns(strip(ui, TOUCH), 2);
        let [first, last] = &mut self.typed;
        if Field::entered(&Field::new(first, "First day").limit(40).at(ui, places[0])) {
            Field::focus(ui, "Last day");
        }
        let entered = Field::entered(&Field::new(last, "Last day").limit(40).at(ui, places[1]));
        let (button, place) = (Button::new("Show these dates").primary(), strip(ui, TOUCH));
        if !(button.keys(&[Key::Enter]).fired(ui, place) || entered) {
            return false;
        }
        match self.read() {
            Ok(span) => (self.own, self.fault) = (Some(span), None),
            Err(fault) => self.fault = Some(fault.to_string()),
        }
        self.fault.is_none()
    }

    fn read(&self) -> anyhow::Result<Span> {
        let day = |typed: &String| {
            (!typed.trim().is_empty())
                .then(|| typed.parse())
                .transpose()
        };
        Span::new(day(&self.typed[0])?, day(&self.typed[1])?)
    }
}
