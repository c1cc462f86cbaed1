//! Between a frame's pixels and the table. A place on the table is the x and z of mat space.

use pokar_vision::Viewpoint;
use pokar_vision::glam::{Mat3, Vec2, Vec3};

/// How one camera sees the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    /// From a place to its pixel. The third number is the place's depth, in metres.
    pub to_pixels: Mat3,
    /// What a metre of height adds to that.
    pub up: Vec3,
    from_pixels: Mat3,
    focal: f32,
}

impl Ground {
    pub(crate) fn new(view: &Viewpoint) -> Self {
        let Viewpoint { pose, lens, .. } = *view;
        let across = if view.mirrored {
            -lens.focal
        } else {
            lens.focal
        };
        let project = Mat3::from_cols(
            Vec3::X * across,
            Vec3::NEG_Y * lens.focal,
            -lens.center.extend(1.0),
        );
        let project = project * Mat3::from_quat(pose.rotation.inverse());
        let to_pixels = project * Mat3::from_cols(Vec3::X, Vec3::Z, -pose.position);
        Self {
            to_pixels,
            up: project.y_axis,
            from_pixels: to_pixels.inverse(),
            focal: lens.focal,
        }
    }

    /// The place that a pixel shows, unless it is above the horizon.
    pub(crate) fn place(&self, pixel: Vec2) -> Option<Vec2> {
        let place = self.from_pixels * pixel.extend(1.0);
        (place.z > 0.0 && place.is_finite()).then(|| place.truncate() / place.z)
    }

    /// How far a place is in front of the camera, in metres. Nothing counts as nearer than 5 cm.
    pub(crate) fn depth(&self, place: Vec2) -> f32 {
        (self.to_pixels * place.extend(1.0)).z.max(0.05)
    }

    /// How many pixels a metre spans at a place, across the line of sight.
    pub(crate) fn scale(&self, place: Vec2) -> f32 {
        self.focal / self.depth(place)
    }
}
