//! A borrowed plane of luma, read between its pixels.

use glam::{Mat3, Vec2, Vec3};
use wide::{f32x4, i32x4};

#[derive(Clone, Copy)]
pub(crate) struct Grey<'a> {
    pub pixels: &'a [u8],
    pub width: usize,
    pub height: usize,
}

impl Grey<'_> {
    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }

    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    pub(crate) fn contains(&self, point: Vec2) -> bool {
        point.cmpge(Vec2::ZERO).all() && point.cmple(self.size() - 1.0).all()
    }

    /// Interpolates at four points, given by their columns and rows. A point outside reads as the
    /// nearest inside. The plane is at least 2 x 2.
    #[inline(always)]
    fn at_four(&self, xs: f32x4, ys: f32x4) -> f32x4 {
        let split = |values: f32x4, size: usize| {
            // `max` turns a NaN into zero.
            let last = f32x4::splat(size as i32 as f32 - 1.001);
            let inside = values.max(f32x4::splat(0.0)).fast_min(last);
            let whole = inside.fast_trunc_int();
            (whole.to_array(), inside - whole.round_float())
        };
        let ((xs, right), (ys, down)) = (split(xs, self.width), split(ys, self.height));
        let mut blocks = [0; 4];
        for lane in 0..4 {
            let start = ys[lane] as usize * self.width + xs[lane] as usize;
            let block = &self.pixels[start..][..self.width + 2];
            let bytes = [block[0], block[1], block[self.width], block[self.width + 1]];
            blocks[lane] = i32::from_le_bytes(bytes);
        }
        let blocks = i32x4::from_array(blocks);
        let byte = |shifted: i32x4| (shifted & i32x4::splat(0xff)).round_float();
        let (a, b) = (byte(blocks), byte(blocks >> 8));
        let (c, d) = (byte(blocks >> 16), byte(blocks >> 24));
        let (top, bottom) = (a + (b - a) * right, c + (d - c) * right);
        top + (bottom - top) * down
    }

    /// The values at these multiples of `way` from `origin`.
    #[inline]
    pub(crate) fn along(&self, origin: Vec2, way: Vec2, steps: [f32; 4]) -> [f32; 4] {
        let steps = f32x4::from_array(steps);
        let values = self.at_four(steps * way.x + origin.x, steps * way.y + origin.y);
        values.to_array()
    }

    /// Fills `values` from even steps along a line, in homogeneous coordinates.
    #[inline(always)]
    pub(crate) fn line(&self, start: Vec3, step: Vec3, values: &mut [f32]) {
        let mut steps = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        let mut next = || {
            let depth = steps * step.z + start.z;
            let (xs, ys) = (steps * step.x + start.x, steps * step.y + start.y);
            steps += f32x4::splat(4.0);
            (xs / depth, ys / depth)
        };
        let (fours, rest) = values.as_chunks_mut::<4>();
        for four in fours {
            let (xs, ys) = next();
            *four = self.at_four(xs, ys).to_array();
        }
        if !rest.is_empty() {
            let (xs, ys) = next();
            rest.copy_from_slice(&self.at_four(xs, ys).to_array()[..rest.len()]);
        }
    }

    /// By row and column, the values at the images of a square lattice that begins at `origin`.
    #[inline]
    pub(crate) fn lattice<const N: usize>(
        &self,
        homography: &Mat3,
        origin: Vec2,
        pitch: f32,
    ) -> [[f32; N]; N] {
        let mut values = [[0.0; N]; N];
        let origin = *homography * origin.extend(1.0);
        let (across, down) = (homography.x_axis * pitch, homography.y_axis * pitch);
        for (y, row) in values.iter_mut().enumerate() {
            self.line(origin + down * y as f32, across, row);
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_interpolated_inside_and_held_outside() {
        let grey = Grey {
            pixels: &[0, 100, 200, 40, 140, 255],
            width: 3,
            height: 2,
        };
        let steps = [0.25, -7.0, f32::INFINITY, f32::NAN];
        let found = grey.along(Vec2::new(0.0, 0.25), Vec2::ONE, steps);
        assert_eq!(found.map(f32::round), [45.0, 0.0, 255.0, 0.0]);
    }
}
