//! Chooses where the table is seen from: a chair at the felt, the real camera, or between the two.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::math::{Mat3, Vec2, Vec2Swizzles, Vec3};
use egui::{Rect, vec2};
use pokar_vision::{Anchor, LONE_TAG_SIDE, Sighting, mat};

use super::lens::{Lens, scale_and_move};
use super::table::{ELEVATION, Layout};
use super::tween::{Blend, Tween};

const EASE_SECONDS: f64 = 0.55;
/// How long the chips wait on a lost anchor, after the tracker has given up on it.
const PATIENCE_SECONDS: f64 = 0.5;
/// The table turns to the mat's next side once the viewer is this far round, in radians.
const TURN_AT: f32 = 1.0;
/// The sizes in points for which the mat is laid out, seen from a long and from a short side.
const MAT_ROOM: [Vec2; 2] = [Vec2::new(560.0, 350.0), Vec2::new(390.0, 470.0)];

/// A sighting, and the transform from its frame's pixels to the window.
pub(super) type Seen = (Sighting, Mat3);

/// How to draw one frame.
pub(super) struct Vantage {
    pub lens: Lens,
    pub layout: Layout,
    /// 0 on the felt and 1 on the anchor.
    pub anchored: f32,
    /// Linear RGB, one in a neutral, well lit room.
    pub light: Vec3,
    /// Half the mat's size in table space, and its angle there, while the chips are on or near it.
    pub sheet: Option<(Vec2, f32)>,
    /// Takes table space to mat space, while the chips stand on the anchor.
    pub to_mat: Option<Mat3>,
}

/// The table's hold on a mat or a tag.
struct Footing {
    anchor: Anchor,
    /// From anchor space, which is table space in metres before it is turned to face the viewer.
    lens: Lens,
    to_mat: Mat3,
    light: Vec3,
    /// Half the area that the table should cover, in metres.
    half: Vec2,
    /// Radians anticlockwise, heading for a whole number of quarter turns.
    turn: Tween<f32>,
    seen: f64,
}

pub(super) struct Viewer {
    /// The layout for the felt, and the seats and size that it was made for.
    felt: (Layout, usize, Vec2),
    /// The same for the mat.
    mat: Option<(Layout, usize, Vec2)>,
    layout: Tween<Layout>,
    chair: Option<Tween<Lens>>,
    footing: Option<Footing>,
    anchored: Tween<f32>,
    felt_zoom: f32,
    mat_zoom: f32,
}

