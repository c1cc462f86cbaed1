//! A hand on a sleeve, drawn flat at one height. Lengths are in metres.

use pokar_vision::glam::Vec2;

use crate::grid::Colour;

const SKIN: Colour = Colour::new(214.0, 158.0, 126.0);
const SLEEVE: Colour = Colour::new(48.0, 78.0, 128.0);
/// Each part's two ends and its radius, from the palm's middle with y towards the shoulder. The
/// sleeve comes first, and a part covers those after it.
const PARTS: [([f32; 2], [f32; 2], f32); 8] = [
    ([0.0, 0.115], [0.0, 1.5], 0.04),
    ([0.0, -0.004], [0.0, 0.01], 0.041),
    ([0.0, 0.03], [0.0, 0.1], 0.028),
    ([-0.028, 0.02], [-0.06, -0.028], 0.0115),
    ([-0.026, -0.02], [-0.031, -0.092], 0.0095),
    ([-0.008, -0.02], [-0.009, -0.103], 0.0098),
    ([0.011, -0.02], [0.013, -0.095], 0.0094),
    ([0.028, -0.015], [0.035, -0.073], 0.0085),
];
/// No part, and no shadow, reaches further to the side or beyond the fingers.
const BOUNDS: Vec2 = Vec2::new(0.085, 0.125);
/// The width of an edge's blur, and of a shadow's.
const BLURS: (f32, f32) = (0.0008, 0.02);

#[derive(Clone, Copy)]
pub(super) struct Arm {
    pub palm: Vec2,
    pub height: f32,
    /// The direction of the shoulder.
    pub outward: Vec2,
}

impl Arm {
    /// The share of the light that reaches the table under a point of the arm's plane.
    #[inline]
    pub(super) fn light(&self, at: Vec2) -> f32 {
        let Some(own) = self.own(at) else { return 1.0 };
        1.0 - 0.3 * (0.5 - outside(own) / BLURS.1).clamp(0.0, 1.0)
    }

    /// What is seen at a point of the arm's plane, in front of a colour.
    #[inline]
    pub(super) fn over(&self, behind: Colour, at: Vec2) -> Colour {
        let cover = self.cover(at);
        let Some(own) = self.own(at).filter(|_| cover > 0.0) else {
            return behind;
        };
        let colour = match gap(own, 0) < 0.0 {
            true => SLEEVE * (1.0 + 0.07 * (110.0 * own.y + 60.0 * own.x).sin()),
            false => SKIN,
        };
        let roundness = 0.7 + 0.3 * (-outside(own) / 0.011).clamp(0.0, 1.0).sqrt();
        behind.lerp(colour * roundness, cover)
    }

    #[inline]
    pub(super) fn cover(&self, at: Vec2) -> f32 {
        self.own(at)
            .map_or(0.0, |own| (0.5 - outside(own) / BLURS.0).clamp(0.0, 1.0))
    }

    /// A point as [`PARTS`] measures it, unless it is far from all of them.
    #[inline]
    fn own(&self, at: Vec2) -> Option<Vec2> {
        let off = at - self.palm;
        let own = Vec2::new(off.perp_dot(self.outward), off.dot(self.outward));
        (own.x.abs() < BOUNDS.x && own.y > -BOUNDS.y).then_some(own)
    }
}

/// How far a point is outside the arm.
fn outside(own: Vec2) -> f32 {
    // Only the sleeve reaches so far up.
    let parts = if own.y > 0.15 { 1 } else { PARTS.len() };
    (0..parts)
        .map(|part| gap(own, part))
        .fold(f32::MAX, f32::min)
}

fn gap(own: Vec2, part: usize) -> f32 {
    let (from, to, radius) = PARTS[part];
    let (off, bone) = (own - Vec2::from(from), Vec2::from(to) - Vec2::from(from));
    off.distance(bone * (off.dot(bone) / bone.length_squared()).clamp(0.0, 1.0)) - radius
}
