//! Finds hands and arms, by comparing each frame with the table that should be there.
//!
//! What reaches in from the frame's edge is an arm. What stays behind is learnt as part of the table.

mod backdrop;
mod cut;
mod evidence;
mod regions;
mod register;

use pokar_vision::glam::{Mat3, Vec2};
use pokar_vision::{Frame, Mask, Sighting};

use self::backdrop::{Backdrop, Lesson};
use self::cut::Field;
pub(crate) use self::regions::Region;
use self::regions::{spread, take_regions};
use self::register::{farthest, register};
use crate::grid::{Colour, Grid, Picture, brightness, moved, to_cells};
use crate::ground::Ground;

/// A frame with fewer cells than this along a side is not looked at.
const LEAST_SIDE: usize = 16;
/// The fewest cells of a thing, and of an arm.
const LEAST_CELLS: (usize, usize) = (6, 40);
/// How many frames something must lie still to be part of the table.
const SETTLED: u16 = 3;
/// The same for what touches the frame's edge: if it is small or no longer there, and otherwise.
const SETTLED_AT_EDGE: (u16, u16) = (12, 900);
/// What is smaller than this share of the frame, and lies still at its edge, is no arm.
const SMALL: f32 = 0.012;
/// When more of the frame than this has changed, it is the light or the view that has.
const UPHEAVAL: f32 = 0.62;
/// How many cells from an arm its blur reaches, and a hand whose wrist cannot be made out.
const NEAR: usize = 5;
/// The share of the gap that the backdrop closes in each frame, with and without an arm in view.
const RATES: (f32, f32) = (0.03, 0.12);
/// The anchor is where it was if the camera has moved by fewer cells than this.
const STEADY: f32 = 2.5;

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
    anchor: Option<(Sighting, Mat3, Mat3)>,
    /// For how many frames each covered cell has not changed.
    still: Grid<u16>,
    is_arm: Grid<bool>,
    covered: Grid<bool>,
    lessons: Grid<Lesson>,
    field: Field,
}

