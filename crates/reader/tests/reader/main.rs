//! The reader on drawn tables. Real photos are measured apart: see docs/reference/cards.md.

mod agreement;
mod layout;
mod reading;
mod table;
mod teaching;

use pokar_cards::{Card, parse_cards};
use pokar_reader::Reading;

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

/// The sure cards from left to right, as in `"Ah Kd"`.
fn names(reading: &Reading) -> String {
    let cards = reading.cards().into_iter();
    let names: Vec<_> = cards.map(|seen| seen.card.to_string()).collect();
    names.join(" ")
}
