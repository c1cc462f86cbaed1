//! An owned plane of luma, and the ways to make one from another.

use glam::{Affine2, Mat3, Vec2};

use crate::grey::Grey;

/// From the pixels of a plane to those of one that is `factor` times as large.
pub(crate) fn enlarging(factor: Vec2) -> Affine2 {
    Affine2::from_scale_angle_translation(factor, 0.0, (factor - 1.0) / 2.0)
}

#[derive(Default)]
pub(crate) struct Plane {
    pixels: Vec<u8>,
    width: usize,
    height: usize,
}

/// A frame at half size, quarter size and so on. It keeps its memory from one frame to the next.
#[derive(Default)]
pub(crate) struct Pyramid(Vec<Plane>);

impl Pyramid {
    pub(crate) fn load(&mut self, full: Grey, depth: usize) {
        self.0.resize_with(depth, Plane::default);
        for index in 0..depth {
            let (done, rest) = self.0.split_at_mut(index);
            rest[0].halve(done.last().map_or(full, Plane::grey));
        }
    }

    /// How many times the frame was halved.
    pub(crate) fn depth(&self) -> usize {
        self.0.len()
    }

    /// The frame that was loaded, which is `full`, after so many halvings.
    pub(crate) fn level<'a>(&'a self, full: Grey<'a>, depth: usize) -> Grey<'a> {
        depth.checked_sub(1).map_or(full, |i| self.0[i].grey())
    }
}

impl Plane {
    pub(crate) fn halved(source: Grey) -> Self {
        let mut plane = Self::default();
        plane.halve(source);
        plane
    }

    /// Becomes the means of `source`'s 2 x 2 blocks.
    fn halve(&mut self, source: Grey) {
        (self.width, self.height) = (source.width / 2, source.height / 2);
        self.pixels.resize(self.width * self.height, 0);
        // Reading a pair as one 16-bit word is what lets the compiler use vectors here.
        let sum = |pair: &[u8; 2]| {
            let word = u16::from_le_bytes(*pair);
            (word & 0xff) + (word >> 8)
        };
        for (y, row) in self.pixels.chunks_mut(self.width.max(1)).enumerate() {
            let [top, bottom] = [2 * y, 2 * y + 1].map(|y| source.row(y).as_chunks::<2>().0);
            for ((mean, top), bottom) in row.iter_mut().zip(top).zip(bottom) {
                *mean = (sum(top).wrapping_add(sum(bottom)).wrapping_add(2) >> 2) as u8;
            }
        }
    }

    pub(crate) fn copy(source: Grey) -> Self {
        Self {
            pixels: source.pixels.to_vec(),
            width: source.width,
            height: source.height,
        }
    }

    fn blank(width: usize, height: usize) -> Self {
        Self {
            pixels: vec![0; width * height],
            width,
            height,
        }
    }

    /// Smooths by 1, 2, 1 each way. The plane is at least 2 wide.
    pub(crate) fn blurred(source: Grey) -> Self {
        let Grey { width, height, .. } = source;
        let (mut plane, mut sums) = (Self::blank(width, height), vec![0_u16; width + 2]);
        for (y, row) in plane.pixels.chunks_mut(width).enumerate() {
            let [a, b, c] = [y.max(1) - 1, y, (y + 1).min(height - 1)].map(|y| source.row(y));
            for (((sum, &a), &b), &c) in sums[1..].iter_mut().zip(a).zip(b).zip(c) {
                *sum = weighed([a.into(), b.into(), c.into()]);
            }
            (sums[0], sums[width + 1]) = (sums[1], sums[width]);
            let sums = sums.iter().zip(&sums[1..]).zip(&sums[2..]);
            for (pixel, ((&a, &b), &c)) in row.iter_mut().zip(sums) {
                *pixel = (weighed([a, b, c]).wrapping_add(8) >> 4) as u8;
            }
        }
        plane
    }

