//! The few letters and suits that are printed on chips and cards, as one small texture.

use glam::{Vec2, Vec4};

use super::suits;
use crate::Letter;

const SUITS: &str = "cdhs";
const CELL: usize = Glyphs::CELL;
/// How many cells there are across and down.
const GRID: (usize, usize) = (8, 3);
/// Halved this many times, a cell is four pixels wide.
const HALVINGS: usize = 5;
/// Between two letters, as a share of a cell.
const SPACING: f32 = 0.05;

/// The texture, which is empty until it is made from a typeface.
#[derive(Default)]
#[non_exhaustive]
pub struct Glyphs {
    glyphs: Vec<(char, Letter)>,
    levels: Vec<Vec<u8>>,
}

impl Glyphs {
    /// The letters that a typeface must supply.
    pub const LETTERS: &str = "0123456789.ABDJKMQTk";
    /// The side in pixels of each letter's square.
    pub const CELL: usize = 128;
    /// The size in pixels of the bold type that suits a cell.
    pub const FONT_SIZE: f32 = 108.0;
    /// The texture's width and height.
    pub const SIZE: (usize, usize) = (GRID.0 * CELL, GRID.1 * CELL);

    /// `ink` gives the coverage of a pixel of a cell: by the letter's index in [`Self::LETTERS`],
    /// then x and y. A digit is centred in its cell, and the other letters share its baseline.
    pub fn new(ink: impl Fn(usize, usize, usize) -> u8) -> Self {
        let mut made = Self {
            glyphs: Vec::new(),
            levels: vec![vec![0; Self::SIZE.0 * Self::SIZE.1]],
        };
        for (index, letter) in Self::LETTERS.chars().enumerate() {
            let is_inked = |&x: &usize| (0..CELL).any(|y| ink(index, x, y) > 0);
            let columns = (0..CELL).find(is_inked).zip((0..CELL).rfind(is_inked));
            let width = columns.map_or(0, |(left, right)| right + 1 - left);
            let width = width as f32 / CELL as f32 + SPACING;
            made.add(letter, |x, y| ink(index, x, y), width);
        }
        for suit in SUITS.chars() {
            made.add(suit, |x, y| suit_coverage(suit, x, y), 1.0);
        }
        for level in 0..HALVINGS {
            let halved = halve(&made.levels[level], Self::SIZE.0 >> level);
            made.levels.push(halved);
        }
        made
    }

    fn add(&mut self, letter: char, ink: impl Fn(usize, usize) -> u8, width: f32) {
        let (column, row) = (self.glyphs.len() % GRID.0, self.glyphs.len() / GRID.0);
        for (x, y) in (0..CELL).flat_map(|y| (0..CELL).map(move |x| (x, y))) {
            self.levels[0][(row * CELL + y) * GRID.0 * CELL + column * CELL + x] = ink(x, y);
        }
        let grid = Vec2::new(GRID.0 as f32, GRID.1 as f32);
        let corner = Vec2::new(column as f32, row as f32);
        let cell = Vec4::from((corner / grid, (corner + 1.0) / grid));
        self.glyphs.push((letter, Letter::new(cell, width)));
    }

    /// Where a letter is. Suits are `c`, `d`, `h` and `s`.
    pub fn get(&self, letter: char) -> Option<Letter> {
        let found = self.glyphs.iter().find(|(known, _)| *known == letter);
        found.map(|&(_, glyph)| glyph)
    }

    /// Coverage at full size, and then at each half of the last. None until it is made.
    pub fn levels(&self) -> &[Vec<u8>] {
        &self.levels
    }
}

fn suit_coverage(suit: char, x: usize, y: usize) -> u8 {
    let inked = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
        .into_iter()
        .filter(|(dx, dy)| {
            let point = Vec2::new(x as f32 + dx, y as f32 + dy) / CELL as f32 - 0.5;
            suits::covers(suit, point * Vec2::new(2.6, -2.6))
        });
    (inked.count() * 255 / 4) as u8
}

fn halve(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut halved = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(2 * width) {
        halved.extend((0..width).step_by(2).map(|x| {
            let square = [x, x + 1, width + x, width + x + 1].map(|at| u16::from(rows[at]));
            (square.iter().sum::<u16>() / 4) as u8
        }));
    }
    halved
}
