//! Finds hands and arms, by comparing each frame with the table that should be there.
//!
//! What reaches in from the frame's edge is an arm. What stays behind is learnt as part of the table.

mod backdrop;
mod cut;
mod evidence;
mod regions;
mod register;
mod sorting;

use std::time::Duration;

use pokar_vision::glam::Mat3;
use pokar_vision::{Fix, Frame, Mask};

use self::backdrop::{Backdrop, Lesson};
use self::cut::Field;
pub(crate) use self::regions::Region;
use self::regions::regions_of;
use self::register::{farthest, register};
use crate::grid::{Colour, Grid, Picture, brightness, moved, to_cells};
use crate::ground::Ground;

/// A frame with fewer cells than this along a side is not looked at.
const LEAST_SIDE: usize = 16;
/// The fewest cells of a change that is reported.
const LEAST_CHANGE: usize = 12;
/// When more of the frame than this has changed, it is the light or the view that has.
const UPHEAVAL: f32 = 0.62;
/// The share of the gap that the backdrop closes in each frame, with and without an arm in view.
const RATES: (f32, f32) = (0.03, 0.12);
/// The anchor is where it was if the camera has moved by fewer cells than this.
const STEADY: f32 = 2.5;
/// It is forgotten when for so long nothing has shown whether the camera has.
const BLIND: Duration = Duration::from_millis(600);

/// Follows one camera.
#[derive(Default)]
pub(crate) struct ArmSpotter {
    backdrop: Backdrop,
    pub picture: Picture,
    /// The frame before, and the homography from this frame's cells to its cells.
    pub before: (Picture, Mat3),
    /// The arms, and the cells in which the table itself changed.
    pub arms: Vec<Region>,
    pub changed: Vec<usize>,
    /// The table is being learnt from the start.
    pub is_new: bool,
    /// The cells on or near an arm.
    pub busy: Grid<bool>,
    /// The last sure sighting, with the homographies from the mat and from its frame to the canvas.
    anchor: Option<(Fix, Mat3, Mat3)>,
    /// When the view was last known for the same.
    recognised: Duration,
    /// For how many frames each covered cell has not changed.
    still: Grid<u16>,
    /// For each cell, the number of its arm from 1, or else 0.
    numbers: Grid<u8>,
    /// For each arm, the frames for which it has been seen in moving parts.
    broken: Vec<u8>,
    /// The frames until each cell's change is news again.
    reported: Grid<u8>,
    covered: Grid<bool>,
    lessons: Grid<Lesson>,
    field: Field,
}

impl ArmSpotter {
    /// Looks at the camera's next frame.
    pub(crate) fn look(&mut self, frame: &Frame, sighting: Option<Fix>) {
        std::mem::swap(&mut self.picture, &mut self.before.0);
        self.picture.shrink(frame);
        let size = self.picture.size();
        let sure = sighting.filter(|sighting| !sighting.coasting);
        let from_mat = sure.map(|sure| to_cells(frame) * Ground::new(&sure.view).to_pixels);
        self.is_new = size != self.before.0.size() || size.0.min(size.1) < LEAST_SIDE;
        if !self.is_new {
            self.align(from_mat, frame.time);
            self.is_new = !self.compare();
        }
        if self.is_new {
            self.start();
        }
        let to_canvas = self.backdrop.to_canvas;
        if let Some((sighting, from_mat)) = sure.zip(from_mat) {
            self.anchor = Some((sighting, to_canvas * from_mat, to_canvas));
        }
    }

    /// Where the anchor last was, if the camera has stayed put since. Cards and hands can hide it.
    pub(crate) fn remembered(&self) -> Option<Fix> {
        let (mut sighting, _, to_canvas) = self.anchor?;
        let moved = farthest(
            &(to_canvas.inverse() * self.backdrop.to_canvas),
            &self.picture,
        );
        sighting.coasting = true;
        (moved < STEADY).then_some(sighting)
    }

    pub(crate) fn mask(&self) -> Mask {
        let levels = self
            .numbers
            .cells
            .iter()
            .map(|&arm| 255 * u8::from(arm > 0));
        Mask::new(self.numbers.width, levels.collect())
    }

    fn start(&mut self) {
        let size = self.picture.size();
        if size.0.min(size.1) > 0 {
            self.backdrop.start(&self.picture);
        }
        self.busy.fill(size, false);
        self.numbers.fill(size, 0);
        self.reported.fill(size, 0);
        self.still.fill(size, 0);
        self.arms.clear();
        self.changed.clear();
        (self.anchor, self.before.1) = (None, Mat3::IDENTITY);
    }

