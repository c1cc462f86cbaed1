//! A made-up film of the mat on a table, quick enough to make as it is shown.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{Frame, Intrinsics, Pose, Viewpoint, mat};

const PAPER: Vec3 = Vec3::new(236.0, 233.0, 226.0);
const INK: Vec3 = Vec3::splat(30.0);
const WOOD: [Vec3; 2] = [Vec3::new(74.0, 45.0, 27.0), Vec3::new(168.0, 116.0, 70.0)];
/// The width of the mat's texture. It is about the mat's width in a frame, so edges do not crawl.
const MAT_TEXELS: usize = 594;
/// The side of the wood's texture, and the metres after which it repeats along and across the grain.
const WOOD_TEXELS: usize = 512;
const WOOD_REPEAT: Vec2 = Vec2::new(2.4, 0.6);
const PLANKS: usize = 4;

/// A hand-held camera that sways over the mat, and ends where it began.
pub struct Footage {
    upright: bool,
    mat: Texture,
    wood: Texture,
    rgb: Vec<u8>,
}

impl Footage {
    /// The time after which the film repeats.
    pub const SECONDS: f32 = 12.0;

    /// An `upright` camera looks along the mat, and the other kind across it.
    pub fn new(upright: bool) -> Self {
        Self {
            upright,
            mat: Texture::mat(),
            wood: Texture::wood(),
            rgb: Vec::new(),
        }
    }

    /// The width and height of a frame.
    pub fn size(&self) -> (usize, usize) {
        if self.upright { (640, 760) } else { (960, 640) }
    }

    fn viewpoint(&self, seconds: f32) -> Viewpoint {
        let (sin, cos) = (TAU * seconds / Self::SECONDS).sin_cos();
        let (width, height) = self.size();
        let (distance, side) = if self.upright {
            (0.45, FRAC_PI_2)
        } else {
            (0.42, 0.0)
        };
        Viewpoint {
            pose: Pose::orbit(distance + 0.01 * cos, 0.68 + 0.06 * cos, side + 0.16 * sin),
            lens: Intrinsics::centered(width, height, 900.0),
            mirrored: false,
        }
    }

    /// Fills `frame` with the picture at a time.
    pub fn draw(&mut self, seconds: f32, frame: &mut Frame) {
        let ((width, height), view) = (self.size(), self.viewpoint(seconds));
        let mut rgb = std::mem::take(&mut self.rgb);
        rgb.resize(3 * width * height, 0);
        for (y, row) in rgb.chunks_mut(3 * width).enumerate() {
            // The camera is level, so a row of pixels crosses the table in even steps.
            let [left, right] = [0.0, width as f32].map(|x| {
                let point = view.on_table(Vec2::new(x, y as f32));
                point.unwrap_or_default().xz()
            });
            let step = (right - left) / width as f32;
            for (x, pixel) in row.as_chunks_mut::<3>().0.iter_mut().enumerate() {
                let colour = self.colour_at(left + step * x as f32);
                *pixel = colour.to_array().map(|channel| channel as u8);
            }
        }
        frame.set_rgb(width, height, &rgb);
        self.rgb = rgb;
    }

    /// The red, green and blue, from 0 to 255, of the table at an x and z within 4 m of the mat.
    pub fn colour_at(&self, point: Vec2) -> Vec3 {
        let outside = (point.abs() - mat::SIZE / 2.0).max_element();
        let paper = || INK.lerp(PAPER, self.mat.at(point / mat::SIZE + 0.5));
        let wood = || {
            let shadow = (0.65 + outside / 0.012).min(1.0);
            WOOD[0].lerp(WOOD[1], self.wood.at(point / WOOD_REPEAT + 8.1)) * shadow
        };
        // The paper's edge is blurred over about a pixel.
        let colour = match outside / 0.0006 {
            ..=-1.0 => paper(),
            0.0.. => wood(),
            edge => wood().lerp(paper(), -edge),
        };
        // A lamp hangs over the mat.
        colour / (1.0 + 5.0 * point.length_squared())
    }
}

