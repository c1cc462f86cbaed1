//! The text on and above the chips. The caller words and measures it, and the scene places it.

use std::collections::HashMap;

use emath::{Rect, Vec2, vec2};
use glam::Vec4;

use crate::placement::{Obstacle, Room};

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

/// What a label counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// This seat's stack.
    Seat(usize),
    /// This seat's bet.
    Bet(usize),
    /// The main pot at 0, and then the side pots.
    Pot(usize),
}

/// A count that floats above its chips.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Label {
    /// What it counts.
    pub subject: Subject,
    /// The chips at rest there. Those that are sliding are in no label.
    pub amount: u64,
    /// Where it goes in the window.
    pub rect: Rect,
}

/// Chips that want a label.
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
        let place = |pile: &Counted| {
            let (subject, amount) = (pile.subject, pile.amount);
            let size = lettering.label_size(subject, amount);
            let foot = pile.rect.center_top() - vec2(0.0, 2.0);
            let home = Rect::from_min_size(foot - vec2(size.x / 2.0, size.y), size);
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
