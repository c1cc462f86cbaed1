//! A made-up magazine cover, and frames of it lying on a plain table.

use fastrand::Rng;
use image::{Rgb, RgbImage};
use pokar_vision::glam::{Vec2, Vec3, Vec3Swizzles};
use pokar_vision::{Frame, Viewpoint};

/// Metres to a pixel. A cover is as large as the mat.
const STEP: f32 = 0.0005;

pub(crate) struct Cover {
    pub image: RgbImage,
    /// It runs on over the whole table, as a cloth does.
    pub is_cloth: bool,
}

impl Cover {
    /// Discs and squares of all sizes, one over another.
    pub(crate) fn new(seed: u64) -> Self {
        Self::sized(seed, 594, 420)
    }

    pub(crate) fn sized(seed: u64, width: u32, height: u32) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut image = RgbImage::from_pixel(width, height, Rgb([200, 190, 150]));
        let count = width * height / 400;
        for blot in 0..count {
            let reach = 5.0 * (count as f32 / (blot + 4) as f32).sqrt();
            let (x, y, is_round) = (random.u32(..width), random.u32(..height), random.bool());
            let level = random.u8(30..190);
            let colour = Rgb([0; 3].map(|_| level + random.u8(..45)));
            let span =
                |at: u32, side: u32| at.saturating_sub(reach as u32)..side.min(at + reach as u32);
            for (across, down) in span(x, width).flat_map(|x| span(y, height).map(move |y| (x, y)))
            {
                if !is_round || (x.abs_diff(across) as f32).hypot(y.abs_diff(down) as f32) < reach {
                    image.put_pixel(across, down, colour);
                }
            }
        }
        Self {
            image,
            is_cloth: false,
        }
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.image.width() as f32, self.image.height() as f32)
    }

    /// In mat space, clockwise from its top left.
    pub(crate) fn corners(&self) -> [Vec3; 4] {
        let half = self.size() * STEP / 2.0;
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, z)| Vec3::new(x * half.x, 0.0, z * half.y))
    }

    /// As a file of it alone would give it.
    pub(crate) fn flat(&self) -> Frame {
        let mut frame = Frame::default();
        frame.set_rgb(
            self.image.width() as usize,
            self.image.height() as usize,
            &self.image,
        );
        frame
    }

    pub(crate) fn photo(&self, view: &Viewpoint) -> RgbImage {
        let colour = |pixel: Vec2| {
            let at = view.on_table(pixel)?.xz() / STEP + self.size() / 2.0;
            let at = if self.is_cloth {
                at.rem_euclid(self.size())
            } else {
                at
            };
            let colour = self.image.get_pixel_checked(at.x as u32, at.y as u32);
            Some(Vec3::from(
                colour.filter(|_| at.min_element() >= 0.0)?.0.map(f32::from),
            ))
        };
        let size = (view.lens.center * 2.0 + 1.0).as_uvec2();
        RgbImage::from_fn(size.x, size.y, |x, y| {
            let taps = [
                (0.0, 0.0),
                (0.2, 0.4),
                (0.4, -0.2),
                (-0.2, -0.4),
                (-0.4, 0.2),
            ];
            let taps = taps.map(|tap| colour(Vec2::new(x as f32, y as f32) + Vec2::from(tap)));
            let sum: Vec3 = taps
                .iter()
                .map(|tap| tap.unwrap_or(Vec3::new(30.0, 80.0, 50.0)))
                .sum();
            Rgb((sum / 5.0).to_array().map(|level| level as u8))
        })
    }

    pub(crate) fn shoot(&self, view: &Viewpoint) -> Frame {
        let image = self.photo(view);
        Self {
            image,
            is_cloth: false,
        }
        .flat()
    }
}
