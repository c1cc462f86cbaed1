//! The anchor as it was last seen, and where it is reported to be.

use std::time::Duration;

use glam::{DMat3, Vec3};

use super::fit::{Warp, warp_matrix, warp_of};
use super::pinhole::{Pinhole, chi_square};
use super::sheet::Alignment;
use crate::{Anchor, Target, Viewpoint};

/// A change of pose with a smaller chi-square is noise.
const STILL: f64 = 30.0;
/// The part of such a change that is taken, so that a still pose settles on its mean.
const SETTLING: f64 = 0.06;
/// The part of a change in the paper's colour that is taken each frame.
const WHITE_GAIN: f32 = 0.15;

/// Where the target is in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// What was found.
    pub target: Target,
    /// The camera that sees it so.
    pub view: Viewpoint,
    /// The colour of white paper there, in linear RGB from 0 to 1.
    pub white: Vec3,
    /// The target is hidden, and this is where it last was.
    pub coasting: bool,
}

impl Fix {
    /// A target in plain view, in white light.
    pub fn new(target: Target, view: Viewpoint) -> Self {
        Self {
            target,
            view,
            white: Vec3::ONE,
            coasting: false,
        }
    }

    pub(super) fn sighting(self) -> Option<Sighting> {
        Some(Sighting {
            anchor: self.target.anchor()?,
            view: self.view,
            white: self.white,
            coasting: self.coasting,
        })
    }
}

/// A [`Fix`] on the mat or on a lone tag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub anchor: Anchor,
    pub view: Viewpoint,
    /// The colour of the paper, in linear RGB from 0 to 1.
    pub white: Vec3,
    /// The anchor is hidden, and this is where it last was.
    pub coasting: bool,
}

pub(super) struct Lock {
    pub target: Target,
    pub measured: Pinhole,
    steadied: Pinhole,
    /// From the sheet to the frame.
    pub homography: DMat3,
    white: Vec3,
    /// The motion that led to `homography`, and the seconds that it took.
    motion: (Warp, f64),
    pub age: Duration,
    /// The number of frames through which it has been followed.
    pub frames: u32,
}

impl Lock {
    /// `previous` is of the same target, and `is_unbroken` if no frame has been missed since.
    pub(super) fn new(
        (target, alignment): &(Target, Alignment),
        measured: Pinhole,
        white: Option<Vec3>,
        previous: Option<&Self>,
        is_unbroken: bool,
    ) -> Self {
        // No camera explains a picture whose true shape has yet to be learnt.
        let homography = match target {
            Target::Picture => alignment.homography,
            _ => measured.homography(),
        };
        let mut lock = Self {
            target: *target,
            measured,
            steadied: measured,
            homography,
            white: white.unwrap_or(Vec3::ONE),
            motion: ([0.0; 8], 1.0),
            age: Duration::ZERO,
            frames: 1,
        };
        let Some(previous) = previous else {
            return lock;
        };
        // The lag is at most a few times the noise, and a clear move is taken whole.
        let moved = previous.steadied.homography().inverse() * measured.homography();
        let gain = (1.0 - STILL / chi_square(alignment, &warp_of(moved))).max(SETTLING);
        if gain < 0.99 {
            lock.steadied = previous.steadied.towards(&measured, gain);
        }
        if is_unbroken {
            let moved = previous.homography.inverse() * homography;
            lock.motion = (warp_of(moved), previous.age.as_secs_f64());
        }
        lock.white = (previous.white).lerp(white.unwrap_or(previous.white), WHITE_GAIN);
        lock.frames = previous.frames.wrapping_add(1);
        lock
    }

    pub(super) fn predict(&self) -> DMat3 {
        let (warp, seconds) = self.motion;
        // Speed says little about more than a couple of frames ahead.
        let ahead = self.age.as_secs_f64() / seconds;
        let ahead = if ahead < 3.5 { ahead } else { 0.0 };
        self.homography * warp_matrix(warp.map(|term| term * ahead))
    }

    pub(super) fn fix(&self) -> Fix {
        Fix {
            target: self.target,
            view: self.steadied.viewpoint(),
            white: self.white,
            coasting: !self.age.is_zero(),
        }
    }
}
