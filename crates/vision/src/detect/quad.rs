//! The outline of a possible tag.

use glam::Vec2;

use super::blobs::Blob;
use crate::grey::Grey;

/// In square pixels. Eight cells a side do not fit in less.
const LEAST_AREA: f32 = 36.0;
/// The part of a hull that its quadrilateral must cover. A disc's covers 0.64.
const LEAST_FILL: f32 = 0.74;

/// The steps across a side at which the picture is read.
const PROFILE: [[f32; 4]; 2] = [[-3.5, -2.5, -1.5, -0.5], [0.5, 1.5, 2.5, 3.5]];

/// Four corners in pixels: clockwise, unless they are those of a mirrored tag.
#[derive(Clone, Copy)]
pub(super) struct Quad(pub [Vec2; 4]);

impl Quad {
    /// The quadrilateral that a blob's hull nearly is. `hull` is working memory.
    pub(super) fn around(blob: &Blob, hull: &mut Vec<Vec2>) -> Option<Self> {
        let rows = blob
            .rows
            .iter()
            .zip(blob.top..blob.top + blob.rows.len() as u16);
        let point = |x: u16, y: u16| Vec2::new(x.into(), y.into());
        hull.clear();
        add_convex(hull, rows.clone().map(|(row, y)| point(row.end - 1, y)));
        add_convex(hull, rows.rev().map(|(row, y)| point(row.start, y)));
        let origin = hull[0];
        let fan = hull
            .windows(2)
            .map(|w| (w[0] - origin).perp_dot(w[1] - origin));
        let area = fan.sum::<f32>() / 2.0;
        if area < LEAST_AREA {
            return None;
        }

        // Each diagonal's ends are the points farthest from the other diagonal.
        let farthest = |from: Vec2| extreme(hull, |point| point.distance_squared(from));
        let mut a = farthest(origin);
        let mut c = farthest(a);
        let (mut b, mut d) = (a, c);
        for _ in 0..2 {
            let across = (c - a).perp();
            [b, d] = [-across, across].map(|way| extreme(hull, |point| point.dot(way)));
            let across = (d - b).perp();
            [c, a] = [-across, across].map(|way| extreme(hull, |point| point.dot(way)));
        }
        let inner = Self([a, b, c, d]);
        if inner.area() < LEAST_FILL * area {
            return None;
        }
        // Blur rounds the corners, so move each side out towards the hull.
        Self::from_sides(inner.sides().map(|(from, to)| {
            let outward = (from - to).perp().normalize_or_zero();
            let bulge = (extreme(hull, |point| point.dot(outward)) - from).dot(outward);
            let shift = outward * (0.7 * bulge + 0.3);
            (from + shift, to + shift)
        }))
    }

    /// Moves each side to where the picture turns from dark to light.
    pub(super) fn settled(self, grey: Grey) -> Option<Self> {
        let middle = self.middle();
        Self::from_sides(self.sides().map(|(from, to)| {
            let outward = (from - to).perp().normalize();
            let cell = (from - middle).dot(outward) / 4.0;
            let step = outward * (0.22 * cell).clamp(0.39, 1.3);
            // A weighted straight line through the edge's offsets, against the place along it.
            let [mut n, mut t1, mut t2, mut o1, mut to1] = [0.0; 5];
            for t in [-0.35, -0.25, -0.15, -0.05, 0.05, 0.15, 0.25, 0.35] {
                let start = from.lerp(to, 0.5 + t);
                let values = PROFILE.map(|offsets| grey.along(start, step, offsets));
                for (pair, offset) in values.as_flattened().windows(2).zip(PROFILE.as_flattened()) {
                    let weight = (pair[1] - pair[0]).max(0.0).powi(2);
                    n += weight;
                    t1 += weight * t;
                    t2 += weight * t * t;
                    o1 += weight * (offset + 0.5);
                    to1 += weight * t * (offset + 0.5);
                }
            }
            let slope = (n * to1 - t1 * o1) / (n * t2 - t1 * t1 + 0.002 * n * n);
            let offset = (o1 - slope * t1) / n;
            let moved = |corner: Vec2, t: f32| corner + step * (offset + slope * t);
            (moved(from, -0.5), moved(to, 0.5))
        }))
    }

    /// `None` unless the lines bound a convex shape that could hold a tag.
    fn from_sides(sides: [(Vec2, Vec2); 4]) -> Option<Self> {
        let quad = Self([0, 1, 2, 3].map(|i| {
            let ((a, b), (c, d)) = (sides[(i + 3) % 4], sides[i]);
            a + (b - a) * ((c - a).perp_dot(d - c) / (b - a).perp_dot(d - c))
        }));
        let edges = quad.sides().map(|(from, to)| to - from);
        let convex = (0..4).all(|i| {
            let (edge, next) = (edges[i], edges[(i + 1) % 4]);
            let lengths = edge.length() * next.length();
            edge.length() > 4.0 && edge.perp_dot(next) > 0.15 * lengths
        });
        convex.then_some(quad)
    }

    fn sides(&self) -> [(Vec2, Vec2); 4] {
        [0, 1, 2, 3].map(|i| (self.0[i], self.0[(i + 1) % 4]))
    }

    pub(super) fn area(&self) -> f32 {
        let [a, b, c, d] = self.0;
        (c - a).perp_dot(d - b) / 2.0
    }

    pub(super) fn middle(&self) -> Vec2 {
        self.0.iter().sum::<Vec2>() / 4.0
    }

    /// The width in pixels of a cell, the narrow way.
    pub(super) fn cell(&self) -> f32 {
        let lengths = self.sides().map(|(from, to)| from.distance(to));
        self.area() / lengths.into_iter().fold(0.0, f32::max) / 8.0
    }

    pub(super) fn holds(&self, point: Vec2) -> bool {
        let turn = self.area();
        let inside = |(from, to): (Vec2, Vec2)| (to - from).perp_dot(point - from) * turn > 0.0;
        self.sides().into_iter().all(inside)
    }

    /// The same outline in a picture doubled in size this many times.
    pub(super) fn scaled(&self, doublings: usize) -> Self {
        let factor = (1 << doublings) as f32;
        Self(self.0.map(|corner| (corner + 0.5) * factor - 0.5))
    }
}

/// Appends those of `points` at which the path turns clockwise.
fn add_convex(hull: &mut Vec<Vec2>, points: impl Iterator<Item = Vec2>) {
    let start = hull.len();
    for point in points {
        while let [.., a, b] = hull[start..]
            && (b - a).perp_dot(point - b) <= 0.0
        {
            hull.pop();
        }
        hull.push(point);
    }
}

fn extreme(points: &[Vec2], measure: impl Fn(Vec2) -> f32) -> Vec2 {
    let mut best = (f32::NEG_INFINITY, Vec2::ZERO);
    for &point in points {
        let value = measure(point);
        if value > best.0 {
            best = (value, point);
        }
    }
    best.1
}
