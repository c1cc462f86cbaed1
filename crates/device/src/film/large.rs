//! Photos with more pixels than a frame holds, which are shrunk as they are decoded.

use std::io::Cursor;

use image::{DynamicImage, GenericImageView, RgbImage};
use jpeg_decoder::PixelFormat;
use pokar_vision::MAX_SIDE;

/// The largest phone cameras have a little over 200 million.
const MOST_PIXELS: u64 = 210_000_000;
/// A shrunk photo keeps at most this many, which is more than the reader or the tracker can use.
const KEPT_PIXELS: u64 = 32_000_000;
/// The limit on a picture that has to be decoded whole before it is shrunk.
const MOST_WHOLE_BYTES: u64 = 1 << 30;

/// By how much a picture's sides are divided: 1, 2, 4 or 8.
pub(super) fn reduction((width, height): (u32, u32)) -> Result<u32, String> {
    let (side, pixels) = (width.max(height), u64::from(width) * u64::from(height));
    let fits = |&by: &u32| {
        let is_light = by == 1 || pixels / u64::from(by * by) <= KEPT_PIXELS;
        side.div_ceil(by) as usize <= MAX_SIDE && is_light
    };
    let by = [1, 2, 4, 8].into_iter().find(fits);
    by.filter(|_| (1..=MOST_PIXELS).contains(&pixels)).ok_or_else(|| {
        format!(
            "the picture is {width} x {height} pixels, and the limits are 200 megapixels and sides \
             from 1 to {}",
            8 * MAX_SIDE
        )
    })
}

pub(super) fn check_whole(bytes: u64) -> Result<(), String> {
    let advice = "the picture would take over 1 GiB to decode: save it as a JPEG";
    (bytes <= MOST_WHOLE_BYTES)
        .then_some(())
        .ok_or(advice.into())
}

/// A JPEG is shrunk by its decoder, which leaves out the finer detail of each block.
pub(super) fn jpeg(file: &[u8], (width, height): (u32, u32), by: u32) -> Result<RgbImage, String> {
    let mut decoder = jpeg_decoder::Decoder::new(file);
    let [width, height] = [width, height].map(|side| side.div_ceil(by) as u16);
    let decoded = (decoder.scale(width, height)).and_then(|size| Ok((size, decoder.decode()?)));
    let ((width, height), pixels) = decoded.map_err(|error| error.to_string())?;
    let pixels = match decoder.info().map(|info| info.pixel_format) {
        Some(PixelFormat::RGB24) => pixels,
        Some(PixelFormat::L8) => pixels.into_iter().flat_map(|grey| [grey; 3]).collect(),
        _ => return Err("it is neither in RGB nor grey".into()),
    };
    let picture = RgbImage::from_raw(width.into(), height.into(), pixels);
    picture.ok_or_else(|| "it lacks pixels".into())
}

/// A PNG is read a row at a time. An interlaced one cannot be, and gives `None`.
pub(super) fn png(file: &[u8], by: u32) -> Result<Option<RgbImage>, png::DecodingError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    if reader.info().interlaced {
        return Ok(None);
    }
    let mut shrinker = Shrinker::new(reader.info().size(), by);
    let channels = reader.output_color_type().0.samples();
    while let Some(row) = reader.next_row()? {
        shrinker.add_row(row.data().chunks_exact(channels).map(|pixel| match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [r, g, b, alpha] => [r, g, b, alpha],
            _ => [pixel[0], pixel[1], pixel[2], 255],
        }));
    }
    Ok(Some(shrinker.picture))
}

/// Any decoded picture, as RGB on white.
pub(super) fn shrink(picture: DynamicImage, by: u32) -> RgbImage {
    if by == 1 && !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let mut shrinker = Shrinker::new(picture.dimensions(), by);
    for y in 0..picture.height() {
        shrinker.add_row((0..picture.width()).map(|x| picture.get_pixel(x, y).0));
    }
    shrinker.picture
}

/// Averages square blocks of pixels, as their rows come.
struct Shrinker {
    picture: RgbImage,
    by: u32,
    rows: u32,
    height: u32,
    /// Red, green, blue and a count, for each block of the row in the making.
    sums: Vec<[u32; 4]>,
}

impl Shrinker {
    fn new((width, height): (u32, u32), by: u32) -> Self {
        Self {
            picture: RgbImage::new(width.div_ceil(by), height.div_ceil(by)),
            by,
            rows: 0,
            height,
            sums: vec![[0; 4]; width.div_ceil(by) as usize],
        }
    }

    fn add_row(&mut self, mut row: impl Iterator<Item = [u8; 4]>) {
        for sum in &mut self.sums {
            for [r, g, b, alpha] in row.by_ref().take(self.by as usize) {
                let on_white = |value: u8| 255 - u32::from(255 - value) * u32::from(alpha) / 255;
                *sum = [
                    sum[0] + on_white(r),
                    sum[1] + on_white(g),
                    sum[2] + on_white(b),
                    sum[3] + 1,
                ];
            }
        }
        let y = self.rows / self.by;
        self.rows += 1;
        if self.rows.is_multiple_of(self.by) || self.rows == self.height {
            for (x, sum) in (0..).zip(&mut self.sums) {
                let [r, g, b, count] = std::mem::take(sum);
                if let Some(pixel) = self.picture.get_pixel_mut_checked(x, y) {
                    pixel.0 = [r, g, b].map(|sum| ((sum + count / 2) / count.max(1)) as u8);
                }
            }
        }
    }
}
