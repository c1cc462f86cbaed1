//! Where a camera stands and how it projects.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3};

/// A pinhole lens with square pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intrinsics {
    /// The focal length, in pixels.
    pub focal: f32,
    /// The pixel on the optical axis.
    pub center: Vec2,
}

impl Intrinsics {
    /// A lens whose axis passes through the middle of the frame.
    pub fn centered(width: usize, height: usize, focal: f32) -> Self {
        let center = (Vec2::new(width as f32, height as f32) - 1.0) / 2.0;
        Self { focal, center }
    }
}

/// A camera's place in mat space. It looks along its own -z, with y up and x to the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Pose {
    /// Looks at the origin, `tilt` radians from straight down. With no `spin` the camera is on the
    /// side of the picture's bottom edge.
    pub fn orbit(distance: f32, tilt: f32, spin: f32) -> Self {
        let rotation = Quat::from_rotation_y(spin) * Quat::from_rotation_x(tilt - FRAC_PI_2);
        let position = rotation * Vec3::Z * distance;
        Self { position, rotation }
    }
}

/// All that takes a point in mat space to a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub pose: Pose,
    pub lens: Intrinsics,
    /// The frame shows what `pose` sees with left and right swapped about the optical axis.
    pub mirrored: bool,
}

impl Viewpoint {
    /// The pixel at which `point` appears, or `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.pose.rotation.inverse() * (point - self.pose.position);
        (seen.z < 0.0).then(|| self.lens.center + seen.truncate() * self.scale() / -seen.z)
    }

    /// The point of the table that appears at `pixel`, or `None` above the horizon.
    pub fn on_table(&self, pixel: Vec2) -> Option<Vec3> {
        let ray = self.pose.rotation * ((pixel - self.lens.center) / self.scale()).extend(-1.0);
        let reach = -self.pose.position.y / ray.y;
        (reach > 0.0 && reach.is_finite()).then(|| self.pose.position + ray * reach)
    }

    fn scale(&self) -> Vec2 {
        Vec2::new(if self.mirrored { -1.0 } else { 1.0 }, -1.0) * self.lens.focal
    }
}
