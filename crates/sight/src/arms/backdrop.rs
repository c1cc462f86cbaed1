//! The table as it looks with no arm over it, learnt from the frames.
//!
//! It is kept on a canvas, which is one of the camera's views with a margin round it. Each frame is
//! laid on the canvas by a homography, so a camera that sways or is bumped loses nothing.

use pokar_plumbing::median;
use pokar_vision::glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::grid::{Colour, Grid, Picture, brightness, moved};

/// The cells of canvas on each side of the view that it was made for.
const MARGIN: usize = 24;
/// Two colours that differ by less than this in each channel are one surface.
const ALIKE: f32 = 14.0;

/// How a cell of the frame bears on the backdrop.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Lesson {
    /// An arm is there, or its shadow may be.
    #[default]
    None,
    /// It is the table, whose noise is averaged out and whose light may drift.
    Gradual,
    /// Something now lies there, or no longer does.
    Laid,
    /// What was learnt was never the table.
    Afresh,
}

#[derive(Default)]
pub(super) struct Backdrop {
    /// The fourth number is one where the table has been seen, and otherwise zero.
    top: Picture,
    /// What lay there before the cards, so that it is known again when they are swept away.
    under: Picture,
    /// From the frame's cells.
    pub to_canvas: Mat3,
    /// The frame's exposure, as a multiple of the canvas's.
    pub gain: Colour,
    /// What the frame should show.
    pub expected: Picture,
    /// The correction for each cell of the frame, and in the fourth number its [`Lesson`]'s rate.
    errors: Picture,
}

impl Backdrop {
    /// Forgets all, and takes `picture` for the table.
    pub(super) fn start(&mut self, picture: &Picture) {
        let size = (picture.width + 2 * MARGIN, picture.height + 2 * MARGIN);
        self.top.fill(size, Vec4::ZERO);
        for (y, row) in picture.cells.chunks(picture.width).enumerate() {
            self.top.cells[(y + MARGIN) * size.0 + MARGIN..][..row.len()].copy_from_slice(row);
        }
        self.under.clone_from(&self.top);
        self.expected.clone_from(picture);
        (self.to_canvas, self.gain) = (home(), Colour::ONE);
    }

    /// What a place of the canvas would look like now, if it has been seen.
    pub(super) fn at(&self, place: Vec2) -> Option<Colour> {
        self.lit(self.top.between(place))
    }

    /// Likewise for what lay at a cell of the frame before.
    pub(super) fn beneath(&self, cell: Vec2) -> Option<Colour> {
        self.lit(self.under.between(moved(&self.to_canvas, cell)))
    }

    #[inline]
    fn lit(&self, learnt: Vec4) -> Option<Colour> {
        (learnt.w > 0.99).then(|| (Colour::from_vec4(learnt) * self.gain).min(Colour::splat(255.0)))
    }

