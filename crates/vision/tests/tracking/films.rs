//! Frames in sequence.

use fastrand::Rng;
use pokar_vision::glam::{Quat, Vec3};
use pokar_vision::{Anchor, Intrinsics, Tracker, Viewpoint, mat};

use crate::scene::*;

/// A hand-held sweep that moves the mat up to 14 pixels a frame.
fn sweep(index: u32) -> Viewpoint {
    let time = index as f32 / 30.0;
    let mut view = view(
        0.55 + 0.08 * time.sin(),
        40.0 + 12.0 * (2.0 * time).sin(),
        time / 2.0,
    );
    view.pose.rotation *= Quat::from_rotation_y(0.11 * (6.0 * time).sin());
    view
}

#[test]
fn chips_keep_up_with_a_moving_camera_whose_lens_is_learnt() {
    let (mut random, mut tracker) = (Rng::with_seed(1), Tracker::default());
    for index in 0..40 {
        let view = sweep(index);
        let found = tracker.track(&at(
            index,
            noisy(shoot(Anchor::Mat, &view), 3.0, &mut random),
        ));
        let above = error_at(&[Vec3::new(0.1, 0.06, 0.05)], found, &view);
        assert!(error(found, &view) < 0.15 && above < 0.3, "frame {index}");
        assert!((found.unwrap().view.lens.focal / FOCAL - 1.0).abs() < 0.01);
        assert!(tracker.tags().len() >= 12);
    }
}

#[test]
fn a_learnt_lens_lasts_through_a_view_from_straight_above() {
    let mut tracker = Tracker::default();
    let [tilted, above] = [40.0, 0.0].map(|tilt| view(0.5, tilt, 0.0));
    let top_of_stack = [Vec3::new(0.12, 0.06, 0.08)];
    let overhead = shoot(Anchor::Mat, &above);
    assert!(error_at(&top_of_stack, tracker.track(&overhead), &above) > 3.0);
    tracker.track(&shoot(Anchor::Mat, &tilted));
    assert!(error_at(&top_of_stack, tracker.track(&overhead), &above) < 0.5);
}

#[test]
fn a_still_camera_gives_a_steadier_pose_than_its_frames_do() {
    let (mut random, view) = (Rng::with_seed(2), view(0.6, 45.0, 2.0));
    let clean = shoot(Anchor::Mat, &view);
    let (mut film, mut photos) = (Tracker::default(), Tracker::default());
    let corners: Vec<_> = (0..40)
        .map(|index| {
            let frame = at(index, noisy(clean.clone(), 6.0, &mut random));
            let both = [film.track(&frame), photos.photo(&frame)];
            both.map(|found| found.unwrap().view.project(mat::corners()[0]).unwrap())
        })
        .collect();
    let path = |i: usize| {
        corners
            .windows(2)
            .map(|w| w[0][i].distance(w[1][i]))
            .sum::<f32>()
    };
    assert!(path(0) < path(1) / 4.0, "{} and {}", path(0), path(1));
    assert!(path(0) / 39.0 < 0.005);
}

#[test]
fn a_short_loss_is_ridden_out_and_a_long_one_is_not() {
    let (here, there) = (view(0.6, 45.0, 0.0), view(0.8, 25.0, 2.0));
    let mut tracker = Tracker::default();
    let first = tracker.track(&at(0, shoot(Anchor::Mat, &here))).unwrap();
    let mut hand = shoot(Anchor::Mat, &here);
    paint(&mut hand, |_, _| 90.0);
    for index in 1..20 {
        let found = tracker.track(&at(index, hand.clone()));
        let coasting = found.map(|found| (found.coasting, found.view));
        assert_eq!(
            coasting,
            (index <= 12).then_some((true, first.view)),
            "frame {index}"
        );
        assert!(tracker.tags().is_empty());
    }
    assert!(error(tracker.track(&at(20, shoot(Anchor::Mat, &there))), &there) < 0.2);
}

#[test]
fn the_mat_is_followed_when_no_tag_of_it_is_whole() {
    let mut tracker = Tracker::default();
    tracker.track(&at(0, shoot(Anchor::Mat, &sweep(0))));
    for index in 1..10 {
        let (view, mut frame) = (sweep(index), shoot(Anchor::Mat, &sweep(index)));
        // Stripes run across the borders of every tag.
        cover(&mut frame, &view, |p| {
            ((p.x + p.z).rem_euclid(0.03) < 0.006).then_some(235.0)
        });
        assert!(
            error(tracker.track(&at(index, frame)), &view) < 0.6,
            "frame {index}"
        );
    }
}

#[test]
fn a_small_far_tag_never_flips() {
    let mut random = Rng::with_seed(3);
    for spin in [0.0, 0.7, 2.0] {
        let mut tracker = Tracker::default();
        for index in 0..30 {
            let mut view = view(4.0, 35.0, spin + index as f32 / 100.0);
            view.lens = Intrinsics::centered(320, 200, 1000.0);
            let mut frame = noisy(shoot(Anchor::Tag(7), &view), 8.0, &mut random);
            frame.lens = Some(view.lens);
            let pose = tracker.track(&at(index, frame)).unwrap().view.pose;
            let angle = pose.rotation.angle_between(view.pose.rotation).to_degrees();
            assert!(angle < 3.0, "spin {spin}, frame {index}: {angle}°");
        }
    }
}

#[test]
fn the_mat_takes_over_from_a_lone_tag() {
    let (aside, far) = (Vec3::X * 0.15, view(0.8, 30.0, 0.0));
    let (mut of_tag, mut of_mat) = (far, far);
    of_tag.pose.position += aside;
    of_mat.pose.position -= aside;
    let (mut frame, mat) = (shoot(Anchor::Tag(3), &of_tag), shoot(Anchor::Mat, &of_mat));
    let mut tracker = Tracker::default();
    assert_eq!(tracker.track(&frame).unwrap().anchor, Anchor::Tag(3));
    paint(&mut frame, |pixel, luma| match pixel.x < 300.0 {
        true => luma,
        false => mat.luma()[pixel.y as usize * WIDTH + pixel.x as usize].into(),
    });
    let last = (1..=16).map(|index| tracker.track(&at(index, frame.clone())));
    assert!(error(last.collect::<Vec<_>>()[15], &of_mat) < 0.3);
}

#[test]
fn a_stray_tag_does_not_take_over_from_a_hidden_anchor_at_once() {
    let view = view(0.6, 30.0, 0.0);
    for anchor in [Anchor::Mat, Anchor::Tag(1)] {
        let mut tracker = Tracker::default();
        tracker.track(&at(0, shoot(anchor, &view)));
        let stray = shoot(Anchor::Tag(2), &view);
        for index in 1..16 {
            let found = tracker.track(&at(index, stray.clone())).unwrap();
            assert_eq!(
                found.anchor,
                if index <= 12 { anchor } else { Anchor::Tag(2) }
            );
        }
    }
}

#[test]
fn turning_the_phone_or_mirroring_the_camera_is_followed_at_once() {
    let (mut tracker, mut view) = (Tracker::default(), view(0.7, 40.0, 0.3));
    for index in 0..8 {
        view.mirrored = index % 4 >= 2;
        if index == 5 {
            view.lens = Intrinsics::centered(HEIGHT, WIDTH, FOCAL);
        }
        let found = tracker.track(&at(index, shoot(Anchor::Mat, &view)));
        assert!(error(found, &view) < 0.2, "frame {index}");
    }
}
