//! One tag of an anchor, ready to be compared with a frame.

use std::array;

use glam::{Mat3, Vec2};
use wide::f32x8;

use crate::grey::Grey;
use crate::linear::apply;
use crate::placed::{GRID, Placed};

/// A search reaches this many half cells each way, less one to the right and downwards.
const REACH: usize = 8;
/// The side of the patch that a search samples, in half cells.
const PATCH: usize = 2 * (GRID - 1 + REACH);

/// The side of a cell with black on one hand and white on the other.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub middle: Vec2,
    /// Along a sheet axis, one unit long.
    pub to_white: Vec2,
}

/// Correlations, from -1 to 1, between a tag and part of a frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Likeness {
    /// Over every cell. This peaks where any tag lies.
    pub whole: f32,
    /// Over the code alone. This tells tags apart.
    pub code: f32,
}

pub(super) struct Pattern {
    pub place: Placed,
    pub edges: Vec<Edge>,
    whole: Template,
    code: Template,
}

/// Weights by row and column, with a mean of zero and a length of one over the cells in `range`.
struct Template {
    weights: [[f32; GRID]; GRID],
    range: std::ops::Range<usize>,
}

impl Template {
    fn new(place: &Placed, inset: usize) -> Self {
        let range = inset..GRID - inset;
        let cells = || {
            range
                .clone()
                .flat_map(|y| range.clone().map(move |x| (x, y)))
        };
        let count = cells().count() as f32;
        let white = cells().filter(|&(x, y)| place.is_white(x, y)).count() as f32 / count;
        let mut weights = [[0.0; GRID]; GRID];
        for (x, y) in cells() {
            let value = f32::from(place.is_white(x, y)) - white;
            weights[y][x] = value / (count * white * (1.0 - white)).sqrt();
        }
        Self { weights, range }
    }

    fn correlate(&self, values: &[[f32; GRID]; GRID]) -> f32 {
        let (mut product, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for y in self.range.clone() {
            for x in self.range.clone() {
                product += self.weights[y][x] * values[y][x];
                sum += values[y][x];
                squares += values[y][x] * values[y][x];
            }
        }
        let count = self.range.len().pow(2) as f32;
        // The added grey level keeps a flat patch from correlating with anything.
        product / (squares - sum * sum / count + count).sqrt()
    }
}

impl Pattern {
    pub(super) fn new(place: Placed) -> Self {
        let mut edges = Vec::new();
        for (x, y) in (0..GRID - 1).flat_map(|y| (0..GRID - 1).map(move |x| (x, y))) {
            for (right, down) in [(1, 0), (0, 1)] {
                let white = place.is_white(x + right, y + down);
                if white != place.is_white(x, y) {
                    let axis = Vec2::new(right as f32, down as f32);
                    edges.push(Edge {
                        middle: place.point(x as f32, y as f32) + axis * place.cell / 2.0,
                        to_white: if white { axis } else { -axis },
                    });
                }
            }
        }
        let (whole, code) = (Template::new(&place, 0), Template::new(&place, 2));
        Self {
            place,
            edges,
            whole,
            code,
        }
    }

    /// Whether enough of the tag is in the frame, and large enough, to be worth comparing.
    pub(super) fn is_in_view(&self, grey: Grey, homography: &Mat3) -> bool {
        let corners = self.place.corners();
        let in_front = |corner: &Vec2| (*homography * corner.extend(1.0)).z > 0.0;
        let [a, b, c, d] = corners.map(|corner| apply(homography, corner));
        corners.iter().all(in_front)
            && (c - a).perp_dot(d - b).abs() > 2.0 * 64.0
            && grey.contains((a + b + c + d) / 4.0)
    }

    /// Compares the tag, moved across the sheet by `shift`, with the frame.
    pub(super) fn compare(&self, grey: Grey, homography: &Mat3, shift: Vec2) -> Likeness {
        let values = grey.lattice(
            homography,
            self.place.point(0.0, 0.0) + shift,
            self.place.cell,
        );
        Likeness {
            whole: self.whole.correlate(&values),
            code: self.code.correlate(&values),
        }
    }

    /// The shift, of up to four cells, at which the tag is most like the frame.
    pub(super) fn search(&self, grey: Grey, homography: &Mat3) -> Vec2 {
        let cells = |index: usize| (index as f32 - REACH as f32) / 2.0;
        let origin = self.place.point(cells(0), cells(0));
        let patch = grey.lattice::<PATCH>(homography, origin, self.place.cell / 2.0);
        let mut best = (0.0, Vec2::ZERO);
        for (top, left) in (0..2 * REACH).flat_map(|top| [(top, 0), (top, REACH)]) {
            // Each lane is one shift.
            let [mut product, mut sum, mut squares] = [f32x8::splat(0.0); 3];
            for (y, weights) in self.whole.weights.iter().enumerate() {
                let row = &patch[top + 2 * y][left..];
                for (x, &weight) in weights.iter().enumerate() {
                    let values = f32x8::from_array(array::from_fn(|lane| row[2 * x + lane]));
                    product += values * weight;
                    sum += values;
                    squares += values * values;
                }
            }
            let count = (GRID * GRID) as f32;
            let scores = product / (squares - sum * sum / count + count).sqrt();
            for (lane, score) in scores.to_array().into_iter().enumerate() {
                if score > best.0 {
                    best = (score, Vec2::new(cells(left + lane), cells(top)));
                }
            }
        }
        best.1 * self.place.cell
    }
}