    /// Lays the canvas out afresh if the view is leaving it. Returns how its places moved.
    pub(super) fn follow(&mut self, picture: &Picture) -> Mat3 {
        let (far, limit) = (picture.extent(), self.top.extent());
        let is_on = |corner: Vec2| {
            let place = moved(&self.to_canvas, corner * far);
            let from_home = place - corner * far - MARGIN as f32;
            from_home.abs().max_element() < MARGIN as f32 && place.cmplt(limit).all()
        };
        if [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
            .into_iter()
            .all(is_on)
        {
            return Mat3::IDENTITY;
        }
        let to_old = self.to_canvas * home().inverse();
        for layer in [&mut self.top, &mut self.under] {
            let old = layer.clone();
            for (index, cell) in layer.cells.iter_mut().enumerate() {
                let place = moved(&to_old, old.place(index));
                let learnt = old.nearest(place).map(|_| old.between(place));
                *cell = learnt.filter(|learnt| learnt.w > 0.99).unwrap_or_default();
            }
        }
        self.to_canvas = home();
        to_old.inverse()
    }

    /// Measures the exposure where no arm was, and fills [`Self::expected`].
    pub(super) fn expect(&mut self, picture: &Picture, busy: &Grid<bool>) {
        let mut ratios = [const { Vec::new() }; 3];
        for index in (0..picture.cells.len()).step_by(37).filter(|&i| !busy[i]) {
            let learnt = self
                .top
                .between(moved(&self.to_canvas, picture.place(index)));
            for (channel, ratios) in ratios.iter_mut().enumerate() {
                let seen = picture[index][channel];
                if learnt.w > 0.99 && learnt[channel] > 12.0 && seen < 248.0 {
                    ratios.push(seen / learnt[channel]);
                }
            }
        }
        for (channel, ratios) in ratios.iter_mut().enumerate().filter(|r| r.1.len() > 40) {
            self.gain[channel] = median(ratios).unwrap_or(1.0).clamp(0.1, 10.0);
        }
        let mut expected = std::mem::take(&mut self.expected);
        for (y, row) in expected.cells.chunks_mut(picture.width).enumerate() {
            let start = self.to_canvas * Vec3::new(0.0, y as f32, 1.0);
            for (x, cell) in row.iter_mut().enumerate() {
                let place = start + self.to_canvas.x_axis * x as f32;
                *cell = match self.at(place.truncate() / place.z) {
                    Some(colour) => colour.extend(1.0),
                    None => picture[y * picture.width + x].with_w(0.0),
                };
            }
        }
        self.expected = expected;
    }

    /// Takes each cell's lesson. A gradual one closes this share of the gap.
    pub(super) fn learn(&mut self, picture: &Picture, lessons: &Grid<Lesson>, rate: f32) {
        self.errors.fill(picture.size(), Vec4::ZERO);
        for (index, error) in self.errors.cells.iter_mut().enumerate() {
            // A cell that is burnt out says nothing of its colour.
            if lessons[index] == Lesson::Gradual && picture.colour(index).max_element() < 250.0 {
                let gap = picture.colour(index) - self.expected.colour(index);
                *error = (gap * rate / self.gain).extend(0.0);
            }
        }
        let (from_canvas, gain) = (self.to_canvas.inverse(), self.gain.extend(1.0));
        let rows = self.top.cells.chunks_mut(self.top.width);
        for (y, rows) in rows
            .zip(self.under.cells.chunks_mut(self.top.width))
            .enumerate()
        {
            let start = from_canvas * Vec3::new(0.0, y as f32, 1.0);
            for (x, (top, under)) in rows.0.iter_mut().zip(rows.1).enumerate() {
                let place = start + from_canvas.x_axis * x as f32;
                let cell = place.xy() / place.z;
                match lessons.nearest(cell) {
                    None | Some(Lesson::None) => {}
                    Some(Lesson::Gradual) if top.w > 0.0 => {
                        let is_bare = (*top - *under).xyz().abs().max_element() < ALIKE;
                        // The gap is added, and not the picture, which resampling would blur.
                        *top += self.errors.between(cell);
                        if is_bare {
                            *under = *top;
                        }
                    }
                    Some(Lesson::Laid) if top.w > 0.0 => *top = picture.between(cell) / gain,
                    Some(_) => {
                        *top = picture.between(cell) / gain;
                        *under = *top;
                    }
                }
            }
        }
    }

    /// The noise in a cell's brightness, from how far the frame is from what was expected.
    pub(super) fn noise(&self, picture: &Picture) -> f32 {
        let gap = |index| brightness(picture.colour(index) - self.expected.colour(index)).abs();
        let mut gaps: Vec<f32> = (0..picture.cells.len()).step_by(37).map(gap).collect();
        1.5 * median(&mut gaps).unwrap_or(0.0)
    }
}

/// From the view that the canvas was made for.
fn home() -> Mat3 {
    Mat3::from_translation(Vec2::splat(MARGIN as f32))
}
