//! Choosing among a webcam's formats and unpacking its buffers, with no driver involved.

use pokar_vision::{ColorSpace, Frame};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace as JpegColors;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::{CameraError, Plane, RawImage, Rotation};

/// From the cheapest to unpack to the least useful.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Nv12,
    Yuyv,
    Mjpeg,
    Rgb,
    Bgr,
    Grey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Format {
    pub encoding: Encoding,
    pub width: usize,
    pub height: usize,
    /// Frames a second.
    pub rate: u32,
}

impl Format {
    /// The distance from the ideal: 1280 x 720 at 30 frames a second, uncompressed and in colour.
    /// A slow rate is the worst fault, since chips then lag behind the table.
    pub(super) fn cost(&self) -> f32 {
        let size = ((self.width * self.height) as f32 / (1280.0 * 720.0)).log2();
        let rate = (self.rate.max(1) as f32 / 30.0).log2();
        let encoding = match self.encoding {
            Encoding::Grey => 10.0,
            other => 0.05 * other as u8 as f32,
        };
        size.abs() + (-3.0 * rate).max(0.3 * rate) + encoding
    }
}

/// Sorts a driver's message into a cause that has a remedy.
pub(super) fn classify(message: &str) -> CameraError {
    let lower = message.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    if says(&["(os error 13)", "denied", "0x80070005"]) {
        CameraError::Denied
    } else if says(&["(os error 16)", "in use", "0xc00d3704"]) {
        CameraError::Busy
    } else if says(&["(os error 19)", "0xc00d3ea2"]) {
        CameraError::Lost
    } else if says(&["fulfil", "fufill"]) {
        CameraError::NoFormat
    } else {
        CameraError::Failed(message.trim_end_matches('.').to_owned())
    }
}

/// Keeps its buffer from one frame to the next.
#[derive(Default)]
pub(super) struct Unpacker {
    pixels: Vec<u8>,
}

impl Unpacker {
    pub(super) fn unpack(
        &mut self,
        format: Format,
        bytes: &[u8],
        frame: &mut Frame,
    ) -> Result<(), CameraError> {
        let Format { width, height, .. } = format;
        CameraError::check_size(width, height)?;
        let plane = |offset, rows, pixels| Plane::new(bytes, offset, rows, pixels);
        let (luma, cb, cr) = match format.encoding {
            Encoding::Mjpeg => return self.decode_jpeg(bytes, frame),
            Encoding::Rgb | Encoding::Bgr => {
                let stride = row_stride(bytes, 3 * width, height);
                let rows = bytes.get(..stride * height).ok_or(CameraError::Truncated)?;
                self.pixels.clear();
                self.pixels.extend(rows.chunks(stride).flat_map(|row| &row[..3 * width]));
                if format.encoding == Encoding::Bgr {
                    self.pixels.chunks_mut(3).for_each(<[u8]>::reverse);
                }
                frame.set_rgb(width, height, &self.pixels);
                return Ok(());
            }
            Encoding::Yuyv => {
                let stride = row_stride(bytes, 4 * width.div_ceil(2), height);
                (plane(0, stride, 2), plane(1, 2 * stride, 4), plane(3, 2 * stride, 4))
            }
            Encoding::Nv12 => {
                let stride = row_stride(bytes, width.next_multiple_of(2), height + height.div_ceil(2));
                let chroma = stride * height;
                (plane(0, stride, 1), plane(chroma, stride, 2), plane(chroma + 1, stride, 2))
            }
            Encoding::Grey => {
                let stride = row_stride(bytes, width, height);
                (plane(0, stride, 1), Plane::NEUTRAL, Plane::NEUTRAL)
            }
        };
        let image = RawImage {
            width,
            height,
            luma,
            cb,
            cr,
            colors: ColorSpace::Video601,
            lens: None,
        };
        image.copy_to(frame, Rotation::None)
    }

    /// Leaves the colours as luma and chroma, for the GPU to convert.
    fn decode_jpeg(&mut self, bytes: &[u8], frame: &mut Frame) -> Result<(), CameraError> {
        let failed = |error: zune_jpeg::errors::DecodeErrors| CameraError::Failed(error.to_string());
        let options = DecoderOptions::default().jpeg_set_out_colorspace(JpegColors::YCbCr);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(failed)?;
        let (width, height) = decoder.dimensions().ok_or(CameraError::Truncated)?;
        CameraError::check_size(width, height)?;
        let grey = decoder.input_colorspace() == Some(JpegColors::Luma);
        if grey {
            decoder.set_options(options.jpeg_set_out_colorspace(JpegColors::Luma));
        }
        let step = if grey { 1 } else { 3 };
        self.pixels.resize(step * width * height, 0);
        decoder.decode_into(&mut self.pixels).map_err(failed)?;
        let chroma = |offset| match grey {
            true => Plane::NEUTRAL,
            false => Plane::new(&self.pixels, offset, 6 * width, 6),
        };
        let image = RawImage {
            width,
            height,
            luma: Plane::new(&self.pixels, 0, step * width, step),
            cb: chroma(1),
            cr: chroma(2),
            colors: ColorSpace::Full601,
            lens: None,
        };
        image.copy_to(frame, Rotation::None)
    }
}

