//! Any flat picture as the anchor.

use std::f32::consts::TAU;

use fastrand::Rng;
use pokar_vision::glam::{Vec2, Vec3};
use pokar_vision::{
    Anchor, Fix, Flaw, Frame, Outline, Picture, PictureFileError, Target, Tracker, Viewpoint,
};

use crate::cover::Cover;
use crate::scene::*;

/// The top of a stack of chips.
const TOP: Vec3 = Vec3::new(0.08, 0.05, 0.05);

fn seen(cover: &Cover, view: &Viewpoint) -> [Vec2; 4] {
    cover.corners().map(|corner| view.project(corner).unwrap())
}

fn farthest(found: Option<[Vec2; 4]>, truth: [Vec2; 4]) -> f32 {
    let gaps = found.map(|found| (0..4).map(move |i| found[i].distance(truth[i])));
    gaps.map_or(f32::INFINITY, |gaps| gaps.fold(0.0, f32::max))
}

fn top_error(fix: Option<Fix>, truth: &Viewpoint) -> f32 {
    let drawn = fix.and_then(|fix| fix.view.project(TOP));
    drawn.map_or(f32::INFINITY, |drawn| {
        drawn.distance(truth.project(TOP).unwrap())
    })
}

/// One view from square on says nothing of the lens, so this frame does, as a phone's would.
fn with_lens(cover: &Cover, view: &Viewpoint) -> Frame {
    let mut frame = cover.shoot(view);
    frame.lens = Some(view.lens);
    frame
}

fn learn(frame: &Frame) -> Result<Picture, Flaw> {
    Picture::learn(frame, Outline::of(frame).corners)
}

#[test]
fn a_picture_is_found_from_any_side_at_a_slant_afar_blurred_and_at_dusk() {
    let (cover, mut random) = (Cover::new(1), Rng::with_seed(1));
    let mut tracker = Tracker::of_picture(Picture::new(&cover.flat()).unwrap());
    for case in 0..15 {
        let (distance, tilt) = match case % 5 {
            0 => ([0.45, 0.55], [68.0, 72.0]),
            1 => ([1.1, 1.3], [0.0, 40.0]),
            _ => ([0.45, 0.7], [0.0, 50.0]),
        };
        let view = random_view(&mut random, distance, tilt);
        let mut frame = cover.shoot(&view);
        match case % 5 {
            2 => blur(&mut frame, Vec2::new(7.0, 4.0)),
            3 => paint(&mut frame, |_, luma| 0.15 * luma),
            _ => {}
        }
        let fix = tracker.locate_in_photo(&noisy(frame, 2.0, &mut random));
        let error = farthest(tracker.outline(), seen(&cover, &view));
        assert!(error < 2.0, "case {case}: {error}");
        assert_eq!(fix.unwrap().target, Target::Picture);
    }
}

#[test]
fn it_is_not_found_in_another_picture_nor_by_a_part_that_the_two_share() {
    let (cover, mut random) = (Cover::new(1), Rng::with_seed(2));
    let mut tracker = Tracker::of_picture(Picture::new(&cover.flat()).unwrap());
    for seed in 2..10 {
        let mut other = Cover::new(seed);
        let logo = image::imageops::crop_imm(&cover.image, 30, 30, 200, 130).to_image();
        image::imageops::replace(&mut other.image, &logo, 30, 30);
        let frame = other.shoot(&random_view(&mut random, [0.4, 0.6], [0.0, 50.0]));
        assert_eq!(tracker.locate_in_photo(&frame), None, "seed {seed}");
        assert_eq!(tracker.outline(), None);
    }
}

#[test]
fn one_slanting_view_gives_its_outline_and_stands_a_stack_on_it_from_other_sides() {
    let (cover, mut random) = (Cover::new(3), Rng::with_seed(3));
    for (tilt, spin) in [(5.0, 0.1), (35.0, 0.4), (50.0, -0.2)] {
        let lesson = view(0.5, tilt, spin);
        let frame = noisy(cover.shoot(&lesson), 2.0, &mut random);
        let outline = Outline::of(&frame);
        let error = farthest(Some(outline.corners), seen(&cover, &lesson));
        assert!(outline.is_found && error < 2.0, "{error} at {tilt}");
        let mut tracker = Tracker::of_picture(learn(&frame).unwrap());
        for _ in 0..3 {
            let view = random_view(&mut random, [0.5, 0.7], [30.0, 55.0]);
            let error = top_error(tracker.locate_in_photo(&cover.shoot(&view)), &view);
            assert!(error < 3.0, "{error} at {tilt}");
        }
    }
}

