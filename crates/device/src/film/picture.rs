//! Picture files.

use std::fs::File;
use std::io::{Cursor, ErrorKind, Read};
use std::path::Path;

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use pokar_vision::Frame;

use crate::CameraError;

const CUT_SHORT: &str = "the picture is damaged (the file is cut short); copy it again";
const MOST_BYTES: u64 = 256 << 20;

/// Keeps its buffers from one file to the next.
#[derive(Default)]
pub(super) struct PictureReader {
    file: Vec<u8>,
    pixels: Vec<u8>,
}

impl PictureReader {
    /// The error is a cause, in words that follow the file's name.
    pub(super) fn read(&mut self, path: &Path, frame: &mut Frame) -> Result<(), String> {
        self.file.clear();
        let read =
            File::open(path).and_then(|f| f.take(MOST_BYTES + 1).read_to_end(&mut self.file));
        if read.map_err(|error| error.to_string())? as u64 > MOST_BYTES {
            return Err(format!("the file is over {} MiB", MOST_BYTES >> 20));
        }
        let Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::Pnm)) =
            image::guess_format(&self.file)
        else {
            return Err(
                "not a JPEG, PNG, PGM or PPM picture; convert it, or a video to .y4m".into(),
            );
        };
        let damaged = |error: ImageError| match error {
            ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                CUT_SHORT.into()
            }
            _ => format!("the picture is damaged ({})", error.to_string().trim_end()),
        };
        let reader = ImageReader::with_format(Cursor::new(&self.file), format);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        let (width, height) = (width as usize, height as usize);
        CameraError::check_size(width, height).map_err(|error| error.to_string())?;
        if format == ImageFormat::Jpeg && is_cut_short(&self.file) {
            return Err(CUT_SHORT.into());
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);

        let fill = match (decoder.color_type(), orientation) {
            (ColorType::L8, Orientation::NoTransforms) => Frame::set_grey,
            (ColorType::Rgb8, Orientation::NoTransforms) => Frame::set_rgb,
            _ => {
                let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
                image.apply_orientation(orientation);
                self.pixels.clear();
                self.pixels.extend(
                    image
                        .to_rgba8()
                        .pixels()
                        .flat_map(|pixel| over_white(pixel.0)),
                );
                frame.set_rgb(
                    image.width() as usize,
                    image.height() as usize,
                    &self.pixels,
                );
                return Ok(());
            }
        };
        self.pixels.resize(decoder.total_bytes() as usize, 0);
        decoder.read_image(&mut self.pixels).map_err(damaged)?;
        fill(frame, width, height, &self.pixels);
        Ok(())
    }
}

/// Whether a JPEG lacks its end marker. The decoder would make up the missing rows.
fn is_cut_short(jpeg: &[u8]) -> bool {
    // Segments are stepped over up to the first scan, since a thumbnail has an end of its own.
    let mut rest = &jpeg[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != 0xda
    {
        let length = usize::from(u16::from_be_bytes([high, low]));
        let step = if marker == 0xff { 1 } else { 2 + length };
        rest = rest.get(step..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

fn over_white([r, g, b, alpha]: [u8; 4]) -> [u8; 3] {
    [r, g, b].map(|channel| 255 - (u16::from(255 - channel) * u16::from(alpha) / 255) as u8)
}
