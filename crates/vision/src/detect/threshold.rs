//! Marks the pixels that are darker than a level between the extremes around them.

use wide::u8x16;

use crate::grey::Grey;

/// Rows share their thresholds in bands of this height.
const BAND: usize = 4;
/// The extremes are taken this many pixels to each side, and one band up and down.
const REACH: usize = 6;
/// The limits of [`least_contrast`].
const LEAST_CONTRAST: (u32, u32) = (8, 32);

/// Where dark ends and light begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    Middle,
    /// A quarter of the way up, so that paper in shadow is light beside paper in the sun.
    Low,
}

#[derive(Default)]
pub(super) struct Threshold {
    darkest: Vec<u8>,
    lightest: Vec<u8>,
    spare: Vec<u8>,
    limits: Vec<u8>,
    marks: Vec<u64>,
}

impl Threshold {
    /// Calls `each_row` from the top down with one bit a pixel, the lowest bit leftmost. The last
    /// bit is always clear.
    pub(super) fn scan(&mut self, grey: Grey, cut: Cut, mut each_row: impl FnMut(&[u64])) {
        let least = least_contrast(grey);
        self.marks.clear();
        self.marks.resize(grey.width / 64 + 1, 0);
        for top in (0..grey.height).step_by(BAND) {
            let rows = top.saturating_sub(BAND)..(top + 2 * BAND).min(grey.height);
            let rows = rows.map(|y| grey.row(y));
            let (spare, width) = (&mut self.spare, grey.width);
            extremes(&mut self.darkest, spare, rows.clone(), width, 255, u8::min);
            extremes(&mut self.lightest, spare, rows, width, 0, u8::max);
            self.limits.clear();
            let pairs = self.darkest.iter().zip(&self.lightest).take(width);
            self.limits.extend(pairs.map(|(&dark, &light)| {
                let contrast = light.wrapping_sub(dark);
                let middle = dark.wrapping_add(if cut == Cut::Low {
                    contrast / 4
                } else {
                    contrast / 2
                });
                if contrast < least { 0 } else { middle }
            }));
            for y in top..(top + BAND).min(grey.height) {
                mark(grey.row(y), &self.limits, &mut self.marks);
                each_row(&self.marks);
            }
        }
    }
}

/// Where the extremes differ by less than this, it is noise, and nothing is dark.
///
/// Noise would otherwise make most of the blobs. A tag that faint shows in a smaller picture.
fn least_contrast(grey: Grey) -> u8 {
    let samples = grey
        .pixels
        .windows(3)
        .step_by((grey.pixels.len() / 1000) | 1);
    let count = samples.len().max(1) as u32;
    // Capping the steps keeps real edges from counting for much.
    let steps: u32 = samples.map(|w| u32::from(w[0].abs_diff(w[2]).min(8))).sum();
    (7 * steps / count).clamp(LEAST_CONTRAST.0, LEAST_CONTRAST.1) as u8
}

/// Leaves in `out[x]` the extreme of all `rows` within [`REACH`] of column `x`.
#[inline]
fn extremes<'a>(
    out: &mut Vec<u8>,
    spare: &mut Vec<u8>,
    rows: impl Iterator<Item = &'a [u8]>,
    width: usize,
    neutral: u8,
    pick: impl Fn(u8, u8) -> u8,
) {
    out.clear();
    out.resize(width + 2 * REACH, neutral);
    spare.resize(out.len(), neutral);
    for row in rows {
        for (extreme, &pixel) in out[REACH..].iter_mut().zip(row) {
            *extreme = pick(*extreme, pixel);
        }
    }
    // Each step widens the window by its shift: 2, 4, 8, then 2 * REACH + 1.
    for shift in [1, 2, 4, 2 * REACH - 7] {
        for ((wider, &left), &right) in spare.iter_mut().zip(&*out).zip(&out[shift..]) {
            *wider = pick(left, right);
        }
        std::mem::swap(out, spare);
    }
}

fn mark(pixels: &[u8], limits: &[u8], marks: &mut [u64]) {
    let (blocks, rest) = pixels.as_chunks::<64>();
    let (limits, rest_limits) = limits.as_chunks::<64>();
    for ((word, pixels), limits) in marks.iter_mut().zip(blocks).zip(limits) {
        let lanes = pixels.as_chunks().0.iter().zip(limits.as_chunks().0);
        *word = !lanes.rev().fold(0, |word, (&pixels, &limits)| {
            let room = u8x16::from_array(limits).saturating_sub(u8x16::from_array(pixels));
            word << 16 | u64::from(room.simd_eq(u8x16::splat(0)).to_bitmask())
        });
    }
    let rest = rest.iter().zip(rest_limits).rev();
    marks[blocks.len()] = rest.fold(0, |word, (pixel, limit)| {
        word << 1 | u64::from(pixel < limit)
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_code_agrees_with_the_definition_at_any_width() {
        let mut random = fastrand::Rng::with_seed(1);
        for width in [1, 15, 63, 64, 65, 150] {
            let height = 23;
            let pixels: Vec<u8> = (0..width * height)
                .map(|i| random.u8(..=(i % width * 2).min(255) as u8))
                .collect();
            let grey = Grey {
                pixels: &pixels,
                width,
                height,
            };
            let mut y = 0;
            Threshold::default().scan(grey, Cut::Middle, |marks| {
                let top = y / BAND * BAND;
                for x in 0..width {
                    let columns = x.saturating_sub(REACH)..(x + REACH + 1).min(width);
                    let around = (top.saturating_sub(BAND)..(top + 2 * BAND).min(height))
                        .flat_map(|y| &grey.row(y)[columns.clone()]);
                    let (dark, light) = (around.clone().min().unwrap(), around.max().unwrap());
                    let wanted = light - dark >= least_contrast(grey)
                        && grey.row(y)[x] < dark + (light - dark) / 2;
                    assert_eq!(marks[x / 64] >> (x % 64) & 1 == 1, wanted, "{x}, {y}");
                }
                y += 1;
            });
            assert_eq!(y, height);
        }
    }
}
