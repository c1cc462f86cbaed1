//! Cards as they are stored and sent: `"AhKd"`.

use std::ops::Deref;

use pokar_cards::{Card, ParseCardError, parse_cards};
use serde::{Deserialize, Serialize};

/// Face-up cards, in the order in which they were dealt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cards(pub Vec<Card>);

impl Deref for Cards {
    type Target = [Card];

    fn deref(&self) -> &[Card] {
        &self.0
    }
}

impl From<Cards> for String {
    fn from(cards: Cards) -> Self {
        cards.iter().map(Card::to_string).collect()
    }
}

impl TryFrom<String> for Cards {
    type Error = ParseCardError;

    fn try_from(text: String) -> Result<Self, ParseCardError> {
        parse_cards(&text).map(Self)
    }
}

/// The cards with spaces between them, for people.
pub(crate) fn spaced(cards: &[Card]) -> String {
    let names: Vec<String> = cards.iter().map(Card::to_string).collect();
    names.join(" ")
}
