//! Picture files.

use std::fs::File;
use std::io::{Cursor, ErrorKind, Read};
use std::path::Path;

use image::metadata::Orientation;
use image::{
    ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage,
    RgbaImage,
};
use image_webp::WebPDecoder;
use pokar_vision::Frame;

use super::{kind, large};

const CUT_SHORT: &str = "the picture is damaged (the file is cut short); copy it again";
const MOST_BYTES: u64 = 256 << 20;

/// Keeps its buffers from one file to the next.
#[derive(Default)]
pub(super) struct PictureReader {
    file: Vec<u8>,
    pixels: Vec<u8>,
}

impl PictureReader {
    /// Gives how many of the picture's pixels one of the frame's spans. The error is a cause, in
    /// words that follow the file's name.
    pub(super) fn read(&mut self, path: &Path, frame: &mut Frame) -> Result<u32, String> {
        let format = self.load(path)?;
        if format == ImageFormat::WebP {
            return read_webp(&self.file, frame);
        }
        let failed = |error: ImageError| match error {
            ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                CUT_SHORT.into()
            }
            _ => damaged(error),
        };
        let reader = ImageReader::with_format(Cursor::new(&self.file), format);
        let mut decoder = reader.into_decoder().map_err(failed)?;
        let size = decoder.dimensions();
        let by = large::reduction(size)?;
        if format == ImageFormat::Jpeg && is_cut_short(&self.file) {
            return Err(CUT_SHORT.into());
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);

        let fill = match (decoder.color_type(), orientation, by) {
            (ColorType::L8, Orientation::NoTransforms, 1) => Frame::set_grey,
            (ColorType::Rgb8, Orientation::NoTransforms, 1) => Frame::set_rgb,
            _ => {
                let shrunk = match format {
                    _ if by == 1 => None,
                    ImageFormat::Jpeg => Some(large::jpeg(&self.file, size, by).map_err(damaged)?),
                    ImageFormat::Png => large::png(&self.file, by).map_err(damaged)?,
                    _ => None,
                };
                let whole = || {
                    large::check_whole(decoder.total_bytes())?;
                    let whole = DynamicImage::from_decoder(decoder).map_err(failed)?;
                    Ok::<_, String>(large::shrink(whole, by))
                };
                set_upright(frame, shrunk.map_or_else(whole, Ok)?, orientation);
                return Ok(by);
            }
        };
        self.pixels.resize(decoder.total_bytes() as usize, 0);
        decoder.read_image(&mut self.pixels).map_err(failed)?;
        fill(frame, size.0 as usize, size.1 as usize, &self.pixels);
        Ok(1)
    }

    /// Reads a file, unless its first bytes show that it is of no use.
    fn load(&mut self, path: &Path) -> Result<ImageFormat, String> {
        let mut file = File::open(path).map_err(|error| error.to_string())?;
        let start = kind::start(&mut file).map_err(|error| error.to_string())?;
        let format = kind::of(&start)?;
        self.file.clone_from(&start);
        let read = file.take(MOST_BYTES).read_to_end(&mut self.file);
        read.map_err(|error| error.to_string())?;
        if self.file.len() as u64 > MOST_BYTES {
            return Err(format!("the file is over {} MiB", MOST_BYTES >> 20));
        }
        Ok(format)
    }
}

fn damaged(cause: impl ToString) -> String {
    format!("the picture is damaged ({})", cause.to_string().trim_end())
}

fn set_upright(frame: &mut Frame, picture: RgbImage, orientation: Orientation) {
    let mut picture = DynamicImage::from(picture);
    picture.apply_orientation(orientation);
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    frame.set_rgb(width, height, picture.as_bytes());
}

fn read_webp(file: &[u8], frame: &mut Frame) -> Result<u32, String> {
    let mut decoder = WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let by = large::reduction((width, height))?;
    decoder.set_memory_limit(file.len());
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    let orientation = Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif));
    let mut pixels = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut pixels).map_err(damaged)?;
    let whole = match decoder.has_alpha() {
        true => RgbaImage::from_raw(width, height, pixels).map(DynamicImage::from),
        false => RgbImage::from_raw(width, height, pixels).map(DynamicImage::from),
    };
    let picture = large::shrink(whole.ok_or(CUT_SHORT)?, by);
    set_upright(
        frame,
        picture,
        orientation.unwrap_or(Orientation::NoTransforms),
    );
    Ok(by)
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
