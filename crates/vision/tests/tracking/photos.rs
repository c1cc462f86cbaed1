//! Single pictures.

use std::f32::consts::PI;

use fastrand::Rng;
use pokar_vision::glam::{Vec2, Vec3};
use pokar_vision::{Anchor, Frame, Intrinsics, Tracker, Viewpoint, mat};

use crate::scene::*;

/// Spoils pictures from random views, and wants the mat's corners within `tolerance` pixels.
fn survives(
    distance: [f32; 2],
    tilt: [f32; 2],
    tolerance: f32,
    spoil: impl Fn(&mut Frame, &mut Viewpoint, &mut Rng),
) {
    let mut tracker = Tracker::default();
    for seed in 0..8 {
        let mut random = Rng::with_seed(seed);
        let mut view = random_view(&mut random, distance, tilt);
        let mut frame = shoot(Anchor::Mat, &view);
        spoil(&mut frame, &mut view, &mut random);
        let found = tracker.photo(&noisy(frame, 2.5, &mut random));
        let error = error(found, &view);
        assert!(error < tolerance, "seed {seed}: {error} px");
        assert_eq!(found.unwrap().view.mirrored, view.mirrored, "seed {seed}");
    }
}

#[test]
fn near_far_and_steep_views_give_the_pose() {
    survives([0.45, 0.8], [0.0, 55.0], 0.15, |_, _, _| {});
    survives([1.4, 1.8], [0.0, 40.0], 0.5, |_, _, _| {});
    survives([0.5, 0.7], [68.0, 75.0], 0.5, |_, _, _| {});
    survives([0.17, 0.22], [5.0, 30.0], 1.5, |_, _, _| {});
}

#[test]
fn a_mirrored_camera_is_recognised() {
    survives([0.45, 0.8], [10.0, 50.0], 0.15, |frame, view, _| {
        let (width, height) = (frame.width(), frame.height());
        let rows = frame.reshape(width, height).0.chunks_mut(width);
        rows.for_each(<[_]>::reverse);
        view.mirrored = true;
    });
}

#[test]
fn dim_light_and_glare_do_no_harm() {
    survives([0.45, 0.7], [10.0, 50.0], 0.5, |frame, _, _| {
        paint(frame, |pixel, luma| luma * (0.05 + pixel.x / 4000.0));
    });
    survives([0.45, 0.7], [10.0, 50.0], 1.0, |frame, view, _| {
        let glare = |pixel: Vec2| (-(pixel.distance(view.lens.center) / 90.0).powi(2)).exp();
        paint(frame, |pixel, luma| luma + 280.0 * glare(pixel));
    });
}

#[test]
fn hard_shadows_across_every_tag_do_no_harm() {
    survives([0.45, 0.6], [10.0, 40.0], 0.6, |frame, view, _| {
        paint(frame, |pixel, luma| {
            let point = view.on_table(pixel).unwrap_or_default();
            luma * (0.7 + 2.0 * (130.0 * point.x + 90.0 * point.z).sin()).clamp(0.45, 1.0)
        });
    });
}

#[test]
fn blur_longer_than_a_cell_does_no_harm() {
    survives([0.55, 0.65], [10.0, 35.0], 2.0, |frame, _, random| {
        blur(frame, Vec2::from_angle(PI * random.f32()) * 12.0);
    });
}

#[test]
fn patterned_cards_on_the_mat_do_no_harm() {
    survives([0.45, 0.7], [10.0, 50.0], 0.6, |frame, view, random| {
        for _ in 0..4 {
            let middle = (Vec2::new(random.f32(), random.f32()) - 0.5) * mat::SIZE;
            let turn = Vec2::from_angle(PI * random.f32());
            cover(frame, view, |point| {
                let on_card = turn.rotate(Vec2::new(point.x, point.z) - middle);
                let check = (on_card / 0.007).floor().element_sum().rem_euclid(2.0);
                (on_card.abs().cmplt(Vec2::new(0.032, 0.044)).all()).then_some(40.0 + 180.0 * check)
            });
        }
    });
}

#[test]
fn any_one_tag_is_enough() {
    let view = view(0.4, 35.0, 0.4);
    let frame = shoot(Anchor::Mat, &view);
    let mut tracker = Tracker::default();
    tracker.photo(&frame);
    let tags = tracker.tags().to_vec();
    assert_eq!(tags.len(), 14);
    for tag in tags {
        let [middle, corner] = [tag.center(), tag.corners[0]].map(|p| view.on_table(p).unwrap());
        let half = (corner - middle).abs().max_element();
        let mut covered = frame.clone();
        cover(&mut covered, &view, |point| {
            ((point - middle).abs().max_element() > 1.25 * half).then_some(120.0)
        });
        covered.lens = Some(view.lens);
        let error = error(tracker.photo(&covered), &view);
        // The error grows with the distance to the corners, in widths of the tag.
        assert!(error * half < 0.06, "tag {}: {error} px", tag.id);
    }
}

