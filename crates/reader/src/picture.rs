//! A frame as RGB at several sizes, from which any part can be cut, straightened.

use pokar_vision::Frame;
use pokar_vision::glam::{Affine2, Vec2, Vec3A, Vec4};

/// Larger frames are halved first: it saves time and memory, and loses no index that could be found.
const MOST_PIXELS: usize = 9_000_000;
const SMALLEST_SIDE: usize = 16;

/// A pyramid of pictures, each half as wide as the one before.
pub(crate) struct Picture {
    size: Vec2,
    levels: Vec<Level>,
}

struct Level {
    /// How many of the frame's pixels one of these spans.
    step: f32,
    width: usize,
    height: usize,
    /// Red, green, blue and padding.
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// `None` if the frame is too small to show anything.
    pub(crate) fn new(frame: &Frame) -> Option<Picture> {
        let (width, height) = (frame.width(), frame.height());
        if width.min(height) < SMALLEST_SIDE {
            return None;
        }
        let first = Level::convert(frame, if width * height > MOST_PIXELS { 2 } else { 1 });
        Some(Picture {
            size: Vec2::new(width as f32, height as f32),
            levels: std::iter::successors(Some(first), Level::halved).collect(),
        })
    }

    /// The frame's width and height.
    pub(crate) fn size(&self) -> Vec2 {
        self.size
    }

    /// The colours, from 0 to 255 and row by row, of a grid that `to_frame` lays on the frame's
    /// pixels. The edge repeats outside the frame.
    pub(crate) fn cut(&self, to_frame: Affine2, width: usize, height: usize) -> Vec<Vec3A> {
        let (level, to_level) = self.level_for(to_frame);
        let mut colours = Vec::with_capacity(width * height);
        for y in 0..height {
            let start = to_level.transform_point2(Vec2::new(0.0, y as f32));
            colours.extend((0..width).map(|x| level.at(start + to_level.x_axis * x as f32)));
        }
        colours
    }

    /// What [`Self::cut`] gives for [`grid_to_frame`], but a row at a time and much sooner.
    pub(crate) fn scaled(&self, step: f32, width: usize) -> Scaled<'_> {
        let (level, to_level) = self.level_for(grid_to_frame(step));
        let column = |x: usize| to_level.transform_point2(Vec2::X * x as f32).x;
        Scaled {
            level,
            to_level,
            columns: (0..width)
                .map(|x| between(column(x), level.width))
                .collect(),
            blended: vec![[0.0; 4]; level.width],
        }
    }

    /// The level from which to sample a grid, and where the grid lies on it.
    fn level_for(&self, to_frame: Affine2) -> (&Level, Affine2) {
        let spacing = to_frame.x_axis.length().max(to_frame.y_axis.length());
        // Sampling a little more sparsely than a level's pixels keeps detail and hardly aliases.
        let level = (self.levels.iter().rev())
            .find(|level| level.step <= spacing * 1.2)
            .unwrap_or(&self.levels[0]);
        (level, grid_to_frame(level.step).inverse() * to_frame)
    }
}

/// The whole picture at another size.
pub(crate) struct Scaled<'a> {
    level: &'a Level,
    to_level: Affine2,
    /// Where each column lies [`between`] two of the level's.
    columns: Vec<(usize, f32)>,
    /// Two of the level's rows, mixed.
    blended: Vec<[f32; 4]>,
}

impl Scaled<'_> {
    pub(crate) fn row(&mut self, y: usize, colours: &mut [[f32; 3]]) {
        let Level {
            width,
            height,
            ref pixels,
            ..
        } = *self.level;
        let down = self.to_level.transform_point2(Vec2::Y * y as f32).y;
        let (top, share) = between(down, height);
        let [upper, lower] = [top, top + 1].map(|y| pixels[y * width..][..width].as_flattened());
        let blended = self.blended.as_flattened_mut().iter_mut();
        for (mix, (&upper, &lower)) in blended.zip(upper.iter().zip(lower)) {
            *mix = f32::from(upper) + (f32::from(lower) - f32::from(upper)) * share;
        }
        for (colour, &(x, share)) in colours.iter_mut().zip(&self.columns) {
            let [left, right] = [x, x + 1].map(|x| Vec4::from_array(self.blended[x]));
            *colour = (left + (right - left) * share).truncate().to_array();
        }
    }
}

/// The pixel before a place in a line of `length`, and the share that the next pixel has in it.
#[inline]
fn between(place: f32, length: usize) -> (usize, f32) {
    let place = place.max(0.0).min(length as f32 - 1.001);
    (place as u32 as usize, place - place as u32 as f32)
}

/// Lays a grid on the whole frame, each of its cells `step` pixels wide.
pub(crate) fn grid_to_frame(step: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(step), 0.0, Vec2::splat((step - 1.0) / 2.0))
}

/// Rounds each to the nearest byte. From 2²³ up, a float's last bits are its whole part, and
/// taking those vectorises where a saturating cast does not.
#[inline]
fn to_bytes(colour: Vec4) -> [u8; 4] {
    let whole = colour.max(Vec4::ZERO).min(Vec4::splat(255.0)) + 8_388_608.0;
    whole.to_array().map(|channel| channel.to_bits() as u8)
}

