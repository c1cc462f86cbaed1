//! Our own keypad for amounts, since a phone's keyboard may not reach the app.

use egui::{Align2, Event, Key, Ui, vec2};
use pokar_seat::amount;

use super::{Button, cells, icon, strip, text};
use crate::theme::{self, GOLD, INK, MARGIN, RADIUS, TEXT, TOUCH};

/// More than any table holds, and far from overflow.
const MOST_DIGITS: usize = 13;

/// A number being typed: whole chips, or money with two decimals.
#[derive(Clone, Debug)]
pub(super) struct Keypad {
    /// Stands until the first key.
    suggestion: Option<u64>,
    whole: String,
    /// The digits after the point, once there is one.
    fraction: Option<String>,
    money: bool,
}

impl Keypad {
    pub(super) fn new(suggestion: u64, money: bool) -> Self {
        Self {
            suggestion: Some(suggestion),
            whole: String::new(),
            fraction: None,
            money,
        }
    }

    /// In chips, or in hundredths if this is money.
    pub(super) fn value(&self) -> u64 {
        let digits = match (self.money, self.fraction.as_deref()) {
            (true, fraction) => format!("{}{:0<2}", self.whole, fraction.unwrap_or("")),
            (false, _) => self.whole.clone(),
        };
        self.suggestion
            .unwrap_or_else(|| digits.parse().unwrap_or(0))
    }

    /// Writes any amount in this keypad's unit.
    pub(super) fn write(&self, amount: u64) -> String {
        if self.money {
            amount::money(amount)
        } else {
            amount::chips(amount)
        }
    }

    /// Adds the figure typed so far.
    pub(super) fn display(&self, ui: &mut Ui) {
        let whole = amount::chips(self.whole.parse().unwrap_or(0));
        let (written, colour) = match (self.suggestion, &self.fraction) {
            (Some(suggestion), _) => (self.write(suggestion), GOLD),
            (None, Some(fraction)) => (format!("{whole}.{fraction}"), TEXT),
            (None, None) => (whole, TEXT),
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

    /// Adds the keys, and takes digits from the keyboard too.
    pub(super) fn keys(&mut self, ui: &mut Ui) {
        let spare = if self.money { "." } else { "00" };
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
            match (key, &mut self.fraction) {
                ('.' | ',', None) if self.money => self.fraction = Some(String::new()),
                ('0'..='9', Some(fraction)) if fraction.len() < 2 => fraction.push(key),
                ('0', None) if self.whole.is_empty() => {}
                ('0'..='9', None) if self.whole.len() < MOST_DIGITS => self.whole.push(key),
                _ => continue,
            }
            self.suggestion = None;
        }
    }

    fn delete(&mut self) {
        self.suggestion = None;
        match self.fraction.as_mut().map(String::pop) {
            Some(Some(_)) => {}
            Some(None) => self.fraction = None,
            None => drop(self.whole.pop()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(keys: &str, money: bool) -> Keypad {
        let mut keypad = Keypad::new(40, money);
        keypad.append(keys);
        keypad
    }

    #[test]
    fn the_first_digit_replaces_the_suggestion() {
        assert_eq!(typed("x", false).value(), 40);
        assert_eq!(typed("0", false).value(), 0);
        let mut keypad = typed("07,00", false);
        assert_eq!(keypad.value(), 700);
        keypad.delete();
        assert_eq!(keypad.value(), 70);
    }

    #[test]
    fn money_has_two_decimals_at_most() {
        let values = ["20", "12.5", "12,509", ".05"].map(|keys| typed(keys, true).value());
        assert_eq!(values, [2000, 1250, 1250, 5]);
    }

    #[test]
    fn a_held_key_cannot_overflow() {
        assert_eq!(typed(&"9".repeat(40), true).value(), 999_999_999_999_900);
    }
}
