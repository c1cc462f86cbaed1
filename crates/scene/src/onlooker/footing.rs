//! The table's hold on an anchor.

use emath::Rect;
use glam::{Affine3A, Mat3, Vec3};
use pokar_vision::{Fix, Target};

use super::steadiness::Steadiness;
use super::{EASE_SECONDS, Sighted, Vantage};
use crate::layout::TableLayout;
use crate::layout::fit::{Company, Fit, Fitter, Stance};
use crate::projection::Projection;
use crate::tween::{Blend, Tween};

pub(super) struct Footing {
    anchor: Target,
    /// From anchor space.
    projection: Projection,
    to_mat: Mat3,
    light: Vec3,
    fit: Fit,
    /// On its way to the fit's.
    stance: Tween<Stance>,
    steadiness: Steadiness,
    pub seen: f64,
}

impl Footing {
    /// The footing that a sighting gives, unless it shows no table. The chips stay where the `last`
    /// one had them, until the view has come to rest and that is clearly wrong.
    pub(super) fn after(
        last: Option<Self>,
        (sighting, to_window): Sighted,
        company: Company,
        free: Rect,
        now: f64,
    ) -> Option<Self> {
        let Some((projection, to_mat)) = anchor_projection(&sighting, to_window) else {
            return last;
        };
        let (anchor, light) = (sighting.target, light(sighting.white));
        let fitter = Fitter {
            projection,
            anchor,
            company,
            free,
        };
        let carries_on = |last: &Self| {
            (last.anchor, last.to_mat) == (anchor, to_mat)
                && last.fit.company.seats == company.seats
                && last.stance.at(now).view(&projection).is_some()
        };
        let Some(mut footing) = last.filter(carries_on) else {
            let fit = fitter.fit()?;
            return Some(Self {
                anchor,
                projection,
                to_mat,
                light,
                stance: Tween::new(fit.stance, EASE_SECONDS),
                fit,
                steadiness: Steadiness::new(projection, free),
                seen: now,
            });
        };
        (footing.projection, footing.light, footing.seen) = (projection, light, now);
        let is_outgrown = footing.fit.company != company;
        if (footing.steadiness.comes_to_rest(projection, free, now) || is_outgrown)
            && let Some(fresh) = fitter.fit()
            && (is_outgrown || fitter.should_replace(&footing.fit, &fresh))
        {
            footing.stance.aim(fresh.stance, now);
            footing.fit = fresh;
        }
        Some(footing)
    }

    pub(super) fn layout(&self) -> &TableLayout {
        &self.fit.layout
    }

    pub(super) fn moving(&self, now: f64) -> bool {
        self.stance.moving(now)
    }

    /// Moves a view of the felt as far towards the anchor as its `anchored` says.
    pub(super) fn pull(&self, vantage: &mut Vantage, zoom: f32, now: f64) {
        let mut stance = self.stance.at(now);
        stance.radius *= zoom;
        let Some(view) = stance.view(&self.projection) else {
            return;
        };
        vantage.projection = vantage.projection.blend(&view, vantage.anchored);
        vantage.light = vantage.light.lerp(self.light, vantage.anchored);
        if vantage.anchored == 1.0 {
            vantage.to_mat = Some(Affine3A::from_mat3(self.to_mat) * stance.to_anchor());
            vantage.real_board = self.fit.middle.seen(&self.projection);
        }
    }
}

/// The projection from anchor space, and the transform from anchor space to mat space.
fn anchor_projection(sighting: &Fix, to_window: Mat3) -> Option<(Projection, Mat3)> {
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