impl Level {
    /// `step` is 1 or 2.
    fn convert(frame: &Frame, step: usize) -> Level {
        let (width, height) = (frame.width() / step, frame.height() / step);
        let to_rgb = frame.colors.to_rgb();
        let luma_row = |y: usize| &frame.luma()[y * frame.width()..][..frame.width()];
        let (pairs, across) = (frame.chroma().as_chunks::<2>().0, frame.chroma_size().0);
        let tint = |&[blue, red]: &[u8; 2]| to_rgb * Vec4::new(0.0, blue.into(), red.into(), 255.0);
        let pixel = |luma: f32, tint: Vec4| to_bytes(tint + to_rgb.x_axis * luma);
        let mut pixels = Vec::with_capacity(width * height);
        let mut tints = Vec::with_capacity(across);
        for top in (0..height).map(|y| y * step) {
            if top % 2 == 0 {
                tints.clear();
                tints.extend(pairs[top / 2 * across..][..across].iter().map(tint));
            }
            let (upper, lower) = (luma_row(top), luma_row(top + step - 1));
            if step == 1 {
                let lumas = upper.iter().enumerate();
                pixels.extend(lumas.map(|(x, &luma)| pixel(luma.into(), tints[x / 2])));
            } else {
                let blocks = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
                pixels.extend(blocks.zip(&tints).map(|((&[a, b], &[c, d]), &tint)| {
                    pixel([a, b, c, d].map(f32::from).iter().sum::<f32>() / 4.0, tint)
                }));
            }
        }
        Level {
            step: step as f32,
            width,
            height,
            pixels,
        }
    }

    fn halved(&self) -> Option<Level> {
        let (width, height) = (self.width / 2, self.height / 2);
        if width.min(height) < SMALLEST_SIDE / 2 {
            return None;
        }
        let mut pixels = Vec::with_capacity(width * height);
        for rows in self.pixels.chunks_exact(2 * self.width) {
            let (upper, lower) = rows.split_at(self.width);
            let blocks = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks().0);
            pixels.extend(blocks.map(|(&[a, b], &[c, d])| {
                let sum = |i: usize| [a[i], b[i], c[i], d[i]].map(u16::from).iter().sum::<u16>();
                std::array::from_fn(|i| ((sum(i) + 2) / 4) as u8)
            }));
        }
        Some(Level {
            step: self.step * 2.0,
            width,
            height,
            pixels,
        })
    }

    #[inline]
    fn at(&self, point: Vec2) -> Vec3A {
        let (x, across) = between(point.x, self.width);
        let (y, down) = between(point.y, self.height);
        let row = |y: usize| {
            let pair = &self.pixels[y * self.width + x..][..2];
            let [left, right] = [pair[0], pair[1]].map(|p| Vec4::from_array(p.map(f32::from)));
            left + (right - left) * across
        };
        let (upper, lower) = (row(y), row(y + 1));
        Vec3A::from_vec4(upper + (lower - upper) * down)
    }
}

#[cfg(test)]
mod tests {
    use pokar_vision::ColorSpace;

    use super::*;

    #[test]
    fn every_level_puts_a_ramp_in_the_same_place() {
        let ramp: Vec<u8> = (0..=254).cycle().take(255 * 131).collect();
        let mut frame = Frame::default();
        frame.set_grey(255, 131, &ramp);
        let picture = Picture::new(&frame).unwrap();
        for step in [0.5, 1.0, 2.0, 3.0, 8.0] {
            let grid = Affine2::from_scale_angle_translation(
                Vec2::splat(step),
                0.0,
                Vec2::new(100.0, 60.0),
            );
            let got = picture.cut(grid, 3, 1)[2].y;
            assert!((got - (100.0 + 2.0 * step)).abs() < 1.6, "{step}: {got}");
        }
    }

    fn noise(width: usize, height: usize) -> Frame {
        let (mut frame, mut random) = (Frame::default(), fastrand::Rng::with_seed(3));
        let (luma, chroma) = frame.reshape(width, height);
        random.fill(luma);
        random.fill(chroma);
        frame
    }

    #[test]
    fn the_colours_are_the_frames_own() {
        let mut frame = noise(37, 21);
        for colors in [ColorSpace::Full601, ColorSpace::Video709] {
            frame.colors = colors;
            let (level, rgb) = (Level::convert(&frame, 1), frame.to_rgb());
            assert_eq!(3 * level.pixels.len(), rgb.len());
            let got = level.pixels.iter().flat_map(|pixel| &pixel[..3]);
            assert!(got.zip(rgb).all(|(got, want)| got.abs_diff(want) <= 1));
        }
    }

    #[test]
    fn a_large_frame_is_halved_as_a_level_is() {
        let mut frame = Frame::default();
        frame.set_grey(37, 21, noise(37, 21).luma());
        let (got, want) = (Level::convert(&frame, 2), Level::convert(&frame, 1));
        let [got, want] = [got, want.halved().unwrap()].map(|level| level.pixels.concat());
        assert_eq!(got.len(), want.len());
        assert!(
            got.iter()
                .zip(want)
                .all(|(got, want)| got.abs_diff(want) <= 1)
        );
    }

    #[test]
    fn scaling_by_rows_gives_what_cutting_does() {
        let picture = Picture::new(&noise(75, 49)).unwrap();
        for step in [0.67, 1.0, 1.4, 2.0, 4.3] {
            let [width, height] = [88.0, 56.0].map(|side: f32| (side / step) as usize);
            let (mut scaled, mut row) = (picture.scaled(step, width), vec![[0.0; 3]; width]);
            let cut = picture.cut(grid_to_frame(step), width, height);
            for (y, want) in cut.chunks(width).enumerate() {
                scaled.row(y, &mut row);
                for (&got, &want) in row.iter().zip(want) {
                    assert!(
                        want.abs_diff_eq(got.into(), 0.01),
                        "{step}: {got:?}, {want}"
                    );
                }
            }
        }
    }
}
