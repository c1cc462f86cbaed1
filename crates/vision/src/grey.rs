//! A borrowed plane of luma, read between its pixels.

use glam::{Vec2, Vec4};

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

    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let last = Vec2::new(self.width as f32, self.height as f32) - 1.0;
        point.cmpge(Vec2::ZERO).all() && point.cmple(last).all()
    }

    /// Interpolates; a point outside reads as the nearest inside. The plane is at least 2 x 2.
    #[inline]
    pub(crate) fn at(&self, point: Vec2) -> f32 {
        let last = Vec2::new(self.width as i32 as f32, self.height as i32 as f32) - 1.001;
        // In this order a NaN comes out as zero.
        let point = Vec4::new(point.x, point.y, 0.0, 0.0)
            .max(Vec4::ZERO)
            .min(last.extend(0.0).extend(0.0));
        let (x, y) = (point.x as i32, point.y as i32);
        let (right, down) = (point.x - x as f32, point.y - y as f32);
        let block = &self.pixels[y as usize * self.width + x as usize..][..self.width + 2];
        let [a, b, c, d] =
            [block[0], block[1], block[self.width], block[self.width + 1]].map(f32::from);
        let (top, bottom) = (a + (b - a) * right, c + (d - c) * right);
        top + (bottom - top) * down
    }
}
