//! A rectangle of the table, along the mat's axes.

use pokar_vision::glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub(super) fn at(place: Vec2) -> Self {
        Self {
            min: place,
            max: place,
        }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub(super) fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub(super) fn middle(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub(super) fn contains(self, place: Vec2) -> bool {
        place.cmpge(self.min).all() && place.cmple(self.max).all()
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}
