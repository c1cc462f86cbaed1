//! Least squares in a few unknowns, and the median.

/// The sum of the products of two rows.
pub fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The normal equations of a least-squares problem in `N` unknowns.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Normal<const N: usize> {
    /// The sum of each row times its own transpose.
    pub matrix: [[f64; N]; N],
    /// The sum of each row times its value.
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
    pub fn add(&mut self, row: [f64; N], value: f64) {
        for (i, factor) in row.iter().enumerate() {
            for (entry, other) in self.matrix[i].iter_mut().zip(&row) {
                *entry += factor * other;
            }
            self.vector[i] += factor * value;
        }
    }

    /// Solves by elimination. `None` if the equations leave an unknown free.
    pub fn solve(mut self) -> Option<[f64; N]> {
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
pub fn median(values: &mut [f32]) -> Option<f32> {
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
}
