//! Measures where the edges of cells really lie, and finds the warp that puts them there.

use glam::{DMat3, Mat3, Vec2};
use pokar_plumbing::{Normal, median};
use wide::f32x8;

use super::pattern::{Edge, Pattern};
use crate::grey::Grey;

/// An edge fainter than this, in grey levels, is not measured.
const LEAST_CONTRAST: f32 = 6.0;
/// An edge this faint has half the weight of a strong one.
const FAINT: f32 = 30.0;
/// Narrower cells, in pixels, blur into their neighbours.
const LEAST_CELL: f32 = 1.1;
/// The scatter of edges is never taken to be less than this, in pixels.
const LEAST_SCATTER: f32 = 0.04;
/// An edge this many times the scatter from the fit has no weight (Tukey's biweight).
const CUTOFF: f32 = 5.0;
const LEAST_EDGES: usize = 20;

/// A small homography of the sheet onto itself: its first eight entries by rows, less the identity.
pub(super) type Warp = [f64; 8];

pub(super) fn warp_matrix([a, b, c, d, e, f, g, h]: Warp) -> DMat3 {
    DMat3::from_cols_array(&[1.0 + a, d, g, b, 1.0 + e, h, c, f, 1.0])
}

pub(super) fn warp_of(matrix: DMat3) -> Warp {
    let [a, d, g, b, e, h, c, f, _] = (matrix * matrix.z_axis.z.recip()).to_cols_array();
    [a - 1.0, b, c, d, e - 1.0, f, g, h]
}

/// One equation: how far a warp should carry an edge, in pixels.
struct Measurement {
    /// The pixels moved for each term of the warp.
    slopes: f32x8,
    offset: f32,
    weight: f32,
}

/// A warp, and how well the edges determine it.
pub(super) struct Fit {
    pub warp: Warp,
    /// The inverse of the warp's covariance, if the edges' errors are independent.
    pub information: [[f64; 8]; 8],
    /// The number of edges that agree with it.
    pub support: f32,
    /// The typical distance that it moves an edge, in pixels.
    pub travel: f32,
}

#[derive(Default)]
pub(super) struct Edges {
    measurements: Vec<Measurement>,
    misses: Vec<f32>,
}

impl Edges {
    pub(super) fn clear(&mut self) {
        self.measurements.clear();
    }

    /// Measures a tag that lies within half a cell of its place plus `shift`.
    pub(super) fn measure(&mut self, grey: Grey, homography: &Mat3, tag: &Pattern, shift: Vec2) {
        let measure = |edge| measure(grey, homography, edge, tag.place.cell, shift);
        self.measurements
            .extend(tag.edges.iter().filter_map(measure));
    }

    /// Least squares, reweighted to shed the edges of whatever lies on the sheet.
    pub(super) fn fit(&mut self) -> Option<Fit> {
        let mut warp = [0.0; 8];
        let mut scatter = self.typical(|edge| edge.offset)?;
        let mut fit = None;
        for round in 0..4 {
            let terms = f32x8::from_array(warp.map(|term| term as f32));
            let miss = |edge: &Measurement| edge.offset - (edge.slopes * terms).reduce_add();
            let mut rows = [f32x8::splat(0.0); 9];
            let mut support = 0.0;
            for edge in &self.measurements {
                // A tag found far from its place has yet to have its say in the first round.
                let error = if round == 0 { 0.0 } else { miss(edge) };
                let trust = (1.0 - (error / (CUTOFF * scatter)).powi(2))
                    .max(0.0)
                    .powi(2);
                let weighted = edge.slopes * (trust * edge.weight);
                for (row, &slope) in rows.iter_mut().zip(edge.slopes.as_array()) {
                    *row += weighted * slope;
                }
                rows[8] += weighted * edge.offset;
                support += trust;
            }
            let rows = rows.map(|row| row.to_array().map(f64::from));
            let mut system = Normal::<8>::default();
            (system.matrix, system.vector) = (std::array::from_fn(|i| rows[i]), rows[8]);
            // Terms that the visible edges leave free stay as they were.
            (0..8).for_each(|i| system.matrix[i][i] *= 1.0 + 1e-6);
            warp = system.solve()?;
            let terms = f32x8::from_array(warp.map(|term| term as f32));
            let moved = |edge: &Measurement| (edge.slopes * terms).reduce_add();
            let before = scatter;
            scatter = self.typical(|edge| edge.offset - moved(edge))?;
            let variance = f64::from(scatter * scatter);
            fit = Some((system.matrix.map(|row| row.map(|v| v / variance)), support));
            if round > 0 && scatter > 0.9 * before {
                break;
            }
        }
        let (information, support) = fit.filter(|fit| fit.1 >= LEAST_EDGES as f32)?;
        let terms = f32x8::from_array(warp.map(|term| term as f32));
        let travel = self.typical(|edge| (edge.slopes * terms).reduce_add())?;
        Some(Fit {
            warp,
            information,
            support,
            travel,
        })
    }

    /// The standard deviation of `value` about zero, judged by its median so as to ignore outliers.
    fn typical(&mut self, value: impl Fn(&Measurement) -> f32) -> Option<f32> {
        let some = self
            .measurements
            .iter()
            .step_by(self.measurements.len() / 128 + 1);
        self.misses.clear();
        self.misses.extend(some.map(|edge| value(edge).abs()));
        Some((1.48 * median(&mut self.misses)?).max(LEAST_SCATTER))
    }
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
    let (Vec2 { x, y }, normal) = (edge.middle, edge.to_white * scale);
    let (u, v, w) = (normal.x, normal.y, -normal.dot(edge.middle));
    Some(Measurement {
        slopes: f32x8::from_array([u * x, u * y, u, v * x, v * y, v, w * x, w * y]),
        offset: start + step * before / (before - after) + normal.dot(shift),
        weight: contrast * contrast / (contrast * contrast + FAINT * FAINT),
    })
}
