//! Sorts what covers the table into arms, and things that lie there.

use super::ArmSpotter;
use super::backdrop::Lesson;
use super::regions::{Region, regions_of, spread};
use crate::grid::Colour;

/// The fewest cells of a thing, and of an arm.
const LEAST_CELLS: (usize, usize) = (6, 40);
/// The most arms, which a cell's number for its arm must hold.
const MOST_ARMS: usize = 64;
/// How many frames something must lie still to be part of the table.
const SETTLED: u16 = 3;
/// The same for what came on an arm that cannot be made out, as when its sleeve has the table's colour.
const SETTLED_HAND: u16 = 90;
/// The same for what touches the frame's edge: if it is small, and otherwise.
const SETTLED_AT_EDGE: (u16, u16) = (12, 900);
/// What is smaller than this share of the frame, and lies still at its edge, is no arm.
const SMALL: f32 = 0.012;
/// How many cells from an arm its blur reaches.
const NEAR: usize = 5;
/// How many cells from the frame's edge an arm is taken to be all sleeve.
const SLEEVE: f32 = 30.0;
/// What is as white as paper has this share of the mat's light at least, and its channels differ by
/// less than this factor. The second pair is for a sleeve that might be taken for paper.
const PAPER: [(f32, f32); 2] = [(0.5, 1.1), (0.33, 1.2)];
/// The share of an arm, and of a thing, that may change while it is at rest.
const UNREST: (f32, f32) = (0.1, 0.3);
/// An arm is broken once a large part of it has moved, apart from the rest, for so many frames.
const BROKEN: u8 = 3;

/// An arm in the making.
struct Arm {
    region: Region,
    /// Its index in the frame before.
    forebear: Option<usize>,
    has_moving_part: bool,
}

impl ArmSpotter {
    /// Makes this frame's arms of the covered cells, and gives the rest their lessons.
    pub(super) fn sort(&mut self) {
        self.drop_cards();
        let mut regions = regions_of(self.covered.clone());
        regions.retain(|region| region.cells.len() >= LEAST_CELLS.0);
        let (reaching, loose): (Vec<_>, Vec<_>) =
            regions.into_iter().partition(|r| !r.rim.is_empty());
        let mut arms: Vec<Arm> = Vec::new();
        for region in reaching {
            match self.lesson_at_edge(&region) {
                Some(lesson) => self.settle(&region.cells, lesson),
                None if region.cells.len() >= LEAST_CELLS.1 => arms.push(self.follow(region)),
                None => {}
            }
        }
        arms.sort_by_key(|arm| std::cmp::Reverse(arm.region.cells.len()));
        let resting = arms
            .iter()
            .filter(|arm| self.unrest(&arm.region, 1) < UNREST.0);
        let resting: Vec<usize> = resting.filter_map(|arm| arm.forebear).collect();
        for region in loose {
            self.place_loose(region, &mut arms, &resting);
        }
        arms.truncate(MOST_ARMS);
        let broken = |arm: &Arm| match arm.forebear.map_or(0, |index| self.broken[index]) {
            frames @ BROKEN.. => frames,
            frames => (frames + 1) * u8::from(arm.has_moving_part),
        };
        self.broken = arms.iter().map(broken).collect();
        self.arms = arms.into_iter().map(|arm| arm.region).collect();
        self.numbers.cells.fill(0);
        self.busy.cells.fill(false);
        for (arm, number) in self.arms.iter().zip(1..) {
            for &cell in &arm.cells {
                (self.numbers[cell], self.busy[cell]) = (number, true);
            }
        }
        spread(&mut self.busy, NEAR);
    }

    /// What has come away from an arm is a thing that it has left, unless the arm is at rest too or
    /// is known to be broken.
    fn place_loose(&mut self, region: Region, arms: &mut Vec<Arm>, resting: &[usize]) {
        let forebear = self.forebear(&region);
        let may_be_hand = region.cells.len() >= LEAST_CELLS.1
            && self.share_of_paper(&region.cells, PAPER[0]) < 0.3;
        let is_large =
            may_be_hand && region.cells.len() as f32 > 0.5 * SMALL * self.still.cells.len() as f32;
        // What is smaller than a hand, and outlasts its arm, is the picture on a court card.
        let is_reached = arms.iter().any(|arm| arm.forebear == forebear);
        let is_hand = may_be_hand
            && (is_large || is_reached)
            && forebear.is_some_and(|arm| resting.contains(&arm) || self.broken[arm] >= BROKEN);
        let has_moving_part = is_large && self.unrest(&region, 1) > UNREST.1;
        let frames = if is_hand { SETTLED_HAND } else { SETTLED };
        if !has_moving_part && self.unrest(&region, frames) < UNREST.1 {
            return self.settle(&region.cells, Lesson::Laid);
        }
        let Some(index) = forebear else { return };
        if let Some(arm) = arms.iter_mut().find(|arm| arm.forebear == forebear) {
            arm.region.cells.extend(region.cells);
            arm.has_moving_part |= has_moving_part;
        } else if is_hand || has_moving_part {
            let rim = self.arms[index].rim.clone();
            arms.push(Arm {
                region: Region { rim, ..region },
                forebear,
                has_moving_part,
            });
        }
    }

