//! What is known of a camera's lens: told by the device, or learnt from views of the anchor.

use glam::{DVec2, DVec3};

use super::pinhole::Belief;
use crate::{Frame, Intrinsics};

/// Focal lengths as multiples of a frame's longer side: the first guess, 64° across, and the limits.
const USUAL: f64 = 0.8;
const PLAUSIBLE: (f64, f64) = (0.25, 4.0);
/// Standard deviations of the logarithm, before any view and at best. Focusing changes a lens by
/// about the latter, and it lets a wrong belief be unlearnt.
const UNKNOWN: f64 = 0.3;
const KNOWN: f64 = 0.005;
/// A view teaches nothing new until the table has turned this many radians from the last lesson.
const NEW_VIEW: f64 = 0.03;

#[derive(Default)]
pub(super) struct Lens {
    /// With the table's normal in the last view that taught it.
    learnt: Option<(Belief, DVec3)>,
}

impl Lens {
    /// The optical centre and the focal length.
    pub(super) fn belief(&self, frame: &Frame) -> (DVec2, Belief) {
        let belief = |focal: f64, deviation| Belief {
            mean: focal.ln(),
            deviation,
        };
        if let Some(lens) = reported(frame) {
            return (lens.center.as_dvec2(), belief(lens.focal.into(), KNOWN));
        }
        let center = Intrinsics::centered(frame.width(), frame.height(), 1.0).center;
        let guess = belief(USUAL * longer_side(frame), UNKNOWN);
        (center.as_dvec2(), self.learnt.map_or(guess, |(b, _)| b))
    }

    pub(super) fn learn(&mut self, frame: &Frame, mut belief: Belief, normal: DVec3) {
        let new = self
            .learnt
            .is_none_or(|(_, last)| last.distance(normal) > NEW_VIEW);
        if new && reported(frame).is_none() && is_plausible(frame, belief.mean.exp()) {
            belief.deviation = belief.deviation.max(KNOWN);
            self.learnt = Some((belief, normal));
        }
    }
}

/// The device's own figures, unless they are nonsense, as on some phones.
fn reported(frame: &Frame) -> Option<Intrinsics> {
    let sane = |lens: &Intrinsics| {
        is_plausible(frame, lens.focal.into()) && frame.grey().contains(lens.center)
    };
    frame.lens.filter(sane)
}

fn is_plausible(frame: &Frame, focal: f64) -> bool {
    (PLAUSIBLE.0..PLAUSIBLE.1).contains(&(focal / longer_side(frame)))
}

fn longer_side(frame: &Frame) -> f64 {
    frame.width().max(frame.height()) as f64
}