impl ArmSpotter {
    /// Looks at the camera's next frame.
    pub(crate) fn look(&mut self, frame: &Frame, sighting: Option<Sighting>) {
        std::mem::swap(&mut self.picture, &mut self.before.0);
        self.picture.shrink(frame);
        let size = self.picture.size();
        let sure = sighting.filter(|sighting| !sighting.coasting);
        let from_mat = sure.map(|sure| to_cells(frame) * Ground::new(&sure.view).to_pixels);
        self.is_new = size != self.before.0.size() || size.0.min(size.1) < LEAST_SIDE;
        if !self.is_new {
            self.align(from_mat);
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
    pub(crate) fn remembered(&self) -> Option<Sighting> {
        let (sighting, _, to_canvas) = self.anchor?;
        let moved = farthest(
            &(to_canvas.inverse() * self.backdrop.to_canvas),
            &self.picture,
        );
        (moved < STEADY).then_some(Sighting {
            coasting: true,
            ..sighting
        })
    }

    pub(crate) fn mask(&self) -> Mask {
        let levels = self
            .is_arm
            .cells
            .iter()
            .map(|&is_arm| 255 * u8::from(is_arm));
        Mask::new(self.is_arm.width, levels.collect())
    }

    fn start(&mut self) {
        let size = self.picture.size();
        if size.0.min(size.1) > 0 {
            self.backdrop.start(&self.picture);
        }
        self.busy.fill(size, false);
        self.is_arm.fill(size, false);
        self.still.fill(size, 0);
        self.arms.clear();
        self.changed.clear();
        (self.anchor, self.before.1) = (None, Mat3::IDENTITY);
    }

    fn align(&mut self, from_mat: Option<Mat3>) {
        let guess = self.anchor.zip(from_mat);
        let guess = guess.map(|((_, mat_to_canvas, _), now)| mat_to_canvas * now.inverse());
        let to_canvas = register(&self.picture, &self.busy, &self.backdrop, guess);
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
        self.drop_cards();

        let mut regions = take_regions(&mut self.covered);
        regions.retain(|region| region.cells.len() >= LEAST_CELLS.0);
        let mut loose = Vec::new();
        self.arms.clear();
        for region in regions {
            match self.lesson_of(&region) {
                Some(lesson) => self.settle(&region.cells, lesson),
                None if region.rim.is_empty() => loose.push(region),
                None if region.cells.len() >= LEAST_CELLS.1 => self.arms.push(region),
                None => {}
            }
        }
        self.join(loose);
        self.teach();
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

    /// Takes the white of a card that lies still out of the arm that has laid it.
    fn drop_cards(&mut self) {
        let Some((sighting, ..)) = self.anchor else {
            return;
        };
        let white = Colour::from(sighting.white)
            .max(Colour::splat(0.01))
            .powf(1.0 / 2.2)
            * 255.0;
        let is_paper = |cell: usize| {
            let share = self.picture.colour(cell) / white;
            share.min_element() > 0.5 && share.max_element() < 1.1 * share.min_element()
        };
        let is_pale = |arm: &Region| {
            let stem = arm.cells.iter().step_by(4);
            let far = |&&cell: &&usize| {
                let gap = |&rim: &usize| self.picture.place(rim).distance(self.picture.place(cell));
                arm.rim.iter().step_by(8).any(|rim| gap(rim) < 20.0)
            };
            let (all, pale) = (stem.filter(far)).fold((0, 0), |(all, pale), &cell| {
                (all + 1, pale + usize::from(is_paper(cell)))
            });
            8 * pale > all
        };
        if self.arms.is_empty() || self.arms.iter().any(is_pale) {
            return;
        }
        let is_card = |&cell: &usize| self.still[cell] >= SETTLED && is_paper(cell);
        let cards: Vec<usize> = (0..self.still.cells.len()).filter(is_card).collect();
        cards.iter().for_each(|&cell| self.covered[cell] = false);
        self.settle(&cards, Lesson::Laid);
    }

    /// How to learn a region that is no arm. `None` if it is one, or may yet prove to be.
    fn lesson_of(&self, region: &Region) -> Option<Lesson> {
        let has_rested = |frames: u16| {
            let moving = region
                .cells
                .iter()
                .filter(|&&cell| self.still[cell] < frames);
            10 * moving.count() <= region.cells.len()
        };
        if region.rim.is_empty() {
            let is_held = region.cells.len() as f32 > 0.3 * SMALL * self.still.cells.len() as f32
                && self.is_near_arm(region);
            return (has_rested(SETTLED) && !is_held).then_some(Lesson::Laid);
        }
        if !has_rested(SETTLED) {
            return None;
        }
        if self.is_ghost(region) {
            return Some(Lesson::Afresh);
        }
        let is_small = (region.cells.len() as f32) < SMALL * self.still.cells.len() as f32;
        let frames = if is_small {
            SETTLED_AT_EDGE.0
        } else {
            SETTLED_AT_EDGE.1
        };
        has_rested(frames).then_some(Lesson::Laid)
    }

    /// Whether a region is near where an arm reached in from the edge, in the frame before.
    fn is_near_arm(&self, region: &Region) -> bool {
        region.cells.iter().any(|&cell| self.busy[cell])
    }

    /// Whether a region's outline is in the backdrop and not in the frame. Then the arm was there
    /// when the table was learnt, and has gone.
    fn is_ghost(&self, region: &Region) -> bool {
        let is_outline = |&&cell: &&usize| {
            let is_table = |other: usize| self.field.evidence[other] < 0.0;
            self.still.around(cell).into_iter().any(is_table)
        };
        let is_learnt = |cell: usize| {
            let edge = |of: &Picture| {
                let [left, right, up, down] = of.around(cell).map(|other| of.colour(other));
                left.distance(right) + up.distance(down)
            };
            edge(&self.backdrop.expected) > 1.5 * edge(&self.picture)
        };
        let outline = region.cells.iter().filter(is_outline);
        let (all, learnt) = outline.fold((0, 0), |(all, learnt), &cell| {
            (all + 1, learnt + usize::from(is_learnt(cell)))
        });
        2 * learnt > all
    }

    fn settle(&mut self, cells: &[usize], lesson: Lesson) {
        for &cell in cells {
            self.lessons[cell] = lesson;
        }
        self.changed.extend(cells);
    }

    /// Marks the arms, with each loose region that lies close to one: a hand, say, whose wrist has
    /// the table's colour.
    fn join(&mut self, loose: Vec<Region>) {
        self.is_arm.cells.fill(false);
        for &cell in self.arms.iter().flat_map(|arm| &arm.cells) {
            self.is_arm[cell] = true;
        }
        self.busy.clone_from(&self.is_arm);
        spread(&mut self.busy, NEAR);
        for region in loose {
            let Some(&touch) = region.cells.iter().find(|&&cell| self.busy[cell]) else {
                continue;
            };
            let gap = |arm: &Region| {
                let places = arm
                    .cells
                    .iter()
                    .step_by(8)
                    .map(|&cell| self.busy.place(cell));
                let gaps =
                    places.map(|at: Vec2| at.distance_squared(self.busy.place(touch)) as u32);
                gaps.min()
            };
            region
                .cells
                .iter()
                .for_each(|&cell| self.is_arm[cell] = true);
            if let Some(arm) = self.arms.iter_mut().min_by_key(|arm| gap(arm)) {
                arm.cells.extend(region.cells);
            }
        }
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
                && !self.is_arm[cell]
                && (is_unseen || is_table && (is_bare || !shaded()))
            {
                *lesson = Lesson::Gradual;
            }
        }
        let rate = if is_bare { RATES.1 } else { RATES.0 };
        self.backdrop.learn(&self.picture, &self.lessons, rate);
    }
}
