//! Any flat picture as the anchor.
//!
//! A picture is found by features, which are described from many slants when it is learnt, and is
//! then followed by patches. Only the patches can prove that it is there.

mod describe;
mod file;
mod flaw;
mod follow;
mod guess;
mod index;
mod lines;
mod outline;
mod patch;
mod patches;
mod print;
mod search;
mod shape;
mod spots;
mod student;

use std::fmt;
use std::sync::Arc;

use glam::{DMat3, Mat3, Vec2};

pub use self::file::PictureFileError;
pub use self::flaw::Flaw;
pub(crate) use self::follow::Follower;
pub use self::outline::Outline;
use self::print::Print;
pub(crate) use self::search::Effort;
pub(crate) use self::student::Student;
use crate::grey::Grey;
use crate::linear::{SQUARE, apply, slope, square_to, stretches};
use crate::plane::{Plane, enlarging};
use crate::{Frame, mat};

/// The fewest and the most pixels that a picture is kept with, along a side.
const SIDES: (f32, f32) = (48.0, 1280.0);
/// The most of them for one that is cut from a frame. More would only slow the learning.
const MOST_CUT: f32 = 720.0;

/// A flat picture that a [`Tracker`](crate::Tracker) can follow. Clones share the pixels.
#[derive(Clone)]
#[non_exhaustive]
pub struct Picture {
    print: Arc<Print>,
    /// Its size in those pixels. Halving may have cut off a part of the last row and column.
    size: Vec2,
    /// From those pixels to sheet coordinates.
    to_sheet: DMat3,
    /// How many views have borne that out. None has if its corners were a guess.
    views: u8,
    /// How many of a frame's pixels each of its own was made from, the way in which that is fewest.
    detail: f32,
    /// The size of the frame that it was learnt from, and the way from its pixels to that frame's.
    /// It is a view like any other, for as long as the camera seems the same. All zero if none.
    lesson: (Vec2, Mat3),
}

impl Picture {
    /// Takes all of a frame for the picture, as seen from straight above. It refuses only one that
    /// could never be found; [`Self::flaw`] has the lesser faults.
    pub fn new(frame: &Frame) -> Result<Self, Flaw> {
        let (mut plane, mut size) = (Plane::copy(frame.grey()), frame.grey().size());
        while size.max_element() > SIDES.1 {
            (plane, size) = (Plane::halved(plane.grey()), size / 2.0);
        }
        Self::upright(plane, size, f32::MAX)
    }

    /// Learns the rectangle that has these corners in a frame, from whatever side it is seen.
    /// Corners that cannot be a rectangle's mark out a part of a table, whose tilt is guessed.
    pub fn learn(frame: &Frame, corners: [Vec2; 4]) -> Result<Self, Flaw> {
        if frame.grey().size().min_element() < SIDES.0 {
            return Err(Flaw::Small);
        }
        let corners = outline::clockwise(frame.grey().size(), corners).ok_or(Flaw::Crooked)?;
        let is_rectangle = shape::is_rectangle(frame, corners);
        let from_square = square_to(match is_rectangle {
            true => corners,
            false => shape::squared(frame, corners),
        });
        let proportions = shape::proportions(frame, &from_square);
        let to_frame = from_square * Mat3::from_scale(proportions.recip());
        let (plane, back, detail) = cut_out(frame.grey(), &to_frame, proportions);
        if flaw::glares(plane.grey(), frame.colors) {
            return Err(Flaw::Shiny);
        }
        let size = plane.grey().size();
        let mut picture = Self::upright(plane, size, detail)?;
        picture.views = u8::from(is_rectangle && corners != outline::part_of_the_table(frame));
        picture.lesson = (frame.grey().size(), to_frame * back);
        picture.flaw().map_or(Ok(picture), Err)
    }

    /// What would make it a poor anchor, if anything.
    pub fn flaw(&self) -> Option<Flaw> {
        flaw::judge(&self.print)
    }

    fn upright(plane: Plane, size: Vec2, detail: f32) -> Result<Self, Flaw> {
        let metres = Vec2::splat(mat::SIZE.x / size.max_element());
        let to_sheet = Mat3::from_scale(metres) * Mat3::from_translation(0.5 - size / 2.0);
        Ok(Self {
            print: Arc::new(Print::new(plane)?),
            size,
            to_sheet: to_sheet.as_dmat3(),
            views: 1,
            detail,
            lesson: (Vec2::ZERO, Mat3::ZERO),
        })
    }

    /// Where a point lies on the sheet, which is given in shares of the width and the height.
    fn place(&self, share: Vec2) -> Vec2 {
        apply(&self.to_sheet.as_mat3(), share * self.size - 0.5)
    }

    /// In sheet coordinates, clockwise from the top left.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        SQUARE.map(|share| self.place(share))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Picture({} by {})", self.size.x, self.size.y)
    }
}

/// How large a rectangle from the origin to `extent` is best kept, and its detail at that size.
fn resolution(to_frame: &Mat3, extent: Vec2) -> (Vec2, f32) {
    let [(most, _), (least, _)] = stretches(slope(to_frame, extent / 2.0));
    let scale = most.min(MOST_CUT / extent.max_element());
    ((extent * scale).round(), least / scale)
}

/// That rectangle as seen from above, the way from its pixels back to `extent`, and its detail.
fn cut_out(frame: Grey, to_frame: &Mat3, extent: Vec2) -> (Plane, Mat3, f32) {
    let (size, detail) = resolution(to_frame, extent);
    if detail > 1.6 {
        let to_half = Mat3::from(enlarging(Vec2::splat(0.5))) * *to_frame;
        let (plane, back, _) = cut_out(Plane::halved(frame).grey(), &to_half, extent);
        return (plane, back, 1.0);
    }
    let back = Mat3::from_scale(extent / size) * Mat3::from_translation(Vec2::splat(0.5));
    let plane = Plane::warped(frame, size, &(*to_frame * back));
    (plane, back, detail.min(1.0))
}