    /// Pairs an arm with its forebear. Fingers that reach another edge are not where it comes from.
    fn follow(&self, mut arm: Region) -> Arm {
        let (forebear, place) = (self.forebear(&arm), |cell: usize| self.picture.place(cell));
        let before = forebear.map_or(&[][..], |index| &self.arms[index].rim);
        let stays = |&cell: &usize| {
            (before.iter().step_by(4)).any(|&old| place(old).distance(place(cell)) < SLEEVE)
        };
        let rim: Vec<usize> = arm.rim.iter().copied().filter(stays).collect();
        if !rim.is_empty() {
            arm.rim = rim;
        }
        Arm {
            region: arm,
            forebear,
            has_moving_part: false,
        }
    }

    /// The index of the last frame's arm that lay over a good part of a region.
    fn forebear(&self, region: &Region) -> Option<usize> {
        let mut counts = [0; MOST_ARMS + 1];
        for &cell in &region.cells {
            counts[usize::from(self.numbers[cell])] += 1;
        }
        let best = (1..counts.len()).max_by_key(|&number| counts[number])?;
        (8 * counts[best] > region.cells.len()).then_some(best - 1)
    }

    /// The share of a region that has changed in the last so many frames.
    fn unrest(&self, region: &Region, frames: u16) -> f32 {
        let moving = region
            .cells
            .iter()
            .filter(|&&cell| self.still[cell] < frames);
        moving.count() as f32 / region.cells.len() as f32
    }

    /// How to learn a region at the frame's edge that is no arm. `None` if it is one, or may be.
    fn lesson_at_edge(&self, region: &Region) -> Option<Lesson> {
        if self.unrest(region, SETTLED) < UNREST.0 && self.is_ghost(region) {
            return Some(Lesson::Afresh);
        }
        let is_small = (region.cells.len() as f32) < SMALL * self.still.cells.len() as f32;
        let frames = if is_small {
            SETTLED_AT_EDGE.0
        } else {
            SETTLED_AT_EDGE.1
        };
        (self.unrest(region, frames) < UNREST.0).then_some(Lesson::Laid)
    }

    /// Whether a region's outline is in the backdrop and not in the frame. Then the arm was there
    /// when the table was learnt, and has gone.
    fn is_ghost(&self, region: &Region) -> bool {
        let (mut learnt, mut seen) = (0, 0);
        for &cell in &region.cells {
            let around = self.covered.around(cell);
            for side in (0..4).filter(|&side| !self.covered[around[side]]) {
                // The outline is blurred, so the step across it is taken from further apart.
                let ends = [around[side ^ 1], self.covered.around(around[side])[side]];
                let [then, now] = [&self.backdrop.expected, &self.picture]
                    .map(|of| of.colour(ends[0]).distance(of.colour(ends[1])) + 4.0);
                learnt += usize::from(then > 2.0 * now);
                seen += usize::from(now > 2.0 * then);
            }
        }
        learnt > 2 * seen && 8 * learnt.pow(2) > region.cells.len()
    }

    /// Takes the white of a card that lies still out of the arm that has laid it.
    fn drop_cards(&mut self) {
        let is_sleeve = |&cell: &usize| {
            let at = self.picture.place(cell);
            at.min(self.picture.extent() - at).min_element() < SLEEVE
        };
        let is_pale = |arm: &Region| {
            let sleeve: Vec<usize> = (arm.cells.iter().copied().step_by(7))
                .filter(is_sleeve)
                .collect();
            self.share_of_paper(&sleeve, PAPER[1]) > 0.1
        };
        if self.arms.is_empty() || self.arms.iter().any(is_pale) {
            return;
        }
        let is_paper = self.paper_test(PAPER[0]);
        let is_card =
            |&cell: &usize| self.still[cell] >= SETTLED && is_paper(self.picture.colour(cell));
        let cards: Vec<usize> = (0..self.still.cells.len()).filter(is_card).collect();
        cards.iter().for_each(|&cell| self.covered[cell] = false);
        self.settle(&cards, Lesson::Laid);
    }

    fn share_of_paper(&self, cells: &[usize], limits: (f32, f32)) -> f32 {
        let is_paper = self.paper_test(limits);
        let paper = cells
            .iter()
            .filter(|&&cell| is_paper(self.picture.colour(cell)));
        paper.count() as f32 / cells.len().max(1) as f32
    }

    /// Tells whether a colour is that of the anchor's paper. Nothing is, until that has been seen.
    fn paper_test(&self, (light, tint): (f32, f32)) -> impl Fn(Colour) -> bool + use<> {
        let white = (self.anchor).map(|(sighting, ..)| {
            Colour::from(sighting.white)
                .max(Colour::splat(0.01))
                .powf(1.0 / 2.2)
                * 255.0
        });
        move |colour| {
            white.is_some_and(|white| {
                let share = colour / white;
                share.min_element() > light && share.max_element() < tint * share.min_element()
            })
        }
    }

    fn settle(&mut self, cells: &[usize], lesson: Lesson) {
        for &cell in cells {
            self.lessons[cell] = lesson;
        }
        self.changed.extend(cells);
    }
}
