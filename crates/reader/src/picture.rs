//! A frame as RGB at several sizes, from which any part can be cut, straightened.

use pokar_vision::Frame;
use pokar_vision::glam::{Affine2, Mat4, Vec2, Vec3A, Vec4};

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
        let spacing = to_frame.x_axis.length().max(to_frame.y_axis.length());
        // Sampling a little more sparsely than a level's pixels keeps detail and hardly aliases.
        let level = (self.levels.iter().rev())
            .find(|level| level.step <= spacing * 1.2)
            .unwrap_or(&self.levels[0]);
        let to_level = grid_to_frame(level.step).inverse() * to_frame;
        let mut colours = Vec::with_capacity(width * height);
        for y in 0..height {
            let start = to_level.transform_point2(Vec2::new(0.0, y as f32));
            colours.extend((0..width).map(|x| level.at(start + to_level.x_axis * x as f32)));
        }
        colours
    }
}

/// Lays a grid on the whole frame, each of its cells `step` pixels wide.
pub(crate) fn grid_to_frame(step: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(step), 0.0, Vec2::splat((step - 1.0) / 2.0))
}

impl Level {
    /// `step` is 1 or 2.
    fn convert(frame: &Frame, step: usize) -> Level {
        let (width, height) = (frame.width() / step, frame.height() / step);
        let mut to_rgb: Mat4 = frame.colors.to_rgb();
        to_rgb.w_axis = to_rgb.w_axis * 255.0 + 0.5;
        let luma_row = |y: usize| &frame.luma()[y * frame.width()..][..frame.width()];
        let (pairs, across) = (frame.chroma().as_chunks::<2>().0, frame.chroma_size().0);
        let mut pixels = Vec::with_capacity(width * height);
        for top in (0..height).map(|y| y * step) {
            let (upper, lower) = (luma_row(top), luma_row(top + step - 1));
            let pairs = &pairs[top / 2 * across..][..across];
            pixels.extend((0..width).map(|x| {
                let (left, right) = (x * step, x * step + step - 1);
                let block = [upper[left], upper[right], lower[left], lower[right]];
                let luma = f32::from(block.map(u16::from).iter().sum::<u16>()) / 4.0;
                let [blue, red] = pairs[left / 2].map(f32::from);
                let rgb = to_rgb * Vec4::new(luma, blue, red, 1.0);
                rgb.to_array().map(|channel| channel as u8)
            }));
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
        let last = Vec2::new(self.width as f32, self.height as f32) - 1.001;
        let point = point.max(Vec2::ZERO).min(last);
        let (x, y) = (point.x as u32 as usize, point.y as u32 as usize);
        let row = |y: usize| {
            let pair = &self.pixels[y * self.width + x..][..2];
            let [left, right] = [pair[0], pair[1]].map(|p| Vec4::from_array(p.map(f32::from)));
            left + (right - left) * (point.x - x as f32)
        };
        let (upper, lower) = (row(y), row(y + 1));
        Vec3A::from_vec4(upper + (lower - upper) * (point.y - y as f32))
    }
}

#[cfg(test)]
mod tests {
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
}
