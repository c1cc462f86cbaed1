//! One tag at a known place on a sheet, and its cells.

use glam::Vec2;

use crate::codes::CODES;

/// The cells along a tag's side: six of code, and a black and a white border at each end.
pub(crate) const GRID: usize = 10;

/// An upright tag, in sheet coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub id: u16,
    pub center: Vec2,
    /// The width of one cell.
    pub cell: f32,
}

impl Placed {
    /// `side` is the width of the black square.
    pub(crate) const fn new(id: u16, x: f32, y: f32, side: f32) -> Self {
        Self {
            id,
            center: Vec2::new(x, y),
            cell: side / 8.0,
        }
    }

    /// The corners of the black square, clockwise from the top left.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        [(0.5, 0.5), (8.5, 0.5), (8.5, 8.5), (0.5, 8.5)].map(|(x, y)| self.point(x, y))
    }

    /// The place of a cell's centre; fractions lie between cells.
    pub(crate) fn point(&self, column: f32, row: f32) -> Vec2 {
        self.center + (Vec2::new(column, row) - 4.5) * self.cell
    }

    pub(crate) fn is_white(&self, column: usize, row: usize) -> bool {
        match (column, row) {
            (2..=7, 2..=7) => {
                CODES[usize::from(self.id)] >> (35 - (6 * (row - 2) + column - 2)) & 1 == 1
            }
            (1..=8, 1..=8) => false,
            _ => true,
        }
    }

    pub(crate) fn is_ink(&self, point: Vec2) -> bool {
        let cell = (point - self.center) / self.cell + 5.0;
        !self.is_white(cell.x as usize, cell.y as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tag_0_is_drawn_upright_as_the_family_has_it() {
        let tag = Placed::new(0, 0.0, 0.0, 1.0);
        let cell = |x, y| if tag.is_white(x, y) { '.' } else { '#' };
        let rows = [1, 2, 3, 7].map(|y| (0..GRID).map(|x| cell(x, y)).collect::<String>());
        assert_eq!(
            rows,
            [".########.", ".#..#.#.#.", ".##...#.#.", ".####.###."]
        );
    }
}
