//! The cards that lie face up on the table. Only a part that has changed is read, and only once the
//! hand has left it. No picture is kept.

mod area;
mod groups;
mod survey;
mod tally;

use pokar_cards::Card;
use pokar_reader::{Deck, Reader};
use pokar_vision::Frame;
use pokar_vision::glam::Vec2;

use self::area::Area;
pub(crate) use self::groups::board;
pub use self::groups::clusters;
use self::survey::survey;
use self::tally::{GLANCES, Tally};
use crate::arms::ArmSpotter;
use crate::grid::{moved, to_cells};
use crate::ground::Ground;

/// A life-sized card's width and length, in metres.
const CARD: Vec2 = Vec2::new(0.063, 0.088);
/// Cards are looked for this far from the anchor, in multiples of the camera's distance from it.
const REACH: f32 = 1.0;
/// Each reading of an area enlarges it by one of these, so that they do not all err alike.
const ZOOMS: [f32; 12] = [
    1.0, 1.35, 1.15, 1.6, 0.9, 1.25, 1.9, 1.45, 1.07, 2.2, 1.7, 1.3,
];
/// A card is forgotten once this share of it has changed.
const DISTURBED: f32 = 0.3;
/// A change is read once it has covered this share of a card, and then lain for this many frames.
const WORTH_READING: (f32, u32) = (0.04, 2);

/// A card that lies face up. Places are the x and z of mat space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lying {
    /// `None` if it could not be read for sure.
    pub card: Option<Card>,
    /// Its middle.
    pub at: Vec2,
    /// The direction of its length.
    pub down: Vec2,
    /// Its width and length.
    pub size: Vec2,
}

impl Lying {
    /// A life-sized card that lies square to the mat.
    pub fn new(card: Option<Card>, at: Vec2) -> Self {
        Self {
            card,
            at,
            down: Vec2::Y,
            size: CARD,
        }
    }

    /// Its corners, in order round it.
    pub fn corners(&self) -> [Vec2; 4] {
        let half = self.size / 2.0;
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| self.at + self.down * half.y * y - self.down.perp() * half.x * x)
    }

    fn area(&self) -> Area {
        let corners = self.corners().map(Area::at);
        corners.into_iter().fold(Area::at(self.at), Area::union)
    }

    fn holds(&self, place: Vec2) -> bool {
        let from_middle = place - self.at;
        let along = Vec2::new(from_middle.perp_dot(self.down), from_middle.dot(self.down));
        along.abs().cmplt(self.size / 2.0).all()
    }
}

/// A part of the table that has changed since it was read.
struct Patch {
    area: Area,
    /// How much of it has, in square metres.
    changed: f32,
    /// The frames since then, or since an arm was over it.
    calm: u32,
    tally: Tally,
}

pub(crate) struct Tabletop {
    /// Each with the share of it that has changed since it was read.
    cards: Vec<(Lying, f32)>,
    patches: Vec<Patch>,
    /// The whole table has yet to be read.
    is_unread: bool,
    /// How many times life size the cards are in mat space.
    scale: f32,
    reader: Option<Reader>,
    pub deck: Deck,
    /// All that has changed, in square metres.
    pub changed: f32,
}

impl Default for Tabletop {
    fn default() -> Self {
        Self {
            cards: Vec::new(),
            patches: Vec::new(),
            is_unread: true,
            scale: 1.0,
            reader: None,
            deck: Deck::default(),
            changed: 0.0,
        }
    }
}

impl Tabletop {
    pub(crate) fn cards(&self) -> Vec<Lying> {
        self.cards.iter().map(|card| card.0).collect()
    }

    /// The least and the greatest corner of each part that has changed, and has yet to be read.
    pub(crate) fn unread(&self) -> Vec<[Vec2; 2]> {
        let patches = self
            .patches
            .iter()
            .filter(|patch| self.is_worth_reading(patch));
        patches
            .map(|patch| [patch.area.min, patch.area.max])
            .collect()
    }

    pub(crate) fn forget(&mut self) {
        self.cards.clear();
        self.patches.clear();
        self.is_unread = true;
    }

