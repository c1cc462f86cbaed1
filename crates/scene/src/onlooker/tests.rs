//! The table's hold on an anchor, as the camera moves.

use emath::{Pos2, pos2};
use pokar_vision::{Anchor, Fix, Intrinsics, Pose, Target, Viewpoint};

use super::*;
use crate::Seat;
use crate::layout::fit::{LIFE_SIZE, TURN_AT};

const FREE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(640.0, 480.0));

/// What a camera sees whose picture is the window.
pub(crate) fn sighted(anchor: impl Into<Target>, view: Viewpoint) -> Option<Sighted> {
    let mut sighting = Fix::new(anchor.into(), view);
    sighting.white = Vec3::splat(0.8);
    Some((sighting, Mat3::IDENTITY))
}

fn from(pose: Pose, mirrored: bool) -> Option<Sighted> {
    let lens = Intrinsics::centered(640, 480, 600.0);
    sighted(
        Anchor::Mat,
        Viewpoint {
            pose,
            lens,
            mirrored,
        },
    )
}

fn seen(spin: f32, mirrored: bool) -> Option<Sighted> {
    from(Pose::orbit(0.5, 0.7, spin), mirrored)
}

/// From `distance` metres away, and `aside` metres to the right.
fn held(distance: f32, aside: f32) -> Option<Sighted> {
    let mut pose = Pose::orbit(distance, 0.7, 0.0);
    pose.position.x += aside;
    from(pose, false)
}

fn seated(seats: usize) -> Table {
    Table {
        seats: vec![Seat::default(); seats],
        ..Table::default()
    }
}

/// Four players, filmed at 20 frames a second.
#[derive(Default)]
struct Film {
    onlooker: Onlooker,
    frames: u32,
}

impl Film {
    /// Gives a chip's radius and the stacks' places in mat space after `frames` more frames.
    fn run(
        &mut self,
        frames: u32,
        clear: Rect,
        seen: impl Fn(u32) -> Option<Sighted>,
    ) -> (f32, Vec<Vec3>) {
        let shots = (0..frames).map(|frame| {
            self.frames += 1;
            let now = f64::from(self.frames) / 20.0;
            self.onlooker
                .look(&seated(4), FREE, clear, seen(frame), now)
        });
        let Vantage { to_mat, layout, .. } = shots.fold(None, |_, shot| Some(shot)).unwrap();
        let to_mat = to_mat.unwrap();
        let stack = |slot: u8| to_mat.transform_point3(layout.spots(slot.into()).stack.extend(0.0));
        (to_mat.z_axis.length(), (0..4).map(stack).collect())
    }
}

#[test]
fn from_any_side_the_table_lies_on_the_mat_and_faces_the_viewer() {
    for mirrored in [false, true] {
        let (mut onlooker, table) = (Onlooker::default(), seated(6));
        for step in 0..24 {
            let (seen, now) = (seen(step as f32 * 0.4, mirrored), f64::from(step) * 3.0);
            let [.., vantage] =
                [0.0, 1.0, 2.0].map(|later| onlooker.look(&table, FREE, FREE, seen, now + later));
            let (projection, point) = (vantage.projection, Vec3::new(3.0, -5.0, 2.0));
            let on_mat = vantage.to_mat.unwrap().transform_point3(point);
            let truth = seen.unwrap().0.view.project(on_mat).unwrap();
            let drawn = projection.project(point).unwrap();
            assert!(drawn.distance(pos2(truth.x, truth.y)) < 0.02);
            assert!(
                projection.rays().determinant() > 0.0,
                "the table is seen mirrored"
            );
            assert!(projection.eye().truncate().angle_to(Vec2::NEG_Y).abs() < 1.01 * TURN_AT);
        }
    }
}

