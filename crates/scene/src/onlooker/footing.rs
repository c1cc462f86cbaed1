//! The table's hold on a mat or a lone tag.
//!
//! Anchor space is table space in metres, before the table is turned to face the viewer.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use emath::{Rect, vec2};
use glam::{Mat3, Vec2, Vec2Swizzles, Vec3};
use pokar_vision::{Anchor, LONE_TAG_SIDE, Sighting, mat};

use super::{EASE_SECONDS, Sighted, Vantage};
use crate::projection::Projection;
use crate::tween::{Blend, Tween};

/// The table turns to the mat's next side once the viewer is this far round, in radians.
pub(super) const TURN_AT: f32 = 1.0;

pub(super) struct Footing {
    anchor: Anchor,
    /// From anchor space.
    projection: Projection,
    to_mat: Mat3,
    light: Vec3,
    /// Half the area that the table should cover, in metres.
    half: Vec2,
    /// Radians anticlockwise, heading for a whole number of quarter turns.
    turn: Tween<f32>,
    pub seen: f64,
}

impl Footing {
    /// The footing that a sighting gives, unless the anchor's middle is behind the camera.
    pub(super) fn new((sighting, to_window): Sighted, free: Rect, now: f64) -> Option<Self> {
        let (projection, to_mat) = anchor_projection(&sighting, to_window)?;
        let half = match sighting.anchor {
            Anchor::Mat => mat::SIZE / 2.0,
            // A tag may be a stamp or a poster, so the table takes its size from the view.
            Anchor::Tag(_) => {
                let per_point = from_middle(&projection, vec2(1.0, 0.0))?.length();
                let wanted = 0.48 * free.size().min_elem() * per_point;
                Vec2::splat(wanted.clamp(0.8 * LONE_TAG_SIDE, 8.0 * LONE_TAG_SIDE))
            }
        };
        Some(Self {
            anchor: sighting.anchor,
            projection,
            to_mat,
            light: light(sighting.white),
            half,
            turn: Tween::new(nearest_quarter(facing(&projection)?), EASE_SECONDS),
            seen: now,
        })
    }

    /// Keeps the size and the side of the anchor that the table had in the `last` frame.
    pub(super) fn carry_on(&mut self, last: Self) {
        if last.anchor != self.anchor {
            return;
        }
        (self.half, self.turn) = (last.half, last.turn);
        let turn = *self.turn.target();
        let off = (facing(&self.projection).unwrap_or(turn) - turn + PI).rem_euclid(TAU) - PI;
        if off.abs() > TURN_AT {
            self.turn.aim(turn + nearest_quarter(off), self.seen);
        }
    }

    /// Whether the viewer is at a short side of the mat.
    pub(super) fn lengthwise(&self) -> bool {
        let half = turned(self.half, *self.turn.target());
        half.y > 1.1 * half.x
    }

    pub(super) fn turning(&self, now: f64) -> bool {
        self.turn.moving(now)
    }

    /// Moves a view of the felt as far towards the anchor as its `anchored` says.
    pub(super) fn pull(&self, vantage: &mut Vantage, zoom: f32, now: f64) {
        let turn = self.turn.at(now);
        let scale = (turned(self.half, turn) / vantage.layout.felt).min_element() * zoom;
        let place = Mat3::from_rotation_z(turn) * scale;
        vantage.projection = vantage
            .projection
            .blend(&self.projection.after(place), vantage.anchored);
        vantage.light = vantage.light.lerp(self.light, vantage.anchored);
        vantage.sheet = (self.anchor == Anchor::Mat).then_some((self.half / scale, -turn));
        vantage.to_mat = (vantage.anchored == 1.0).then_some(self.to_mat * place);
    }
}

/// Where on the anchor a small step through the window from its middle leads.
fn from_middle(projection: &Projection, step: emath::Vec2) -> Option<Vec2> {
    projection.unproject(projection.project(Vec3::ZERO)? + step)
}

/// The turn that would put the near seat straight down the window. The direction of the camera
/// would not do, since from overhead there is none.
fn facing(projection: &Projection) -> Option<f32> {
    Some(Vec2::NEG_Y.angle_to(from_middle(projection, vec2(0.0, 1.0))?))
}

fn nearest_quarter(angle: f32) -> f32 {
    (angle / FRAC_PI_2).round() * FRAC_PI_2
}

/// The half size of an area, as measured by someone who has turned by `turn`.
fn turned(half: Vec2, turn: f32) -> Vec2 {
    half.lerp(half.yx(), turn.sin().powi(2))
}

/// The projection from anchor space, and the transform from anchor space to mat space.
fn anchor_projection(sighting: &Sighting, to_window: Mat3) -> Option<(Projection, Mat3)> {
    let view = &sighting.view;
    // A mirrored picture stays as the camera gave it. Mirroring the table too makes it read right.
    let hand = if view.mirrored { -1.0 } else { 1.0 };
    let to_mat = Mat3::from_cols(Vec3::X * hand, Vec3::NEG_Z, Vec3::Y);
    let focal = view.lens.focal;
    let to_pixels = Mat3::from_cols(
        Vec3::X * focal * hand,
        Vec3::NEG_Y * focal,
        -view.lens.center.extend(1.0),
    );
    let from_mat = to_window * to_pixels * Mat3::from_quat(view.pose.rotation.inverse());
    let origin = from_mat * -view.pose.position;
    (origin.is_finite() && origin.z > 0.0)
        .then(|| (Projection::new(from_mat * to_mat, origin), to_mat))
}

/// The room's light, given how white paper looks in it. Chips stay legible in the dark.
fn light(white: Vec3) -> Vec3 {
    let white = white.max(Vec3::splat(0.002));
    let brightness = white.dot(Vec3::new(0.2126, 0.7152, 0.0722));
    let tint = (white / brightness).clamp(Vec3::splat(0.55), Vec3::splat(1.4));
    tint * (brightness * 1.25).clamp(0.3, 1.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dim_warm_room_dims_and_warms_the_chips() {
        let (day, lamp) = (light(Vec3::splat(0.8)), light(Vec3::new(0.4, 0.28, 0.14)));
        assert!(day.abs_diff_eq(Vec3::ONE, 0.01));
        assert!(lamp.x < 0.6 && lamp.x > 2.0 * lamp.z);
        assert!(light(Vec3::ZERO).min_element() >= 0.29);
    }
}
