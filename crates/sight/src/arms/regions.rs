//! The connected parts of a mask.

use crate::grid::Grid;

/// Cells that touch one another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    pub cells: Vec<usize>,
    /// Those of them that lie at the frame's edge. For a hand with no arm to be seen, its last ones.
    pub rim: Vec<usize>,
}

/// A cell this near the frame's edge is at it. The outermost ones may never have been seen before.
const RIM: usize = 2;

/// The marked cells, region by region.
pub(super) fn regions_of(mut marked: Grid<bool>) -> Vec<Region> {
    let (width, height) = marked.size();
    let is_rim = |&index: &usize| {
        let (x, y) = (index % width, index / width);
        x.min(y) < RIM || x + RIM >= width || y + RIM >= height
    };
    let mut regions = Vec::new();
    for first in 0..marked.cells.len() {
        if !std::mem::take(&mut marked[first]) {
            continue;
        }
        let (mut cells, mut next) = (vec![first], 0);
        while let Some(&cell) = cells.get(next) {
            for neighbour in marked.around(cell) {
                if std::mem::take(&mut marked[neighbour]) {
                    cells.push(neighbour);
                }
            }
            next += 1;
        }
        let rim = cells.iter().copied().filter(is_rim).collect();
        regions.push(Region { cells, rim });
    }
    regions
}

/// Marks every cell within `reach` cells of a marked one, along either axis or both.
pub(super) fn spread(marked: &mut Grid<bool>, reach: usize) {
    let (width, before) = (marked.width, &mut Vec::new());
    let or = |to: &mut [bool], from: &[bool]| to.iter_mut().zip(from).for_each(|(a, b)| *a |= b);
    let mut reached = 0;
    while reached < reach {
        let step = (reached + 1)
            .min(reach - reached)
            .min(width.min(marked.height) - 1);
        before.clone_from(&marked.cells);
        for (row, old) in marked.cells.chunks_mut(width).zip(before.chunks(width)) {
            or(&mut row[step..], old);
            or(row, &old[step..]);
        }
        before.clone_from(&marked.cells);
        or(&mut marked.cells[step * width..], before);
        or(&mut marked.cells, &before[step * width..]);
        reached += step;
    }
}