impl Default for Viewer {
    fn default() -> Self {
        let layout = Layout::new(0, Vec2::ZERO);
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

impl Viewer {
    /// Scales whichever scene is in view.
    pub(super) fn zoom(&mut self, factor: f32) {
        if self.on_anchor() {
            self.mat_zoom = (self.mat_zoom * factor).clamp(0.4, 3.0);
        } else {
            self.felt_zoom = (self.felt_zoom * factor).clamp(0.6, 1.6);
        }
    }

    pub(super) fn on_anchor(&self) -> bool {
        *self.anchored.target() > 0.0
    }

    /// Lets go of the anchor without waiting for it, as when the camera is switched off.
    pub(super) fn let_go(&mut self) {
        if let Some(footing) = &mut self.footing {
            footing.seen = f64::NEG_INFINITY;
        }
    }

    pub(super) fn moving(&self, now: f64) -> bool {
        let waiting = |footing: &Footing| footing.seen < now || footing.turn.moving(now);
        self.layout.moving(now)
            || self.anchored.moving(now)
            || self.chair.as_ref().is_some_and(|chair| chair.moving(now))
            || self.footing.as_ref().is_some_and(waiting)
    }

    pub(super) fn look(
        &mut self,
        seats: usize,
        free: Rect,
        seen: Option<Seen>,
        now: f64,
    ) -> Vantage {
        if let Some(seen) = seen {
            self.stand_on(seen, free, now);
        }
        let held = self
            .footing
            .as_ref()
            .filter(|footing| now < footing.seen + PATIENCE_SECONDS);
        self.anchored
            .aim(if held.is_some() { 1.0 } else { 0.0 }, now);

        let size = Vec2::new(free.width(), free.height());
        if (self.felt.1, self.felt.2) != (seats, size) {
            self.felt = (Layout::new(seats, size), seats, size);
        }
        let mut layout = &self.felt.0;
        if let Some(footing) = held {
            let half = turned(footing.half, *footing.turn.target());
            let room = MAT_ROOM[usize::from(half.y > 1.1 * half.x)];
            self.mat.take_if(|made| (made.1, made.2) != (seats, room));
            layout = &self
                .mat
                .get_or_insert_with(|| (Layout::new(seats, room), seats, room))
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
            lens: chair.at(now).after(Mat3::IDENTITY * self.felt_zoom),
            layout: self.layout.at(now),
            anchored,
            light: Vec3::ONE,
            sheet: None,
            to_mat: None,
        };
        if let Some(footing) = &self.footing {
            let turn = footing.turn.at(now);
            let fit = (turned(footing.half, turn) / vantage.layout.felt).min_element();
            let scale = fit * self.mat_zoom;
            let place = Mat3::from_rotation_z(turn) * scale;
            vantage.sheet =
                (footing.anchor == Anchor::Mat).then_some((footing.half / scale, -turn));
            vantage.lens = vantage.lens.blend(&footing.lens.after(place), anchored);
            vantage.light = Vec3::ONE.lerp(footing.light, anchored);
            vantage.to_mat = (anchored == 1.0).then_some(footing.to_mat * place);
        }
        vantage
    }

    fn stand_on(&mut self, (sighting, to_window): Seen, free: Rect, now: f64) {
        let Some((lens, to_mat)) = anchor_lens(&sighting, to_window) else {
            return;
        };
        let Some(centre) = lens.project(Vec3::ZERO) else {
            return;
        };
        // Down the window rather than towards the camera, which has no direction from overhead.
        let Some(near) = lens.unproject(centre + vec2(0.0, 4.0)) else {
            return;
        };
        let Some(beside) = lens.unproject(centre + vec2(4.0, 0.0)) else {
            return;
        };
        let facing = Vec2::NEG_Y.angle_to(near);
        let quarter = |angle: f32| (angle / FRAC_PI_2).round() * FRAC_PI_2;
        let light = light(sighting.white);

        self.footing
            .take_if(|footing| footing.anchor != sighting.anchor);
        let footing = self.footing.get_or_insert_with(|| {
            let half = match sighting.anchor {
                Anchor::Mat => mat::SIZE / 2.0,
                // A tag may be a stamp or a poster, so the table takes its size from the first view.
                Anchor::Tag(_) => {
                    let wanted = 0.42 * free.size().min_elem() * beside.length() / 4.0;
                    Vec2::splat(wanted.clamp(0.8 * LONE_TAG_SIDE, 4.0 * LONE_TAG_SIDE))
                }
            };
            let turn = Tween::new(quarter(facing), EASE_SECONDS);
            Footing {
                anchor: sighting.anchor,
                lens,
                to_mat,
                light,
                half,
                turn,
                seen: now,
            }
        });
        (footing.lens, footing.to_mat, footing.light, footing.seen) = (lens, to_mat, light, now);
        let turn = *footing.turn.target();
        let off = (facing - turn + PI).rem_euclid(TAU) - PI;
        if off.abs() > TURN_AT {
            footing.turn.aim(turn + quarter(off), now);
        }
    }
}

/// The half size of an area, as measured by someone who has turned by `turn`.
fn turned(half: Vec2, turn: f32) -> Vec2 {
    half.lerp(half.yx(), turn.sin().powi(2))
}

/// The lens from anchor space to the window, and the transform from anchor space to mat space.
fn anchor_lens(sighting: &Sighting, to_window: Mat3) -> Option<(Lens, Mat3)> {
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
    (origin.is_finite() && origin.z > 0.0).then(|| (Lens::new(from_mat * to_mat, origin), to_mat))
}

/// The room's light, given how white paper looks in it. Chips stay legible in the dark.
fn light(white: Vec3) -> Vec3 {
    let white = white.max(Vec3::splat(0.002));
    let brightness = white.dot(Vec3::new(0.2126, 0.7152, 0.0722));
    let tint = (white / brightness).clamp(Vec3::splat(0.4), Vec3::splat(1.6));
    tint * (brightness * 1.25).clamp(0.2, 1.1)
}

/// The view of the felt that fills `free` with everything in `layout`.
fn chair(layout: &Layout, free: Rect) -> Lens {
    let lens = Lens::looking_down(ELEVATION, 8.0 * layout.felt.y.max(0.6 * layout.felt.x));
    let mut bounds = Rect::NOTHING;
    for point in layout
        .outline
        .iter()
        .filter_map(|point| lens.project(point.extend(0.0)))
    {
        bounds.extend_with(point);
    }
    let scale = (free.shrink(3.0).size() / bounds.size())
        .min_elem()
        .max(0.1);
    lens.then(scale_and_move(
        scale,
        free.center() - bounds.center().to_vec2() * scale,
    ))
}

#[cfg(test)]
mod tests {
    use egui::{Pos2, pos2};
    use pokar_vision::{Intrinsics, Pose, Viewpoint};

    use super::*;

    const FREE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(640.0, 480.0));

    fn seen(spin: f32, mirrored: bool) -> Option<Seen> {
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
            let mut viewer = Viewer::default();
            for step in 0..24 {
                let (seen, now) = (seen(step as f32 * 0.4, mirrored), f64::from(step) * 2.0);
                viewer.look(6, FREE, seen, now);
                let Vantage {
                    lens,
                    to_mat,
                    layout,
                    ..
                } = viewer.look(6, FREE, seen, now + 1.0);
                let point = Vec3::new(3.0, -5.0, 2.0);
                let truth = seen
                    .unwrap()
                    .0
                    .view
                    .project(to_mat.unwrap() * point)
                    .unwrap();
                assert!(
                    lens.project(point)
                        .unwrap()
                        .distance(pos2(truth.x, truth.y))
                        < 0.02
                );
                assert!(
                    lens.rays().determinant() > 0.0,
                    "the table is seen mirrored"
                );
                assert!(lens.eye().truncate().angle_to(Vec2::NEG_Y).abs() < 1.01 * TURN_AT);
                let corner = (to_mat.unwrap() * layout.felt.extend(0.0)).abs();
                assert!(corner.x < 0.501 * mat::SIZE.x && corner.z < 0.501 * mat::SIZE.y);
            }
        }
    }

