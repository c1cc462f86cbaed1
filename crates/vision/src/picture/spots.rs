//! Finds the blobs and saddles of a picture, at each size of it.

use std::f32::consts::SQRT_2;

use glam::Vec2;
use wide::f32x8;

use crate::grey::Grey;
use crate::linear::peak;
use crate::plane::Plane;

/// No spot is nearer than this to an edge of its plane.
pub(super) const MARGIN: usize = 9;
/// A plane with a shorter side has no room for spots.
pub(super) const LEAST_SIDE: f32 = 2.0 * MARGIN as f32 + 8.0;
/// The square of a contrast, in grey levels, below which a spot is noise.
const LEAST_STRENGTH: f32 = 10.0;
/// Light blobs, dark blobs and saddles. One kind is never taken for another.
pub(super) const KINDS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Vec2,
    /// About the square of its contrast.
    pub strength: f32,
    pub kind: usize,
}

/// Up to `most` smoothed copies of `source`, each √2 times smaller than the last. Each is a rung.
pub(super) fn ladder(source: Grey, most: usize) -> Vec<Plane> {
    if source.size().min_element() < LEAST_SIDE {
        return Vec::new();
    }
    let next = |rung: &Plane| Plane::shrunk(rung.grey(), Vec2::splat(SQRT_2));
    let mut rungs = vec![Plane::blurred(Plane::blurred(source).grey())];
    while let Some(last) = rungs.last().filter(|_| rungs.len() < most)
        && last.grey().size().min_element() >= SQRT_2 * LEAST_SIDE
    {
        rungs.push(Plane::blurred(next(last).grey()));
    }
    rungs
}

/// How many pixels of a ladder's source span one of a rung's.
pub(super) fn step(rung: usize) -> f32 {
    SQRT_2.powi(rung as i32)
}

/// The first eight values.
#[inline(always)]
pub(super) fn eight<T: Copy + Into<f32>>(values: &[T]) -> f32x8 {
    let mut lanes = [0.0; 8];
    for (lane, &value) in lanes.iter_mut().zip(&values[..8]) {
        *lane = value.into();
    }
    lanes.into()
}

/// The peaks of the Hessian's determinant in a rung.
pub(super) fn spots(rung: Grey) -> Vec<Spot> {
    let (mut spots, mut rows) = (Vec::new(), [(); 3].map(|()| vec![0.0; rung.width + 8]));
    for y in MARGIN - 1..=rung.height - MARGIN {
        rows.rotate_left(1);
        strengths(rung, y, &mut rows[2][2..]);
        if y <= MARGIN {
            continue;
        }
        for x in (MARGIN..rung.width - MARGIN).step_by(8) {
            let run = |across: usize, down: usize| eight(&rows[down][x + across - 1..]);
            let most = |down: usize| run(0, down).fast_max(run(1, down)).fast_max(run(2, down));
            // Of two equal neighbours, the first is the peak.
            let before = most(0)
                .fast_max(run(0, 1))
                .fast_max(f32x8::splat(LEAST_STRENGTH));
            let after = most(2).fast_max(run(2, 1));
            let mut peaks = (run(1, 1).simd_gt(before) & run(1, 1).simd_ge(after)).to_bitmask();
            while peaks != 0 {
                let x = x + peaks.trailing_zeros() as usize;
                peaks &= peaks - 1;
                if x < rung.width - MARGIN {
                    spots.push(spot(rung, &rows, x, y - 1));
                }
            }
        }
    }
    spots
}

/// Fills `out` for one row, from its third pixel on.
fn strengths(rung: Grey, y: usize, out: &mut [f32]) {
    let count = rung.width - 4;
    let run = |down: usize, across: usize| &rung.row(y + down - 2)[across..][..count];
    let [top, left, middle, right, bottom] =
        [run(0, 2), run(2, 0), run(2, 2), run(2, 4), run(4, 2)];
    let corners = [run(1, 1), run(3, 3), run(1, 3), run(3, 1)];
    for (x, out) in out[..count].iter_mut().enumerate() {
        let sum = |a: &[u8], b: &[u8]| i16::from(a[x]).wrapping_add(b[x].into());
        let gap = |a: i16, b: i16| i32::from(a.wrapping_sub(b));
        let xx = gap(sum(left, right), sum(middle, middle));
        let yy = gap(sum(top, bottom), sum(middle, middle));
        let xy = gap(sum(corners[0], corners[1]), sum(corners[2], corners[3]));
        *out = (xx.wrapping_mul(yy).wrapping_sub(xy.wrapping_mul(xy)) as f32).abs();
    }
}

fn spot(rung: Grey, rows: &[Vec<f32>; 3], x: usize, y: usize) -> Spot {
    let strength = rows[1][x];
    let offset = Vec2::new(
        peak(rows[1][x - 1], strength, rows[1][x + 1]),
        peak(rows[0][x], strength, rows[2][x]),
    );
    let at = |across: usize, down: usize| i32::from(rung.row(y + down - 2)[x + across - 2]);
    let (xx, yy) = (
        at(0, 2) + at(4, 2) - 2 * at(2, 2),
        at(2, 0) + at(2, 4) - 2 * at(2, 2),
    );
    let xy = at(1, 1) + at(3, 3) - at(1, 3) - at(3, 1);
    Spot {
        at: Vec2::new(x as f32, y as f32) + offset,
        strength,
        kind: if xx * yy < xy * xy {
            2
        } else {
            usize::from(xx > 0)
        },
    }
}

/// Up to `most` of the spots of a plane of `size`, so ordered that the first few of any number are
/// strong and lie all over it. A faint part is then not passed over for a busy one.
pub(super) fn spread(spots: &[Spot], size: Vec2, most: usize) -> Vec<Spot> {
    let mut taken: Vec<Spot> = Vec::new();
    let mut side = (size.element_product() / 12.0).sqrt();
    while taken.len() < most && !spots.is_empty() && side > 3.0 {
        let (scale, across) = (side.recip(), (size.x / side) as usize + 1);
        let cell =
            |at: Vec2| (at.y * scale) as i32 as usize * across + (at.x * scale) as i32 as usize;
        // The strongest of each cell that has none yet.
        let mut best = vec![(0.0, usize::MAX); across * ((size.y / side) as usize + 1)];
        for spot in &taken {
            best[cell(spot.at)].0 = f32::INFINITY;
        }
        for (index, spot) in spots.iter().enumerate() {
            let best = &mut best[cell(spot.at)];
            if spot.strength > best.0 {
                *best = (spot.strength, index);
            }
        }
        best.retain(|best| best.1 < spots.len());
        best.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        taken.extend(best.iter().map(|best| spots[best.1]));
        side /= 1.8;
    }
    taken.truncate(most);
    taken
}
