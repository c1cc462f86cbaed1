//! Finds the warp that puts measured edges where they were seen. A patch counts as two edges.

use glam::{DMat3, Mat3, Vec2};
use pokar_plumbing::{Normal, dot, median};
use wide::f32x8;

use crate::linear::slope;

/// The scatter of edges is never taken to be less than this, in pixels.
const LEAST_SCATTER: f32 = 0.04;
/// An edge this many times the scatter from the fit has no weight (Tukey's biweight).
const CUTOFF: f32 = 5.0;
const LEAST_EDGES: usize = 20;

/// A small homography of the sheet onto itself: its first eight entries by rows, less the identity.
pub(crate) type Warp = [f64; 8];

pub(crate) fn warp_matrix([a, b, c, d, e, f, g, h]: Warp) -> DMat3 {
    DMat3::from_cols_array(&[1.0 + a, d, g, b, 1.0 + e, h, c, f, 1.0])
}

pub(crate) fn warp_of(matrix: DMat3) -> Warp {
    let [a, d, g, b, e, h, c, f, _] = (matrix * matrix.z_axis.z.recip()).to_cols_array();
    [a - 1.0, b, c, d, e - 1.0, f, g, h]
}

/// One equation: how far a warp should carry an edge, in pixels.
pub(crate) struct Measurement {
    /// The pixels moved for each term of the warp.
    slopes: f32x8,
    offset: f32,
    weight: f32,
}

/// A warp, and how well the edges determine it.
pub(crate) struct Fit {
    pub warp: Warp,
    /// The inverse of the warp's covariance, if the edges' errors are independent.
    pub information: [[f64; 8]; 8],
    /// The number of edges that agree with it.
    pub support: f32,
    /// The typical distance that it moves an edge, in pixels.
    pub travel: f32,
}

#[derive(Default)]
pub(crate) struct Equations {
    pub measurements: Vec<Measurement>,
    misses: Vec<f32>,
}

impl Measurement {
    /// `normal` is how many pixels the edge at `place` moves for each unit of the sheet.
    #[inline]
    pub(crate) fn new(place: Vec2, normal: Vec2, offset: f32, weight: f32) -> Self {
        let (Vec2 { x, y }, Vec2 { x: u, y: v }, w) = (place, normal, -normal.dot(place));
        Self {
            slopes: f32x8::from_array([u * x, u * y, u, v * x, v * y, v, w * x, w * y]),
            offset,
            weight,
        }
    }
}

impl Fit {
    /// The standard deviation, in pixels, of where `homography` puts a place of the sheet.
    pub(crate) fn doubt(&self, homography: &Mat3, place: Vec2) -> f32 {
        let rows = slope(homography, place).transpose();
        let variance = |normal| {
            let slopes = Measurement::new(place, normal, 0.0, 0.0).slopes;
            let mut system = Normal::<8>::default();
            (system.matrix, system.vector) = (self.information, slopes.to_array().map(f64::from));
            let solved = system.solve();
            solved.map_or(f64::INFINITY, |solved| dot(&solved, &system.vector))
        };
        (variance(rows.x_axis) + variance(rows.y_axis)).sqrt() as f32
    }
}

impl Equations {
    /// Least squares, reweighted to shed the edges of whatever lies on the sheet.
    pub(crate) fn fit(&mut self) -> Option<Fit> {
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
