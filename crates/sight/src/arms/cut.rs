//! Parts the cells into cover and table, letting sure cells speak for their unsure neighbours.
//!
//! This is belief propagation with two labels. A cell passes its evidence on to its neighbour, but
//! no more of it than the bond between them, so evidence spreads across a sleeve and stops at its edge.

use crate::grid::Grid;

const ROUNDS: usize = 2;
/// The share of a message that survives each cell. Without loss, loops would count evidence twice.
const CARRY: f32 = 0.8;

#[derive(Default)]
pub(super) struct Field {
    /// Above zero for a cover.
    pub evidence: Grid<f32>,
    /// The bond of each cell with the next in its row, and with the next in its column.
    pub across: Grid<f32>,
    pub down: Grid<f32>,
    /// What each cell has heard along its row, and along its column.
    from_row: Grid<f32>,
    from_column: Grid<f32>,
}

impl Field {
    pub(super) fn reset(&mut self, size: (usize, usize)) {
        for grid in [&mut self.evidence, &mut self.across, &mut self.down] {
            grid.fill(size, 0.0);
        }
        self.from_row.fill(size, 0.0);
        self.from_column.fill(size, 0.0);
    }

    /// Marks the cells that are covered.
    pub(super) fn cut(&mut self, covered: &mut Grid<bool>) {
        for _ in 0..ROUNDS {
            self.along_columns();
            self.along_rows();
        }
        covered.fill(self.evidence.size(), false);
        for (index, covered) in covered.cells.iter_mut().enumerate() {
            *covered = self.evidence[index] + self.from_row[index] + self.from_column[index] > 0.0;
        }
    }

    fn along_rows(&mut self) {
        let width = self.evidence.width;
        for (y, heard) in self.from_row.cells.chunks_mut(width).enumerate() {
            let [evidence, others, bonds] = [&self.evidence, &self.from_column, &self.across]
                .map(|grid| &grid.cells[y * width..][..width]);
            heard.fill(0.0);
            let (mut rightward, mut leftward) = (0.0, 0.0);
            for (x, back) in (1..width).zip((0..width - 1).rev()) {
                rightward = pass(
                    evidence[x - 1] + CARRY * others[x - 1] + rightward,
                    bonds[x - 1],
                );
                leftward = pass(
                    evidence[back + 1] + CARRY * others[back + 1] + leftward,
                    bonds[back],
                );
                heard[x] += rightward;
                heard[back] += leftward;
            }
        }
    }

    fn along_columns(&mut self) {
        let (width, height) = self.evidence.size();
        self.from_column.cells.fill(0.0);
        let mut sweep = |steps: &mut dyn Iterator<Item = (usize, usize)>| {
            let mut messages = vec![0.0; width];
            for (from, to) in steps {
                let [evidence, others] = [&self.evidence, &self.from_row]
                    .map(|grid| &grid.cells[from * width..][..width]);
                let bonds = &self.down.cells[from.min(to) * width..][..width];
                let heard = &mut self.from_column.cells[to * width..][..width];
                for (x, message) in messages.iter_mut().enumerate() {
                    *message = pass(evidence[x] + CARRY * others[x] + *message, bonds[x]);
                    heard[x] += *message;
                }
            }
        };
        sweep(&mut (1..height).map(|y| (y - 1, y)));
        sweep(&mut (1..height).rev().map(|y| (y, y - 1)));
    }
}

/// What crosses a bond. Comparisons make one instruction each, which `clamp` does not.
#[inline]
fn pass(belief: f32, bond: f32) -> f32 {
    let capped = if belief < bond { belief } else { bond };
    if capped > -bond { capped } else { -bond }
}