#[test]
fn it_is_followed_through_a_swing_under_a_card_that_slides_over_a_third_of_it() {
    let (picture, mut random) = (Cover::new(4), Rng::with_seed(4));
    let mut tracker = Tracker::of_picture(Picture::new(&picture.flat()).unwrap());
    for index in 0..20 {
        let turn = index as f32 / 20.0;
        let mut view = view(0.55, 40.0, 0.5 * (TAU * turn).sin());
        view.pose.position.x += 0.05 * (2.0 * TAU * turn).sin();
        let mut frame = picture.shoot(&view);
        cover(&mut frame, &view, |at| {
            let across = at.x + 0.1 - 0.2 * turn;
            (across.abs() < 0.05)
                .then(|| 140.0 + 90.0 * (300.0 * across).sin() * (200.0 * at.z).sin())
        });
        let fix = tracker.locate(&at(index, noisy(frame, 2.0, &mut random)));
        let error = farthest(tracker.outline(), seen(&picture, &view));
        assert!(
            error < 1.5 && top_error(fix, &view) < 3.0,
            "frame {index}: {error}"
        );
    }
}

#[test]
fn at_rest_a_stack_stays_within_a_tenth_of_a_pixel() {
    let (cover, mut random) = (Cover::new(5), Rng::with_seed(5));
    let frame = cover.shoot(&view(0.6, 40.0, 0.3));
    let mut tracker = Tracker::of_picture(learn(&frame).unwrap());
    let mut top = |index| {
        let fix = tracker.locate(&at(index, noisy(frame.clone(), 4.0, &mut random)));
        fix.unwrap().view.project(TOP).unwrap()
    };
    let tops: Vec<Vec2> = (0..30).map(&mut top).collect();
    assert!(
        tops[10..].iter().all(|top| top.distance(tops[20]) < 0.1),
        "{tops:?}"
    );
}

#[test]
fn a_cloth_with_no_outline_gets_its_true_tilt_and_lens_as_the_camera_moves() {
    let mut cloth = Cover::sized(6, 1500, 1500);
    cloth.is_cloth = true;
    let frame = cloth.shoot(&view(0.5, 22.0, 0.0));
    assert!(!Outline::of(&frame).is_found);
    let mut tracker = Tracker::of_picture(learn(&frame).unwrap());
    let up = |view: &Viewpoint| view.pose.rotation.inverse() * Vec3::Y;
    let mut errors = Vec::new();
    for index in 0..36 {
        let view = view(0.5, 22.0 + 0.6 * index as f32, 0.015 * index as f32);
        let found = tracker.locate(&at(index, cloth.shoot(&view))).unwrap().view;
        errors.push((
            up(&found).angle_between(up(&view)).to_degrees(),
            found.lens.focal / FOCAL,
        ));
    }
    let (first, last) = (errors[0], errors[35]);
    assert!(
        first.0 > 12.0 && last.0 < 3.0 && (last.1 - 1.0).abs() < 0.8 * (first.1 - 1.0).abs(),
        "{errors:?}"
    );
    assert!(tracker.take_improved().is_some() && tracker.take_improved().is_none());
}

#[test]
fn corners_that_are_no_rectangles_are_not_proposed_and_do_not_tip_the_table() {
    let (picture, view) = (Cover::new(12), view(0.5, 35.0, 0.1));
    let mut frame = picture.shoot(&view);
    let [a, b, c, d] = seen(&picture, &view);
    let learnt = Picture::learn(&frame, [a.lerp(c, 0.3), b, c, d.lerp(a, 0.4)]).unwrap();
    let found = Tracker::of_picture(learnt).locate(&frame).unwrap().view;
    let [up, truth] = [found, view].map(|view| view.pose.rotation.inverse() * Vec3::Y);
    assert!(up.angle_between(truth).to_degrees() < 8.0 && !found.mirrored);
    // A sleeve lies across a corner.
    cover(&mut frame, &view, |at| {
        ((at.z - 0.5 * at.x - 0.09).abs() < 0.05).then_some(10.0)
    });
    let outline = Outline::of(&frame);
    assert!(
        !outline.is_found || farthest(Some(outline.corners), [a, b, c, d]) < 3.0,
        "{outline:?}"
    );
}

#[test]
fn a_nearer_view_sharpens_it_unless_something_lies_on_it() {
    let picture = Cover::new(7);
    let far = learn(&with_lens(&picture, &view(0.9, 40.0, 0.0))).unwrap();
    let near = view(0.42, 40.0, 0.0);
    for is_bare in [true, false] {
        let (mut tracker, mut frame) =
            (Tracker::of_picture(far.clone()), with_lens(&picture, &near));
        cover(&mut frame, &near, |at| {
            (!is_bare && at.x > 0.05).then_some(220.0)
        });
        for index in 0..4 {
            let error = top_error(tracker.locate(&at(index, frame.clone())), &near);
            assert!(error < 4.0, "{error}");
        }
        let size = tracker
            .take_improved()
            .map(|better| better.to_bytes().len());
        assert_eq!(
            size.map(|size| size > 3 * far.to_bytes().len()),
            is_bare.then_some(true)
        );
    }
}

