//! What the `sight` module found in a frame, as the script passes it on to the `table` module.
//!
//! The script reads only the two sizes, so a new finding needs a field here and no change there.

use pokar_vision::glam::{Quat, Vec2, Vec3};
use pokar_vision::{ColorSpace, Fix, Intrinsics, Pose, Target, Viewpoint};
use serde::{Deserialize, Serialize};

/// A part of `Looked` in `types.d.ts`.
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

#[derive(Serialize, Deserialize)]
enum Kind {
    Mat,
    Tag(u16),
    Picture,
}

/// A [`Fix`] in types that serde knows.
#[derive(Serialize, Deserialize)]
pub(crate) struct Found {
    target: Kind,
    position: [f32; 3],
    rotation: [f32; 4],
    focal: f32,
    center: [f32; 2],
    mirrored: bool,
    white: [f32; 3],
    coasting: bool,
}

impl From<Fix> for Found {
    fn from(sighting: Fix) -> Self {
        let Viewpoint {
            pose,
            lens,
            mirrored,
        } = sighting.view;
        Self {
            target: match sighting.target {
                Target::Mat => Kind::Mat,
                Target::Tag(id) => Kind::Tag(id),
                _ => Kind::Picture,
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

impl From<Found> for Fix {
    fn from(found: Found) -> Self {
        let target = match found.target {
            Kind::Mat => Target::Mat,
            Kind::Tag(id) => Target::Tag(id),
            Kind::Picture => Target::Picture,
        };
        let view = Viewpoint {
            pose: Pose {
                position: Vec3::from(found.position),
                rotation: Quat::from_array(found.rotation),
            },
            lens: Intrinsics {
                focal: found.focal,
                center: Vec2::from(found.center),
            },
            mirrored: found.mirrored,
        };
        let mut fix = Self::new(target, view);
        (fix.white, fix.coasting) = (Vec3::from(found.white), found.coasting);
        fix
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sighting_comes_through_as_it_was() {
        for target in [Target::Mat, Target::Tag(7), Target::Picture] {
            let view = Viewpoint {
                pose: Pose::orbit(0.5, 0.7, 2.0),
                lens: Intrinsics::centered(640, 480, 600.0),
                mirrored: true,
            };
            let mut sighting = Fix::new(target, view);
            sighting.white = Vec3::new(0.8, 0.7, 0.6);
            let json = serde_json::to_vec(&Found::from(sighting)).unwrap();
            let found: Found = serde_json::from_slice(&json).unwrap();
            assert_eq!(Fix::from(found), sighting);
        }
    }
}
