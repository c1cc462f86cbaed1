//! The pinhole camera that explains an alignment.

use std::array;

use glam::{DMat2, DMat3, DQuat, DVec2, DVec3};
use pokar_plumbing::{Normal, dot};

use super::fit::{Warp, warp_of};
use super::sheet::Alignment;
use crate::{Intrinsics, Pose, Viewpoint};

/// Lens distortion and a curled sheet move neighbouring edges together, so however many are
/// measured, they are trusted no more than this many independent ones.
const INDEPENDENT_EDGES: f32 = 40.0;
/// How far the table's normal is expected to turn between frames, in radians.
const TURN: f64 = 0.05;
/// The chi-square by which the other tilt must win to overturn the one being followed.
const PROOF_OF_FLIP: f64 = 60.0;
/// The chi-square by which a table must seem to hang from the ceiling to be believed.
const PROOF_OF_CEILING: f64 = 6.0;

/// A camera that looks along z, with x to the right and y down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pinhole {
    /// From the sheet's axes, whose third points into the table, to the camera's.
    rotation: DQuat,
    /// The sheet's origin, as the camera sees it.
    origin: DVec3,
    log_focal: f64,
    center: DVec2,
    mirrored: bool,
}

/// What is known of the logarithm of the focal length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Belief {
    pub mean: f64,
    pub deviation: f64,
}

/// A camera, how badly it fits, and what is then known of its focal length.
struct Solution(Pinhole, f64, Belief);

impl Pinhole {
    /// A flat target seen from afar fits two tilts almost equally. `previous`, the last frame's
    /// camera, chooses between them unless the evidence is overwhelming.
    pub(super) fn solve(
        alignment: &Alignment,
        center: DVec2,
        focal: Belief,
        previous: Option<&Self>,
    ) -> Option<(Self, Belief)> {
        let starts = Self::both_tilts(alignment, center, focal.mean);
        let problem = Problem {
            alignment,
            inverse: alignment.homography.inverse(),
            focal,
            normal: None,
        };
        let cost = |Solution(camera, cost, _): &Solution| {
            cost + if camera.normal().y < 0.0 {
                PROOF_OF_CEILING
            } else {
                0.0
            }
        };
        let solutions = starts.iter().filter_map(|&start| problem.refine(start));
        let free = solutions.min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        let followed = previous.and_then(|previous| {
            let [first, second] = starts.map(|start| start.normal().dot(previous.normal()));
            let normal = Some(previous.normal());
            Problem { normal, ..problem }.refine(starts[usize::from(second > first)])
        });
        let followed = followed.filter(|followed| followed.1 < free.1 + PROOF_OF_FLIP);
        let Solution(camera, _, belief) = followed.unwrap_or(free);
        Some((camera, belief))
    }

    /// The two cameras that match the homography's slope in the middle of what was seen (Collins
    /// and Bartoli's infinitesimal plane-based pose estimation).
    fn both_tilts(alignment: &Alignment, center: DVec2, log_focal: f64) -> [Self; 2] {
        let unplaced = Self {
            rotation: DQuat::IDENTITY,
            origin: DVec3::ZERO,
            log_focal,
            center,
            mirrored: alignment.homography.determinant() < 0.0,
        };
        let rays = unplaced.lens().inverse() * alignment.homography;
        let middle = alignment.middle.as_dvec2();
        let ray = rays * middle.extend(1.0);
        // Turned to face the middle, the camera sees it almost orthographically.
        let facing = DQuat::from_rotation_arc(DVec3::Z, ray.normalize());
        let [x, y] = [rays.x_axis, rays.y_axis].map(|axis| (facing.inverse() * axis).truncate());
        let (half_trace, area) = (
            (x.length_squared() + y.length_squared()) / 2.0,
            DMat2::from_cols(x, y).determinant(),
        );
        let stretch = (half_trace + (half_trace.powi(2) - area * area).max(0.0).sqrt()).sqrt();
        let (x, y) = (x / stretch, y / stretch);
        let depth = |axis: DVec2| (1.0 - axis.length_squared()).max(0.0).sqrt();
        [1.0, -1.0].map(|sign| {
            let y = y.extend(sign * depth(y).copysign(-x.dot(y)));
            let x = x.extend(sign * depth(x));
            let rotation = facing * DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y)));
            let rotation = rotation.normalize();
            Self {
                rotation,
                origin: ray / stretch - rotation * middle.extend(0.0),
                ..unplaced
            }
        })
    }

    fn lens(&self) -> DMat3 {
        let focal = self.log_focal.exp();
        let across = if self.mirrored { -focal } else { focal };
        DMat3::from_cols(DVec3::X * across, DVec3::Y * focal, self.center.extend(1.0))
    }

    /// From sheet coordinates to pixels.
    pub(super) fn homography(&self) -> DMat3 {
        let mut axes = DMat3::from_quat(self.rotation);
        axes.z_axis = self.origin;
        self.lens() * axes
    }

    /// Into the table, as the camera sees it.
    pub(super) fn normal(&self) -> DVec3 {
        self.rotation * DVec3::Z
    }

    /// Turns about `pivot` on the sheet, moves, and zooms while backing away to keep the size.
    fn stepped(&self, step: [f64; 7], pivot: DVec3) -> Self {
        let turn = DQuat::from_scaled_axis(DVec3::from_slice(&step));
        let rotation = (turn * self.rotation).normalize();
        let mut middle = self.origin + self.rotation * pivot + DVec3::from_slice(&step[3..]);
        middle.z *= step[6].exp();
        Self {
            rotation,
            origin: middle - rotation * pivot,
            log_focal: self.log_focal + step[6],
            ..*self
        }
    }

    /// This camera moved by the fraction `gain` of the way to `goal`.
    pub(super) fn towards(&self, goal: &Self, gain: f64) -> Self {
        Self {
            rotation: self.rotation.lerp(goal.rotation, gain),
            origin: self.origin.lerp(goal.origin, gain),
            log_focal: self.log_focal + (goal.log_focal - self.log_focal) * gain,
            ..*goal
        }
    }

    pub(super) fn viewpoint(&self) -> Viewpoint {
        let sheet_to_mat = DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2);
        let to_mat = sheet_to_mat * self.rotation.inverse();
        Viewpoint {
            pose: Pose {
                position: (to_mat * -self.origin).as_vec3(),
                rotation: (to_mat * DQuat::from_rotation_x(std::f64::consts::PI)).as_quat(),
            },
            lens: Intrinsics {
                focal: self.log_focal.exp() as f32,
                center: self.center.as_vec2(),
            },
            mirrored: self.mirrored,
        }
    }
}

