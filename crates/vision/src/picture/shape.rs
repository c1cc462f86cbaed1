//! Works out a picture's true shape, and the lens, from how it looks in several views.
//!
//! With both right, the sheet's two axes are square to each other and equally long in every view.

use std::array;

use glam::{DMat3, DVec2, DVec3, Mat3, Vec2, Vec3};
use pokar_plumbing::{Normal, dot};

use crate::Frame;
use crate::linear::{SQUARE, apply, square_to};
use crate::track::lens::first_belief;
use crate::track::pinhole::Belief;

/// The share by which distortion and a rolling shutter put a view out.
const VIEW_DOUBT: f64 = 0.008;
/// How far the terms of a shape may be out if it was outlined as a true rectangle, and if its
/// corners were a guess.
const DOUBTS: [[f64; 4]; 2] = [[0.12, 0.015, 0.015, 0.015], [0.3, 0.2, 0.3, 0.3]];
/// The chi-square by which the views must speak for the latter.
const PROOF_OF_GUESS: f64 = 6.0;
/// The cosine of an angle that still passes for a right one.
const SQUARE_ENOUGH: f32 = 0.09;
/// How far from straight down a camera is taken to look when nothing says, in radians.
const USUAL_TILT: f32 = 0.7;
/// About half a sheet's length, in metres.
const REACH: f64 = 0.15;

/// The logarithm of a stretch, a shear, the depth gained over [`REACH`] along each axis, and the
/// logarithm of the focal length.
type Terms = [f64; 5];

/// From the true sheet to the one that was assumed. It changes little at the origin.
fn correction([stretch, shear, across, down, _]: Terms) -> DMat3 {
    DMat3::from_cols(
        DVec3::new(stretch.exp(), shear, across / REACH),
        DVec3::new(shear, (-stretch).exp(), down / REACH),
        DVec3::Z,
    )
}

/// From a table that is seen at the usual tilt to a frame, at a pixel to the unit in its middle.
pub(super) fn usual_view(frame: &Frame) -> Mat3 {
    let (center, focal) = first_belief(frame);
    let (sin, cos) = USUAL_TILT.sin_cos();
    let away = Vec3::new(0.0, cos, -sin / focal.mean.exp() as f32);
    Mat3::from_translation(center.as_vec2()) * Mat3::from_cols(Vec3::X, away, Vec3::Z)
}

/// The rectangle that is nearest to four corners, on a table at the usual tilt.
pub(super) fn squared(frame: &Frame, corners: [Vec2; 4]) -> [Vec2; 4] {
    let view = usual_view(frame);
    let [x, z] = [0, 1].map(|axis| {
        let mut places = corners.map(|at| apply(&view.inverse(), at)[axis]);
        places.sort_by(f32::total_cmp);
        Vec2::new(places[0] + places[1], places[2] + places[3]) / 2.0
    });
    let (min, max) = (Vec2::new(x.x, z.x), Vec2::new(x.y, z.y));
    SQUARE.map(|share| apply(&view, min + share * (max - min)))
}

/// Whether a likely lens could show a rectangle with these corners.
pub(super) fn is_rectangle(frame: &Frame, corners: [Vec2; 4]) -> bool {
    let (center, focal) = first_belief(frame);
    let from_square = square_to(corners.map(|at| at - center.as_vec2()));
    let [short, long] = [-1.5, 2.5].map(|doubts| {
        let lens = Vec3::new(
            1.0,
            1.0,
            (focal.mean + doubts * focal.deviation).exp() as f32,
        );
        (from_square.x_axis * lens)
            .normalize()
            .dot((from_square.y_axis * lens).normalize())
    });
    short.min(long) < SQUARE_ENOUGH && short.max(long) > -SQUARE_ENOUGH
}

/// The width and height, as shares of the longer, of the rectangle that a frame shows so.
pub(super) fn proportions(frame: &Frame, from_square: &Mat3) -> Vec2 {
    let to_square =
        Mat3::from_scale_angle_translation(Vec2::splat(0.5 / REACH as f32), 0.0, Vec2::splat(0.5));
    let view = (*from_square * to_square).as_dmat3();
    let solved = solve(frame, &[view], [1.0, 0.005, 0.005, 0.005]);
    let aspect = solved.map_or(1.0, |(to_square, ..)| {
        to_square.y_axis.y / to_square.x_axis.x
    });
    let size = Vec2::new(aspect.clamp(0.2, 5.0) as f32, 1.0);
    size / size.max_element()
}

/// The [`correction`] and the lens that explain some homographies from the assumed sheet to frames
/// like this one. So many `earlier` views have borne that sheet out; with none it is a guess.
pub(super) fn correct(frame: &Frame, views: &[DMat3], earlier: u8) -> Option<(DMat3, Belief)> {
    let sureness = 1.0 + f64::from(earlier) / 4.0;
    let [near, far] =
        DOUBTS.map(|doubts| solve(frame, views, doubts.map(|doubt| doubt / sureness)));
    let (near, far) = (near?, far?);
    let best = if earlier == 0 || far.2 + PROOF_OF_GUESS < near.2 {
        far
    } else {
        near
    };
    Some((best.0, best.1))
}

/// Gives the chi-square too. `doubts` are how far the first four terms are likely to be from zero.
fn solve(frame: &Frame, views: &[DMat3], doubts: [f64; 4]) -> Option<(DMat3, Belief, f64)> {
    let (center, focal) = first_belief(frame);
    let misses = |terms: Terms| -> Vec<f64> {
        let to_rays =
            DMat3::from_scale(DVec2::splat((-terms[4]).exp())) * DMat3::from_translation(-center);
        let unlike = views.iter().flat_map(|view| {
            let DMat3 {
                x_axis: x,
                y_axis: y,
                ..
            } = to_rays * *view * correction(terms);
            let size = VIEW_DOUBT * (x.length_squared() + y.length_squared());
            [x.length_squared() - y.length_squared(), 2.0 * x.dot(y)].map(|miss| miss / size)
        });
        let surprises = (0..4).map(|term| terms[term] / doubts[term]);
        let zoom = (terms[4] - focal.mean) / focal.deviation;
        unlike.chain(surprises).chain([zoom]).collect()
    };
    let cost = |terms| misses(terms).iter().map(|miss| miss * miss).sum::<f64>();
    let mut terms = [0.0, 0.0, 0.0, 0.0, focal.mean];
    let mut system = Normal::<5>::default();
    for _ in 0..25 {
        const NUDGE: f64 = 1e-6;
        let stepped = |step: Terms, share: f64| array::from_fn(|i| terms[i] + share * step[i]);
        let nudged: [Vec<f64>; 5] =
            array::from_fn(|i| misses(stepped(array::from_fn(|j| f64::from(i == j)), NUDGE)));
        system = Normal::default();
        for (row, miss) in misses(terms).into_iter().enumerate() {
            system.add(array::from_fn(|i| (nudged[i][row] - miss) / NUDGE), -miss);
        }
        let (step, before) = (system.solve()?, cost(terms));
        let mut tries = [1.0, 0.4, 0.15, 0.05]
            .into_iter()
            .map(|share| stepped(step, share));
        match tries.find(|&next| cost(next) < before) {
            Some(next) if dot(&step, &step) > 1e-9 => terms = next,
            _ => break,
        }
    }
    system.vector = [0.0, 0.0, 0.0, 0.0, 1.0];
    let (mean, deviation) = (terms[4], system.solve()?[4].sqrt());
    Some((correction(terms), Belief { mean, deviation }, cost(terms)))
}
