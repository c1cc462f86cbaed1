//! What can be tracked.

use crate::codes::CODES;
use crate::mat;
use crate::placed::Placed;

/// The width in mat space of a lone tag's black square, whatever its size on paper.
pub const LONE_TAG_SIDE: f32 = 0.1;

/// What the chips stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The printed mat.
    Mat,
    /// A tag that is no part of the mat, as in [`Anchor::Tag`].
    Tag(u16),
    /// The tracker's [`Picture`](crate::Picture).
    Picture,
}

impl From<Anchor> for Target {
    fn from(anchor: Anchor) -> Self {
        match anchor {
            Anchor::Mat => Self::Mat,
            Anchor::Tag(id) => Self::Tag(id),
        }
    }
}

impl Target {
    pub(crate) fn anchor(self) -> Option<Anchor> {
        match self {
            Self::Mat => Some(Anchor::Mat),
            Self::Tag(id) => Some(Anchor::Tag(id)),
            Self::Picture => None,
        }
    }
}

/// The [`Target`]s that are made of tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Mat,
    /// A tag36h11 tag that is no part of the mat. Ids run from 0 to 586.
    Tag(u16),
}

impl Anchor {
    /// Its tags. An id that the family lacks has none.
    pub(crate) fn tags(self) -> impl Iterator<Item = Placed> + Clone {
        let (on_mat, lone) = match self {
            Self::Mat => (&mat::TAGS[..], None),
            Self::Tag(id) => (&[][..], Some(Placed::new(id, 0.0, 0.0, LONE_TAG_SIDE))),
        };
        let lone = lone.filter(|tag| usize::from(tag.id) < CODES.len());
        on_mat.iter().copied().chain(lone)
    }
}
