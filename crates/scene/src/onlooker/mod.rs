//! Chooses where the table is seen from: a chair at the felt, the real camera, or between the two.

mod footing;

use emath::Rect;
use glam::{Mat3, Vec2, Vec3};
use pokar_vision::Sighting;

use self::footing::Footing;
use crate::layout::{ELEVATION, TableLayout};
use crate::projection::{Projection, scale_and_move};
use crate::tween::Tween;

const EASE_SECONDS: f64 = 0.55;
/// How long the chips wait on a lost anchor, after the tracker has given up on it.
const PATIENCE_SECONDS: f64 = 0.5;
/// The sizes in points for which the mat is laid out, seen from a long and from a short side.
const MAT_ROOM: [Vec2; 2] = [Vec2::new(560.0, 350.0), Vec2::new(390.0, 470.0)];

/// A sighting, and the transform from its frame's pixels to the window.
pub type Sighted = (Sighting, Mat3);

/// How to draw one frame.
#[non_exhaustive]
pub struct Vantage {
    /// The part of the window that the table may use.
    pub free: Rect,
    /// From table space to the window.
    pub projection: Projection,
    /// Where things belong on the table.
    pub layout: TableLayout,
    /// 0 on the felt and 1 on the anchor.
    pub anchored: f32,
    /// Linear RGB, one in a neutral, well lit room.
    pub light: Vec3,
    /// Half the mat's size in table space, and its angle there, while the chips are on or near it.
    pub sheet: Option<(Vec2, f32)>,
    /// Takes table space to mat space, while the chips stand on the anchor.
    pub to_mat: Option<Mat3>,
}

/// Remembers where the table was last seen from, to ease from there to the next view.
#[non_exhaustive]
pub struct Onlooker {
    /// The layout for the felt, and the seats and size that it was made for.
    felt: (TableLayout, usize, Vec2),
    /// The same for the mat.
    mat: Option<(TableLayout, usize, Vec2)>,
    layout: Tween<TableLayout>,
    chair: Option<Tween<Projection>>,
    footing: Option<Footing>,
    anchored: Tween<f32>,
    felt_zoom: f32,
    mat_zoom: f32,
}

impl Default for Onlooker {
    fn default() -> Self {
        let layout = TableLayout::new(0, Vec2::ZERO);
        Self {
            felt: (layout.clone(), 0, Vec2::ZERO),
            mat: None,
            layout: Tween::new(layout, EASE_SECONDS),
            chair: None,
            footing: None,
            anchored: Tween::new(0.0, EASE_SECONDS),
            felt_zoom: 1.0,
            mat_zoom: 1.0,
        }
    }
}

impl Onlooker {
    /// Scales whichever scene is in view.
    pub fn zoom(&mut self, factor: f32) {
        if self.on_anchor() {
            self.mat_zoom = (self.mat_zoom * factor).clamp(0.4, 3.0);
        } else {
            self.felt_zoom = (self.felt_zoom * factor).clamp(0.6, 1.6);
        }
    }

    /// Whether the chips stand on a mat or a tag, or are on their way there.
    pub fn on_anchor(&self) -> bool {
        *self.anchored.target() > 0.0
    }

    /// Lets go of the anchor without waiting for it, as when the camera is switched off.
    pub fn let_go(&mut self) {
        if let Some(footing) = &mut self.footing {
            footing.seen = f64::NEG_INFINITY;
        }
    }

    /// Whether a later frame would differ even if nothing new were sighted.
    pub fn moving(&self, now: f64) -> bool {
        let waiting = |footing: &Footing| footing.seen < now || footing.turning(now);
        self.layout.moving(now)
            || self.anchored.moving(now)
            || self.chair.as_ref().is_some_and(|chair| chair.moving(now))
            || self.footing.as_ref().is_some_and(waiting)
    }

    /// The view of a table of `seats` seats in the `free` part of the window.
    pub fn look(&mut self, seats: usize, free: Rect, seen: Option<Sighted>, now: f64) -> Vantage {
        if let Some(mut footing) = seen.and_then(|seen| Footing::new(seen, free, now)) {
            if let Some(last) = self.footing.take() {
                footing.carry_on(last);
            }
            self.footing = Some(footing);
        }
        let held = self
            .footing
            .as_ref()
            .filter(|footing| now < footing.seen + PATIENCE_SECONDS);
        self.anchored
            .aim(if held.is_some() { 1.0 } else { 0.0 }, now);

        let size = Vec2::new(free.width(), free.height());
        if (self.felt.1, self.felt.2) != (seats, size) {
            self.felt = (TableLayout::new(seats, size), seats, size);
        }
        let mut layout = &self.felt.0;
        if let Some(footing) = held {
            let room = MAT_ROOM[usize::from(footing.lengthwise())];
            self.mat.take_if(|made| (made.1, made.2) != (seats, room));
            layout = &self
                .mat
                .get_or_insert_with(|| (TableLayout::new(seats, room), seats, room))
                .0;
        }
        let fitted = chair(&self.felt.0, free);
        if self.chair.is_none() || self.layout.target().seats() != seats {
            self.layout.jump(layout.clone());
            self.chair = None;
        }
        self.layout.aim(layout.clone(), now);
        let chair = self
            .chair
            .get_or_insert_with(|| Tween::new(fitted, EASE_SECONDS));
        chair.aim(fitted, now);

        let anchored = self.anchored.at(now);
        if anchored == 0.0 && !self.anchored.moving(now) {
            self.footing = None;
        }
        let mut vantage = Vantage {
            free,
            projection: chair.at(now).after(Mat3::IDENTITY * self.felt_zoom),
            layout: self.layout.at(now),
            anchored,
            light: Vec3::ONE,
            sheet: None,
            to_mat: None,
        };
        if let Some(footing) = &self.footing {
            footing.pull(&mut vantage, self.mat_zoom, now);
        }
        vantage
    }
}