#[test]
fn every_lone_tag_is_read_and_is_an_anchor() {
    let mut random = Rng::with_seed(1);
    let mut tracker = Tracker::default();
    let mut of_mat = 0;
    for id in 0..587 {
        let mut view = random_view(&mut random, [0.3, 0.36], [25.0, 45.0]);
        (view.lens, view.mirrored) = (Intrinsics::centered(128, 128, 150.0), id % 3 == 0);
        let mut frame = shoot(Anchor::Tag(id), &view);
        frame.lens = Some(view.lens);
        let found = tracker.photo(&frame);
        assert_eq!(
            tracker.tags().iter().map(|tag| tag.id).collect::<Vec<_>>(),
            [id]
        );
        if found.unwrap().anchor == Anchor::Mat {
            of_mat += 1;
            continue;
        }
        assert_eq!(found.unwrap().anchor, Anchor::Tag(id));
        let error = error_at(&[Vec3::splat(0.05), Vec3::X * -0.05], found, &view);
        assert!(error < 0.5, "tag {id}: {error} px");
    }
    assert_eq!(of_mat, 14);
}

#[test]
fn the_mats_own_picture_fills_the_frame_at_any_size() {
    for width in [297, 594, 2376] {
        let picture = mat::picture(width);
        let mut frame = Frame::default();
        frame.set_grey(width as usize, picture.height() as usize, &picture);
        let view = Tracker::default().photo(&frame).unwrap().view;
        let size = Vec2::new(width as f32, picture.height() as f32);
        let wanted = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * size - 0.5);
        for (corner, wanted) in mat::corners().into_iter().zip(wanted) {
            let got = view.project(corner).unwrap();
            assert!(
                got.distance(wanted) < if width == 297 { 0.6 } else { 0.2 },
                "{width}: {got} for {wanted}"
            );
        }
    }
}

#[test]
fn an_off_centre_lens_is_taken_from_the_device_unless_it_is_nonsense() {
    let mut view = view(0.5, 0.0, 1.0);
    view.lens.center += Vec2::new(14.0, -9.0);
    let mut frame = Frame::default();
    pokar_vision::render(&mut frame, WIDTH, HEIGHT, Anchor::Mat, &view);
    frame.lens = Some(view.lens);
    let found = Tracker::default().photo(&frame);
    assert!(error_at(&[Vec3::splat(0.08)], found, &view) < 0.3);
    for focal in [0.0, -1.0, f32::NAN, 1e9] {
        frame.lens = Some(Intrinsics { focal, ..view.lens });
        assert!(error(Tracker::default().photo(&frame), &view) < 0.2);
    }
}

#[test]
fn the_white_is_the_papers_colour() {
    let view = view(0.5, 30.0, 0.0);
    let mut frame = shoot(Anchor::Mat, &view);
    let lamp = [1.0, 0.8, 0.55].into_iter().cycle();
    let lit = frame.to_rgb().into_iter().zip(lamp);
    let lit: Vec<u8> = lit
        .map(|(value, lamp)| (f32::from(value) * lamp) as u8)
        .collect();
    frame.set_rgb(WIDTH, HEIGHT, &lit);
    let white = Tracker::default().photo(&frame).unwrap().white;
    // 225, 180 and 124 in sRGB.
    assert!(
        white.abs_diff_eq(Vec3::new(0.753, 0.456, 0.202), 0.02),
        "{white}"
    );
}

#[test]
fn clutter_of_any_size_holds_no_anchor() {
    let mut random = Rng::with_seed(2);
    let (mut tracker, mut frame) = (Tracker::default(), Frame::default());
    let sides = [0, 1, 2, 9, 10, 63, 64, 129, 300];
    for (width, height) in sides.into_iter().flat_map(|w| sides.map(|h| (w, h))) {
        for block in [1.0, 3.0, 8.0] {
            let seed = random.u64(..);
            frame.reshape(width, height);
            paint(&mut frame, |pixel, _| {
                let [x, y] = (pixel / block).to_array().map(|cell| cell as u64);
                255.0 * f32::from(Rng::with_seed(seed ^ x << 20 ^ y).bool())
            });
            assert_eq!(tracker.photo(&frame), None, "{width} x {height}");
            assert_eq!(tracker.track(&frame), None, "{width} x {height}");
            assert_eq!(pokar_vision::scan_qr(&frame), None);
        }
    }
}
