//! Homographies and small symmetric systems.

use glam::{DMat3, DVec2, Mat3, Vec2};

pub(crate) fn apply(homography: &Mat3, point: Vec2) -> Vec2 {
    let image = *homography * point.extend(1.0);
    image.truncate() / image.z
}

/// The homography that takes (0, 0), (1, 0), (1, 1) and (0, 1) to these corners.
pub(crate) fn square_to([a, b, c, d]: [Vec2; 4]) -> Mat3 {
    let (right, down, skew) = (b - c, d - c, a - b + c - d);
    let area = right.perp_dot(down);
    let (g, h) = (skew.perp_dot(down) / area, right.perp_dot(skew) / area);
    Mat3::from_cols(
        (b - a + g * b).extend(g),
        (d - a + h * d).extend(h),
        a.extend(1.0),
    )
}

/// The homography that best takes each pair's first point to its second.
pub(crate) fn fit_homography(pairs: impl Iterator<Item = (Vec2, Vec2)>) -> Option<DMat3> {
    let mut system = Normal::<8>::default();
    for (from, to) in pairs {
        let (DVec2 { x, y }, DVec2 { x: u, y: v }) = (from.as_dvec2(), to.as_dvec2());
        system.add([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y], u);
        system.add([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y], v);
    }
    let [a, b, c, d, e, f, g, h] = system.solve()?;
    Some(DMat3::from_cols_array(&[a, d, g, b, e, h, c, f, 1.0]))
}

pub(crate) fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The normal equations of a least-squares problem in `N` unknowns.
#[derive(Clone, Copy)]
pub(crate) struct Normal<const N: usize> {
    pub matrix: [[f64; N]; N],
    pub vector: [f64; N],
}

impl<const N: usize> Default for Normal<N> {
    fn default() -> Self {
        Self {
            matrix: [[0.0; N]; N],
            vector: [0.0; N],
        }
    }
}

impl<const N: usize> Normal<N> {
    /// Adds the equation `row · x = value`.
    pub(crate) fn add(&mut self, row: [f64; N], value: f64) {
        for (i, factor) in row.iter().enumerate() {
            for (entry, other) in self.matrix[i].iter_mut().zip(&row) {
                *entry += factor * other;
            }
            self.vector[i] += factor * value;
        }
    }

    /// Solves by elimination. `None` if the equations leave an unknown free.
    pub(crate) fn solve(mut self) -> Option<[f64; N]> {
        for i in 0..N {
            let row = self.matrix[i];
            if !row[i].is_finite() || row[i] <= 0.0 {
                return None;
            }
            for j in i + 1..N {
                let factor = self.matrix[j][i] / row[i];
                for (entry, pivot) in self.matrix[j].iter_mut().zip(&row) {
                    *entry -= factor * pivot;
                }
                self.vector[j] -= factor * self.vector[i];
            }
        }
        let mut x = [0.0; N];
        for i in (0..N).rev() {
            x[i] = (self.vector[i] - dot(&self.matrix[i], &x)) / self.matrix[i][i];
        }
        x.iter().all(|value| value.is_finite()).then_some(x)
    }
}

/// The middle value, or `None` of none. Reorders `values`.
pub(crate) fn median(values: &mut [f32]) -> Option<f32> {
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
}