/// The view of the felt that fills `free` with everything in `layout`.
fn chair(layout: &TableLayout, free: Rect) -> Projection {
    let projection =
        Projection::looking_down(ELEVATION, 8.0 * layout.felt.y.max(0.6 * layout.felt.x));
    let mut bounds = Rect::NOTHING;
    for point in layout
        .outline
        .iter()
        .filter_map(|point| projection.project(point.extend(0.0)))
    {
        bounds.extend_with(point);
    }
    let scale = (free.shrink(3.0).size() / bounds.size())
        .min_elem()
        .max(0.1);
    projection.then(scale_and_move(
        scale,
        free.center() - bounds.center().to_vec2() * scale,
    ))
}

#[cfg(test)]
mod tests {
    use emath::{Pos2, pos2};
    use pokar_vision::{Anchor, Intrinsics, Pose, Viewpoint, mat};

    use super::*;

    const FREE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(640.0, 480.0));

    fn seen(spin: f32, mirrored: bool) -> Option<Sighted> {
        let lens = Intrinsics::centered(640, 480, 600.0);
        let view = Viewpoint {
            pose: Pose::orbit(0.5, 0.7, spin),
            lens,
            mirrored,
        };
        let white = Vec3::splat(0.8);
        Some((
            Sighting {
                anchor: Anchor::Mat,
                view,
                white,
                coasting: false,
            },
            Mat3::IDENTITY,
        ))
    }

    #[test]
    fn from_any_side_the_table_lies_on_the_mat_and_faces_the_viewer() {
        for mirrored in [false, true] {
            let mut onlooker = Onlooker::default();
            for step in 0..24 {
                let (seen, now) = (seen(step as f32 * 0.4, mirrored), f64::from(step) * 2.0);
                onlooker.look(6, FREE, seen, now);
                let Vantage {
                    projection,
                    to_mat,
                    layout,
                    ..
                } = onlooker.look(6, FREE, seen, now + 1.0);
                let point = Vec3::new(3.0, -5.0, 2.0);
                let truth = seen
                    .unwrap()
                    .0
                    .view
                    .project(to_mat.unwrap() * point)
                    .unwrap();
                assert!(
                    projection
                        .project(point)
                        .unwrap()
                        .distance(pos2(truth.x, truth.y))
                        < 0.02
                );
                assert!(
                    projection.rays().determinant() > 0.0,
                    "the table is seen mirrored"
                );
                assert!(
                    projection.eye().truncate().angle_to(Vec2::NEG_Y).abs()
                        < 1.01 * footing::TURN_AT
                );
                let corner = (to_mat.unwrap() * layout.felt.extend(0.0)).abs();
                assert!(corner.x < 0.501 * mat::SIZE.x && corner.z < 0.501 * mat::SIZE.y);
            }
        }
    }

    #[test]
    fn a_short_loss_is_ridden_out_and_a_long_one_eases_to_the_felt() {
        let mut onlooker = Onlooker::default();
        let felt = onlooker.look(2, FREE, None, 0.0).projection;
        onlooker.look(2, FREE, seen(0.3, false), 1.0);
        let on_mat = onlooker.look(2, FREE, seen(0.3, false), 2.0).projection;
        assert_eq!(onlooker.look(2, FREE, None, 2.4).projection, on_mat);

        let chip = |projection: Projection| projection.project(Vec3::new(4.0, -8.0, 1.0)).unwrap();
        let mut last = chip(on_mat);
        for frame in 0..60 {
            let next = chip(
                onlooker
                    .look(2, FREE, None, 2.4 + f64::from(frame) / 60.0)
                    .projection,
            );
            assert!(next.distance(last) <= 0.1 * chip(felt).distance(chip(on_mat)));
            last = next;
        }
        assert_eq!(onlooker.look(2, FREE, None, 4.0).projection, felt);
        assert!(!onlooker.moving(4.0));
    }
}
