//! Finds the straight edges in a small copy of a frame.

use std::f32::consts::PI;

use glam::{Mat2, Vec2};

use crate::grey::Grey;
use crate::linear::{axes, peak};
use crate::plane::Plane;

/// An edge changes by this many levels over two cells, at least.
const LEAST_SLOPE: f32 = 5.0;
const ANGLES: usize = 120;
/// The most lines that are tried, in all and within a sixteenth of a turn, where a grain may run.
const MOST_LINES: (usize, usize) = (60, 18);
/// An edge has a vote for each level of its slope, up to this many, and fewer far from the middle.
const MOST_VOTES: f32 = 50.0;
/// An edge is on a line that is within so many cells of it, and whose normal has this cosine with its own.
const ON_LINE: (f32, f32) = (1.3, 0.93);
/// The least share of a side that is edge.
const LEAST_EDGED: f32 = 0.5;

/// A cell that is on an edge, from the frame's middle, with the edge's normal and its votes.
type Edge = (Vec2, Vec2, i16);

pub(super) struct Line {
    /// It points away from the frame's middle, which is `distance` away.
    pub normal: Vec2,
    distance: f32,
    /// How many cells along it are edge, by their strength, up to each place from one end.
    edged: Vec<f32>,
}

/// The crests of the steepest slope in any of the planes, which are the luma and the two colours.
pub(super) fn edges(planes: &[Plane; 3]) -> Vec<Edge> {
    let Grey { width, height, .. } = planes[0].grey();
    let mut slopes = vec![Vec2::ZERO; width * height];
    for (plane, weight) in planes.iter().map(Plane::grey).zip([1.0, 1.6, 1.6]) {
        for y in 1..height - 1 {
            let [above, here, below] = [y - 1, y, y + 1].map(|y| plane.row(y));
            for (x, steepest) in slopes[y * width..][..width - 1]
                .iter_mut()
                .enumerate()
                .skip(1)
            {
                let gap = |a: u8, b: u8| weight * (f32::from(a) - f32::from(b));
                let slope = Vec2::new(gap(here[x + 1], here[x - 1]), gap(below[x], above[x]));
                if slope.length_squared() > steepest.length_squared() {
                    *steepest = slope;
                }
            }
        }
    }
    let edge = |(index, slope): (usize, &Vec2)| {
        let here = Some(slope.length()).filter(|&length| length >= LEAST_SLOPE)?;
        let (step, way) = match slope.x.abs() > slope.y.abs() {
            true => (1, Vec2::X),
            false => (width, Vec2::Y),
        };
        let [before, after] = [index - step, index + step].map(|index| slopes[index].length());
        (here > before && here >= after).then(|| {
            let crest = way * peak(before, here, after);
            let at = Vec2::new((index % width) as f32, (index / width) as f32) + crest;
            let half = planes[0].grey().size() / 2.0;
            let votes = here.min(MOST_VOTES) * (1.2 - (at - half).length() / half.length());
            (at - half, *slope / here, votes as i16)
        })
    };
    slopes.iter().enumerate().filter_map(edge).collect()
}