    #[test]
    fn a_short_loss_is_ridden_out_and_a_long_one_eases_to_the_felt() {
        let mut viewer = Viewer::default();
        let felt = viewer.look(2, FREE, None, 0.0).lens;
        viewer.look(2, FREE, seen(0.3, false), 1.0);
        let on_mat = viewer.look(2, FREE, seen(0.3, false), 2.0).lens;
        assert_eq!(viewer.look(2, FREE, None, 2.4).lens, on_mat);

        let chip = |lens: Lens| lens.project(Vec3::new(4.0, -8.0, 1.0)).unwrap();
        let mut last = chip(on_mat);
        for frame in 0..60 {
            let next = chip(
                viewer
                    .look(2, FREE, None, 2.4 + f64::from(frame) / 60.0)
                    .lens,
            );
            assert!(next.distance(last) <= 0.1 * chip(felt).distance(chip(on_mat)));
            last = next;
        }
        assert_eq!(viewer.look(2, FREE, None, 4.0).lens, felt);
        assert!(!viewer.moving(4.0));
    }

    #[test]
    fn a_dim_warm_room_dims_and_warms_the_chips() {
        let (day, lamp) = (light(Vec3::splat(0.8)), light(Vec3::new(0.4, 0.28, 0.14)));
        assert!(day.abs_diff_eq(Vec3::ONE, 0.01));
        assert!(lamp.x < 0.6 && lamp.x > 2.0 * lamp.z);
        assert!(light(Vec3::ZERO).min_element() >= 0.19);
    }
}
