//! Where each player sits, as far as a camera can know: behind their chips.

use std::f32::consts::TAU;

use pokar_scene::Scene;
use pokar_sight::Hand;
use pokar_vision::Viewpoint;
use pokar_vision::glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The most by which something is off its seat's bearing, in radians.
const ASTRAY: f32 = 0.7;
/// Its bearing must be this many times as far from any other seat's.
const CLEARLY: f32 = 1.5;
/// An arm is taken to run on beyond the picture as far as it is seen, up to so many metres.
const UNSEEN_ARM: f32 = 0.25;
/// How far out the stacks are where none is drawn, in metres.
const USUAL_REACH: f32 = 0.3;

/// The middle of the table and each seat's stack, as x and z in mat space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seating {
    middle: [f32; 2],
    stacks: Vec<[f32; 2]>,
}

impl Seating {
    /// Where a scene has its chips, while they stand on an anchor.
    pub fn of(scene: &Scene) -> Option<Self> {
        let stacks = scene.places.iter().map(|place| place.stack.into());
        Some(Self {
            middle: scene.centre?.into(),
            stacks: stacks.collect(),
        })
    }

    /// So many `seats` evenly round the anchor, with the one at index `nearest` before the camera.
    pub fn around(seats: usize, nearest: usize, view: &Viewpoint) -> Self {
        let near = (view.pose.rotation * Vec3::NEG_Y)
            .xz()
            .normalize_or(Vec2::Y)
            * USUAL_REACH;
        let step = if view.mirrored { -TAU } else { TAU } / seats as f32;
        let stack = |seat| Vec2::from_angle((seat as f32 - nearest as f32) * step).rotate(near);
        Self {
            middle: [0.0; 2],
            stacks: (0..seats).map(|seat| stack(seat).into()).collect(),
        }
    }

    /// Where the seat with this index has its stack.
    pub fn stack(&self, seat: usize) -> Option<Vec2> {
        self.stacks.get(seat).copied().map(Vec2::from)
    }

    pub(super) fn middle(&self) -> Vec2 {
        self.middle.into()
    }

    pub(super) fn seats(&self) -> usize {
        self.stacks.len()
    }

    /// The seat from which a hand's arm comes, unless that is in doubt.
    pub(super) fn owner(&self, hand: &Hand) -> Option<usize> {
        self.seat_towards(hand.from + (hand.from - hand.at).clamp_length_max(UNSEEN_ARM))
    }

    /// The seat on whose side of the table a place is, unless that is in doubt.
    pub(super) fn seat_towards(&self, place: Vec2) -> Option<usize> {
        let heading = (place - self.middle()).try_normalize()?;
        let off = |seat: usize| {
            let stack = Vec2::from(self.stacks[seat]) - self.middle();
            heading.angle_to(stack).abs()
        };
        let is_clear = |&seat: &usize| {
            let mut others = (0..self.seats()).filter(|&other| other != seat);
            off(seat) < ASTRAY && others.all(|other| off(other) > CLEARLY * off(seat))
        };
        (0..self.seats()).find(is_clear)
    }
}
