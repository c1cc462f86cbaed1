//! A sheet that asks for an amount.

use std::ops::RangeInclusive;

use egui::{Align2, Context, Key, Ui};
use pokar_plumbing::Unit;

use super::keypad::Keypad;
use super::slider::slider;
use super::{Button, Sheet, halves, is_wide, strip, text};
use crate::theme::{self, GAP, MUTED, ORANGE, SMALL, TOUCH};

/// Where a question stands after a frame.
pub(crate) enum Answer<T> {
    Open,
    Cancelled,
    Given(T),
}

/// A question answered on the keypad.
pub(crate) struct AmountPrompt {
    title: String,
    verb: &'static str,
    hint: String,
    range: Option<RangeInclusive<u64>>,
    /// The range has a slider, which stops at multiples of this.
    step: Option<u64>,
    keypad: Keypad,
}

impl AmountPrompt {
    /// Asks for a whole number. `verb` goes on the button, before the amount.
    pub(crate) fn new(title: impl Into<String>, verb: &'static str, suggestion: u64) -> Self {
        let keypad = Keypad::new(suggestion, Unit::default());
        Self {
            title: title.into(),
            verb,
            hint: String::new(),
            range: None,
            step: None,
            keypad,
        }
    }

    /// Asks for an amount in `unit` instead.
    pub(crate) fn unit(self, unit: Unit) -> Self {
        Self {
            keypad: Keypad::new(self.keypad.value().unwrap_or(0), unit),
            ..self
        }
    }

    /// Adds a slider over the range, which stops at its ends and at multiples of `step`.
    pub(crate) fn slider(self, step: u64) -> Self {
        Self {
            step: Some(step),
            ..self
        }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: hint.into(),
            ..self
        }
    }

    /// Takes no answer outside `range`, and says so.
    pub(crate) fn range(self, range: RangeInclusive<u64>) -> Self {
        Self {
            range: Some(range),
            ..self
        }
    }

    /// Shows the sheet. It takes no answer unless `armed`.
    pub(crate) fn show(&mut self, ctx: &Context, armed: bool) -> Answer<u64> {
        let title = self.title.clone();
        let mut given = false;
        let ((), dismissed) = Sheet::new(&title).wide().show(ctx, |ui| {
            let wide = is_wide(ui);
            halves(ui, |ui, half| {
                if half == 0 {
                    self.keypad.display(ui);
                    self.explain(ui);
                    if let Some((range, step)) = self.range.as_ref().zip(self.step)
                        && let Some(amount) =
                            slider(ui, self.keypad.value().unwrap_or(0), range, step)
                    {
                        self.keypad.suggest(amount);
                    }
                } else {
                    self.keypad.keys(ui);
                }
                if (half == 0) == wide {
                    // Beside the keys, the button ends level with them.
                    if wide {
                        ui.add_space(
                            (3.0 * (TOUCH + GAP) - 2.0 * GAP - ui.min_rect().height()).max(0.0),
                        );
                    }
                    given = self.confirm(ui, armed);
                }
            });
        });
        match self.keypad.value() {
            Ok(value) if given => Answer::Given(value),
            _ if dismissed => Answer::Cancelled,
            _ => Answer::Open,
        }
    }

    fn is_valid(&self) -> bool {
        let is_in_range = |value| {
            self.range
                .as_ref()
                .is_none_or(|range| range.contains(&value))
        };
        self.keypad.value().is_ok_and(is_in_range)
    }

    fn explain(&self, ui: &mut Ui) {
        if let Err(fault) = self.keypad.value() {
            text::error(ui, &fault.to_string());
        } else if !self.hint.is_empty() {
            text::hint(ui, &self.hint);
        }
        // One line whatever it says, so that the keys stay where they are.
        if let Some(range) = &self.range {
            let [least, most] = [range.start(), range.end()].map(|&end| self.keypad.write(end));
            let colour = if self.is_valid() { MUTED } else { ORANGE };
            let (rect, words) = (strip(ui, 20.0), format!("From {least} to {most}"));
            text::line(
                ui,
                rect,
                Align2::CENTER_CENTER,
                &words,
                theme::regular(SMALL + 1.0),
                colour,
            );
        }
    }

    fn confirm(&self, ui: &mut Ui, armed: bool) -> bool {
        let label = match self.keypad.value() {
            Ok(value) => format!("{} {}", self.verb, self.keypad.write(value)),
            Err(_) => self.verb.to_owned(),
        };
        let rect = strip(ui, TOUCH + 8.0);
        Button::new(&label)
            .primary()
            .enabled(armed && self.is_valid())
            .keys(&[Key::Enter])
            .fired(ui, rect)
    }
}
