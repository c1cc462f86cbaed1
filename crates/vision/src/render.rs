//! Pictures of an anchor from a known viewpoint, for tests and demonstrations.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{Anchor, Frame, LONE_TAG_SIDE, Viewpoint, mat};

const PAPER: Vec3 = Vec3::splat(225.0);
const INK: Vec3 = Vec3::splat(28.0);
const WOOD: Vec3 = Vec3::new(124.0, 86.0, 56.0);
const ROOM: Vec3 = Vec3::new(52.0, 50.0, 56.0);

/// Fills `frame` with the anchor lying on a wooden table. [`Frame::lens`] is left as it was.
pub fn render(frame: &mut Frame, width: usize, height: usize, anchor: Anchor, view: &Viewpoint) {
    let sheet = match anchor {
        Anchor::Mat => mat::SIZE,
        Anchor::Tag(_) => Vec2::splat(1.5 * LONE_TAG_SIDE),
    };
    let color_at = |pixel: Vec2| match view.on_table(pixel).map(Vec3::xz) {
        None => ROOM,
        Some(point) if point.abs().cmpgt(sheet / 2.0).any() => {
            let plank = (point.y / 0.09).floor().rem_euclid(3.0);
            WOOD * (0.94 + 0.05 * plank)
        }
        Some(point) if anchor.tags().any(|tag| tag.is_ink(point)) => INK,
        Some(_) => PAPER,
    };
    let corners = |y: usize| -> Vec<Vec3> {
        let corner = |x: usize| color_at(Vec2::new(x as f32, y as f32) - 0.5);
        (0..=width).map(corner).collect()
    };
    let mut rgb = Vec::with_capacity(3 * width * height);
    let mut above = corners(0);
    for y in 0..height {
        let below = corners(y + 1);
        for x in 0..width {
            let mut color = above[x];
            if [above[x + 1], below[x], below[x + 1]] != [color; 3] {
                // A rank-one lattice gives an edge 21 levels, whichever way it runs.
                let spot = |i: u32| (Vec2::new(i as f32, (13 * i % 21) as f32) - 10.0) / 21.0;
                let pixel = Vec2::new(x as f32, y as f32);
                color = (0..21).map(|i| color_at(pixel + spot(i))).sum::<Vec3>() / 21.0;
            }
            rgb.extend(color.to_array().map(|channel| (channel + 0.5) as u8));
        }
        above = below;
    }
    frame.set_rgb(width, height, &rgb);
}