    fn align(&mut self, from_mat: Option<Mat3>, time: Duration) {
        let guess = self.anchor.zip(from_mat);
        let guess = guess.map(|((_, mat_to_canvas, _), now)| mat_to_canvas * now.inverse());
        let (to_canvas, is_borne_out) = register(&self.picture, &self.busy, &self.backdrop, guess);
        if is_borne_out || from_mat.is_some() {
            self.recognised = time;
        } else if time.abs_diff(self.recognised) > BLIND {
            self.anchor = None;
        }
        self.before.1 = self.backdrop.to_canvas.inverse() * to_canvas;
        self.backdrop.to_canvas = to_canvas;
        let shift = self.backdrop.follow(&self.picture);
        if let Some((_, from_mat, from_frame)) = &mut self.anchor {
            (*from_mat, *from_frame) = (shift * *from_mat, shift * *from_frame);
        }
    }

    /// Sorts what differs from the table into arms and things. False if nearly all of it differs.
    fn compare(&mut self) -> bool {
        self.backdrop.expect(&self.picture, &self.busy);
        evidence::weigh(
            &self.picture,
            &mut self.backdrop,
            &mut self.field,
            &mut self.changed,
        );
        self.field.cut(&mut self.covered);
        let count = self
            .covered
            .cells
            .iter()
            .filter(|&&covered| covered)
            .count();
        if count as f32 > UPHEAVAL * self.covered.cells.len() as f32 {
            return false;
        }
        self.changed.retain(|&cell| !self.covered[cell]);
        self.count_stillness();
        self.lessons.fill(self.picture.size(), Lesson::None);
        self.sort();
        self.teach();
        self.drop_flicker();
        true
    }

    fn count_stillness(&mut self) {
        let (before, to_before) = &self.before;
        for (index, still) in self.still.cells.iter_mut().enumerate() {
            let is_same = || {
                let then = before.between(moved(to_before, self.picture.place(index)));
                let gap = brightness((Colour::from_vec4(then) - self.picture.colour(index)).abs());
                gap < 7.0 || gap < 7.0 + 0.4 * self.picture.slope(index).length()
            };
            *still = match self.covered[index] && is_same() {
                true => still.saturating_add(1),
                false => 0,
            };
        }
    }

    /// Leaves only the changes that are news. A sharp pattern can flicker for as long as it lies there.
    fn drop_flicker(&mut self) {
        for (wait, &is_busy) in self.reported.cells.iter_mut().zip(&self.busy.cells) {
            *wait = if is_busy { 0 } else { wait.saturating_sub(1) };
        }
        let mut marked = Grid::default();
        marked.fill(self.picture.size(), false);
        for cell in self.changed.drain(..) {
            marked[cell] = self.reported[cell] == 0;
        }
        let regions = regions_of(marked).into_iter().map(|region| region.cells);
        self.changed = regions
            .filter(|cells| cells.len() >= LEAST_CHANGE)
            .flatten()
            .collect();
        self.changed
            .iter()
            .for_each(|&cell| self.reported[cell] = u8::MAX);
    }

    /// Lets the backdrop learn from what is neither arm nor shadow.
    fn teach(&mut self) {
        for &cell in &self.changed {
            if self.lessons[cell] == Lesson::None {
                self.lessons[cell] = Lesson::Laid;
            }
        }
        let is_bare = self.arms.is_empty();
        for (cell, lesson) in self.lessons.cells.iter_mut().enumerate() {
            let is_table = self.field.evidence[cell] < if is_bare { 0.5 } else { -0.7 };
            let is_unseen = self.backdrop.expected[cell].w == 0.0;
            let shaded = || {
                brightness(self.picture.colour(cell))
                    < 0.93 * brightness(self.backdrop.expected.colour(cell)) - 2.0
            };
            if *lesson == Lesson::None
                && !self.busy[cell]
                && self.numbers[cell] == 0
                && (is_unseen || is_table && (is_bare || !shaded()))
            {
                *lesson = Lesson::Gradual;
            }
        }
        let rate = if is_bare { RATES.1 } else { RATES.0 };
        self.backdrop.learn(&self.picture, &self.lessons, rate);
    }
}
