//! Tells when a camera that has moved has come to rest.

use emath::Rect;
use glam::Vec2;

use crate::projection::Projection;

/// How long a view must be steady, in seconds.
const REST_SECONDS: f64 = 1.0;
/// A steady view wanders by less than this share of its shorter side, as one held by hand does.
const WANDER: f32 = 0.05;

/// A view, and how long it has been much the same.
pub(super) struct Steadiness {
    /// From anchor space.
    projection: Projection,
    free: Rect,
    /// When the view began, until its rest has been reported.
    since: Option<f64>,
}

impl Steadiness {
    /// A view that needs no report until it has changed.
    pub(super) fn new(projection: Projection, free: Rect) -> Self {
        Self {
            projection,
            free,
            since: None,
        }
    }

    /// Takes the next frame's view. It is true once for each time that the view comes to rest.
    pub(super) fn comes_to_rest(&mut self, projection: Projection, free: Rect, now: f64) -> bool {
        if !self.is_like(&projection, free) {
            *self = Self::new(projection, free);
            self.since = Some(now);
        }
        (self.since.take_if(|since| now >= *since + REST_SECONDS)).is_some()
    }

    fn is_like(&self, projection: &Projection, free: Rect) -> bool {
        let most = WANDER * free.size().min_elem();
        let stays = |at: Vec2| {
            let [then, now] = [&self.projection, projection].map(|p| p.project(at.extend(0.0)));
            (then.zip(now)).is_some_and(|(then, now)| then.distance(now) <= most)
        };
        // The upper corners may be above the horizon.
        let marks = [free.left_bottom(), free.right_bottom(), free.center()];
        let on_table = marks.map(|mark| self.projection.unproject(mark));
        self.free.min.distance(free.min) + self.free.max.distance(free.max) <= most
            && on_table.into_iter().flatten().all(stays)
    }
}
