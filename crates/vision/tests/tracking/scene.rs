//! Known views, ways to spoil them, and the measure of a pose.

use std::f32::consts::TAU;
use std::time::Duration;

use fastrand::Rng;
use pokar_vision::glam::{Vec2, Vec3};
use pokar_vision::{Anchor, Frame, Intrinsics, Pose, Sighting, Viewpoint, mat, render};

pub(crate) const WIDTH: usize = 640;
pub(crate) const HEIGHT: usize = 400;
pub(crate) const FOCAL: f32 = 620.0;

/// `tilt` is in degrees from straight down.
pub(crate) fn view(distance: f32, tilt: f32, spin: f32) -> Viewpoint {
    Viewpoint {
        pose: Pose::orbit(distance, tilt.to_radians(), spin),
        lens: Intrinsics::centered(WIDTH, HEIGHT, FOCAL),
        mirrored: false,
    }
}

pub(crate) fn random_view(random: &mut Rng, distance: [f32; 2], tilt: [f32; 2]) -> Viewpoint {
    let mut between = |[low, high]: [f32; 2]| low + (high - low) * random.f32();
    let mut view = view(between(distance), between(tilt), between([0.0, TAU]));
    view.pose.position += Vec3::new(between([-0.03, 0.03]), 0.0, between([-0.03, 0.03]));
    view
}

pub(crate) fn shoot(anchor: Anchor, view: &Viewpoint) -> Frame {
    let size = view.lens.center * 2.0 + 1.0;
    let mut frame = Frame::default();
    render(&mut frame, size.x as usize, size.y as usize, anchor, view);
    frame
}

/// The frame as number `index` of a film at 30 frames a second.
pub(crate) fn at(index: u32, mut frame: Frame) -> Frame {
    frame.time = Duration::from_secs(index.into()) / 30;
    frame
}

/// Replaces each pixel's luma, given its place and its old value.
pub(crate) fn paint(frame: &mut Frame, mut luma: impl FnMut(Vec2, f32) -> f32) {
    let (width, height) = (frame.width(), frame.height());
    for (index, value) in frame.reshape(width, height).0.iter_mut().enumerate() {
        let pixel = Vec2::new((index % width) as f32, (index / width) as f32);
        *value = (luma(pixel, f32::from(*value)) + 0.5) as u8;
    }
}

pub(crate) fn noisy(mut frame: Frame, deviation: f32, random: &mut Rng) -> Frame {
    let spread = deviation * 6.0_f32.sqrt();
    paint(&mut frame, |_, luma| {
        luma + spread * (random.f32() - random.f32())
    });
    frame
}

/// Smears the frame along `streak`, in pixels.
pub(crate) fn blur(frame: &mut Frame, streak: Vec2) {
    let (sharp, width) = (frame.luma().to_vec(), frame.width());
    let last = Vec2::new(width as f32, frame.height() as f32) - 1.0;
    paint(frame, |pixel, _| {
        let tap = |i: i8| {
            let tap = (pixel + streak * f32::from(i) / 12.0 + 0.5).min(last);
            f32::from(sharp[tap.y as usize * width + tap.x as usize])
        };
        (-6..=6).map(tap).sum::<f32>() / 13.0
    });
}

/// Paints over the part of the table for which `luma` has a value.
pub(crate) fn cover(frame: &mut Frame, view: &Viewpoint, luma: impl Fn(Vec3) -> Option<f32>) {
    paint(frame, |pixel, old| {
        view.on_table(pixel).and_then(&luma).unwrap_or(old)
    });
}

/// The farthest, in pixels, that any of `points` is drawn from where it belongs.
pub(crate) fn error_at(points: &[Vec3], found: Option<Sighting>, truth: &Viewpoint) -> f32 {
    let error = |&point: &Vec3| Some(found?.view.project(point)?.distance(truth.project(point)?));
    let errors = points
        .iter()
        .map(|point| error(point).unwrap_or(f32::INFINITY));
    errors.max_by(f32::total_cmp).unwrap()
}

/// [`error_at`] the corners of the mat.
pub(crate) fn error(found: Option<Sighting>, truth: &Viewpoint) -> f32 {
    let fresh = found.filter(|found| found.anchor == Anchor::Mat && !found.coasting);
    error_at(&mat::corners(), fresh, truth)
}
