//! Whether the buttons still mean what they did.

use pokar_table::{Link, Showdown, Street, Turn, View};

use crate::ViewExt;

/// All in a view that decides which moves are on offer. A rival's rebuy is no part of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    hand: u64,
    street: Option<Street>,
    turn: Option<Turn>,
    showdown: Option<Showdown>,
    can_deal: bool,
    link: Link,
}

impl Moment {
    /// The moment that `view` shows.
    pub fn of(view: &View) -> Self {
        Self {
            hand: view.hand,
            street: view.street,
            turn: view.turn.clone(),
            showdown: view.showdown.clone(),
            can_deal: view.can_deal(),
            link: view.link,
        }
    }
}
