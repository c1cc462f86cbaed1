//! Perspective: where a point of the table lands in the window.

use emath::{Pos2, Rect, pos2};
use glam::{Mat3, Vec2, Vec3};

use crate::tween::Blend;

/// Points at less than this share of the origin's depth are taken to be behind the viewer.
const NEAREST: f32 = 0.02;

/// A 3x4 projection, scaled so that the origin has a depth of one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    linear: Mat3,
    origin: Vec3,
}

impl Projection {
    /// Takes a point `p` to `linear * p + origin`, in homogeneous coordinates.
    pub(crate) fn new(linear: Mat3, origin: Vec3) -> Self {
        Self {
            linear: linear / origin.z,
            origin: origin / origin.z,
        }
    }

    /// Looks down at the origin from `distance` away and `elevation` radians above the table.
    /// The origin lands on (0, 0), where a unit is one point wide.
    pub(crate) fn looking_down(elevation: f32, distance: f32) -> Self {
        let (sin, cos) = elevation.sin_cos();
        let linear = Mat3::from_cols(
            Vec3::X,
            Vec3::new(0.0, -sin, cos / distance),
            Vec3::new(0.0, -cos, -sin / distance),
        );
        Self::new(linear, Vec3::Z)
    }

    /// This projection, with its picture then moved by a 2D homogeneous `transform`.
    pub(crate) fn then(self, transform: Mat3) -> Self {
        Self::new(transform * self.linear, transform * self.origin)
    }

    /// This projection, for points that `transform` first turns and scales about the origin.
    pub(crate) fn after(self, transform: Mat3) -> Self {
        Self::new(self.linear * transform, self.origin)
    }

    /// This projection, for points that are measured from `point`, unless that is behind the viewer.
    pub(crate) fn about(self, point: Vec3) -> Option<Self> {
        let origin = self.linear * point + self.origin;
        (origin.z > NEAREST).then(|| Self::new(self.linear, origin))
    }

    /// Where a point lands in the window, unless it is behind the viewer.
    pub(crate) fn project(&self, point: Vec3) -> Option<Pos2> {
        let h = self.linear * point + self.origin;
        (h.z > NEAREST && h.is_finite()).then(|| pos2(h.x / h.z, h.y / h.z))
    }

    /// The window's bounds on the box between two opposite corners.
    pub fn bounds(&self, min: Vec3, max: Vec3) -> Option<Rect> {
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
    pub fn rays(&self) -> Mat3 {
        self.linear.inverse()
    }

    /// Where the viewer is, in table space.
    pub fn eye(&self) -> Vec3 {
        -(self.rays() * self.origin)
    }

    /// The point of the table under a window position, unless that is above the horizon.
    pub(crate) fn unproject(&self, at: Pos2) -> Option<Vec2> {
        let (eye, ray) = (self.eye(), self.rays() * Vec3::new(at.x, at.y, 1.0));
        let depth = -eye.z / ray.z;
        (depth > 0.0 && depth.is_finite()).then(|| (eye + ray * depth).truncate())
    }
}

impl Blend for Projection {
    fn blend(&self, other: &Self, share: f32) -> Self {
        Self {
            linear: self.linear + (other.linear - self.linear) * share,
            origin: self.origin.lerp(other.origin, share),
        }
    }
}

/// The 2D transform that scales about (0, 0), and then moves that point to `to`.
pub(crate) fn scale_and_move(scale: f32, to: Pos2) -> Mat3 {
    Mat3::from_scale_angle_translation(Vec2::splat(scale), 0.0, Vec2::new(to.x, to.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_of_the_table_comes_back_from_the_window() {
        let projection =
            Projection::looking_down(0.9, 60.0).then(scale_and_move(12.0, pos2(200.0, 300.0)));
        let point = Vec2::new(-7.0, 11.0);
        let seen = projection.project(point.extend(0.0)).unwrap();
        assert!(
            seen.x < 200.0 && seen.y < 300.0,
            "left and far is left and up"
        );
        assert!(projection.unproject(seen).unwrap().distance(point) < 1e-3);
        assert!((projection.eye().length() - 60.0).abs() < 1e-2 && projection.eye().z > 0.0);
        assert_eq!(projection.project(projection.eye() * 2.0), None);
    }
}
