//! The newest rows of a layer's input or output.

use super::numbers::Numbers;

/// How many rows are made at a time.
pub(super) const BAND: usize = 4;

/// A ring of rows, in which pictures of one size stand side by side. A row runs by picture, column
/// and channel. Each picture has a border of zeros, so its first pixel is at row 1 and column 1.
pub(super) struct Rows {
    pub(super) count: usize,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) channels: usize,
    /// The columns from one picture to the next. There is room for whole squares of [`BAND`].
    pitch: usize,
    kept: usize,
    made: usize,
    /// `kept` rows, and then one of zeros.
    values: Numbers,
}

impl Rows {
    pub(super) fn new(count: usize, size: [usize; 2], channels: usize, kept: usize) -> Rows {
        let [width, height] = size;
        let pitch = width.next_multiple_of(BAND) + 2;
        let kept = kept.min(height).next_multiple_of(BAND);
        Rows {
            count,
            width,
            height,
            channels,
            pitch,
            kept,
            made: 0,
            values: Numbers::zeros((kept + 1) * count * pitch * channels),
        }
    }

    /// How many rows come before the band that is being made.
    pub(super) fn made(&self) -> usize {
        self.made
    }

    pub(super) fn band_height(&self) -> usize {
        BAND.min(self.height - self.made)
    }

    pub(super) fn finish_band(&mut self) {
        self.made += BAND;
    }

    /// Where a column starts in its row.
    pub(super) fn offset(&self, picture: usize, x: usize) -> usize {
        (picture * self.pitch + x) * self.channels
    }

    /// Each picture with every `step`th of its columns, counted from 0 and without the border.
    pub(super) fn columns(&self, step: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let across = (0..self.width).step_by(step);
        (0..self.count).flat_map(move |picture| across.clone().map(move |x| (picture, x)))
    }

    /// Above and below the pictures, all is zero.
    pub(super) fn row(&self, y: usize) -> &[f32] {
        let mut slot = self.kept;
        if (1..=self.height).contains(&y) {
            debug_assert!(
                (y..y + self.kept).contains(&self.made),
                "row {y} is not here"
            );
            slot = (y - 1) % self.kept;
        }
        let length = self.offset(self.count, 0);
        &self.values[slot * length..][..length]
    }

    /// A row of the band that is being made, from 0. Its border must be left as it is.
    pub(super) fn band_row(&mut self, row: usize) -> &mut [f32] {
        let length = self.offset(self.count, 0);
        &mut self.values[(self.made + row) % self.kept * length..][..length]
    }
}
