//! Watches the table: its arms, the hands on them, and the cards that they leave.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use pokar_reader::Deck;
use pokar_vision::Target;
use pokar_vision::glam::Vec2;

use crate::arms::ArmSpotter;
use crate::grid::moved;
use crate::ground::Ground;
use crate::hands::HandSpotter;
use crate::tabletop::{Tabletop, board};
use crate::{Glance, Hand, Lying};

/// The seconds taken to lie between frames whose own times do not advance.
const USUAL_INTERVAL: f32 = 1.0 / 30.0;

/// What is happening on the table. Places are the x and z of mat space.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Watched {
    /// For how long the table has been watched.
    pub seconds: f64,
    /// How much of it has changed in that time, in square metres.
    pub changed: f32,
    /// The hands in view.
    pub hands: Vec<Hand>,
    /// The last double knock, and how many there have been. It stays, so that a reader who skips
    /// frames misses none.
    pub knock: Option<(Hand, u32)>,
    /// The cards that have been read, and still lie there.
    pub cards: Vec<Lying>,
    /// The board from left to right in the picture, if the hand has left it and all of it was read.
    pub board: Vec<pokar_cards::Card>,
}

#[derive(Default)]
pub(crate) struct Watcher {
    arms: ArmSpotter,
    hands: HandSpotter,
    tabletop: Tabletop,
    knock: Option<(Hand, u32)>,
    seconds: f64,
    /// The time of the last frame, and the anchor that gave places their meaning.
    time: Duration,
    anchor: Option<Target>,
}

impl Watcher {
    pub(crate) fn set_deck(&mut self, deck: Deck) {
        self.tabletop.deck = deck;
    }

    /// Forgets the table, as when frames have gone by unseen.
    pub(crate) fn forget(&mut self) {
        self.arms = ArmSpotter::default();
    }

    /// Fills in the glance's arms and what is watched. Cards are read only if `reads`.
    pub(crate) fn look(&mut self, glance: &mut Glance, reads: bool) {
        let frame = &*glance.frame;
        let interval = frame
            .time
            .checked_sub(std::mem::replace(&mut self.time, frame.time));
        let seconds = interval
            .filter(|t| !t.is_zero())
            .map_or(USUAL_INTERVAL, |t| t.as_secs_f32());
        self.arms.look(frame, glance.sighting);
        glance.arms = Some(Arc::new(self.arms.mask()));
        glance.sighting = glance.sighting.or_else(|| self.arms.remembered());
        let anchor = glance.sighting.map(|sighting| sighting.target);
        if self.arms.is_new || std::mem::replace(&mut self.anchor, anchor) != anchor {
            self.tabletop.forget();
            self.hands.forget();
        }
        self.seconds += f64::from(seconds);
        (glance.watched.seconds, glance.watched.knock) = (self.seconds, self.knock);
        let Some(sighting) = glance.sighting else {
            return;
        };
        let ground = Ground::new(&sighting.view);
        if let Some(hand) = self.hands.look(frame, &self.arms, &ground, seconds) {
            self.knock = Some((hand, self.knock.map_or(1, |last| last.1.wrapping_add(1))));
        }
        self.tabletop.look(frame, &self.arms, &ground, reads);

        let cards = self.tabletop.cards();
        let rightward = ground.place(moved(&ground.to_pixels, Vec2::ZERO) + Vec2::X);
        let row = board(&cards, rightward.unwrap_or(Vec2::X).normalize_or(Vec2::X));
        let unread = self.tabletop.unread();
        let is_settled = |card: &&Lying| {
            let gap = |&[min, max]: &[Vec2; 2]| card.at.clamp(min, max).distance(card.at);
            unread.iter().all(|area| gap(area) > 1.5 * card.size.x)
        };
        let read: Vec<_> = row
            .iter()
            .filter(is_settled)
            .filter_map(|card| card.card)
            .collect();
        glance.watched = Watched {
            seconds: self.seconds,
            changed: self.tabletop.changed,
            hands: self.hands.hands(),
            knock: self.knock,
            cards,
            board: if read.len() == row.len() {
                read
            } else {
                Vec::new()
            },
        };
    }
}