/// How surprising `warp` is as an error of the alignment.
pub(super) fn chi_square(alignment: &Alignment, warp: &Warp) -> f64 {
    dot(warp, &alignment.fit.information.map(|row| dot(&row, warp)))
}

/// The alignment's information matrix sums up every edge, so fitting a camera never revisits them.
#[derive(Clone, Copy)]
struct Problem<'a> {
    alignment: &'a Alignment,
    inverse: DMat3,
    focal: Belief,
    /// The table's normal in the last frame.
    normal: Option<DVec3>,
}

impl Problem<'_> {
    fn warp(&self, camera: &Pinhole) -> Warp {
        warp_of(self.inverse * camera.homography())
    }

    /// Departures from what was believed before this frame, in standard deviations.
    fn surprises(&self, camera: &Pinhole) -> [f64; 4] {
        let turn = self.normal.map_or(DVec3::ZERO, |n| camera.normal() - n) / TURN;
        let zoom = (camera.log_focal - self.focal.mean) / self.focal.deviation;
        [turn.x, turn.y, turn.z, zoom]
    }

    fn trust(&self) -> f64 {
        (INDEPENDENT_EDGES / self.alignment.fit.support)
            .min(1.0)
            .into()
    }

    fn cost(&self, camera: &Pinhole) -> f64 {
        let surprises = self.surprises(camera);
        self.trust() * chi_square(self.alignment, &self.warp(camera)) + dot(&surprises, &surprises)
    }

    /// Levenberg-Marquardt.
    fn refine(&self, mut camera: Pinhole) -> Option<Solution> {
        let pivot = self.alignment.middle.as_dvec2().extend(0.0);
        let mut cost = self.cost(&camera);
        let mut system = self.linearize(&camera, pivot);
        let mut damping = 1e-6;
        for _ in 0..30 {
            let mut damped = system;
            (0..7).for_each(|i| damped.matrix[i][i] *= 1.0 + damping);
            let next = camera.stepped(damped.solve()?, pivot);
            let gain = cost - self.cost(&next);
            if gain > 0.0 {
                (camera, cost, damping) = (next, cost - gain, damping / 10.0);
                system = self.linearize(&camera, pivot);
            } else {
                damping = (damping * 10.0).max(1e-4);
            }
            if gain.abs() < 1e-3 {
                break;
            }
        }
        system.vector = array::from_fn(|i| f64::from(i == 6));
        let focal = Belief {
            mean: camera.log_focal,
            deviation: system.solve()?[6].sqrt(),
        };
        let middle = camera.origin + camera.rotation * pivot;
        let above_table = camera.normal().dot(middle) > 0.0 && middle.z > 0.0;
        (above_table && cost.is_finite()).then_some(Solution(camera, cost, focal))
    }

    fn linearize(&self, camera: &Pinhole, pivot: DVec3) -> Normal<7> {
        const NUDGE: f64 = 1e-6;
        let (warp, surprises) = (self.warp(camera), self.surprises(camera));
        let nudged: [Pinhole; 7] = array::from_fn(|i| {
            camera.stepped(array::from_fn(|j| f64::from(i == j) * NUDGE), pivot)
        });
        let mut system = Normal::default();
        let moved = nudged.map(|camera| self.surprises(&camera));
        for (k, surprise) in surprises.into_iter().enumerate() {
            system.add(moved.map(|moved| (moved[k] - surprise) / NUDGE), -surprise);
        }
        let slopes: [Warp; 7] = nudged.map(|camera| {
            let moved = self.warp(&camera);
            array::from_fn(|k| (moved[k] - warp[k]) / NUDGE)
        });
        for (i, slope) in slopes.iter().enumerate() {
            let weighted =
                (self.alignment.fit.information).map(|row| self.trust() * dot(&row, slope));
            for (entry, other) in system.matrix[i].iter_mut().zip(&slopes) {
                *entry += dot(&weighted, other);
            }
            system.vector[i] -= dot(&weighted, &warp);
        }
        system
    }
}