    /// Notes what has changed in this frame and, if `reads`, reads one part that is due.
    pub(crate) fn look(&mut self, frame: &Frame, arms: &ArmSpotter, ground: &Ground, reads: bool) {
        let to_pixels = to_cells(frame).inverse();
        let reach = Area::at(Vec2::ZERO).grown(REACH * ground.depth(Vec2::ZERO));
        let place = |cell: Vec2| {
            ground
                .place(moved(&to_pixels, cell))
                .filter(|&at| reach.contains(at))
        };
        if std::mem::take(&mut self.is_unread) {
            let cells = (0..arms.picture.cells.len()).step_by(7);
            let seen = cells.filter_map(|cell| place(arms.picture.place(cell)).map(Area::at));
            if let Some(area) = seen.reduce(Area::union) {
                self.disturb(area, 1.0);
            }
        }
        for &cell in &arms.changed {
            let cell = arms.picture.place(cell);
            let [Some(at), Some(right), Some(below)] =
                [cell, cell + Vec2::X, cell + Vec2::Y].map(place)
            else {
                continue;
            };
            let size = (right - at).perp_dot(below - at).abs();
            for (card, disturbed) in self.cards.iter_mut().filter(|card| card.0.holds(at)) {
                *disturbed += size / card.size.element_product();
            }
            self.disturb(Area::at(at), size);
            self.changed += size;
        }
        self.cards.retain(|card| card.1 < DISTURBED);
        // A card that has been touched is read again, whole.
        for (card, _) in self.cards.iter().filter(|card| card.1 > 0.0) {
            for patch in self
                .patches
                .iter_mut()
                .filter(|patch| patch.area.meets(card.area()))
            {
                patch.area = patch.area.union(Area::at(card.at));
            }
        }

        let cells = arms
            .arms
            .iter()
            .flat_map(|arm| arm.cells.iter().step_by(16));
        let reached: Vec<Vec2> = cells
            .filter_map(|&cell| place(arms.picture.place(cell)))
            .collect();
        let margin = 0.3 * CARD.x * self.scale;
        for patch in &mut self.patches {
            let is_whole = patch.changed >= 1.0;
            if !is_whole
                && reached
                    .iter()
                    .any(|&at| patch.area.grown(margin).contains(at))
            {
                (patch.calm, patch.tally) = (0, Tally::default());
            }
            patch.calm = patch.calm.saturating_add(1);
        }
        let patches = std::mem::take(&mut self.patches).into_iter();
        self.patches = patches
            .filter(|p| p.calm < 30 || self.is_worth_reading(p))
            .collect();
        let is_due = |patch: &Patch| patch.calm > WORTH_READING.1 && self.is_worth_reading(patch);
        if let Some(index) = self.patches.iter().position(is_due).filter(|_| reads) {
            self.read(index, frame, ground);
        }
    }

    fn is_worth_reading(&self, patch: &Patch) -> bool {
        patch.changed > WORTH_READING.0 * (CARD * self.scale).element_product()
    }

    /// Adds a change of so many square metres to the patches near it.
    fn disturb(&mut self, area: Area, changed: f32) {
        let near = area.grown(0.5 * CARD.x * self.scale);
        let mut joined = Patch {
            area,
            changed,
            calm: 0,
            tally: Tally::default(),
        };
        for patch in self.patches.extract_if(.., |patch| patch.area.meets(near)) {
            joined.area = joined.area.union(patch.area);
            joined.changed += patch.changed;
        }
        self.patches.push(joined);
    }

    fn read(&mut self, index: usize, frame: &Frame, ground: &Ground) {
        let reader = self.reader.get_or_insert_with(Reader::default);
        let patch = &mut self.patches[index];
        // A white card on white paper may have changed in its middle alone.
        let area = patch.area.grown(0.65 * CARD.y * self.scale);
        let zoom = ZOOMS[patch.tally.readings];
        patch
            .tally
            .add(survey(frame, ground, area, zoom, (reader, &self.deck)));
        self.scale = patch.tally.scale().unwrap_or(self.scale);
        let (found, is_complete) = patch.tally.cards(self.scale);
        // A card can be taken away with little change, if the mat under it is as white.
        let is_gone = |old: &Lying| {
            old.card.is_some()
                && old.corners().iter().all(|&at| area.contains(at))
                && !patch.tally.has_seen(old)
        };
        let gone: Vec<Lying> = self.cards.iter().map(|old| old.0).filter(is_gone).collect();
        let is_replaced = |old: &Lying| {
            found
                .iter()
                .any(|new| new.card.is_some() && old.holds(new.at))
        };
        let is_complete =
            is_complete && (patch.tally.readings >= GLANCES || gone.iter().all(is_replaced));
        if !is_complete && patch.tally.readings < ZOOMS.len() {
            return;
        }
        let inner = self.patches.remove(index).area;
        self.cards.retain(|(old, _)| {
            !gone.contains(old) && (old.card.is_some() || !inner.contains(old.at))
        });
        for new in found {
            let is_there = |old: &Lying| old.at.distance(new.at) < 0.012 * self.scale;
            if new.card.is_some() {
                let is_replaced = |old: &Lying| match old.card {
                    Some(_) => old.card == new.card || is_there(old),
                    None => new.holds(old.at),
                };
                self.cards.retain(|(old, _)| !is_replaced(old));
            } else if self.cards.iter().any(|(old, _)| old.holds(new.at)) {
                continue;
            }
            self.cards.push((new, 0.0));
        }
    }
}
