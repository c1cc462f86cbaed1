//! Our own keypad for amounts, since a phone's keyboard may not reach the app.

use egui::{Align2, Event, Key, Ui, vec2};

use super::{Button, cells, icon, strip, text};
use crate::screens::theme::{self, GOLD, INK, MARGIN, RADIUS, TEXT, TOUCH};

/// Twelve digits: more than any table holds, and far from overflow.
const LARGEST: u64 = 999_999_999_999;

/// A whole number being typed.
#[derive(Clone, Debug)]
pub(crate) struct Keypad {
    value: u64,
    /// The value was suggested, so the first digit replaces it.
    suggested: bool,
}

impl Keypad {
    pub(crate) fn new(suggestion: u64) -> Self {
        Self {
            value: suggestion,
            suggested: true,
        }
    }

    pub(crate) fn value(&self) -> u64 {
        self.value
    }

    /// Adds the figure typed so far, as `written`.
    pub(crate) fn display(&self, ui: &mut Ui, written: &str) {
        let rect = strip(ui, TOUCH + 8.0);
        ui.painter().rect_filled(rect, RADIUS, INK);
        let colour = if self.suggested { GOLD } else { TEXT };
        let room = rect.shrink2(vec2(MARGIN, 0.0));
        text::line(
            ui,
            room,
            Align2::CENTER_CENTER,
            written,
            theme::bold(30.0),
            colour,
        );
    }

    /// Adds the keys, and takes digits from the keyboard too.
    pub(crate) fn keys(&mut self, ui: &mut Ui) {
        const DIGITS: [&str; 11] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "00", "0"];
        let places = cells(ui, 12, 3, TOUCH);
        for (digits, &rect) in DIGITS.iter().zip(&places) {
            if Button::new(digits).at(ui, rect).clicked() {
                self.append(digits);
            }
        }
        if Button::symbol(icon::BACKSPACE, "Delete")
            .at(ui, places[11])
            .clicked()
        {
            self.delete();
        }
        if !ui.text_edit_focused() {
            ui.input(|input| input.events.iter().for_each(|event| self.take(event)));
        }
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
        for digit in typed.chars().filter_map(|c| c.to_digit(10)) {
            let kept = if std::mem::take(&mut self.suggested) {
                0
            } else {
                self.value
            };
            if kept <= LARGEST / 10 {
                self.value = kept * 10 + u64::from(digit);
            }
        }
    }

    fn delete(&mut self) {
        self.value /= 10;
        self.suggested = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_digit_replaces_the_suggestion() {
        let mut keypad = Keypad::new(40);
        keypad.append("7");
        keypad.append("x00");
        assert_eq!(keypad.value(), 700);
        keypad.delete();
        assert_eq!(keypad.value(), 70);
    }

    #[test]
    fn a_held_key_cannot_overflow() {
        let mut keypad = Keypad::new(u64::MAX);
        keypad.append(&"9".repeat(40));
        assert_eq!(keypad.value(), LARGEST);
    }
}
