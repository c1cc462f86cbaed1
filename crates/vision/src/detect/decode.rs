//! Reads the cells inside an outline as a code.

use std::array;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::Tag;
use super::quad::Quad;
use crate::codes::CODES;
use crate::grey::Grey;
use crate::linear::square_to;
use crate::mat;
use crate::placed::GRID;

/// Codes differ in 11 bits, so more could be corrected, but then clutter would pass for tags.
const MOST_WRONG_BITS: u32 = 2;
/// The least step in luma from the black border to the white one.
const LEAST_CONTRAST: f32 = 5.0;

/// A quick test that most of the outline is darker inside than outside.
pub(super) fn has_dark_rim(grey: Grey, quad: &Quad) -> bool {
    let mut wrong = 0;
    for t in [0.5, 0.2, 0.8] {
        for side in 0..2 {
            // A line through the middle crosses this side and the one opposite.
            let [near, far] = [side, side + 2].map(|i| quad.0[i].lerp(quad.0[(i + 1) % 4], t));
            let steps = [-1.0, 1.0, 15.0, 17.0];
            let [a, b, c, d] = grey.along(near, (far - near) / 16.0, steps);
            wrong += usize::from(a - b < LEAST_CONTRAST) + usize::from(d - c < LEAST_CONTRAST);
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
        let mut values = grey.lattice(&square_to(quad.0), Vec2::splat(-0.5 / 8.0), 1.0 / 8.0);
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
        for (third, index) in THIRDS.iter().enumerate() {
            let key = third_of(code, third);
            let same = &index[index.partition_point(|entry| entry.0 < key)..];
            for &(_, id) in same.iter().take_while(|entry| entry.0 == key) {
                let wrong = (CODES[usize::from(id)] ^ code).count_ones() + handicap;
                if wrong < least {
                    (least, best) = (wrong, Some((id, orientation)));
                }
            }
        }
    }
    best
}

/// Two wrong bits leave a third of a code intact, so the ids are sorted by each third in turn.
static THIRDS: LazyLock<[[(u16, u16); CODES.len()]; 3]> = LazyLock::new(|| {
    array::from_fn(|third| {
        let mut index = array::from_fn(|id| (third_of(CODES[id], third), id as u16));
        index.sort_unstable();
        index
    })
});

fn third_of(code: u64, third: usize) -> u16 {
    (code >> (12 * third)) as u16 & 0xfff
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_wrong_bits_are_corrected_and_three_are_refused() {
        let mut random = fastrand::Rng::with_seed(1);
        for (id, &code) in CODES.iter().enumerate() {
            let bits = random.choose_multiple(0..36, 3);
            let spoilt = code ^ 1 << bits[0] ^ 1 << bits[1];
            assert_eq!(look_up(spoilt), Some((id as u16, 0)));
            assert_eq!(look_up(orientations(spoilt)[1]), Some((id as u16, 3)));
            assert_eq!(look_up(spoilt ^ 1 << bits[2]), None);
        }
    }
}
