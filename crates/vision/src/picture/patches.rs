//! Chooses the patches of a picture that a frame should show, and warps them to look as they would.

use glam::{Mat3, Vec2};

use super::Picture;
use super::patch::{Hit, Patch, SIDE};
use super::spots::step;
use crate::grey::Grey;
use crate::linear::{SQUARE, apply, slope, stretches};
use crate::plane::enlarging;

/// A patch that is less like the frame than this is covered, or is elsewhere.
const LEAST_LIKENESS: f32 = 0.55;

impl Picture {
    /// How many patches were tried, and the middles of those that were found. `stride` is about how
    /// many of the picture's pixels span one of `grey`.
    pub(super) fn hits(
        &self,
        grey: Grey,
        to_grey: &Mat3,
        stride: f32,
        reach: usize,
        most: usize,
    ) -> (usize, Vec<(Vec2, Hit)>) {
        const APART: usize = SIDE / 2;
        let rungs = &self.print.rungs;
        let to_grey = *to_grey * self.to_sheet.as_mat3();
        let to_picture = to_grey.inverse();
        let rung = ((2.0 * stride.log2()).round() as usize).min(rungs.len() - 1);
        let spots = (rung.saturating_sub(1)..=rung).rev().flat_map(|rung| {
            let to_grey = to_grey * Mat3::from(enlarging(Vec2::splat(step(rung))));
            rungs[rung]
                .1
                .iter()
                .map(move |spot| to_grey * spot.at.extend(1.0))
        });
        let across = grey.width / APART + 1;
        let mut is_taken = vec![false; across * (grey.height / APART + 1)];
        let (mut tried, mut hits) = (0, Vec::new());
        for spot in spots.filter(|spot| spot.z > 0.0) {
            let corner = (spot.truncate() / spot.z - (SIDE / 2 - 1) as f32).floor();
            if !grey.contains(corner - reach as f32)
                || !grey.contains(corner + (SIDE + reach - 1) as f32)
            {
                continue;
            }
            let [x, y] = corner.to_array().map(|at| at as usize);
            if std::mem::replace(&mut is_taken[y / APART * across + x / APART], true) {
                continue;
            }
            let Some(patch) = self.patch(&to_picture, corner) else {
                continue;
            };
            let hit = patch
                .seek(grey, [x, y], reach)
                .filter(|hit| hit.likeness > LEAST_LIKENESS);
            hits.extend(hit.map(|hit| (corner + (SIDE - 1) as f32 / 2.0, hit)));
            tried += 1;
            if tried == most {
                break;
            }
        }
        (tried, hits)
    }

    /// What the picture puts in the square that has its top left at `corner`, if it fills that.
    fn patch(&self, to_picture: &Mat3, corner: Vec2) -> Option<Patch> {
        let print = &self.print;
        let ends = SQUARE.map(|end| apply(to_picture, corner + end * (SIDE - 1) as f32));
        ends.iter()
            .all(|&end| print.plane.grey().contains(end))
            .then_some(())?;
        let [(most, way), (least, _)] = stretches(slope(to_picture, corner + SIDE as f32 / 2.0));
        // At a slant, each pixel is the mean of several along the way that is squashed.
        let stride = least.max(most / 4.0);
        let taps = (most / stride.max(1.0)).round().clamp(1.0, 4.0);
        let rung = (2.0 * (0.64 * stride).log2()).round();
        let (plane, step) = match (rung as usize).min(print.rungs.len() - 1) {
            _ if rung < 0.0 => (&print.plane, 1.0),
            rung => (&print.rungs[rung].0, step(rung)),
        };
        let to_plane = Mat3::from(enlarging(Vec2::splat(step.recip()))) * *to_picture;
        let mut levels = [[0.0; SIDE]; SIDE];
        for tap in 0..taps as usize {
            let origin = corner + way * 1.3 * ((tap as f32 + 0.5) / taps - 0.5);
            let seen: [[f32; SIDE]; SIDE] = plane.grey().lattice(&to_plane, origin, 1.0);
            for (level, seen) in levels
                .as_flattened_mut()
                .iter_mut()
                .zip(seen.as_flattened())
            {
                *level += seen * taps.recip();
            }
        }
        Patch::new(&levels)
    }
}