#[test]
fn a_short_loss_is_ridden_out_and_a_long_one_eases_to_the_felt() {
    let (mut onlooker, table) = (Onlooker::default(), seated(2));
    let felt = onlooker.look(&table, FREE, FREE, None, 0.0).projection;
    onlooker.look(&table, FREE, FREE, seen(0.3, false), 1.0);
    let on_mat = onlooker
        .look(&table, FREE, FREE, seen(0.3, false), 2.0)
        .projection;
    assert_eq!(
        onlooker.look(&table, FREE, FREE, None, 2.4).projection,
        on_mat
    );

    let chip = |projection: Projection| projection.project(Vec3::new(4.0, -8.0, 1.0)).unwrap();
    let mut last = chip(on_mat);
    for frame in 0..60 {
        let next = chip(
            onlooker
                .look(&table, FREE, FREE, None, 2.4 + f64::from(frame) / 60.0)
                .projection,
        );
        assert!(next.distance(last) <= 0.1 * chip(felt).distance(chip(on_mat)));
        last = next;
    }
    assert_eq!(
        onlooker.look(&table, FREE, FREE, None, 4.0).projection,
        felt
    );
    assert!(!onlooker.moving(4.0));
}

#[test]
fn a_mat_that_is_found_at_the_edge_is_fitted_again_once_the_camera_rests() {
    let mut film = Film::default();
    let first = film.run(20, FREE, |_| held(0.8, 0.4));
    let panned = film.run(40, FREE, |frame| held(0.8, 0.39 - 0.01 * frame as f32));
    assert_eq!(panned, first, "the chips moved while the camera did");
    assert_eq!(film.run(15, FREE, |_| held(0.8, 0.0)), first);

    let on_the_way = film.run(10, FREE, |_| held(0.8, 0.0));
    let last = film.run(20, FREE, |_| held(0.8, 0.0));
    assert!(
        on_the_way != first && on_the_way != last,
        "the chips jumped"
    );
    let fresh = Film::default().run(20, FREE, |_| held(0.8, 0.0));
    assert_eq!(last, fresh);
}

#[test]
fn chips_grow_when_the_camera_backs_away_and_come_into_view_when_it_returns() {
    let mut film = Film::default();
    let close = film.run(20, FREE, |_| held(0.4, 0.0));
    assert!(close.0 < 0.7 * LIFE_SIZE);
    assert!((film.run(40, FREE, |_| held(1.0, 0.0)).0 - LIFE_SIZE).abs() < 1e-6);
    assert_eq!(film.run(40, FREE, |_| held(0.4, 0.0)), close);
}

#[test]
fn neither_an_unsteady_hand_nor_a_notice_moves_the_chips() {
    let (mut film, under_notice) = (Film::default(), FREE.with_max_y(400.0));
    let first = film.run(20, under_notice, |_| held(0.7, 0.0));
    assert_eq!(first, Film::default().run(20, FREE, |_| held(0.7, 0.0)));
    for (distance, aside) in [(0.7, 0.0), (0.76, 0.02), (0.69, -0.015)] {
        for clear in [FREE, under_notice] {
            let shaken = |frame: u32| held(distance, aside + 0.003 * (frame as f32).sin());
            assert_eq!(film.run(50, clear, shaken), first);
        }
    }
}

#[test]
fn a_pinch_is_not_undone_by_fitting_again() {
    let mut film = Film::default();
    let (radius, _) = film.run(20, FREE, |_| held(0.7, 0.0));
    film.onlooker.zoom(2.0);
    for distance in [0.7, 0.8] {
        assert!((film.run(60, FREE, |_| held(distance, 0.0)).0 - 2.0 * radius).abs() < 1e-6);
    }
}

#[test]
fn a_window_with_no_room_and_a_camera_that_faces_away_still_give_every_seat() {
    let sizes = [0.0, -5.0, 20.0, f32::NAN].map(|side| FREE.with_max_x(side));
    for (free, tilt) in sizes
        .into_iter()
        .chain([FREE])
        .flat_map(|free| [0.7, 1.56, 2.5].map(|tilt| (free, tilt)))
    {
        for seats in [0, 1, 10] {
            let (mut onlooker, seen) = (
                Onlooker::default(),
                from(Pose::orbit(0.5, tilt, 0.0), false),
            );
            let [_, vantage] =
                [0.0, 2.0].map(|now| onlooker.look(&seated(seats), free, free, seen, now));
            assert_eq!(vantage.layout.seats(), seats);
            assert!((0..seats).all(|slot| vantage.layout.spots(slot as f32).bet.is_finite()));
        }
    }
}
