//! Our own keypad for amounts, since a phone's keyboard may not reach the app.

use egui::{Align2, Event, Key, Ui, vec2};
use pokar_plumbing::{NumberError, Unit};
use pokar_seat::amount;

use super::{Button, cells, icon, strip, text};
use crate::theme::{self, GOLD, INK, MARGIN, RADIUS, TEXT, TOUCH};

/// Room for more than any table holds, with commas.
const MOST_KEYS: usize = 17;

/// A number being typed: a count, or an amount in any unit.
#[derive(Clone, Debug)]
pub(super) struct Keypad {
    /// Stands until the first key.
    suggestion: Option<u64>,
    typed: String,
    unit: Unit,
}

impl Keypad {
    pub(super) fn new(suggestion: u64, unit: Unit) -> Self {
        Self {
            suggestion: Some(suggestion),
            typed: String::new(),
            unit,
        }
    }

    /// Puts an amount in the place of what is typed.
    pub(super) fn suggest(&mut self, amount: u64) {
        *self = Self::new(amount, self.unit.clone());
    }

    /// A keyboard can type what is no amount.
    pub(super) fn value(&self) -> Result<u64, NumberError> {
        if self.suggestion.is_some() || !self.typed.contains(|key: char| key.is_ascii_digit()) {
            return Ok(self.suggestion.unwrap_or(0));
        }
        self.unit.read(&self.typed)
    }

    /// Writes any amount in this keypad's unit.
    pub(super) fn write(&self, amount: u64) -> String {
        self.unit.write(amount)
    }

    /// Adds the figure typed so far.
    pub(super) fn display(&self, ui: &mut Ui) {
        let (written, colour) = match self.suggestion {
            Some(suggestion) => (self.write(suggestion), GOLD),
            None => (self.unit.dress(&self.grouped()), TEXT),
        };
        let rect = strip(ui, TOUCH + 8.0);
        ui.painter().rect_filled(rect, RADIUS, INK);
        let room = rect.shrink2(vec2(MARGIN, 0.0));
        text::line(
            ui,
            room,
            Align2::CENTER_CENTER,
            &written,
            theme::bold(30.0),
            colour,
        );
    }

    /// What is typed, with commas in its whole part unless it has marks of its own.
    fn grouped(&self) -> String {
        let (whole, rest) = self
            .typed
            .split_at(self.typed.find('.').unwrap_or(self.typed.len()));
        match format!("0{whole}").parse() {
            Ok(whole) => amount::chips(whole) + rest,
            Err(_) => self.typed.clone(),
        }
    }

    /// Adds the keys, and takes digits from the keyboard too.
    pub(super) fn keys(&mut self, ui: &mut Ui) {
        let spare = if self.unit.places() > 0 { "." } else { "00" };
        let places = cells(ui, 12, 3, TOUCH);
        for (key, &rect) in ["1", "2", "3", "4", "5", "6", "7", "8", "9", spare, "0"]
            .iter()
            .zip(&places)
        {
            if Button::new(key).fired(ui, rect) {
                self.append(key);
            }
        }
        if Button::symbol(icon::BACKSPACE, "Delete").fired(ui, places[11]) {
            self.delete();
        }
        ui.input(|input| input.events.iter().for_each(|event| self.take(event)));
    }

    fn take(&mut self, event: &Event) {
        match event {
            Event::Text(typed) => self.append(typed),
            Event::Key {
                key: Key::Backspace,
                pressed: true,
                ..
            } => self.delete(),
            _ => {}
        }
    }

    fn append(&mut self, typed: &str) {
        for key in typed.chars() {
            let is_mark = ".,kKmM".contains(key) && !self.typed.ends_with(key);
            if (key.is_ascii_digit() || is_mark) && self.typed.len() < MOST_KEYS {
                if self.typed == "0" && key.is_ascii_digit() {
                    self.typed.clear();
                }
                self.typed.push(key);
                self.suggestion = None;
            }
        }
    }

    fn delete(&mut self) {
        self.suggestion = None;
        self.typed.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(keys: &str, money: bool) -> Option<u64> {
        let mut keypad = Keypad::new(40, Unit::money("", if money { 2 } else { 0 }));
        keypad.append(keys);
        keypad.value().ok()
    }

    #[test]
    fn the_first_digit_replaces_the_suggestion() {
        assert_eq!(
            ["x", "0", "0700"].map(|keys| typed(keys, false)),
            [40, 0, 700].map(Some)
        );
        let mut keypad = Keypad::new(40, Unit::default());
        keypad.append("0700");
        keypad.delete();
        assert_eq!(keypad.value().ok(), Some(70));
    }

    #[test]
    fn a_keyboard_types_amounts_as_any_line_takes_them() {
        let chips = ["2.5k", "1,000", "2.5"].map(|keys| typed(keys, false));
        assert_eq!(chips, [Some(2500), Some(1000), None]);
        let money = ["12.5", "0,60", "1,000", "12.509"].map(|keys| typed(keys, true));
        assert_eq!(money, [Some(1250), Some(60), Some(100_000), None]);
        let money = ["20", ".05"].map(|keys| typed(keys, true));
        assert_eq!(money, [Some(2000), Some(5)]);
    }

    #[test]
    fn a_held_key_cannot_overflow() {
        assert_eq!(typed(&"9".repeat(40), false), Some(99_999_999_999_999_999));
        assert_eq!(
            typed(&"9".repeat(40), true),
            Some(9_999_999_999_999_999_900)
        );
    }
}
