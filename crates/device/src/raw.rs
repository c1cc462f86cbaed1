//! Copies a camera's buffers, in whatever layout, into a frame.

use pokar_vision::{ColorSpace, Frame, Intrinsics};

use crate::{CameraError, Rotation};

/// One channel of a picture. The last row need not have its padding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane<'a> {
    /// Begins at the top left sample.
    pub data: &'a [u8],
    /// The bytes from a sample to the one below it.
    pub row_stride: usize,
    /// The bytes from a sample to the one on its right.
    pub pixel_stride: usize,
}

/// A picture as a camera delivers it.
///
/// `cb` and `cr` have a sample for each block of 2 x 2 pixels. Where there are more, as in YUYV,
/// longer strides pass over the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawImage<'a> {
    pub width: usize,
    pub height: usize,
    pub luma: Plane<'a>,
    pub cb: Plane<'a>,
    pub cr: Plane<'a>,
    pub colors: ColorSpace,
    /// Before rotation.
    pub lens: Option<Intrinsics>,
}

/// Fills `frame` from a picture of `size` in 4:2:0, and turns it clockwise by `degrees`. Its colour
/// space and time are left as they were.
///
/// `planes` are luma, Cb and Cr. Each is the offset of its first sample in `buffer`, the bytes from
/// one row to the next, and the bytes from one sample to the next.
pub fn copy_planes(
    frame: &mut Frame,
    buffer: &[u8],
    (width, height): (usize, usize),
    planes: [[usize; 3]; 3],
    degrees: i32,
) -> Result<(), CameraError> {
    let [luma, cb, cr] = planes.map(|[offset, row, pixel]| Plane::new(buffer, offset, row, pixel));
    let image = RawImage {
        width,
        height,
        luma,
        cb,
        cr,
        colors: frame.colors,
        lens: None,
    };
    image.copy_to(frame, Rotation::from_degrees(degrees))
}

impl RawImage<'_> {
    /// Fills `frame`, all but its time. On an error `frame` is as it was.
    pub(crate) fn copy_to(&self, frame: &mut Frame, rotation: Rotation) -> Result<(), CameraError> {
        CameraError::check_size(self.width, self.height)?;
        let full = (self.width, self.height);
        let half = (self.width.div_ceil(2), self.height.div_ceil(2));
        if !(self.luma.holds(full) && self.cb.holds(half) && self.cr.holds(half)) {
            return Err(CameraError::Truncated);
        }
        let (width, height) = rotation.size(self.width, self.height);
        let (luma, chroma) = frame.reshape(width, height);
        self.luma.copy::<1>(full, rotation, luma, 0);
        self.cb.copy::<2>(half, rotation, chroma, 0);
        self.cr.copy::<2>(half, rotation, chroma, 1);
        frame.colors = self.colors;
        frame.lens = (self.lens).map(|lens| rotation.lens(lens, self.width, self.height));
        Ok(())
    }
}

impl<'a> Plane<'a> {
    /// The chroma of a picture with no colour.
    pub(crate) const NEUTRAL: Plane<'static> = Plane {
        data: &[128],
        row_stride: 0,
        pixel_stride: 0,
    };

    /// The plane that begins `offset` bytes into `buffer`.
    pub(crate) fn new(
        buffer: &'a [u8],
        offset: usize,
        row_stride: usize,
        pixel_stride: usize,
    ) -> Self {
        Self {
            data: buffer.get(offset..).unwrap_or_default(),
            row_stride,
            pixel_stride,
        }
    }

    fn holds(&self, (width, height): (usize, usize)) -> bool {
        let last_row = self.row_stride.saturating_mul(height - 1);
        last_row.saturating_add(self.pixel_stride.saturating_mul(width - 1)) < self.data.len()
    }

    /// Writes byte `channel` of each group of `N` in `out`.
    fn copy<const N: usize>(
        &self,
        (width, height): (usize, usize),
        rotation: Rotation,
        out: &mut [u8],
        channel: usize,
    ) {
        /// A quarter turn reads down columns; strips this wide keep those rows in the cache.
        const STRIP: usize = 64;
        let across = rotation.size(width, height).0;
        if N == 1 && self.pixel_stride == 1 && rotation == Rotation::None {
            for (y, row) in out.chunks_mut(width).enumerate() {
                row.copy_from_slice(&self.data[y * self.row_stride..][..width]);
            }
            return;
        }
        let (right, down) = (self.pixel_stride as isize, self.row_stride as isize);
        let (last_column, last_row) = (right * (width - 1) as isize, down * (height - 1) as isize);
        let (origin, x_step, y_step, strip) = match rotation {
            Rotation::None => (0, right, down, across),
            Rotation::Quarter => (last_row, -down, right, STRIP),
            Rotation::Half => (last_row + last_column, -right, -down, across),
            Rotation::ThreeQuarters => (last_column, down, -right, STRIP),
        };
        let out = out.as_chunks_mut::<N>().0;
        for left in (0..across).step_by(strip) {
            for (y, row) in out.chunks_mut(across).enumerate() {
                let mut source = origin + x_step * left as isize + y_step * y as isize;
                for sample in &mut row[left..across.min(left + strip)] {
                    sample[channel] = self.data[source as usize];
                    source = source.wrapping_add(x_step);
                }
            }
        }
    }
}
