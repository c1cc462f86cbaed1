//! A picture's pixels, and all that is worked out from them when it is learnt.

use std::f32::consts::PI;

use glam::{Affine2, Vec2};

use super::describe::{Feature, describe};
use super::index::Index;
use super::spots::{Spot, ladder, spots, spread, step};
use super::{Flaw, SIDES};
use crate::grey::Grey;
use crate::plane::{Plane, enlarging};

/// The picture is also described as it looks from this many directions, all round.
const DIRECTIONS: usize = 24;
/// How many times it is then squashed, and from every how manyth direction.
const SLANTS: [(f32, usize); 4] = [(1.7, 6), (2.9, 3), (4.8, 2), (8.0, 1)];
/// The most spots that are described on the first rung, and the share of it on each next one.
const MOST_SPOTS: (f32, f32) = (600.0, 0.75);
/// A rung has at least this many pixels for each of them.
const ROOM: f32 = 110.0;
/// The most spots of a rung that are kept to be followed.
const MOST_FOLLOWED: usize = 1500;
/// A picture with fewer features than this could never be proved to be in view.
const LEAST_FEATURES: usize = 20;

pub(super) struct Print {
    pub plane: Plane,
    /// Its ladder, with the spots of each rung.
    pub rungs: Vec<(Plane, Vec<Spot>)>,
    pub index: Index,
}

impl Print {
    pub(super) fn new(plane: Plane) -> Result<Self, Flaw> {
        let grey = plane.grey();
        if grey.size().min_element() < SIDES.0 {
            return Err(Flaw::Small);
        }
        let mut features = Vec::new();
        let rungs = add_view(grey, Affine2::IDENTITY, grey.size(), &mut features);
        if features.len() < LEAST_FEATURES {
            return Err(Flaw::Plain);
        }
        for direction in 0..DIRECTIONS {
            let turn = Affine2::from_angle(PI * direction as f32 / DIRECTIONS as f32);
            let size = turn.matrix2.transpose().abs() * grey.size();
            let to_picture = Affine2::from_translation(grey.size() / 2.0)
                * turn
                * Affine2::from_translation(-size / 2.0);
            let turned = Plane::warped(grey, size, &to_picture.into());
            for (squash, _) in SLANTS.iter().filter(|slant| direction % slant.1 == 0) {
                let factor = Vec2::new(1.0, *squash);
                let view = Plane::shrunk(turned.grey(), factor);
                add_view(
                    view.grey(),
                    to_picture * enlarging(factor),
                    grey.size(),
                    &mut features,
                );
            }
        }
        let index = Index::new(&features);
        Ok(Self {
            plane,
            rungs,
            index,
        })
    }
}

/// Adds the features of one view of a picture of `size`, and gives its rungs.
fn add_view(
    view: Grey,
    to_picture: Affine2,
    size: Vec2,
    features: &mut Vec<Feature>,
) -> Vec<(Plane, Vec<Spot>)> {
    let squash = to_picture.matrix2.determinant();
    let rungs = ladder(view, usize::MAX).into_iter().enumerate();
    let rungs = rungs.map(|(rung, plane)| {
        let to_picture = to_picture * enlarging(Vec2::splat(step(rung)));
        let margin = to_picture.matrix2.abs() * Vec2::splat(3.0);
        let mut found = spots(plane.grey());
        found.retain(|spot| {
            let at = to_picture.transform_point2(spot.at);
            at.cmpgt(margin).all() && at.cmplt(size - margin).all()
        });
        let area = size.element_product() / to_picture.matrix2.determinant();
        let most =
            (MOST_SPOTS.0 * MOST_SPOTS.1.powi(rung as i32) / squash).min(area / ROOM) as usize;
        let kept = if squash == 1.0 { MOST_FOLLOWED } else { most };
        let found = spread(&found, plane.grey().size(), kept);
        describe(
            plane.grey(),
            &found[..most.min(found.len())],
            to_picture,
            features,
        );
        (plane, found)
    });
    rungs.collect()
}
