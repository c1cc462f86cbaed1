//! What the `sight` module found in a frame, as the script passes it on to the `table` module.
//!
//! The script reads only the two sizes, so a new finding needs a field here and no change there.

use pokar_vision::glam::{Quat, Vec2, Vec3};
use pokar_vision::{Anchor, ColorSpace, Intrinsics, Pose, Sighting, Viewpoint};
use serde::{Deserialize, Serialize};

/// `Seen` in `types.d.ts`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Seen {
    /// The upright frame's width and height, in pixels.
    pub size: (usize, usize),
    #[serde(with = "Colors")]
    pub colors: ColorSpace,
    pub sighting: Option<Found>,
    /// The cells across and down of the mask of the arms, whose levels travel as bulk bytes.
    pub arms: Option<(usize, usize)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ColorSpace")]
enum Colors {
    Full601,
    Video601,
    Full709,
    Video709,
}

/// A [`Sighting`] in types that serde knows.
#[derive(Serialize, Deserialize)]
pub(crate) struct Found {
    /// None for the mat.
    tag: Option<u16>,
    position: [f32; 3],
    rotation: [f32; 4],
    focal: f32,
    center: [f32; 2],
    mirrored: bool,
    white: [f32; 3],
    coasting: bool,
}

impl From<Sighting> for Found {
    fn from(sighting: Sighting) -> Self {
        let Viewpoint {
            pose,
            lens,
            mirrored,
        } = sighting.view;
        Self {
            tag: match sighting.anchor {
                Anchor::Mat => None,
                Anchor::Tag(id) => Some(id),
            },
            position: pose.position.into(),
            rotation: pose.rotation.into(),
            focal: lens.focal,
            center: lens.center.into(),
            mirrored,
            white: sighting.white.into(),
            coasting: sighting.coasting,
        }
    }
}

impl From<Found> for Sighting {
    fn from(found: Found) -> Self {
        Self {
            anchor: found.tag.map_or(Anchor::Mat, Anchor::Tag),
            view: Viewpoint {
                pose: Pose {
                    position: Vec3::from(found.position),
                    rotation: Quat::from_array(found.rotation),
                },
                lens: Intrinsics {
                    focal: found.focal,
                    center: Vec2::from(found.center),
                },
                mirrored: found.mirrored,
            },
            white: Vec3::from(found.white),
            coasting: found.coasting,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sighting_comes_through_as_it_was() {
        for anchor in [Anchor::Mat, Anchor::Tag(7)] {
            let sighting = Sighting {
                anchor,
                view: Viewpoint {
                    pose: Pose::orbit(0.5, 0.7, 2.0),
                    lens: Intrinsics::centered(640, 480, 600.0),
                    mirrored: true,
                },
                white: Vec3::new(0.8, 0.7, 0.6),
                coasting: false,
            };
            let json = serde_json::to_vec(&Found::from(sighting)).unwrap();
            let found: Found = serde_json::from_slice(&json).unwrap();
            assert_eq!(Sighting::from(found), sighting);
        }
    }
}
