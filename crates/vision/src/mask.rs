//! A part of a frame, at a lower resolution.

use glam::Vec2;

/// How much of each square cell of a frame belongs to something, from 0 to 255.
///
/// The cells are stretched over the whole frame, so a texture of them lies as the frame does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mask {
    width: usize,
    levels: Vec<u8>,
}

impl Mask {
    /// Takes one level for each cell, row by row. An unfinished last row is dropped.
    pub fn new(width: usize, mut levels: Vec<u8>) -> Self {
        levels.truncate(levels.len().checked_div(width).unwrap_or(0) * width);
        Self { width, levels }
    }

    /// The cells across and down.
    pub fn size(&self) -> (usize, usize) {
        let height = self.levels.len().checked_div(self.width);
        (self.width, height.unwrap_or(0))
    }

    /// One level for each cell, row by row.
    pub fn levels(&self) -> &[u8] {
        &self.levels
    }

    /// Whether it holds a point, which is given in shares of the frame's width and height.
    pub fn covers(&self, share: Vec2) -> bool {
        let (width, height) = self.size();
        let inside = share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all();
        let (x, y) = (share.x * width as f32, share.y * height as f32);
        let level = || self.levels.get(y as usize * width + x as usize);
        inside && level().is_some_and(|&level| level >= 128)
    }
}
