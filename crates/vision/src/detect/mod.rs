//! Finds tag36h11 tags anywhere in a picture.
//!
//! At each size of a pyramid, coarsest first: mark the dark pixels, join them into blobs, keep the
//! blobs whose hulls are quadrilaterals, settle their sides on the grey picture, and read them.

mod blobs;
mod decode;
mod quad;
mod threshold;

use glam::Vec2;

use self::blobs::Blobs;
pub(crate) use self::decode::Cells;
#[cfg(test)]
pub(crate) use self::decode::orientations;
use self::quad::Quad;
pub(crate) use self::threshold::Cut;
use self::threshold::Threshold;
use crate::grey::Grey;
use crate::linear::{apply, square_to};
use crate::plane::Pyramid;

/// The pyramid stops before a side falls below this many pixels.
const LEAST_SIDE: usize = 64;
/// No more are reported from one picture.
const MOST_TAGS: usize = 4096;

/// A tag as it appears in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tag {
    pub id: u16,
    /// The black square's own top left, top right, bottom right and bottom left, in pixels.
    pub corners: [Vec2; 4],
}

impl Tag {
    /// The crossing of the diagonals.
    pub fn center(&self) -> Vec2 {
        apply(&square_to(self.corners), Vec2::splat(0.5))
    }

    /// In square pixels; negative if the tag is mirrored.
    pub(crate) fn signed_area(&self) -> f32 {
        Quad(self.corners).area()
    }
}

/// Keeps its working memory from one picture to the next.
#[derive(Default)]
pub(crate) struct Detector {
    pyramid: Pyramid,
    threshold: Threshold,
    blobs: Blobs,
    hull: Vec<Vec2>,
    pub tags: Vec<Tag>,
    /// Squares with a tag's borders whose codes could not be read.
    pub unread: Vec<Cells>,
}

impl Detector {
    /// Forgets the last picture, and prepares for passes over this one.
    pub(crate) fn load(&mut self, full: Grey) {
        self.tags.clear();
        self.unread.clear();
        let count = (full.width.min(full.height) / LEAST_SIDE).max(1).ilog2() as usize;
        self.pyramid.load(full, count);
    }

    /// Adds the tags that show at half size and below.
    pub(crate) fn quick_pass(&mut self, full: Grey, cut: Cut) {
        for depth in (1..=self.pyramid.depth()).rev() {
            self.pass(full, depth, cut);
        }
    }

    /// Adds the tags that only the full resolution shows.
    pub(crate) fn full_pass(&mut self, full: Grey, cut: Cut) {
        self.pass(full, 0, cut);
    }

    fn pass(&mut self, full: Grey, depth: usize, cut: Cut) {
        let level = |depth: usize| self.pyramid.level(full, depth);
        let grey = level(depth);
        self.blobs.clear();
        self.threshold
            .scan(grey, cut, |row| self.blobs.add_row(row));
        for blob in self.blobs.finish() {
            let Some(rough) = Quad::around(&blob, &mut self.hull) else {
                continue;
            };
            let middle = rough.scaled(depth).middle();
            if !decode::has_dark_rim(grey, &rough)
                || self.tags.len() >= MOST_TAGS
                || self.tags.iter().any(|tag| Quad(tag.corners).holds(middle))
            {
                continue;
            }
            // Small cells are read one size up, where there is one.
            let finer = usize::from(depth > 0 && rough.cell() < 4.0);
            let (grey, depth) = (level(depth - finer), depth - finer);
            let quad = rough.scaled(finer).settled(grey);
            let Some(mut cells) = quad.and_then(|quad| Cells::sample(grey, &quad)) else {
                continue;
            };
            cells.corners = Quad(cells.corners).scaled(depth).0;
            match cells.read() {
                Some(tag) => self.tags.push(tag),
                None => self.unread.push(cells),
            }
        }
    }
}
