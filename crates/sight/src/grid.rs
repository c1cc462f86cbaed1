//! A frame as coarse cells, on which arms are found and followed.
//!
//! Cells run right and down, and their centres are at whole coordinates.

use std::ops::{Index, IndexMut};

use pokar_vision::Frame;
use pokar_vision::glam::{Mat3, Vec2, Vec3, Vec3A, Vec4};

/// A frame's longer side is cut into at most this many cells.
const MOST_CELLS: usize = 360;

/// Gamma-encoded red, green and blue, from 0 to 255. A shadow scales all three alike.
pub(crate) type Colour = Vec3A;

pub(crate) fn brightness(colour: Colour) -> f32 {
    colour.dot(Vec3A::new(0.299, 0.587, 0.114))
}

/// Where a homography takes a point.
pub(crate) fn moved(homography: &Mat3, point: Vec2) -> Vec2 {
    let image = *homography * point.extend(1.0);
    image.truncate() / image.z
}

/// One value for each cell, row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// Sets the size and every cell, keeping the memory.
    pub(crate) fn fill(&mut self, (width, height): (usize, usize), value: T) {
        (self.width, self.height) = (width, height);
        self.cells.clear();
        self.cells.resize(width * height, value);
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub(crate) fn extent(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// Where the cell with this index lies.
    pub(crate) fn place(&self, index: usize) -> Vec2 {
        Vec2::new((index % self.width) as f32, (index / self.width) as f32)
    }

    /// The cells beside one: left, right, above and below. At an edge it is its own neighbour.
    pub(crate) fn around(&self, index: usize) -> [usize; 4] {
        let (x, y) = (index % self.width, index / self.width);
        [
            index - usize::from(x > 0),
            index + usize::from(x + 1 < self.width),
            index - self.width * usize::from(y > 0),
            index + self.width * usize::from(y + 1 < self.height),
        ]
    }

    /// The cell nearest to a place, if that is on the grid.
    pub(crate) fn nearest(&self, at: Vec2) -> Option<T> {
        let at = at + 0.5;
        let inside = at.cmpge(Vec2::ZERO).all() && at.cmplt(self.extent()).all();
        inside.then(|| self.cells[at.y as usize * self.width + at.x as usize])
    }
}

impl<T: Copy + Into<Vec4>> Grid<T> {
    /// The value between cells. Beyond the grid, its edge repeats. It needs two cells each way.
    #[inline]
    pub(crate) fn between(&self, at: Vec2) -> Vec4 {
        let at = at.max(Vec2::ZERO).min(self.extent() - 1.001);
        let (x, y) = (at.x as i32, at.y as i32);
        let share = at - Vec2::new(x as f32, y as f32);
        let first = y as usize * self.width + x as usize;
        let row = |index: usize| {
            let [left, right]: [Vec4; 2] = [self.cells[index].into(), self.cells[index + 1].into()];
            left + (right - left) * share.x
        };
        let (upper, lower) = (row(first), row(first + self.width));
        upper + (lower - upper) * share.y
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.cells[index]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.cells[index]
    }
}

/// A frame's mean colour in each cell. The fourth number is one.
pub(crate) type Picture = Grid<Vec4>;

/// How many pixels wide a frame's cells are. It is even, as the chroma needs.
pub(crate) fn cell_side(frame: &Frame) -> usize {
    2 * (frame.width().max(frame.height()).div_ceil(2 * MOST_CELLS)).max(1)
}

/// From a frame's pixels to its cells.
pub(crate) fn to_cells(frame: &Frame) -> Mat3 {
    let side = cell_side(frame) as f32;
    Mat3::from_scale_angle_translation(Vec2::splat(1.0 / side), 0.0, Vec2::splat(0.5 / side - 0.5))
}

impl Picture {
    pub(crate) fn shrink(&mut self, frame: &Frame) {
        let side = cell_side(frame);
        self.fill((frame.width() / side, frame.height() / side), Vec4::ZERO);
        let to_rgb = frame.colors.to_rgb();
        let scale = Vec3::new(1.0, 4.0, 4.0) / (255 * side * side) as f32;
        let (mut luma, mut chroma) = (Vec::new(), Vec::new());
        let chroma_row = 2 * frame.chroma_size().0;
        for (y, row) in self.cells.chunks_mut(self.width.max(1)).enumerate() {
            add_rows(&mut luma, frame.luma(), frame.width(), y * side, side);
            add_rows(
                &mut chroma,
                frame.chroma(),
                chroma_row,
                y * side / 2,
                side / 2,
            );
            let columns = luma.chunks_exact(side).zip(chroma.chunks_exact(side));
            for (cell, (luma, chroma)) in row.iter_mut().zip(columns) {
                let mut sums = [0_u32; 3];
                for (luma, chroma) in luma
                    .as_chunks::<2>()
                    .0
                    .iter()
                    .zip(chroma.as_chunks::<2>().0)
                {
                    sums[0] += u32::from(luma[0] + luma[1]);
                    sums[1] += u32::from(chroma[0]);
                    sums[2] += u32::from(chroma[1]);
                }
                let mean = Vec3::from(sums.map(|sum| sum as f32)) * scale;
                let colour = to_rgb.transform_point3a(mean.into()) * 255.0;
                *cell = colour.max(Colour::ZERO).extend(1.0);
            }
        }
    }

    #[inline]
    pub(crate) fn colour(&self, index: usize) -> Colour {
        Colour::from_vec4(self.cells[index])
    }

    /// How fast the brightness rises, across and down, at a cell.
    pub(crate) fn slope(&self, index: usize) -> Vec2 {
        let [left, right, up, down] = self.around(index).map(|cell| self.colour(cell));
        Vec2::new(brightness(right - left), brightness(down - up)) / 2.0
    }
}

/// Sets `sums` to the sum of `count` rows of a plane.
fn add_rows(sums: &mut Vec<u16>, plane: &[u8], width: usize, first: usize, count: usize) {
    sums.clear();
    sums.resize(width, 0);
    for row in plane[first * width..].chunks_exact(width).take(count) {
        for (sum, &byte) in sums.iter_mut().zip(row) {
            *sum += u16::from(byte);
        }
    }
}
