//! Finds the four straight edges of the thing that lies in the middle of a frame.

use glam::{Vec2, Vec3};
use pokar_plumbing::Normal;

use super::lines::{Line, edges, lines};
use super::shape::{is_rectangle, usual_view};
use crate::Frame;
use crate::grey::Grey;
use crate::linear::{SQUARE, apply, peak};
use crate::plane::{Plane, enlarging};

/// A frame is halved until its longer side has at most this many cells.
const MOST_CELLS: f32 = 400.0;
/// The least share of the frame that is enclosed.
const LEAST_AREA: f32 = 0.025;

/// The corners of what would be learnt from a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// In the frame's pixels, clockwise from the top left.
    pub corners: [Vec2; 4],
    /// They are those of something in view. If not, they only mark out a part of the table.
    pub is_found: bool,
}

impl Outline {
    /// Outlines the rectangle that lies across the middle of a frame.
    pub fn of(frame: &Frame) -> Self {
        match find(frame).and_then(|corners| clockwise(frame.grey().size(), corners)) {
            Some(corners) => Self {
                corners,
                is_found: true,
            },
            None => Self {
                corners: part_of_the_table(frame),
                is_found: false,
            },
        }
    }
}

/// The corners inside a frame of `size` and clockwise from the top left, if they are convex.
pub(super) fn clockwise(size: Vec2, corners: [Vec2; 4]) -> Option<[Vec2; 4]> {
    let mut corners = corners.map(|at| at.max(Vec2::splat(-0.5)).min(size - 0.5));
    let turn = |corners: &[Vec2; 4], i: usize| {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(i + step) % 4]);
        (b - a)
            .normalize_or_zero()
            .perp_dot((c - b).normalize_or_zero())
    };
    if turn(&corners, 0) < 0.0 {
        corners.reverse();
    }
    let rightward = |&i: &usize| (corners[(i + 1) % 4] - corners[i]).normalize_or_zero().x;
    let first = (0..4).max_by(|a, b| rightward(a).total_cmp(&rightward(b)))?;
    corners.rotate_left(first);
    (0..4).all(|i| turn(&corners, i) > 0.1).then_some(corners)
}

pub(super) fn part_of_the_table(frame: &Frame) -> [Vec2; 4] {
    let (size, view) = (frame.grey().size(), usual_view(frame));
    let extent = Vec2::new(0.6 * size.x, 0.72 * size.min_element());
    SQUARE.map(|corner| apply(&view, (corner - 0.5) * extent))
}

fn find(frame: &Frame) -> Option<[Vec2; 4]> {
    let (width, height) = frame.chroma_size();
    let colour = |channel: usize| {
        let pixels: Vec<u8> = frame
            .chroma()
            .iter()
            .skip(channel)
            .step_by(2)
            .copied()
            .collect();
        Plane::copy(Grey {
            pixels: &pixels,
            width,
            height,
        })
    };
    let (mut planes, mut cell) = ([Plane::halved(frame.grey()), colour(0), colour(1)], 2.0);
    while planes[0].grey().size().max_element() > MOST_CELLS {
        (planes, cell) = (planes.map(|plane| Plane::halved(plane.grey())), 2.0 * cell);
    }
    let size = planes[0].grey().size();
    if size.min_element() < 16.0 {
        return None;
    }
    let lines = lines(
        &edges(&planes.map(|plane| Plane::blurred(plane.grey()))),
        size.length() / 2.0,
    );
    let in_frame = |at| enlarging(Vec2::splat(cell)).transform_point2(at + size / 2.0);
    let corners = best_figure(&lines, size, |corners| {
        is_rectangle(frame, corners.map(in_frame))
    })?;
    let corners = corners.map(in_frame);
    let sides =
        [0, 1, 2, 3].map(|i| side(frame.grey(), corners[i], corners[(i + 1) % 4], cell / 4.0));
    Some(
        [0, 1, 2, 3]
            .map(|i| sides[(i + 3) % 4].cross(sides[i]))
            .map(|at| at.truncate() / at.z),
    )
}

