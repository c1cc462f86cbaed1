//! Finds a small square of a picture in a frame, near where it should be.

use glam::{IVec2, Mat2, Vec2};
use wide::{f32x8, i16x8, i32x4};

use super::spots::eight;
use crate::grey::Grey;
use crate::linear::axes;

/// The pixels along a side of a patch.
pub(super) const SIDE: usize = 12;
/// The farthest that one is sought, in pixels.
pub(super) const MOST_REACH: usize = 7;
const AREA: f32 = (SIDE * SIDE) as f32;
const SHIFTS: usize = 2 * MOST_REACH + 1;
const WINDOW: usize = SIDE + 2 * MOST_REACH;
/// A patch whose grey levels deviate less than this shows nothing.
const LEAST_CONTRAST: f32 = 1.5;
/// What each square pixel of distance costs a likeness, so that an edge does not slide along itself.
const HOMING: f32 = 0.0015;

/// How a part of the picture should look in the frame.
pub(super) struct Patch {
    /// Four times each level's distance from the mean. The last four of each row are zero.
    rows: [[i16x8; 2]; SIDE],
    sum: f32,
    length: f32,
}

/// Where a patch was found.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// From where it should be, in pixels.
    pub shift: Vec2,
    /// Its correlation with the frame there.
    pub likeness: f32,
    /// How fast that falls, for each square pixel, in the surer direction and in the other.
    pub falls: [(f32, Vec2); 2],
}

impl Patch {
    /// `None` if the levels are too even to be found.
    pub(super) fn new(levels: &[[f32; SIDE]; SIDE]) -> Option<Self> {
        let eights = levels.as_flattened().chunks(8).map(eight);
        let mean = eights.fold(f32x8::ZERO, |a, b| a + b).reduce_add() / AREA;
        let mut rows = [[i16x8::ZERO; 2]; SIDE];
        for (row, levels) in rows.iter_mut().zip(levels) {
            let mut padded = [mean; 16];
            padded[..SIDE].copy_from_slice(levels);
            for (half, levels) in row.iter_mut().zip(padded.chunks(8)) {
                *half = i16x8::from_i32x8_saturate(((eight(levels) - mean) * 4.0).fast_round_int());
            }
        }
        let total = |with: fn(i16x8) -> i16x8| {
            let products = rows.as_flattened().iter().map(|&row| row.dot(with(row)));
            products.fold(i32x4::ZERO, |a, b| a + b).reduce_add() as f32
        };
        let (sum, length) = (total(|_| i16x8::splat(1)), total(|row| row).sqrt());
        (length > 4.0 * LEAST_CONTRAST * SIDE as f32).then_some(Self { rows, sum, length })
    }

    /// Seeks it up to `reach` pixels each way from having its top left at `corner`. All of that
    /// lies in the frame. `None` if it is likest at the limit, and so may be beyond it.
    pub(super) fn seek(&self, frame: Grey, corner: [usize; 2], reach: usize) -> Option<Hit> {
        let likenesses = self.likenesses(frame, corner.map(|at| at - reach), 2 * reach + 1);
        let (mut best, mut x, mut y) = (f32::MIN, 0, 0);
        for (down, row) in likenesses[..=2 * reach].iter().enumerate() {
            for (across, likeness) in row[..=2 * reach].iter().enumerate() {
                let distance = across.abs_diff(reach).pow(2) + down.abs_diff(reach).pow(2);
                let merit = likeness - HOMING * distance as i32 as f32;
                if merit > best {
                    (best, x, y) = (merit, across, down);
                }
            }
        }
        if x.min(y) == 0 || x.max(y) == 2 * reach {
            return None;
        }
        let at = |across: usize, down: usize| likenesses[y + down - 1][x + across - 1];
        let rise = Vec2::new(at(2, 1) - at(0, 1), at(1, 2) - at(1, 0)) / 2.0;
        let twist = (at(2, 0) + at(0, 2) - at(0, 0) - at(2, 2)) / 4.0;
        let falls = axes(Mat2::from_cols(
            Vec2::new(2.0 * at(1, 1) - at(0, 1) - at(2, 1), twist),
            Vec2::new(twist, 2.0 * at(1, 1) - at(1, 0) - at(1, 2)),
        ));
        let step =
            |(fall, way): (f32, Vec2)| way * (rise.dot(way) / fall.max(1e-4)).clamp(-1.0, 1.0);
        let step = step(falls[0]) + step(falls[1]);
        Some(Hit {
            shift: Vec2::new(x as f32, y as f32) - reach as f32 + step,
            likeness: (at(1, 1) + rise.dot(step) / 2.0).min(1.0),
            falls,
        })
    }

    /// Its correlation with the frame at so many `shifts` down and across from a corner.
    fn likenesses(
        &self,
        frame: Grey,
        [left, top]: [usize; 2],
        shifts: usize,
    ) -> [[f32; SHIFTS]; SHIFTS] {
        let (side, mut window) = (SIDE + shifts - 1, [[0_i16; WINDOW + 6]; WINDOW]);
        // The sums of the levels, and of their squares, above and to the left of each place.
        let mut sums = [[IVec2::ZERO; WINDOW + 1]; WINDOW + 1];
        for (y, row) in window[..side].iter_mut().enumerate() {
            let mut run = IVec2::ZERO;
            for (x, &level) in frame.row(top + y)[left..][..side].iter().enumerate() {
                row[x] = level.into();
                run += IVec2::new(level.into(), i32::from(level).pow(2));
                sums[y + 1][x + 1] = sums[y][x + 1] + run;
            }
        }
        let mut likenesses = [[0.0; SHIFTS]; SHIFTS];
        for (y, row) in likenesses[..shifts].iter_mut().enumerate() {
            for (x, likeness) in row[..shifts].iter_mut().enumerate() {
                let mut product = i32x4::ZERO;
                for (own, seen) in self.rows.iter().zip(&window[y..y + SIDE]) {
                    let seen = seen[x..x + 16].as_chunks::<8>().0;
                    product += own[0].dot(seen[0].into()) + own[1].dot(seen[1].into());
                }
                let (above, below) = (&sums[y], &sums[y + SIDE]);
                let total = (below[x + SIDE] - below[x] - above[x + SIDE] + above[x]).as_vec2();
                let spread = (total.y - total.x * total.x / AREA).max(0.25 * AREA).sqrt();
                let product = product.reduce_add() as f32 - self.sum * total.x / AREA;
                *likeness = product / (spread * self.length);
            }
        }
        likenesses
    }
}
