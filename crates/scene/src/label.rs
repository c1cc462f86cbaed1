//! The text on and above the chips. The caller words and measures it, and the scene places it.

use std::collections::HashMap;

use emath::{Rect, Vec2, vec2};
use glam::Vec4;

use crate::placement::{GAP, Obstacle, Room};

/// The most pots whose labels stand side by side.
const POTS_IN_A_ROW: usize = 3;

/// A front end's type and words.
pub trait Lettering {
    /// What is printed on a chip that is worth `value`. Four characters fit.
    fn chip_face(&self, value: u64) -> String;

    /// A character on a chip, a card or the button, if the renderer has it. Suits are `c`, `d`,
    /// `h` and `s`.
    fn letter(&self, letter: char) -> Option<Letter>;

    /// The size in points of the label that gives `amount` for `subject`.
    fn label_size(&self, subject: Subject, amount: u64) -> Vec2;
}

/// One character in the renderer's texture.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Letter {
    /// Left, top, right and bottom in the texture, from 0 to 1. The ink is centred in it.
    pub cell: Vec4,
    /// The room that it takes in a word, as a share of the cell.
    pub width: f32,
}

impl Letter {
    /// The character in `cell`, which takes up `width` of it.
    pub fn new(cell: Vec4, width: f32) -> Self {
        Self { cell, width }
    }
}

/// What a label counts or names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// This seat's stack.
    Seat(usize),
    /// This seat's bet.
    Bet(usize),
    /// The main pot at 0, and then the side pots.
    Pot(usize),
    /// The board's known cards, where they are not drawn.
    Board,
    /// This seat's cards, where they are neither drawn nor outlined.
    Cards(usize),
    /// What stands for this seat's face-down cards where they are not drawn, for a finger to hold.
    Hidden(usize),
    /// The name and the chances of this seat's hand, beside its outlined cards.
    Hand(usize),
}

/// A count that floats above its chips.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Label {
    /// What it counts.
    pub subject: Subject,
    /// The chips at rest there. Those that are sliding are in no label, and cards have none.
    pub amount: u64,
    /// Where it goes in the window.
    pub rect: Rect,
}

/// Chips or cards that want a label.
pub(crate) struct Counted {
    pub subject: Subject,
    pub amount: u64,
    /// What they cover in the window.
    pub rect: Rect,
}

/// Remembers how far each label had to move from its chips.
#[derive(Default)]
pub(crate) struct Shifts(HashMap<Subject, Vec2>);

impl Shifts {
    /// Labels as many of `piles` as there is room for in `free`. The first get the best places.
    pub(crate) fn place(
        &mut self,
        piles: &[Counted],
        obstacles: &[Obstacle],
        free: Rect,
        lettering: &dyn Lettering,
    ) -> Vec<Label> {
        let mut room = Room::new(free, obstacles);
        let last = std::mem::take(&mut self.0);
        let pots = pot_homes(piles, lettering);
        let place = |pile: &Counted| {
            let (subject, amount) = (pile.subject, pile.amount);
            let home = match subject {
                Subject::Pot(pot) => *pots.get(pot)?,
                _ => above(pile.rect, lettering.label_size(subject, amount)),
            };
            let rect = room.place(home, last.get(&subject).copied().unwrap_or_default())?;
            self.0.insert(subject, rect.min - home.min);
            Some(Label {
                subject,
                amount,
                rect,
            })
        };
        piles.iter().filter_map(place).collect()
    }
}

/// A label of `size` that stands on the middle of `rect`.
fn above(rect: Rect, size: Vec2) -> Rect {
    Rect::from_min_size(rect.center_top() - vec2(size.x / 2.0, size.y + GAP), size)
}

/// The pots stand closer together than their labels can, so those go over them all, in rows that
/// are read in the pots' order.
fn pot_homes(piles: &[Counted], lettering: &dyn Lettering) -> Vec<Rect> {
    let (mut under, mut sizes) = (Rect::NOTHING, Vec::new());
    for pot in piles {
        if matches!(pot.subject, Subject::Pot(_)) {
            under |= pot.rect;
            sizes.push(lettering.label_size(pot.subject, pot.amount));
        }
    }
    let mut homes = Vec::new();
    for row in sizes.chunks(POTS_IN_A_ROW) {
        let width = row.iter().map(|size| size.x + GAP).sum::<f32>() - GAP;
        let height = row.iter().map(|size| size.y).fold(0.0, f32::max);
        under = above(under, vec2(width, height));
        let mut corner = under.min;
        for &size in row {
            homes.push(Rect::from_min_size(corner, size));
            corner.x += size.x + GAP;
        }
    }
    homes
}
