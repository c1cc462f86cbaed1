//! What fills the free area in place of the felt: the camera's picture, or the mat itself.

use bevy::math::Mat3;
use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use pokar_vision::{Frame, mat};

use super::lens::scale_and_move;

/// A picture is enlarged to cover the free area, but to no more than this many times the size at
/// which all of it would show. A wide webcam in a tall window gets bars rather than lose the mat.
const MOST_CROP: f32 = 1.6;

/// Where a frame goes in the window, and the transform from its pixels to the window.
pub(super) fn place_picture(frame: &Frame, free: Rect) -> (Rect, Mat3) {
    let size = vec2(frame.width() as f32, frame.height() as f32);
    let ratios = free.size() / size;
    let scale = ratios.max_elem().min(MOST_CROP * ratios.min_elem());
    let rect = Rect::from_center_size(free.center(), size * scale);
    // A frame's first pixel has its centre, not its corner, at (0, 0).
    (
        rect,
        scale_and_move(scale, rect.min + Vec2::splat(scale / 2.0)),
    )
}

/// Four brackets in which to frame a QR code.
pub(super) fn viewfinder(free: Rect) -> Vec<Shape> {
    let half = 0.34 * free.size().min_elem();
    let mut shapes = Vec::new();
    for stroke in [
        Stroke::new(7.0, Color32::from_black_alpha(110)),
        Stroke::new(4.0, Color32::WHITE),
    ] {
        for side in [
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
        ] {
            let points = [vec2(0.68, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.68)];
            shapes.push(Shape::line(
                points
                    .map(|point| free.center() + point * side * half)
                    .to_vec(),
                stroke,
            ));
        }
    }
    shapes
}

/// The mat on white, as large as fits, turned on its side in a tall area.
pub(super) fn mat_picture(free: Rect) -> Shape {
    let upright = free.width() >= free.height();
    let size = vec2(mat::SIZE.x, mat::SIZE.y);
    let size = if upright { size } else { size.yx() };
    let sheet = Rect::from_center_size(free.center(), size * (free.size() / size).min_elem());
    let place = |point: Pos2| {
        sheet.lerp_inside(if upright {
            point.to_vec2()
        } else {
            vec2(1.0 - point.y, point.x)
        })
    };
    // One mesh, because shapes have soft edges that would leave seams between the cells.
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(free, Color32::WHITE);
    for [left, top, right, bottom] in mat::rectangles() {
        let rect = Rect::from_two_pos(place(pos2(left, top)), place(pos2(right, bottom)));
        mesh.add_colored_rect(rect, Color32::BLACK);
    }
    Shape::mesh(mesh)
}