/// nokhwa does not pass on the stride, so it is taken from the usual alignments that fit.
fn row_stride(bytes: &[u8], row: usize, rows: usize) -> usize {
    let mut strides = [64, 32, 16].map(|n| row.next_multiple_of(n)).into_iter();
    // Drivers also round a whole buffer up to a page, which says nothing about its rows.
    let paged = bytes.len() == (row * rows).next_multiple_of(4096);
    strides.find(|stride| stride * rows <= bytes.len() && !paged).unwrap_or(row)
}

#[cfg(test)]
mod tests {
    use image::ExtendedColorType;
    use image::codecs::jpeg::JpegEncoder;

    use super::*;

    fn format(encoding: Encoding, width: usize, height: usize, rate: u32) -> Format {
        Format {
            encoding,
            width,
            height,
            rate,
        }
    }

    fn unpack(format: Format, bytes: &[u8]) -> Result<Frame, CameraError> {
        let mut frame = Frame::default();
        Unpacker::default().unpack(format, bytes, &mut frame)?;
        Ok(frame)
    }

    #[test]
    fn formats_are_ranked_by_rate_then_size_then_encoding() {
        let best_first = [
            format(Encoding::Nv12, 1280, 720, 30),
            format(Encoding::Mjpeg, 1280, 720, 30),
            format(Encoding::Mjpeg, 1280, 720, 60),
            format(Encoding::Mjpeg, 1920, 1080, 30),
            format(Encoding::Yuyv, 640, 480, 30),
            format(Encoding::Mjpeg, 3840, 2160, 30),
            format(Encoding::Yuyv, 1280, 720, 10),
            format(Encoding::Grey, 1280, 720, 30),
        ];
        assert!(best_first.is_sorted_by_key(Format::cost));
    }

    #[test]
    fn each_encoding_of_an_orange_picture_is_orange() {
        let (width, height, orange) = (22, 10, [230, 120, 20]);
        let [y, cb, cr] = [138, 68, 183];
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 95)
            .encode(&orange.repeat(220), 22, 10, ExtendedColorType::Rgb8)
            .unwrap();
        let padded_row = [[y, cb, y, cr].repeat(11), vec![0; 20]].concat();
        for (encoding, bytes) in [
            (Encoding::Mjpeg, jpeg),
            (Encoding::Rgb, orange.repeat(220)),
            (Encoding::Bgr, [20, 120, 230].repeat(220)),
            (Encoding::Yuyv, [y, cb, y, cr].repeat(110)),
            (Encoding::Yuyv, padded_row.repeat(10)),
            (Encoding::Nv12, [vec![y; 220], [cb, cr].repeat(55)].concat()),
        ] {
            let format = format(encoding, width, height, 30);
            let rgb = unpack(format, &bytes).unwrap().to_rgb();
            assert_eq!(rgb.len(), 660);
            for (got, want) in rgb.into_iter().zip(orange.repeat(220)) {
                assert!(got.abs_diff(want) <= 4, "{encoding:?}: {got} for {want}");
            }
            assert!(unpack(format, &bytes[..100]).is_err(), "{encoding:?}");
        }
    }

    #[test]
    fn a_grey_camera_may_send_jpeg() {
        let mut jpeg = Vec::new();
        let grey = ExtendedColorType::L8;
        JpegEncoder::new(&mut jpeg).encode(&[96; 200], 20, 10, grey).unwrap();
        let frame = unpack(format(Encoding::Mjpeg, 20, 10, 30), &jpeg).unwrap();
        assert_eq!(frame.to_rgb(), [96; 600]);
    }

    #[test]
    fn drivers_messages_become_causes() {
        for (message, cause) in [
            ("Could not open device 0: Permission denied (os error 13)", CameraError::Denied),
            ("Device or resource busy (os error 16)", CameraError::Busy),
            ("Could not capture frame: No such device (os error 19)", CameraError::Lost),
            ("Access is denied. (0x80070005)", CameraError::Denied),
            ("Odd.", CameraError::Failed("Odd".into())),
        ] {
            assert_eq!(classify(message), cause);
        }
    }
}