/// The lines that most edges vote for. No edge is more than `radius` from the middle.
pub(super) fn lines(edges: &[Edge], radius: f32) -> Vec<Line> {
    let span = 2 * radius as usize + 3;
    let normals: Vec<Vec2> = (0..ANGLES)
        .map(|i| Vec2::from_angle(PI * i as f32 / ANGLES as f32))
        .collect();
    let mut votes = vec![0_i16; ANGLES * span];
    let vote = |votes: &mut [i16], (at, normal, count): Edge, sign: i16| {
        let angle = ((normal.to_angle() / PI + 2.0) * ANGLES as f32) as usize;
        for angle in (angle - 4..angle + 6).map(|angle| angle % ANGLES) {
            votes[angle * span + (at.dot(normals[angle]) + radius + 0.5) as usize] += sign * count;
        }
    };
    edges.iter().for_each(|&edge| vote(&mut votes, edge, 1));
    let (mut lines, mut unclaimed) = (Vec::<Line>::new(), edges.to_vec());
    for _ in 0..MOST_LINES.0 {
        let most = votes.iter().copied().max().filter(|&most| most >= 100);
        let Some(peak) = votes.iter().position(|&count| Some(count) == most) else {
            break;
        };
        let voted = (normals[peak / span], (peak % span) as f32 - radius);
        let (normal, distance) = straighten(&unclaimed, straighten(&unclaimed, voted));
        votes[peak] = 0;
        let is_parallel = |other: &Vec2| other.dot(normal).abs() > 0.98;
        if lines
            .iter()
            .map(|line| line.normal)
            .filter(is_parallel)
            .count()
            >= MOST_LINES.1
        {
            let rows = votes.chunks_mut(span).zip(&normals);
            rows.filter(|row| is_parallel(row.1))
                .for_each(|row| row.0.fill(0));
        }
        let is_claimed = |edge: &mut Edge| is_on((normal, distance), edge);
        unclaimed
            .extract_if(.., is_claimed)
            .for_each(|edge| vote(&mut votes, edge, -1));
        let (normal, distance) = (normal * distance.signum(), distance.abs());
        let mut edged = vec![0.0; span];
        for (at, _, votes) in edges.iter().filter(|edge| is_on((normal, distance), edge)) {
            // A strong edge outweighs a table's grain. On a slant, crests lie more than a cell apart.
            let worth =
                (0.4 + 1.8 * f32::from(*votes) / MOST_VOTES).min(1.6) / normal.abs().max_element();
            edged[(at.dot(normal.perp()) + radius) as usize] = worth;
        }
        (1..span).for_each(|place| edged[place] += edged[place - 1]);
        lines.push(Line {
            normal,
            distance,
            edged,
        });
    }
    lines
}

fn is_on((normal, distance): (Vec2, f32), (at, own, _): &Edge) -> bool {
    (at.dot(normal) - distance).abs() < ON_LINE.0 && own.dot(normal).abs() > ON_LINE.1
}

/// The line that best fits the edges on this one. The strong ones count for far more.
fn straighten(edges: &[Edge], line: (Vec2, f32)) -> (Vec2, f32) {
    let on = edges.iter().filter(|edge| is_on(line, edge));
    let on: Vec<(Vec2, f32)> = on.map(|edge| (edge.0, f32::from(edge.2).powi(2))).collect();
    if on.len() < 5 {
        return line;
    }
    let total: f32 = on.iter().map(|(_, weight)| weight).sum();
    let mean = on.iter().map(|&(at, weight)| at * weight).sum::<Vec2>() / total;
    let scatter = on.iter().map(|&(at, weight)| {
        let way = at - mean;
        Mat2::from_cols(way * way.x, way * way.y) * weight
    });
    let [_, (_, normal)] = axes(scatter.sum());
    (normal, normal.dot(mean))
}

impl Line {
    pub(super) fn meets(&self, other: &Self) -> Vec2 {
        let across = self.normal.perp_dot(other.normal);
        (self.normal.perp() * other.distance - other.normal.perp() * self.distance) / across
    }

    /// How well it serves as a side between two corners: by its edges there, less its gaps, and
    /// less any edge that runs on past them, as the planks of a table do.
    pub(super) fn merit(&self, from: Vec2, to: Vec2) -> Option<f32> {
        const PAST: f32 = 12.0;
        let [from, to] =
            [from, to].map(|at| at.dot(self.normal.perp()) + (self.edged.len() / 2 - 1) as f32);
        let until = |place: f32| self.edged[(place as usize).min(self.edged.len() - 1)];
        let (length, edged) = (to - from, until(to) - until(from));
        let past = until(to + PAST) - until(from - PAST) - edged;
        (length > PAST && edged > LEAST_EDGED * length)
            .then(|| edged - 1.5 * (length - edged).max(0.0) - 2.0 * past)
    }
}
