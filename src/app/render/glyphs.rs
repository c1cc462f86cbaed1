//! The few letters and suits that are printed on chips and cards, as one small texture.

use bevy::math::{Vec2, Vec4};
use egui::epaint::text::{Fonts, TextOptions};
use egui::{Color32, ColorImage, Context, FontFamily, FontId};
use pokar_scene::Letter;

use super::suits;

const LETTERS: &str = "0123456789ABDJKMQTk";
const SUITS: &str = "cdhs";
/// A cell's side in pixels, and how many there are across and down.
const CELL: usize = 128;
const GRID: (usize, usize) = (8, 3);
/// Halved this many times, a cell is four pixels wide.
const HALVINGS: usize = 5;
const FONT_SIZE: f32 = 108.0;
/// Between two letters, as a share of a cell.
const SPACING: f32 = 0.05;

/// The bold typeface if the screens have loaded one, and otherwise the plain one.
pub(in crate::app) fn bold_family(ctx: &Context) -> FontFamily {
    let bold = FontFamily::Name("bold".into());
    let loaded = ctx.fonts(|fonts| fonts.definitions().families.contains_key(&bold));
    if loaded {
        bold
    } else {
        FontFamily::Proportional
    }
}

/// Empty until it is made from the fonts.
#[derive(Default)]
pub(in crate::app) struct Glyphs {
    glyphs: Vec<(char, Letter)>,
    levels: Vec<Vec<u8>>,
}

impl Glyphs {
    pub(in crate::app) fn new(ctx: &Context) -> Self {
        let definitions = ctx.fonts(|fonts| fonts.definitions().clone());
        let mut fonts = Fonts::new(TextOptions::default(), definitions);
        let font = FontId::new(FONT_SIZE, bold_family(ctx));
        let mut view = fonts.with_pixels_per_point(1.0);
        let inks: Vec<_> = LETTERS
            .chars()
            .filter_map(|letter| {
                let galley = view.layout_no_wrap(letter.to_string(), font.clone(), Color32::WHITE);
                Some((letter, galley.rows.first()?.glyphs.first()?.uv_rect))
            })
            .collect();
        let source: ColorImage = fonts.image();

        let mut made = Self {
            glyphs: Vec::new(),
            levels: vec![vec![0; GRID.0 * GRID.1 * CELL * CELL]],
        };
        // Letters hang from the top of the first, a digit, so that the tail of Q stays below.
        let digit_height = inks
            .first()
            .map_or(0, |(_, ink)| usize::from(ink.max[1] - ink.min[1]));
        for (letter, ink) in inks {
            let ([left, top], [right, bottom]) =
                (ink.min.map(usize::from), ink.max.map(usize::from));
            let margin = |length: usize| CELL.saturating_sub(length) / 2;
            made.add(
                letter,
                |x, y| {
                    let x = x
                        .checked_sub(margin(right - left))
                        .map(|x| left + x)
                        .filter(|&x| x < right);
                    let y = y
                        .checked_sub(margin(digit_height))
                        .map(|y| top + y)
                        .filter(|&y| y < bottom);
                    x.zip(y).map_or(0, |at| source[at].a())
                },
                (right - left) as f32 / CELL as f32 + SPACING,
            );
        }
        for suit in SUITS.chars() {
            made.add(suit, |x, y| suit_coverage(suit, x, y), 1.0);
        }
        for level in 0..HALVINGS {
            made.levels
                .push(halve(&made.levels[level], made.size().0 >> level));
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

    /// Suits are `c`, `d`, `h` and `s`.
    pub(in crate::app) fn get(&self, letter: char) -> Option<Letter> {
        self.glyphs
            .iter()
            .find(|(known, _)| *known == letter)
            .map(|&(_, glyph)| glyph)
    }

    pub(in crate::app) fn is_empty(&self) -> bool {
        self.glyphs.is_empty()
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (GRID.0 * CELL, GRID.1 * CELL)
    }

    /// Coverage at full size, and then at each half of the last.
    pub(super) fn levels(&self) -> &[Vec<u8>] {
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
