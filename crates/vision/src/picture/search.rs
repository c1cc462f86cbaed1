//! Searches a frame for a picture, from its smallest size up, and stops as soon as that is proved.

use glam::Vec2;

use super::Follower;
use super::describe::describe;
use super::guess::{Guesses, Match};
use super::spots::{ladder, spots, spread, step};
use crate::grey::Grey;
use crate::plane::{Plane, Pyramid, enlarging};
use crate::track::sheet::Alignment;

/// How much of a search is made.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Least,
    Middling,
    Whole,
}

/// The longest side that a search of each effort reaches.
const SIDES: [f32; 3] = [420.0, 800.0, 2100.0];
/// The most spots that are described on a rung, and the pixels that it has for each at least.
const MOST_SPOTS: f32 = 1200.0;
const ROOM: f32 = 220.0;
/// How many guesses are tried after each size.
const MOST_TRIES: usize = 3;

impl Follower {
    pub(crate) fn find(&mut self, frame: Grey, effort: Effort) -> Option<Alignment> {
        let (mut pyramid, side) = (Pyramid::default(), frame.width.max(frame.height));
        let too_long = (0..).take_while(|level| (side >> level) as f32 > SIDES[0]);
        pyramid.load(frame, too_long.count());
        let (print, mut matches) = (self.picture.print.clone(), Vec::new());
        let longest = SIDES[effort as usize];
        for level in (0..=pyramid.depth()).rev() {
            let grey = pyramid.level(frame, level);
            if grey.size().max_element() > longest {
                break;
            }
            let mut features = Vec::new();
            let rungs = ladder(grey, if level == pyramid.depth() { 5 } else { 2 });
            for (rung, plane) in rungs.iter().map(Plane::grey).enumerate() {
                let most = (plane.size().element_product() / ROOM).min(MOST_SPOTS);
                let found = spread(&spots(plane), plane.size(), most as usize);
                let to_frame = enlarging(Vec2::splat(step(2 * level + rung)));
                describe(plane, &found, to_frame, &mut features);
            }
            matches.extend(
                features
                    .iter()
                    .filter_map(|it| Match::new(it, &print.index)),
            );
            let from_sheet = self.picture.to_sheet.inverse();
            let mut guesses = Guesses::new(&mut matches).take(MOST_TRIES);
            if let Some(found) = guesses.find_map(|guess| self.prove(frame, guess * from_sheet)) {
                return Some(found);
            }
        }
        None
    }
}
