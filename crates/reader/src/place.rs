//! Where an index lies in a frame.

use pokar_vision::glam::{Affine2, Vec2};

/// A parallelogram around a corner index, in the frame's pixels.
// The axes run across the card and down it, and each is as long on the card as the index is high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place(pub(crate) Affine2);

impl Place {
    /// The place of an upright index of this height.
    pub fn upright(center: Vec2, height: f32) -> Place {
        Place(Affine2::from_cols(
            Vec2::X * height,
            Vec2::Y * height,
            center,
        ))
    }

    /// The point halfway between the top of the rank and the foot of the suit.
    pub fn center(self) -> Vec2 {
        self.0.translation
    }

    /// From the top of the rank to the foot of the suit.
    pub fn height(self) -> f32 {
        self.0.y_axis.length()
    }

    /// An outline with a small margin, clockwise from the index's own top left.
    pub fn corners(self) -> [Vec2; 4] {
        [(-0.3, -0.6), (0.3, -0.6), (0.3, 0.6), (-0.3, 0.6)]
            .map(|corner| self.0.transform_point2(corner.into()))
    }

    /// Whether the two are too close to be different indices.
    pub(crate) fn overlaps(self, other: Place) -> bool {
        let apart = self.locate(other).abs();
        apart.x < 0.24 && apart.y < 0.6
    }

    /// The other's centre along this place's axes.
    pub(crate) fn locate(self, other: Place) -> Vec2 {
        self.0.inverse().transform_point2(other.center())
    }

    /// The cosine of the angle between the two.
    pub(crate) fn alignment(self, other: Place) -> f32 {
        self.0.y_axis.dot(other.0.y_axis) / (self.height() * other.height())
    }
}