/// Shades from 0 to 1, which repeat in both directions.
struct Texture {
    width: usize,
    height: usize,
    shades: Vec<f32>,
}

impl Texture {
    fn new(width: usize, height: usize, shade: impl Fn(usize, usize) -> f32) -> Self {
        let shades = (0..width * height).map(|index| shade(index % width, index / width));
        Self {
            width,
            height,
            shades: shades.collect(),
        }
    }

    fn mat() -> Self {
        const FINE: usize = 4;
        let picture = mat::picture((FINE * MAT_TEXELS) as u32);
        Self::new(MAT_TEXELS, picture.height() as usize / FINE, |x, y| {
            let pixel = |i: usize| {
                let (x, y) = (FINE * x + i % FINE, FINE * y + i / FINE);
                f32::from(picture.get_pixel(x as u32, y as u32)[0]) / 255.0
            };
            (0..FINE * FINE).map(pixel).sum::<f32>() / (FINE * FINE) as f32
        })
    }

    fn wood() -> Self {
        let noise = |width: usize, height: usize| {
            let mut random = fastrand::Rng::with_seed(height as u64);
            Self {
                width,
                height,
                shades: (0..width * height).map(|_| random.f32()).collect(),
            }
        };
        let (bend, bands, fibres) = (noise(14, 9), noise(6, 70), noise(40, 260));
        let plank_width = WOOD_TEXELS / PLANKS;
        Self::new(WOOD_TEXELS, WOOD_TEXELS, |x, y| {
            let plank = (y / plank_width) as f32;
            let at = Vec2::new(x as f32, y as f32) / WOOD_TEXELS as f32 + plank * 0.37 + 1.0;
            let at = at + Vec2::Y * 0.025 * bend.at(at);
            let shade = 0.3 + 0.12 * (plank * 0.62).fract() + 0.3 * bands.at(at);
            let seam = if y % plank_width < 2 { 0.3 } else { 1.0 };
            (shade + 0.18 * fibres.at(at)) * seam
        })
    }

    /// The shade at a positive place, in widths and heights.
    fn at(&self, place: Vec2) -> f32 {
        let size = Vec2::new(self.width as f32, self.height as f32);
        let texel = (place * size - 0.5).max(Vec2::ZERO);
        let (x, y) = (texel.x as u32, texel.y as u32);
        let share = texel - Vec2::new(x as f32, y as f32);
        let pair = |first: u32, count: usize| {
            let first = (first % count as u32) as usize;
            [first, if first + 1 == count { 0 } else { first + 1 }]
        };
        let [left, right] = pair(x, self.width);
        let [upper, lower] = pair(y, self.height).map(|y| {
            let row = &self.shades[y * self.width..];
            row[left] + (row[right] - row[left]) * share.x
        });
        upper + (lower - upper) * share.y
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tracker;

    #[test]
    fn the_whole_mat_is_in_view_and_is_tracked_where_it_was_drawn() {
        for upright in [false, true] {
            let (mut footage, mut frame) = (Footage::new(upright), Frame::default());
            let (width, height) = footage.size();
            for seconds in [0.0, 3.0, 6.0, 9.0] {
                footage.draw(seconds, &mut frame);
                let seen = Tracker::default().track(&frame).expect("no mat").view;
                for (x, z) in [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)] {
                    let corner = Vec3::new(x * mat::SIZE.x, 0.0, z * mat::SIZE.y);
                    let [found, drawn] = [seen, footage.viewpoint(seconds)]
                        .map(|view| view.project(corner).unwrap());
                    assert!(found.distance(drawn) < 1.5, "{found} is not {drawn}");
                    let size = Vec2::new(width as f32, height as f32);
                    assert_eq!(drawn.clamp(Vec2::ZERO, size), drawn);
                }
            }
        }
    }
}
