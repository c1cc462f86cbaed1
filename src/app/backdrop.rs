//! What egui paints in place of the table: a frame for a QR code, or the mat itself.

use bevy::prelude::{App, IntoScheduleConfigs, Res};
use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, pos2, vec2};
use pokar_screens::stage::Backdrop;
use pokar_vision::mat;

use super::frame::{AfterScreens, EachPass};
use super::screens::Staged;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(AfterScreens, paint.in_set(EachPass::Draw));
}

fn paint(staged: Res<Staged>) {
    match staged.backdrop {
        Backdrop::Scan => staged.paint_under(viewfinder(staged.free())),
        Backdrop::Mat => staged.paint_under(mat_picture(staged.free())),
        Backdrop::Table | Backdrop::Cards | Backdrop::Picture => {}
    }
}

/// Four brackets in which to frame a QR code.
fn viewfinder(free: Rect) -> Vec<Shape> {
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
fn mat_picture(free: Rect) -> Shape {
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
