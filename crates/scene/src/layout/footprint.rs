//! Rectangles of the felt, in table space.

use glam::Vec2;

/// The felt that a thing covers or hides from view.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub min: Vec2,
    pub max: Vec2,
}

impl Footprint {
    pub(super) const fn centred(half_width: f32, half_length: f32) -> Self {
        Self {
            min: Vec2::new(-half_width, -half_length),
            max: Vec2::new(half_width, half_length),
        }
    }

    pub(super) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(super) fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub(super) fn inflate(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub(super) fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, max, min.with_y(max.y), max.with_y(min.y)]
    }

    /// The area that the two share.
    pub(super) fn overlap(self, other: Self) -> f32 {
        let size = self.max.min(other.max) - self.min.max(other.min);
        size.x.max(0.0) * size.y.max(0.0)
    }
}
