//! The shape and colour of one printed sign, and how alike two are.

use pokar_vision::glam::{Affine2, Vec2, Vec3, Vec3A};

use crate::picture::Picture;

const WIDTH: usize = 20;
const HEIGHT: usize = 24;
/// How many cells two glyphs may be shifted against each other.
const SLACK: isize = 2;
/// Ink differs from paper by at least this distance in RGB, from 0 to 255 a channel.
const LEAST_CONTRAST: f32 = 30.0;

/// A rank or a pip.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Glyph {
    /// From 0 for paper to 15 for ink, row by row.
    mask: Vec<u8>,
    /// The log of ink over paper in red, green and blue, which the light's colour does not change.
    pub(crate) tint: Vec3,
}

/// How much each cell of a grid differs from the paper, which is the colour around its rim.
struct Ink {
    amounts: Vec<f32>,
    tint: Vec3,
}

impl Ink {
    /// `window` lays a square from -0.5 to 0.5 on the frame. `None` if nothing is printed there.
    fn cut(picture: &Picture, window: Affine2, width: usize, height: usize) -> Option<Ink> {
        let cell = 1.0 / Vec2::new(width as f32, height as f32);
        let grid = Affine2::from_scale_angle_translation(cell, 0.0, cell / 2.0 - 0.5);
        let colours = picture.cut(window * grid, width, height);
        let paper = Vec3A::from_array(std::array::from_fn(|channel| {
            let rim = (0..colours.len()).filter(|&at| on_rim(at, width, height));
            quantile(rim.map(|at| colours[at][channel]).collect(), 0.5)
        }));
        let distances: Vec<_> = colours.iter().map(|c| c.distance(paper)).collect();
        let full = quantile(distances.clone(), 0.97);
        if full < LEAST_CONTRAST {
            return None;
        }
        let inked = || colours.iter().filter(|c| c.distance(paper) >= 0.85 * full);
        let ink = inked().sum::<Vec3A>() / inked().count() as f32;
        Some(Ink {
            amounts: distances.iter().map(|d| (d / full).min(1.0)).collect(),
            tint: ((ink + 20.0) / (paper + 20.0)).map(f32::ln).into(),
        })
    }
}

/// Mixes each cell with those `step` before and after it.
fn blur(cells: &[f32], step: usize) -> Vec<f32> {
    let near = |at: usize| cells.get(at).copied().unwrap_or(0.0);
    let mixed = |at: usize| (near(at.wrapping_sub(step)) + 2.0 * cells[at] + near(at + step)) / 4.0;
    (0..cells.len()).map(mixed).collect()
}

/// The inked cells of a square grid, less specks and small things that reach in over its rim, such
/// as the edge of the card.
fn own_ink(amounts: &[f32], side: usize) -> Vec<usize> {
    let mut unseen: Vec<_> = amounts.iter().map(|&ink| ink > 0.5).collect();
    let total = unseen.iter().filter(|&&inked| inked).count();
    let mut own = Vec::new();
    for start in 0..unseen.len() {
        let (mut blot, mut waiting) = (Vec::new(), vec![start]);
        while let Some(at) = waiting.pop() {
            if unseen.get_mut(at).is_some_and(std::mem::take) {
                blot.push(at);
                waiting.extend([at.wrapping_sub(side), at + side]);
                waiting.extend((at % side > 0).then(|| at - 1));
                waiting.extend((at % side + 1 < side).then_some(at + 1));
            }
        }
        let reaches_in = blot.iter().any(|&at| on_rim(at, side, side));
        if blot.len() * if reaches_in { 4 } else { 50 } > total {
            own.extend(blot);
        }
    }
    own
}

fn on_rim(at: usize, width: usize, height: usize) -> bool {
    (at + 1) % width < 2 || (at / width + 1) % height < 2
}

fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    let at = (share * values.len() as f32) as usize;
    *values.select_nth_unstable_by(at, f32::total_cmp).1
}