/// The line, in homogeneous coordinates, of the edge that runs within three steps of `pitch` pixels
/// from the way between two corners.
fn side(grey: Grey, from: Vec2, to: Vec2, pitch: f32) -> Vec3 {
    const PLACES: usize = 60;
    let across = (to - from).perp().normalize_or_zero() * pitch;
    let crest = |place: usize| {
        let (share, mut levels) = ((place as f32 + 0.5) / PLACES as f32, [0.0; 11]);
        let start = from.lerp(to, share) - 5.0 * across;
        grey.line(start.extend(1.0), across.extend(0.0), &mut levels);
        let slope = |at: usize| (levels[at + 1] - levels[at - 1]).abs();
        let at = (2..9).max_by(|&a, &b| slope(a).total_cmp(&slope(b)))?;
        let [before, here, after] = [at - 1, at, at + 1].map(slope);
        let offset = at as f32 - 5.0 + peak(before, here, after);
        (here > before.max(after).max(12.0)).then_some((f64::from(share), f64::from(offset)))
    };
    let (crests, mut ends): (Vec<_>, _) = ((0..PLACES).filter_map(crest).collect(), [0.0; 2]);
    for reach in [3.0, 1.5, 1.0] {
        // An edge of colour alone has no crests, and stays where it was.
        let mut system = Normal::<2>::default();
        system.matrix = [[1.0, 0.0], [0.0, 1.0]];
        for &(share, offset) in &crests {
            if (offset - ends[0] * (1.0 - share) - ends[1] * share).abs() < reach {
                system.add([1.0 - share, share], offset);
            }
        }
        ends = system.solve().unwrap_or(ends);
    }
    let [from, to] = [from + across * ends[0] as f32, to + across * ends[1] as f32];
    from.extend(1.0).cross(to.extend(1.0))
}

/// The corners of the best four lines that go round the middle, and lie in a frame of `size`.
fn best_figure(
    lines: &[Line],
    size: Vec2,
    will_do: impl Fn([Vec2; 4]) -> bool,
) -> Option<[Vec2; 4]> {
    // For each line, the lines that could come next clockwise, with the corners that they make.
    let next = |line: &Line| -> Vec<(usize, Vec2)> {
        let others = lines.iter().enumerate();
        let turning = others.filter(|(_, other)| line.normal.perp_dot(other.normal) > 0.35);
        let corners = turning.map(|(index, other)| (index, line.meets(other)));
        corners
            .filter(|(_, at)| at.abs().cmplt(size / 2.0).all())
            .collect()
    };
    let nexts: Vec<Vec<(usize, Vec2)>> = lines.iter().map(next).collect();
    let mut best = (0.0, None);
    for (a, &(b, ab)) in nexts
        .iter()
        .enumerate()
        .flat_map(|(a, next)| next.iter().map(move |it| (a, it)))
    {
        for &(c, bc) in nexts[b].iter().filter(|_| b > a) {
            let Some(first) = lines[b].merit(ab, bc) else {
                continue;
            };
            for &(d, cd) in &nexts[c] {
                let Some(&(_, da)) = nexts[d].iter().find(|next| next.0 == a) else {
                    continue;
                };
                let others = [(c, bc, cd), (d, cd, da), (a, da, ab)].into_iter();
                let others: Option<f32> = others
                    .map(|(side, from, to)| lines[side].merit(from, to))
                    .sum();
                let is_large =
                    (cd - ab).perp_dot(da - bc) / 2.0 > LEAST_AREA * size.element_product();
                if let Some(merit) = others
                    .map(|others| first + others)
                    .filter(|&merit| is_large && merit > best.0 && will_do([ab, bc, cd, da]))
                {
                    best = (merit, Some([ab, bc, cd, da]));
                }
            }
        }
    }
    best.1
}
