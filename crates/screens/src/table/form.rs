//! A sheet that asks for several things at once, such as a latecomer's name, place and buy-in.

use egui::{Key, Ui};
use pokar_seat::offers::{Form, Query};
use pokar_table::{Command, MAX_NAME};

use super::{Cx, Overlay};
use crate::theme::TOUCH;
use crate::widgets::{
    AmountPrompt, Answer, Button, Field, Row, Sheet, cells, columns, halves, is_wide, strip, text,
};

pub(super) struct FormSheet {
    query: Query,
    form: Form,
    typed: String,
    amounts: Vec<u64>,
    /// The keypad, and the index of the amount that it is for.
    keypad: Option<(usize, AmountPrompt)>,
    is_fresh: bool,
}

impl FormSheet {
    pub(super) fn new(query: Query, form: Form) -> Self {
        Self {
            amounts: form
                .amounts
                .iter()
                .map(|amount| amount.suggestion)
                .collect(),
            query,
            form,
            typed: String::new(),
            keypad: None,
            is_fresh: true,
        }
    }

    fn options(&mut self, ui: &mut Ui) {
        let Form {
            heading,
            options,
            picked,
            ..
        } = &mut self.form;
        if options.is_empty() {
            return;
        }
        text::hint(ui, heading);
        for (index, rect) in cells(ui, options.len(), 3, TOUCH).into_iter().enumerate() {
            if Button::new(&options[index])
                .selected(index == *picked)
                .fired(ui, rect)
            {
                *picked = index;
            }
        }
    }

    fn amount(&mut self, ui: &mut Ui, index: usize) {
        let (asked, unit, amount) = (
            &self.form.amounts[index],
            &self.form.unit,
            &mut self.amounts[index],
        );
        let is_typed = if asked.usual.is_empty() {
            Row::new(&asked.label)
                .value(&unit.write(*amount))
                .tapped(ui)
        } else {
            text::hint(ui, &asked.label);
            let places = columns(strip(ui, TOUCH), asked.usual.len() + 1);
            for (&usual, &rect) in asked.usual.iter().zip(&places) {
                if Button::new(&unit.compact(usual))
                    .selected(usual == *amount)
                    .fired(ui, rect)
                {
                    *amount = usual;
                }
            }
            let is_other = !asked.usual.contains(amount);
            let label = if is_other {
                unit.compact(*amount)
            } else {
                "Other".to_owned()
            };
            Button::new(&label)
                .selected(is_other)
                .fired(ui, places[asked.usual.len()])
        };
        if is_typed {
            let prompt = AmountPrompt::new(&asked.label, "Set to", *amount);
            self.keypad = Some((index, prompt.unit(unit.clone())));
        }
    }

    /// The command, or why the host would not take it. What is refused stays, to be corrected.
    fn command(&self, cx: &Cx) -> anyhow::Result<Option<Command>> {
        let name = self.form.name.map(|_| self.typed.parse()).transpose()?;
        let command = self.form.command(name, self.form.picked, &self.amounts);
        match command
            .as_ref()
            .and_then(|command| cx.offers.refusal(command))
        {
            Some(refusal) => Err(refusal.into()),
            None => Ok(command),
        }
    }
}

impl Overlay for FormSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        if let Some((index, prompt)) = &mut self.keypad {
            match prompt.show(ui, true) {
                Answer::Open => return false,
                Answer::Cancelled => {}
                Answer::Given(amount) => self.amounts[*index] = amount,
            }
            self.keypad = None;
            ui.request_repaint();
            return false;
        }
        let (title, mut is_given) = (self.query.title.clone(), false);
        let ((), dismissed) = Sheet::new(&title).wide().show(ui, |ui| {
            let options_half = usize::from(is_wide(ui));
            halves(ui, |ui, half| {
                if half == 0 && !self.query.body.is_empty() {
                    text::body(ui, &self.query.body);
                }
                if let (0, Some(label)) = (half, self.form.name) {
                    let field = Field::new(&mut self.typed, label).limit(MAX_NAME).show(ui);
                    is_given |= Field::entered(&field);
                    // A new sheet is measured first, and meanwhile its widgets cannot keep the focus.
                    self.is_fresh &= !field.has_focus();
                    if self.is_fresh {
                        field.request_focus();
                    }
                }
                if half == options_half {
                    self.options(ui);
                }
                if half == usize::from(self.form.options.is_empty()) {
                    (0..self.amounts.len()).for_each(|index| self.amount(ui, index));
                }
                if half != options_half {
                    let is_named = self.form.name.is_none() || !self.typed.trim().is_empty();
                    let yes = Button::new(self.query.verb).primary().keys(&[Key::Enter]);
                    let rect = strip(ui, TOUCH + 8.0);
                    is_given |= yes.enabled(cx.armed && is_named).fired(ui, rect);
                }
            });
        });
        if is_given && cx.armed {
            match self.command(cx) {
                Ok(command) => return command.map(|command| cx.send(command)).is_some(),
                Err(reason) => cx.env.toast.complain(reason),
            }
        }
        dismissed
    }
}
