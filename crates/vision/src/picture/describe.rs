//! Describes the surroundings of a spot so that it is known again, turned or in other light.
//!
//! A descriptor says how much slope runs in each of eight directions, in four by four cells. It is
//! the square root of those shares, so that the dot product of two measures their likeness.

use std::array;
use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::sync::LazyLock;

use glam::{Affine2, Mat2, Mat3, Vec2};
use wide::{f32x8, i16x8, i32x4};

use super::spots::{Spot, eight};
use crate::grey::Grey;
use crate::linear::peak;

/// The pixels of a rung between the samples of a descriptor, of which there are 16 each way.
const PITCH: f32 = 1.4;
/// The length of every descriptor.
const LENGTH: f32 = 2048.0;
const DIRECTIONS: usize = 32;
/// A second direction that is this strong, beside the first, makes a second feature.
const RIVAL: f32 = 0.8;

#[derive(Clone, Copy, Default)]
pub(super) struct Descriptor(pub [i16x8; 16]);

impl Descriptor {
    /// Scales 128 numbers to the length that all descriptors have.
    pub(super) fn new(cells: &[f32x8]) -> Self {
        let square = cells
            .iter()
            .fold(f32x8::ZERO, |sum, &cell| sum + cell * cell);
        let scale = LENGTH / square.reduce_add().sqrt().max(1e-9);
        let mut scaled = Self::default();
        for (whole, cell) in scaled.0.iter_mut().zip(cells) {
            *whole = i16x8::from_i32x8_saturate((*cell * scale).fast_round_int());
        }
        scaled
    }

    /// One for a descriptor and itself.
    #[inline]
    pub(super) fn likeness(&self, other: &Self) -> f32 {
        let products = self.0.iter().zip(&other.0).map(|(a, b)| a.dot(*b));
        products.fold(i32x4::ZERO, |a, b| a + b).reduce_add() as f32 / (LENGTH * LENGTH)
    }
}

/// Where a feature is, and the steps between its descriptor's samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub at: Vec2,
    pub axes: Mat2,
}

#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub place: Place,
    pub kind: usize,
    pub descriptor: Descriptor,
}

/// The features of some spots of a rung, placed where `to_source` takes them.
pub(super) fn describe(
    rung: Grey,
    spots: &[Spot],
    to_source: Affine2,
    features: &mut Vec<Feature>,
) {
    for spot in spots {
        for angle in directions(rung, spot.at).into_iter().flatten() {
            let axes = Mat2::from_scale_angle(Vec2::splat(PITCH), angle);
            let to_rung = Mat3::from(Affine2::from_mat2_translation(axes, spot.at));
            features.push(Feature {
                place: Place {
                    at: to_source.transform_point2(spot.at),
                    axes: to_source.matrix2 * axes,
                },
                kind: spot.kind,
                descriptor: descriptor(&rung.lattice(&to_rung, Vec2::splat(-8.5), 1.0)),
            });
        }
    }
}

/// The one or two angles at which most of the slope round a spot runs.
fn directions(rung: Grey, at: Vec2) -> [Option<f32>; 2] {
    static BELL: LazyLock<[f32; 16]> =
        LazyLock::new(|| array::from_fn(|i| (-(i as f32 - 7.5).powi(2) / 28.0).exp()));
    let (bell, left, top) = (&*BELL, at.x as usize - 7, at.y as usize - 7);
    let mut votes = [0.0; DIRECTIONS];
    for (y, half) in (1..15).flat_map(|y| [(y, 0), (y, 8)]) {
        let run = |x: usize, y: usize| eight(&rung.row(top + y)[x + half..]);
        let across = run(left + 1, y) - run(left - 1, y);
        let down = run(left, y + 1) - run(left, y - 1);
        let weights = eight(&bell[half..]) * bell[y];
        let weights = (across * across + down * down).sqrt() * weights;
        let bins = (down.atan2(across) * (DIRECTIONS as f32 / TAU)).fast_round_int();
        for (bin, weight) in bins.to_array().into_iter().zip(weights.to_array()) {
            votes[bin as usize % DIRECTIONS] += weight;
        }
    }
    let around = |votes: &[f32; DIRECTIONS], bin: usize| {
        let at = |step: usize| votes[(bin + step) % DIRECTIONS];
        [at(DIRECTIONS - 1), at(0), at(1)]
    };
    for _ in 0..2 {
        votes = array::from_fn(|bin| around(&votes, bin).iter().sum());
    }
    let mut peaks = [(0.0, 0.0); 2];
    for bin in 0..DIRECTIONS {
        let [before, here, after] = around(&votes, bin);
        if here > before && here >= after && here > peaks[1].0 {
            let offset = peak(before, here, after);
            peaks[1] = (here, (bin as f32 + offset) * TAU / DIRECTIONS as f32);
            if here > peaks[0].0 {
                peaks.swap(0, 1);
            }
        }
    }
    peaks.map(|(votes, angle)| (votes > RIVAL * peaks[0].0).then_some(angle))
}

fn descriptor(samples: &[[f32; 18]; 18]) -> Descriptor {
    const H: f32 = FRAC_1_SQRT_2;
    const COSINES: [f32; 8] = [1.0, H, 0.0, -H, -1.0, -H, 0.0, H];
    const SINES: [f32; 8] = [0.0, H, 1.0, H, 0.0, -H, -1.0, -H];
    // A sample is shared between the two cells whose middles are nearest. The outermost are dropped.
    let shares = |index: usize| ((index + 2) / 4, (((index + 2) % 4) as f32 + 0.5) / 4.0);
    let mut cells = [[f32x8::ZERO; 4]; 6];
    for y in 0..16 {
        let mut row = [f32x8::ZERO; 6];
        for half in [0, 8] {
            let run = |x: usize, down: usize| eight(&samples[y + down][half + x..]);
            let (across, down) = (run(2, 1) - run(0, 1), run(1, 2) - run(1, 0));
            let floor = ((across * across + down * down).sqrt() * H).to_array();
            let (across, down) = (across.to_array(), down.to_array());
            for x in 0..8 {
                // A slope counts for the directions that are within an eighth of a turn of its own.
                let along = f32x8::from(COSINES) * across[x] + f32x8::from(SINES) * down[x];
                let (votes, (cell, share)) =
                    ((along - floor[x]).fast_max(f32x8::ZERO), shares(half + x));
                row[cell] += votes * (1.0 - share);
                row[cell + 1] += votes * share;
            }
        }
        let (cell, share) = shares(y);
        for x in 0..4 {
            cells[cell][x] += row[x + 1] * (1.0 - share);
            cells[cell + 1][x] += row[x + 1] * share;
        }
    }
    let cells = cells[1..5].as_flattened_mut();
    cells.iter_mut().for_each(|cell| *cell = cell.sqrt());
    Descriptor::new(cells)
}
