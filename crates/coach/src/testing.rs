//! Shorthand for the tests.

use pokar_cards::{Card, parse_cards};

pub(crate) fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

pub(crate) fn hole(text: &str) -> [Card; 2] {
    cards(text).try_into().unwrap()
}