#[test]
fn a_plain_shiny_repeating_or_tiny_surface_is_refused_with_its_cause() {
    let (view, mut random) = (view(0.5, 30.0, 0.1), Rng::with_seed(8));
    let (mut plain, mut tiles, good) = (Cover::new(8), Cover::sized(8, 130, 130), Cover::new(8));
    plain.image.fill(170);
    tiles.is_cloth = true;
    let mut shiny = good.shoot(&view);
    paint(&mut shiny, |pixel, luma| {
        luma + 330.0 * (-pixel.distance_squared(view.lens.center) / 6000.0).exp()
    });
    let cases = [
        (noisy(plain.shoot(&view), 4.0, &mut random), Flaw::Plain),
        (tiles.shoot(&view), Flaw::Repeating),
    ];
    for (frame, flaw) in cases {
        assert_eq!(learn(&frame).unwrap_err(), flaw);
    }
    let ([a, b, c, d], frame) = (seen(&good, &view), good.shoot(&view));
    let flaw = |frame, corners| Picture::learn(frame, corners).err();
    assert_eq!(flaw(&shiny, [a, b, c, d]), Some(Flaw::Shiny));
    assert_eq!(flaw(&frame, [a, c, b, d]), Some(Flaw::Crooked));
    assert_eq!(
        flaw(&frame, [a, b, c, Vec2::NAN].map(|at| at * 0.0)),
        Some(Flaw::Crooked)
    );
    assert_eq!(
        flaw(&frame, [a, b, c, d].map(|at| at / 12.0)),
        Some(Flaw::Small)
    );
    assert_eq!(flaw(&frame, [c, b, a, d]), None);
}

#[test]
fn the_mat_takes_over_from_a_picture_and_that_from_a_lone_tag() {
    let (cover, view) = (Cover::new(9), view(0.5, 30.0, 0.0));
    let mut tracker = Tracker::default();
    tracker.set_picture(Some(Picture::new(&cover.flat()).unwrap()));
    let frames = [
        shoot(Anchor::Tag(7), &view),
        cover.shoot(&view),
        shoot(Anchor::Mat, &view),
    ];
    for (frame, target) in frames
        .iter()
        .zip([Target::Tag(7), Target::Picture, Target::Mat])
    {
        assert_eq!(tracker.locate(frame).unwrap().target, target);
        assert_eq!(tracker.track(frame).is_some(), target != Target::Picture);
    }
    let mut alone = Tracker::of_picture(Picture::new(&cover.flat()).unwrap());
    assert_eq!(alone.locate(&frames[2]), None);
}

#[test]
fn its_bytes_give_it_back_and_no_damage_to_them_is_a_panic() {
    let (cover, view) = (Cover::new(10), view(1.3, 30.0, 0.0));
    let (frame, mut random) = (with_lens(&cover, &view), Rng::with_seed(10));
    let bytes = Picture::learn(&frame, seen(&cover, &view))
        .unwrap()
        .to_bytes();
    let picture = Picture::from_bytes(&bytes).unwrap();
    assert_eq!(picture.to_bytes(), bytes);
    assert!(top_error(Tracker::of_picture(picture).locate(&frame), &view) < 2.0);
    for cut in [0, 14, 15, 16, 40, bytes.len() - 1] {
        assert_eq!(
            Picture::from_bytes(&bytes[..cut]).err(),
            Some(PictureFileError::Damaged)
        );
    }
    let newer = [b"PokAR picture 2", &bytes[15..]].concat();
    assert_eq!(
        Picture::from_bytes(&newer).err(),
        Some(PictureFileError::Newer)
    );
    let opened = (0..60).filter(|_| {
        let mut bytes = bytes.clone();
        bytes[random.usize(16..112)] = random.u8(..);
        let tracker = Picture::from_bytes(&bytes).map(Tracker::of_picture);
        tracker
            .map(|mut tracker| [(); 2].map(|()| tracker.locate(&frame)))
            .is_ok()
    });
    assert!((1..60).contains(&opened.count()));
}

#[test]
fn frames_of_any_size_and_of_pure_noise_show_no_picture() {
    let mut tracker = Tracker::of_picture(Picture::new(&Cover::new(11).flat()).unwrap());
    let (mut random, mut frame) = (Rng::with_seed(11), Frame::default());
    for (width, height) in [
        (0, 0),
        (1, 1),
        (10, 3000),
        (3000, 27),
        (26, 26),
        (49, 48),
        (333, 251),
    ] {
        let noise: Vec<u8> = (0..width * height).map(|_| random.u8(..)).collect();
        frame.set_grey(width, height, &noise);
        assert_eq!(tracker.locate(&frame), None);
        assert_eq!(learn(&frame).is_ok(), width == 333, "{width} by {height}");
    }
}
