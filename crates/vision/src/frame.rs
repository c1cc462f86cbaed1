//! One picture from a camera.

use std::time::Duration;

use glam::{Mat3, Mat4, Vec3};

use crate::Intrinsics;
use crate::grey::Grey;

/// The most pixels that a frame has along either side.
pub const MAX_SIDE: usize = 8192;

/// How a frame's luma and chroma stand for red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorSpace {
    /// BT.601 over 0 to 255, as in JPEG.
    #[default]
    Full601,
    /// BT.601 with luma from 16 to 235, as from most webcams.
    Video601,
    /// BT.709 over 0 to 255.
    Full709,
    /// BT.709 with luma from 16 to 235.
    Video709,
}

impl ColorSpace {
    /// Takes `(y, cb, cr, 1)` to gamma-encoded `(r, g, b, 1)`, all from 0 to 1.
    pub fn to_rgb(self) -> Mat4 {
        let (red, blue) = match self {
            Self::Full601 | Self::Video601 => (0.299, 0.114),
            Self::Full709 | Self::Video709 => (0.2126, 0.0722),
        };
        let (black, luma_range, chroma_range) = match self {
            Self::Full601 | Self::Full709 => (0.0, 255.0, 255.0),
            Self::Video601 | Self::Video709 => (16.0, 219.0, 224.0),
        };
        let green = 1.0 - red - blue;
        let mix = Mat3::from_cols(
            Vec3::ONE,
            Vec3::new(0.0, -blue / green, 1.0) * 2.0 * (1.0 - blue),
            Vec3::new(1.0, -red / green, 0.0) * 2.0 * (1.0 - red),
        );
        Mat4::from_mat3(mix)
            * Mat4::from_scale(255.0 / Vec3::new(luma_range, chroma_range, chroma_range))
            * Mat4::from_translation(Vec3::new(black, 128.0, 128.0) / -255.0)
    }
}

/// An upright picture in NV12 with unpadded rows. Refilling one reuses its memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    width: usize,
    height: usize,
    luma: Vec<u8>,
    chroma: Vec<u8>,
    pub colors: ColorSpace,
    /// The lens, where the device reports it.
    pub lens: Option<Intrinsics>,
    /// When it was taken, from any start that the frames of one film share.
    pub time: Duration,
}

impl Frame {
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// One byte for each pixel, row by row.
    pub fn luma(&self) -> &[u8] {
        &self.luma
    }

    /// A pair of bytes, Cb then Cr, for each block of 2 x 2 pixels.
    pub fn chroma(&self) -> &[u8] {
        &self.chroma
    }

    /// The width and height of [`Self::chroma`], in pairs.
    pub fn chroma_size(&self) -> (usize, usize) {
        (self.width.div_ceil(2), self.height.div_ceil(2))
    }

    /// Sets the size, and returns the luma and chroma planes for the caller to fill.
    ///
    /// # Panics
    /// If a side exceeds [`MAX_SIDE`].
    pub fn reshape(&mut self, width: usize, height: usize) -> (&mut [u8], &mut [u8]) {
        assert!(width.max(height) <= MAX_SIDE, "the frame is too large");
        (self.width, self.height) = (width, height);
        let (across, down) = self.chroma_size();
        self.luma.resize(width * height, 0);
        self.chroma.resize(2 * across * down, 128);
        (&mut self.luma, &mut self.chroma)
    }

    /// Fills the frame from one byte a pixel.
    ///
    /// # Panics
    /// If `grey` is not of the size given, or a side exceeds [`MAX_SIDE`].
    pub fn set_grey(&mut self, width: usize, height: usize, grey: &[u8]) {
        self.colors = ColorSpace::Full601;
        let (luma, chroma) = self.reshape(width, height);
        luma.copy_from_slice(grey);
        chroma.fill(128);
    }

    /// Fills the frame from three bytes a pixel.
    ///
    /// # Panics
    /// If `rgb` is not of the size given, or a side exceeds [`MAX_SIDE`].
    pub fn set_rgb(&mut self, width: usize, height: usize, rgb: &[u8]) {
        assert_eq!(rgb.len(), 3 * width * height, "three bytes a pixel");
        self.colors = ColorSpace::Full601;
        let pixels = rgb.as_chunks::<3>().0;
        let (luma, chroma) = self.reshape(width, height);
        for (y, pixel) in luma.iter_mut().zip(pixels) {
            let [r, g, b] = pixel.map(u16::from);
            *y = ((77 * r + 150 * g + 29 * b + 128) >> 8) as u8;
        }
        let mut pairs = chroma.as_chunks_mut::<2>().0.iter_mut();
        for top in (0..height).step_by(2) {
            let rows = [top, (top + 1).min(height - 1)].map(|y| &pixels[y * width..][..width]);
            for (left, pair) in (0..width).step_by(2).zip(&mut pairs) {
                let right = (left + 1).min(width - 1);
                let block = [rows[0][left], rows[0][right], rows[1][left], rows[1][right]];
                let [r, g, b] =
                    [0, 1, 2].map(|c| block.iter().map(|p| i32::from(p[c])).sum::<i32>());
                *pair = [128 * b - 43 * r - 85 * g, 128 * r - 107 * g - 21 * b]
                    .map(|sum| (128 + ((sum + 512) >> 10)).min(255) as u8);
            }
        }
    }

    /// The picture at three bytes a pixel.
    pub fn to_rgb(&self) -> Vec<u8> {
        let matrix = self.colors.to_rgb();
        let pixel = |i: usize| {
            let color = matrix.transform_point3(self.ycbcr(i % self.width, i / self.width));
            color.to_array().map(|c| (c * 255.0).round() as u8)
        };
        (0..self.luma.len()).flat_map(pixel).collect()
    }

    /// One pixel's luma and chroma, from 0 to 1.
    pub(crate) fn ycbcr(&self, x: usize, y: usize) -> Vec3 {
        let pair = 2 * (y / 2 * self.chroma_size().0 + x / 2);
        let luma = self.luma[y * self.width + x];
        Vec3::from([luma, self.chroma[pair], self.chroma[pair + 1]].map(f32::from)) / 255.0
    }

    pub(crate) fn grey(&self) -> Grey<'_> {
        Grey {
            pixels: &self.luma,
            width: self.width,
            height: self.height,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_survive_the_round_trip_at_odd_sizes() {
        let mut frame = Frame::default();
        for color in [[255, 0, 0], [0, 255, 0], [0, 0, 255], [240, 220, 180]] {
            frame.set_rgb(3, 5, &color.repeat(15));
            assert_eq!(frame.chroma().len(), 2 * 2 * 3);
            for (got, want) in frame.to_rgb().into_iter().zip(color.repeat(15)) {
                assert!(got.abs_diff(want) <= 2, "{color:?}");
            }
        }
    }

    #[test]
    fn video_range_bars_decode_to_their_published_colours() {
        for (colors, ycbcr, rgb) in [
            (ColorSpace::Video601, [16.0, 128.0, 128.0], Vec3::ZERO),
            (ColorSpace::Video601, [235.0, 128.0, 128.0], Vec3::ONE),
            (ColorSpace::Video601, [81.0, 90.0, 240.0], Vec3::X),
            (ColorSpace::Video709, [63.0, 102.0, 240.0], Vec3::X),
            (ColorSpace::Video709, [173.0, 42.0, 26.0], Vec3::Y),
        ] {
            let got = colors.to_rgb().transform_point3(Vec3::from(ycbcr) / 255.0);
            assert!(got.abs_diff_eq(rgb, 0.01), "{colors:?} {got}");
        }
    }
}
