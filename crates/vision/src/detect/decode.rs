//! Reads the cells inside an outline as a code.

use std::array;

use glam::{Vec2, Vec3};

use super::Tag;
use super::quad::Quad;
use crate::codes::CODES;
use crate::grey::Grey;
use crate::linear::{apply, square_to};
use crate::mat;
use crate::target::GRID;

/// Codes differ in 11 bits, so more could be corrected, but then clutter would pass for tags.
const MOST_WRONG_BITS: u32 = 2;
/// The least step in luma from the black border to the white one.
const LEAST_CONTRAST: f32 = 5.0;

/// A quick test that most of the outline is darker inside than outside.
pub(super) fn has_dark_rim(grey: Grey, quad: &Quad) -> bool {
    let middle = quad.middle();
    let mut wrong = 0;
    for t in [0.5, 0.2, 0.8] {
        for side in 0..4 {
            let point = quad.0[side].lerp(quad.0[(side + 1) % 4], t);
            let half_cell = (point - middle) / 8.0;
            let step = grey.at(point + half_cell) - grey.at(point - half_cell);
            wrong += usize::from(step < LEAST_CONTRAST);
        }
        if wrong > 2 {
            return false;
        }
    }
    true
}

/// The cells of a square that has a tag's borders.
pub(crate) struct Cells {
    /// Clockwise, from the corner by `values[0][0]`.
    pub corners: [Vec2; 4],
    /// By row and column: about -1 for black and 1 for white.
    values: [[f32; GRID]; GRID],
}

impl Cells {
    pub(super) fn sample(grey: Grey, quad: &Quad) -> Option<Self> {
        let homography = square_to(quad.0);
        let mut values: [[f32; GRID]; GRID] = array::from_fn(|row| {
            array::from_fn(|column| {
                let cell = Vec2::new(column as f32, row as f32);
                grey.at(apply(&homography, (cell - 0.5) / 8.0))
            })
        });
        let (white, black) = (shading(&values, 0), shading(&values, 1));
        if white.z - black.z < LEAST_CONTRAST {
            return None;
        }
        for (row, line) in values.iter_mut().enumerate() {
            for (column, value) in line.iter_mut().enumerate() {
                let (white, black) = (white.dot(place(column, row)), black.dot(place(column, row)));
                *value = (2.0 * *value - white - black) / (white - black).max(LEAST_CONTRAST);
            }
        }
        let light = ring(1).filter(|&(column, row)| values[row][column] > 0.0);
        let corners = quad.0;
        (light.count() <= 5).then_some(Self { corners, values })
    }

    pub(super) fn read(&self) -> Option<Tag> {
        // Blur bleeds each cell into its neighbours, by an amount that is not known.
        let mut tried = None;
        [0.2, 0.6, 0.0].into_iter().find_map(|sharpening| {
            let inner = self.inner(sharpening);
            let code = (inner.iter()).fold(0, |code, &value| code << 1 | u64::from(value > 0.0));
            if tried.replace(code) == Some(code) {
                return None;
            }
            let (id, orientation) = look_up(code)?;
            Some(self.tag(id, orientation))
        })
    }

    /// The tag of the mat that the cells are most like, and their correlation with it.
    pub(crate) fn likeliest_of_mat(&self) -> (f32, Tag) {
        let mut inner = self.inner(0.3);
        let mean = inner.iter().sum::<f32>() / 36.0;
        inner.iter_mut().for_each(|value| *value -= mean);
        let norm = 6.0 * inner.iter().map(|v| v * v).sum::<f32>().sqrt();
        let mut best = (0.0, mat::TAGS[0].id, 0);
        for (orientation, order) in ORDERS.iter().enumerate() {
            let turned = order.map(|cell| inner[cell]);
            for tag in &mat::TAGS {
                let code = CODES[usize::from(tag.id)];
                let white = turned.iter().rev().enumerate();
                let sum: f32 = white.map(|(bit, v)| (code >> bit & 1) as f32 * v).sum();
                if 2.0 * sum / norm > best.0 {
                    best = (2.0 * sum / norm, tag.id, orientation);
                }
            }
        }
        (best.0, self.tag(best.1, best.2))
    }

    fn inner(&self, sharpening: f32) -> [f32; 36] {
        let v = &self.values;
        array::from_fn(|cell| {
            let (y, x) = (2 + cell / 6, 2 + cell % 6);
            let around = v[y - 1][x] + v[y + 1][x] + v[y][x - 1] + v[y][x + 1];
            v[y][x] + sharpening * (4.0 * v[y][x] - around)
        })
    }

    fn tag(&self, id: u16, orientation: usize) -> Tag {
        let mut corners = self.corners;
        corners.rotate_left(orientation % 4);
        if orientation >= 4 {
            corners.swap(1, 3);
        }
        Tag { id, corners }
    }
}

fn place(column: usize, row: usize) -> Vec3 {
    Vec3::new(column as f32 - 4.5, row as f32 - 4.5, 1.0)
}

/// The columns and rows of the cells this far in from the edge of the grid.
fn ring(inset: usize) -> impl Iterator<Item = (usize, usize)> {
    let last = GRID - 1 - inset;
    (inset..last).flat_map(move |i| [(i, inset), (last, i), (i + 1, last), (inset, i + 1)])
}

/// The plane, over [`place`], that best fits a ring. The ring's symmetry separates the terms.
fn shading(values: &[[f32; GRID]; GRID], inset: usize) -> Vec3 {
    let (mut sum, mut norm) = (Vec3::ZERO, Vec3::ZERO);
    for (column, row) in ring(inset) {
        let place = place(column, row);
        sum += place * values[row][column];
        norm += place * place;
    }
    sum / norm
}

/// The id within reach of `code`, and which of its [`orientations`] matched.
fn look_up(code: u64) -> Option<(u16, usize)> {
    let mut best = None;
    let mut least = MOST_WRONG_BITS + 1;
    for (orientation, code) in orientations(code).into_iter().enumerate() {
        // Mirror images are not held apart from the codes by design, so they must fit better.
        let handicap = u32::from(orientation >= 4);
        let wrong = |known: &u64| (known ^ code).count_ones() + handicap;
        let fewest = CODES.iter().map(wrong).fold(least, u32::min);
        if fewest < least {
            let id = CODES.iter().position(|known| wrong(known) == fewest)?;
            (least, best) = (fewest, Some((id as u16, orientation)));
        }
    }
    best
}

/// The code as read from each corner in turn, then the same in a mirror.
pub(crate) fn orientations(code: u64) -> [u64; 8] {
    let bit = |cell: usize| code >> (35 - cell) & 1;
    array::from_fn(|i| {
        ORDERS[i]
            .iter()
            .fold(0, |code, &cell| code << 1 | bit(cell))
    })
}

/// For each orientation, the order in which the cells are read.
static ORDERS: [[usize; 36]; 8] = {
    let mut orders = [[0; 36]; 8];
    let mut index = 0;
    while index < 8 * 36 {
        let (orientation, cell) = (index / 36, index % 36);
        let (x, y) = match orientation < 4 {
            true => (cell % 6, cell / 6),
            false => (cell / 6, cell % 6),
        };
        let (x, y) = [(x, y), (5 - y, x), (5 - x, 5 - y), (y, 5 - x)][orientation % 4];
        orders[orientation][cell] = 6 * y + x;
        index += 1;
    }
    orders
};