impl Glyph {
    /// The glyph that fills `window`, which lays a square from -0.5 to 0.5 on the frame.
    pub(crate) fn cut(picture: &Picture, window: Affine2) -> Option<Glyph> {
        let Ink { amounts, tint } = Ink::cut(picture, window, WIDTH, HEIGHT)?;
        // Blurred, a thin stroke still meets itself when it is half a cell off.
        let soft = blur(&blur(&amounts, 1), WIDTH);
        let mask = soft.iter().map(|ink| (ink * 15.0).round() as u8);
        Some(Glyph {
            mask: mask.collect(),
            tint,
        })
    }

    /// The glyph that lies anywhere in `window`, on plain ground.
    pub(crate) fn find(picture: &Picture, window: Affine2) -> Option<Glyph> {
        const SIDE: usize = 64;
        let Ink { amounts, tint } = Ink::cut(picture, window, SIDE, SIDE)?;
        let cell = |at: usize| Vec2::new((at % SIDE) as f32, (at / SIDE) as f32);
        let own = own_ink(&amounts, SIDE);
        let inked = || own.iter().copied().map(cell);
        let least = inked().reduce(Vec2::min)? / SIDE as f32 - 0.5;
        let most = (inked().reduce(Vec2::max)? + 1.0) / SIDE as f32 - 0.5;
        let tight =
            Affine2::from_scale_angle_translation((most - least) * 1.2, 0.0, least.midpoint(most));
        Glyph::cut(picture, window * tight).map(|glyph| Glyph { tint, ..glyph })
    }

    /// The correlation of the two shapes at their best shift: 1 if they are the same.
    pub(crate) fn likeness(&self, other: &Glyph) -> f32 {
        let count = (WIDTH * HEIGHT) as f32;
        let dot =
            |a: &[u8], b: &[u8]| -> u32 { a.iter().zip(b).map(|(&a, &b)| u32::from(a * b)).sum() };
        let [(sum, spread), (other_sum, other_spread)] = [&self.mask, &other.mask].map(|mask| {
            let sum = mask.iter().map(|&ink| f32::from(ink)).sum::<f32>();
            (sum, dot(mask, mask) as f32 - sum * sum / count)
        });
        let overlap = |x: isize, y: isize| -> u32 {
            let rows = self.mask.chunks(WIDTH).skip(y.max(0) as usize);
            let other_rows = other.mask.chunks(WIDTH).skip((-y).max(0) as usize);
            (rows.zip(other_rows))
                .map(|(a, b)| dot(&a[x.max(0) as usize..], &b[(-x).max(0) as usize..]))
                .sum()
        };
        let shifts = (-SLACK..=SLACK).flat_map(|x| (-SLACK..=SLACK).map(move |y| (x, y)));
        let best = shifts.map(|(x, y)| overlap(x, y)).max().unwrap_or(0) as f32;
        (best - sum * other_sum / count) / (spread * other_spread).sqrt().max(1.0)
    }

    /// From 0 for the same ink to about 1 for red against black.
    pub(crate) fn tint_distance(&self, other: &Glyph) -> f32 {
        // Blur and glare make ink paler, so its hue counts for more than its depth.
        let hue = |tint: Vec3| tint / (tint.length() + 0.1);
        let depth = (self.tint.length() - other.tint.length()).abs();
        1.5 * hue(self.tint).distance(hue(other.tint)) + 0.05 * depth
    }

    /// The mask as rows of hexadecimal digits.
    pub(crate) fn rows(&self) -> Vec<String> {
        let digit = |&ink: &u8| char::from_digit(ink.into(), 16).unwrap_or('f');
        let row = |row: &[u8]| row.iter().map(digit).collect();
        self.mask.chunks(WIDTH).map(row).collect()
    }

    /// `None` unless the rows are as [`Self::rows`] writes them and the tint is one of real colours.
    pub(crate) fn from_rows(rows: &[String], tint: Vec3) -> Option<Glyph> {
        let digits = rows.iter().flat_map(|row| row.chars());
        let mask = digits.map(|digit| Some(digit.to_digit(16)? as u8));
        let whole = rows.len() == HEIGHT && rows.iter().all(|row| row.len() == WIDTH);
        (whole && tint.abs().cmple(Vec3::splat(3.0)).all()).then_some(Glyph {
            mask: mask.collect::<Option<_>>()?,
            tint,
        })
    }
}