    /// Shrinks by 1 to 1.5 across, and by any factor from 1 down.
    pub(crate) fn shrunk(source: Grey, factor: Vec2) -> Self {
        let size = source.size() / factor;
        let mut plane = Self::blank(size.x as usize, size.y as usize);
        let middle = |index: usize, factor: f32| (index as f32 + 0.5) * factor - 0.5;
        let column = |x| (256.0 * middle(x, factor.x)) as u32;
        let columns: Vec<u32> = (0..plane.width).map(column).collect();
        let (mut sums, reach) = (vec![0_u16; source.width + 1], (0.7 * factor.y).max(1.0));
        for (y, row) in plane.pixels.chunks_mut(plane.width.max(1)).enumerate() {
            let y = middle(y, factor.y);
            let rows = (y - reach + 1.0) as usize..((y + reach + 1.0) as usize).min(source.height);
            let weight = |row: usize| (reach - (row as f32 - y).abs()).max(0.0);
            let total: f32 = rows.clone().map(weight).sum();
            let (mut so_far, mut given) = (0.0, 0);
            sums.fill(0);
            for from in rows {
                // The shares add up to 256 exactly.
                so_far += weight(from);
                let share = (256.0 * so_far / total + 0.5) as u16 - given;
                given += share;
                for (sum, &pixel) in sums.iter_mut().zip(source.row(from)) {
                    *sum = sum.wrapping_add(share.wrapping_mul(pixel.into()));
                }
            }
            for (pixel, &x) in row.iter_mut().zip(&columns) {
                let (pair, right) = (&sums[x as usize >> 8..][..2], x & 255);
                let sum = u32::from(pair[0]) * (256 - right) + u32::from(pair[1]) * right;
                *pixel = ((sum + (1 << 15)) >> 16) as u8;
            }
        }
        plane
    }

    /// Takes each of its pixels from where `to_source` puts it.
    pub(crate) fn warped(source: Grey, size: Vec2, to_source: &Mat3) -> Self {
        let mut plane = Self::blank(size.x as usize, size.y as usize);
        let mut values = vec![0.0; plane.width];
        for (y, row) in plane.pixels.chunks_mut(plane.width.max(1)).enumerate() {
            let start = to_source.z_axis + to_source.y_axis * y as f32;
            source.line(start, to_source.x_axis, &mut values);
            for (pixel, value) in row.iter_mut().zip(&values) {
                // Adding 2 to the 23rd leaves the rounded value in the lowest bits.
                *pixel = (value + 8_388_608.0).to_bits() as u8;
            }
        }
        plane
    }

    pub(crate) fn grey(&self) -> Grey<'_> {
        Grey {
            pixels: &self.pixels,
            width: self.width,
            height: self.height,
        }
    }
}

fn weighed([a, b, c]: [u16; 3]) -> u16 {
    a.wrapping_add(b).wrapping_add(b).wrapping_add(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_stays_where_it_was_through_each_change() {
        let pixels: Vec<u8> = (0..30 * 40)
            .map(|i| (2 * (i % 40) + 5 * (i / 40)) as u8)
            .collect();
        let source = Grey {
            pixels: &pixels,
            width: 40,
            height: 30,
        };
        let (factor, turn) = (Vec2::new(1.4, 3.0), Affine2::from_angle(0.2));
        let cases = [
            (Plane::blurred(source), Affine2::IDENTITY),
            (Plane::shrunk(source, factor), enlarging(factor)),
            (Plane::warped(source, Vec2::splat(11.0), &turn.into()), turn),
        ];
        for (plane, to_source) in cases {
            let at = to_source.transform_point2(Vec2::new(9.0, 5.0));
            let (found, wanted) = (plane.grey().row(5)[9], at.dot(Vec2::new(2.0, 5.0)));
            assert!((f32::from(found) - wanted).abs() <= 0.6, "{found} {wanted}");
        }
    }
}
