//! Measures where the edges of a tag's cells really lie.

use glam::{Mat3, Vec2};

use super::fit::{Equations, Measurement};
use super::pattern::{Edge, Pattern};
use crate::grey::Grey;

/// An edge fainter than this, in grey levels, is not measured.
const LEAST_CONTRAST: f32 = 6.0;
/// An edge this faint has half the weight of a strong one.
const FAINT: f32 = 30.0;
/// Narrower cells, in pixels, blur into their neighbours.
const LEAST_CELL: f32 = 1.1;

/// Measures a tag that lies within half a cell of its place plus `shift`.
pub(super) fn measure_tag(
    grey: Grey,
    homography: &Mat3,
    tag: &Pattern,
    shift: Vec2,
    into: &mut Equations,
) {
    let measure = |edge| measure(grey, homography, edge, tag.place.cell, shift);
    (into.measurements).extend(tag.edges.iter().filter_map(measure));
}

/// Finds where the picture is midway between the centres of the edge's two cells.
fn measure(grey: Grey, h: &Mat3, edge: &Edge, cell: f32, shift: Vec2) -> Option<Measurement> {
    let image = *h * (edge.middle + shift).extend(1.0);
    let depth = image.z.recip();
    let pixel = image.truncate() * depth;
    let derivative = |way: Vec2| {
        let change = *h * way.extend(0.0);
        (change.truncate() - pixel * change.z) * depth
    };
    let (across, along) = (derivative(edge.to_white), derivative(edge.to_white.perp()));
    // Pixels, at right angles to the edge, for each unit of the sheet.
    let scale = across.perp_dot(along).abs() / along.length();
    let (reach, way) = (scale * cell / 2.0, across / scale);
    let ends = [pixel - way * reach, pixel + way * reach];
    if !(reach >= LEAST_CELL / 2.0 && grey.contains(ends[0]) && grey.contains(ends[1])) {
        return None;
    }
    let mut step = (reach / 12.0).max(1.0).min(reach);
    let mut start = -step / 2.0;
    let [black, white, before, after] = grey.along(pixel, way, [-reach, reach, start, -start]);
    let (contrast, middle) = (white - black, (black + white) / 2.0);
    if contrast < LEAST_CONTRAST {
        return None;
    }
    let excess = |offset: f32| grey.along(pixel, way, [offset; 4])[0] - middle;
    let (mut before, mut after) = (before - middle, after - middle);
    while before > 0.0 && start > -reach {
        start -= step;
        (before, after) = (excess(start), before);
    }
    while after <= 0.0 && start + step < reach {
        start += step;
        (before, after) = (after, excess(start + step));
    }
    if before > 0.0 || after <= 0.0 {
        return None;
    }
    // The long steps across a large cell could hide a sharp edge anywhere between them.
    while step > 1.25 {
        step /= 2.0;
        match excess(start + step) {
            value if value > 0.0 => after = value,
            value => (start, before) = (start + step, value),
        }
    }
    let normal = edge.to_white * scale;
    let offset = start + step * before / (before - after) + normal.dot(shift);
    let weight = contrast * contrast / (contrast * contrast + FAINT * FAINT);
    Some(Measurement::new(edge.middle, normal, offset, weight))
}
