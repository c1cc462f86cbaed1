//! What the tracker needs of an anchor, whatever is printed on it.

use glam::{DMat3, Vec2, Vec3};

use super::fit::Fit;
use crate::grey::Grey;
use crate::linear::apply;
use crate::{Frame, Tag};

/// An anchor's place in a frame.
pub(crate) struct Alignment {
    /// From sheet coordinates to pixels, with a positive depth.
    pub homography: DMat3,
    /// The last correction, for its information about `homography`.
    pub fit: Fit,
    /// The middle of the part that was measured, in sheet coordinates.
    pub middle: Vec2,
}

impl Alignment {
    pub(crate) fn project(&self, point: Vec2) -> Vec2 {
        apply(&self.homography.as_mat3(), point)
    }
}

/// A flat thing of a known look. The camera, its lens and the steadying follow from its alignment.
pub(crate) trait Sheet {
    /// Lays it exactly over its picture, if it is near where `guess` puts it.
    fn align(&mut self, grey: Grey, guess: DMat3) -> Option<Alignment>;

    /// How white paper would look beside it after that, in linear RGB.
    fn white(&self, frame: &Frame, alignment: &Alignment) -> Option<Vec3>;

    /// Adds those of its tags that were then seen whole, and are not listed yet.
    fn add_tags(&self, _: Grey, _: &Alignment, _: &mut Vec<Tag>) {}
}
