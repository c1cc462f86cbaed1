//! Perspective: where a point of the table lands in the window.
//!
//! Table space has x to the viewer's right, y away from the viewer and z up. Its unit is a chip's
//! radius. The window has x right and y down, in egui points.

use bevy::math::{Mat3, Vec2, Vec3};
use egui::{Pos2, Rect, pos2};

use super::tween::Blend;

/// Points at less than this share of the origin's depth are taken to be behind the viewer.
const NEAREST: f32 = 0.02;

/// A 3x4 projection, scaled so that the origin has a depth of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lens {
    linear: Mat3,
    origin: Vec3,
}

impl Lens {
    /// Takes a point `p` to `linear * p + origin`, in homogeneous coordinates.
    pub(super) fn new(linear: Mat3, origin: Vec3) -> Self {
        Self {
            linear: linear / origin.z,
            origin: origin / origin.z,
        }
    }

    /// Looks down at the origin from `distance` away and `elevation` radians above the table.
    /// The origin lands on (0, 0), where a unit is one point wide.
    pub(super) fn looking_down(elevation: f32, distance: f32) -> Self {
        let (sin, cos) = elevation.sin_cos();
        let linear = Mat3::from_cols(
            Vec3::X,
            Vec3::new(0.0, -sin, cos / distance),
            Vec3::new(0.0, -cos, -sin / distance),
        );
        Self::new(linear, Vec3::Z)
    }

    /// This lens, with its picture then moved by a 2D homogeneous `transform`.
    pub(super) fn then(self, transform: Mat3) -> Self {
        Self::new(transform * self.linear, transform * self.origin)
    }

    /// This lens, for points that `transform` first turns and scales about the origin.
    pub(super) fn after(self, transform: Mat3) -> Self {
        Self::new(self.linear * transform, self.origin)
    }

    pub(super) fn project(&self, point: Vec3) -> Option<Pos2> {
        let h = self.linear * point + self.origin;
        (h.z > NEAREST && h.is_finite()).then(|| pos2(h.x / h.z, h.y / h.z))
    }

    /// The window's bounds on the box between two opposite corners.
    pub(super) fn bounds(&self, min: Vec3, max: Vec3) -> Option<Rect> {
        let mut bounds = Rect::NOTHING;
        for x in [min.x, max.x] {
            for y in [min.y, max.y] {
                for z in [min.z, max.z] {
                    bounds.extend_with(self.project(Vec3::new(x, y, z))?);
                }
            }
        }
        Some(bounds)
    }

    /// Takes a window position `(x, y, 1)` to the direction of its ray from [`Self::eye`].
    pub(super) fn rays(&self) -> Mat3 {
        self.linear.inverse()
    }

    pub(super) fn eye(&self) -> Vec3 {
        -(self.rays() * self.origin)
    }

    /// The point of the table under a window position, unless that is above the horizon.
    pub(super) fn unproject(&self, at: Pos2) -> Option<Vec2> {
        let (eye, ray) = (self.eye(), self.rays() * Vec3::new(at.x, at.y, 1.0));
        let depth = -eye.z / ray.z;
        (depth > 0.0 && depth.is_finite()).then(|| (eye + ray * depth).truncate())
    }
}

impl Blend for Lens {
    fn blend(&self, other: &Self, share: f32) -> Self {
        Self {
            linear: self.linear + (other.linear - self.linear) * share,
            origin: self.origin.lerp(other.origin, share),
        }
    }
}

/// The 2D transform that scales about (0, 0), and then moves that point to `to`.
pub(super) fn scale_and_move(scale: f32, to: Pos2) -> Mat3 {
    Mat3::from_scale_angle_translation(Vec2::splat(scale), 0.0, Vec2::new(to.x, to.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_of_the_table_comes_back_from_the_window() {
        let lens = Lens::looking_down(0.9, 60.0).then(scale_and_move(12.0, pos2(200.0, 300.0)));
        let point = Vec2::new(-7.0, 11.0);
        let seen = lens.project(point.extend(0.0)).unwrap();
        assert!(
            seen.x < 200.0 && seen.y < 300.0,
            "left and far is left and up"
        );
        assert!(lens.unproject(seen).unwrap().distance(point) < 1e-3);
        assert!((lens.eye().length() - 60.0).abs() < 1e-2 && lens.eye().z > 0.0);
        assert_eq!(lens.project(lens.eye() * 2.0), None);
    }
}
