//! Paints a frame's shapes without a GPU, and holds the picture to its reference.

#[path = "../../../../tests/pictures/compare.rs"]
mod compare;

use egui::emath::GuiRounding;
use egui::epaint::{ClippedPrimitive, ClippedShape, Primitive, Vertex};
use egui::{Color32, ColorImage, Pos2, Rect, Shape, pos2};
use image::{Rgb, RgbImage};

use self::compare::Tolerance;
use super::driver::Device;

/// Enough for another processor's rounding, and less than one changed digit.
const TOLERANCE: Tolerance = Tolerance {
    levels: 8,
    pixels: 6,
};
/// Stands for the 3D table or the camera's picture, which the window's own tests compare.
const STAGE: Rgb<u8> = Rgb([24, 104, 72]);

impl Device {
    /// Says how the last frame differs from the reference for `screen`, if it does.
    pub(super) fn compare(&self, screen: &str) -> Option<String> {
        let name = screen.replace(' ', "-");
        let picture = self.picture();
        compare::check(&name, picture.dimensions(), &picture, TOLERANCE)
    }

    fn picture(&self) -> RgbImage {
        let ctx = &self.harness.ctx;
        let mut shapes = self.harness.output().shapes.clone();
        shapes.retain(|shape| !is_secret(shape));
        let size = ctx.viewport_rect().size();
        let mut picture = RgbImage::from_pixel(size.x as u32, size.y as u32, STAGE);
        let atlas = ctx.fonts(|fonts| fonts.image());
        // The first is the test harness's own ground.
        for ClippedPrimitive {
            clip_rect,
            primitive,
        } in ctx.tessellate(shapes.split_off(1), 1.0)
        {
            let Primitive::Mesh(mesh) = primitive else {
                continue;
            };
            let clip = clip_rect.round_to_pixels(1.0);
            for corners in mesh.triangles() {
                let corners = corners.map(|index| mesh.vertices[index as usize]);
                fill(
                    &mut picture,
                    corners,
                    clip.intersect(ctx.viewport_rect()),
                    &atlas,
                );
            }
        }
        picture
    }
}

/// An invite's QR code and short code, which are new on every run.
fn is_secret(ClippedShape { shape, .. }: &ClippedShape) -> bool {
    match shape {
        Shape::Mesh(mesh) => mesh.vertices.iter().all(|v| v.color == Color32::BLACK),
        Shape::Text(run) => run.galley.text().starts_with("127.0.0.1"),
        _ => false,
    }
}

/// Blends one triangle into the pixels whose middles it covers.
fn fill(picture: &mut RgbImage, corners: [Vertex; 3], clip: Rect, atlas: &ColorImage) {
    let [a, b, c] = corners.map(|corner| corner.pos);
    let area = side(a, b, c.x.into(), c.y.into());
    let bounds = Rect::from_points(&[a, b, c]).intersect(clip);
    if area == 0.0 || !bounds.is_positive() {
        return;
    }
    let edges = [(b, c), (c, a), (a, b)];
    let colour_at = |x: f64, y: f64| {
        let shares = edges.map(|(from, to)| (side(from, to, x, y) / area) as f32);
        let mix = |value: &dyn Fn(&Vertex) -> f32| -> f32 {
            (0..3).map(|i| shares[i] * value(&corners[i])).sum()
        };
        let ink = texel(atlas, pos2(mix(&|v| v.uv.x), mix(&|v| v.uv.y)));
        [0, 1, 2, 3]
            .map(|i| (mix(&|v| f32::from(v.color[i])) * f32::from(ink[i]) / 255.0 + 0.5) as u32)
    };
    let is_flat = corners
        .iter()
        .all(|v| (v.uv, v.color) == (corners[0].uv, corners[0].color));
    let flat = is_flat.then(|| colour_at(a.x.into(), a.y.into()));
    let width = picture.width() as usize;
    for row in bounds.top().floor() as usize..bounds.bottom().ceil() as usize {
        // A hair off the middle, so that no corner lies on the row.
        let y = row as f64 + 0.500_031;
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        for (from, to) in edges {
            // Downwards, so that two triangles agree on the edge between them.
            let (from, to) = if from.y < to.y {
                (from, to)
            } else {
                (to, from)
            };
            if (f64::from(from.y)..f64::from(to.y)).contains(&y) {
                let slope = f64::from(to.x - from.x) / f64::from(to.y - from.y);
                let x = f64::from(from.x) + slope * (y - f64::from(from.y));
                (left, right) = (left.min(x), right.max(x));
            }
        }
        let first = left.max(clip.left().into()).round() as usize;
        let end = right.min(clip.right().into()).round() as usize;
        let levels: &mut [u8] = picture;
        let pixels = levels.as_chunks_mut::<3>().0;
        for x in first..end {
            let [r, g, b, alpha] = match flat {
                Some(colour) => colour,
                None => colour_at(x as f64 + 0.5, y),
            };
            let pixel = &mut pixels[row * width + x];
            let over = |added: u32, level: u8| {
                (added + (u32::from(level) * (255 - alpha) + 127) / 255).min(255) as u8
            };
            *pixel = match alpha {
                255.. => [r as u8, g as u8, b as u8],
                _ => [over(r, pixel[0]), over(g, pixel[1]), over(b, pixel[2])],
            };
        }
    }
}

/// Twice the signed area of the triangle from an edge to a point.
fn side(from: Pos2, to: Pos2, x: f64, y: f64) -> f64 {
    let [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(f64::from);
    (right - left) * (y - top) - (bottom - top) * (x - left)
}

/// The nearest will do, since egui puts letters on whole pixels.
fn texel(atlas: &ColorImage, uv: Pos2) -> Color32 {
    let index = |share: f32, count: usize| ((share * count as f32) as usize).min(count - 1);
    atlas[(index(uv.x, atlas.width()), index(uv.y, atlas.height()))]
}

#[test]
fn one_changed_digit_fails_and_is_marked_until_the_reference_is_renewed() {
    let picture = |ante: &str| {
        let mut settings = pokar_table::Settings::default();
        settings.blinds = format!("5/10/{ante}").parse().unwrap();
        let mut device = Device::hotseat(&["Ann", "Bo"], settings);
        device.see("Deal hand 1");
        device.pause();
        device.picture()
    };
    let folder = tempfile::tempdir().unwrap();
    let check = |picture: &RgbImage, renew| {
        compare::check_at(&folder.path().join("a.png"), picture, TOLERANCE, renew)
    };
    let (eight, nine) = (picture("8"), picture("9"));
    assert!(check(&eight, false).unwrap().contains("cannot read"));
    assert_eq!(check(&eight, true), None);
    assert_eq!(check(&picture("8"), false), None);

    assert!(check(&nine, false).unwrap().contains("pixels differ"));
    let marks = image::open(folder.path().join("a.diff.png")).unwrap();
    let marks = marks.into_rgb8();
    let mut marked = marks
        .enumerate_pixels()
        .filter(|at| at.2.0 == [255, 0, 255]);
    assert!(marked.clone().count() > 0 && marked.all(|(_, y, _)| y < 60));
    assert_eq!((check(&nine, true), check(&nine, false)), (None, None));
}
