//! What is known of a camera's lens: told by the device, or learnt from views of the anchor.

use glam::{DVec2, DVec3};

use super::pinhole::{Belief, Pinhole};
use super::sheet::Alignment;
use crate::{Frame, Intrinsics};

/// Focal lengths as multiples of a frame's longer side: the first guess, 64° across, and the limits.
const USUAL: f64 = 0.8;
const PLAUSIBLE: (f64, f64) = (0.2, 5.0);
/// Standard deviations of the logarithm of the focal length: before any view, and at best. The
/// latter lets a wrong belief be unlearnt.
const UNKNOWN: f64 = 0.3;
const KNOWN: f64 = 0.002;
/// The same for a device's own figure, which focusing changes.
const REPORTED: f64 = 0.005;
/// The part by which distortion and a rolling shutter may stretch the anchor's picture. A view says
/// nothing about the lens unless its foreshortening is well above this.
const STRETCH: f64 = 0.005;
/// Frames count as one view until the table has turned this many radians.
const NEW_VIEW: f64 = 0.03;
/// The part that each frame takes in its view's evidence.
const FRAME_GAIN: f64 = 0.1;

/// Evidence about the logarithm of the focal length, in a form that adds.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// One over the variance.
    weight: f64,
    /// The estimate times the weight.
    moment: f64,
}

impl Evidence {
    fn of(Belief { mean, deviation }: Belief) -> Self {
        let weight = deviation.powi(-2);
        let moment = mean * weight;
        Self { weight, moment }
    }

    fn times(self, factor: f64) -> Self {
        Self {
            weight: self.weight * factor,
            moment: self.moment * factor,
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            weight: self.weight + other.weight,
            moment: self.moment + other.moment,
        }
    }
}

#[derive(Default)]
pub(super) struct Lens {
    past_views: Evidence,
    /// With the table's normal when the view began.
    this_view: Option<(Evidence, DVec3)>,
}

impl Lens {
    /// The camera that explains `alignment`, after learning what it says about the lens.
    pub(super) fn camera(
        &mut self,
        frame: &Frame,
        alignment: &Alignment,
        previous: Option<&Pinhole>,
    ) -> Option<Pinhole> {
        let solve = |center: DVec2, mean, deviation| {
            Pinhole::solve(alignment, center, Belief { mean, deviation }, previous)
        };
        let (center, first) = first_belief(frame);
        if reported(frame).is_some() {
            return Some(solve(center, first.mean, first.deviation)?.0);
        }
        let (mean, deviation) = (self.estimate(frame).mean, UNKNOWN);
        if let Some((free, after)) = solve(center, mean, deviation)
            && is_plausible(frame, after.mean.exp())
        {
            let before = Evidence::of(Belief { mean, deviation });
            self.learn(Evidence::of(after).plus(before.times(-1.0)), free.normal());
        }
        // From frame to frame the lens is held, or the tops of the stacks would sway.
        let Belief { mean, deviation } = self.estimate(frame);
        let deviation = if previous.is_some() { KNOWN } else { deviation };
        Some(solve(center, mean, deviation)?.0)
    }

    /// Takes `belief`, which allows for a wrong shape of the sheet, in place of all the evidence.
    pub(super) fn adopt(&mut self, frame: &Frame, belief: Belief) {
        let past_views = Evidence::of(belief).plus(Evidence::of(usual(frame)).times(-1.0));
        (self.past_views, self.this_view) = (past_views, None);
    }

    fn estimate(&self, frame: &Frame) -> Belief {
        let all = Evidence::of(usual(frame))
            .plus(self.past_views)
            .plus(self.this_view.unwrap_or_default().0);
        let [least, most] = [PLAUSIBLE.0, PLAUSIBLE.1].map(|n| (n * longer_side(frame)).ln());
        Belief {
            mean: (all.moment / all.weight).clamp(least, most),
            deviation: all.weight.sqrt().recip(),
        }
    }

    fn learn(&mut self, frame: Evidence, normal: DVec3) {
        let foreshortening = normal.truncate().length_squared();
        if frame.weight <= 0.0 || foreshortening < 4.0 * STRETCH {
            return;
        }
        let frame = frame.times((1.0 + frame.weight * (STRETCH / foreshortening).powi(2)).recip());
        match &mut self.this_view {
            Some((view, began)) if began.distance(normal) < NEW_VIEW => {
                *view = view.times(1.0 - FRAME_GAIN).plus(frame.times(FRAME_GAIN));
            }
            view => {
                let past = self.past_views.plus(view.unwrap_or_default().0);
                self.past_views = past.times((KNOWN.powi(-2) / past.weight).min(1.0));
                *view = Some((frame, normal));
            }
        }
    }
}

/// The pixel on the optical axis, and what is known of the focal length before any view.
pub(crate) fn first_belief(frame: &Frame) -> (DVec2, Belief) {
    match reported(frame) {
        Some(lens) => {
            let (mean, deviation) = (f64::from(lens.focal).ln(), REPORTED);
            (lens.center.as_dvec2(), Belief { mean, deviation })
        }
        None => ((frame.grey().size().as_dvec2() - 1.0) / 2.0, usual(frame)),
    }
}

fn usual(frame: &Frame) -> Belief {
    Belief {
        mean: (USUAL * longer_side(frame)).ln(),
        deviation: UNKNOWN,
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
