//! Follows the mat, or a lone tag, from frame to frame.
//!
//! A guess at the anchor's place comes from its recent motion, or failing that from the detector.
//! The edges of all visible cells then give one homography, and the homography gives the camera.

mod align;
mod edges;
mod finder;
mod lens;
mod pattern;
mod pinhole;
mod white;

use std::time::Duration;

use glam::{DMat3, Vec3};

use self::align::Alignment;
use self::edges::{Warp, warp_matrix, warp_of};
use self::finder::Finder;
use self::lens::Lens;
use self::pinhole::{Pinhole, chi_square};
use crate::detect::Cut;
use crate::{Anchor, Frame, Tag, Viewpoint};

/// How long the last pose stands once the anchor is hidden.
const COAST: Duration = Duration::from_millis(400);
/// The time taken to lie between frames whose own times do not advance.
const USUAL_INTERVAL: Duration = Duration::from_micros(33_333);
/// While a lone tag is followed, one frame in this many is searched for the mat.
const MAT_SEARCH_EVERY: u32 = 15;
/// A change of pose with a smaller chi-square is noise.
const STILL: f64 = 30.0;
/// The part of such a change that is taken, so that a still pose settles on its mean.
const SETTLING: f64 = 0.06;
/// The part of a change in the paper's colour that is taken each frame.
const WHITE_GAIN: f32 = 0.15;
/// No tag fits in a frame narrower than this.
const LEAST_SIDE: usize = 10;

/// Where the anchor is in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub anchor: Anchor,
    pub view: Viewpoint,
    /// The colour of the paper, in linear RGB from 0 to 1.
    pub white: Vec3,
    /// The anchor is hidden, and this is where it last was.
    pub coasting: bool,
}

/// The anchor as it was last seen.
struct Lock {
    anchor: Anchor,
    measured: Pinhole,
    steadied: Pinhole,
    white: Vec3,
    /// The motion that led to `measured`, and the seconds that it took.
    motion: (Warp, f64),
    age: Duration,
    /// The number of frames through which it has been followed.
    frames: u32,
}

impl Lock {
    fn predict(&self) -> DMat3 {
        let (warp, seconds) = self.motion;
        // Speed says little about more than a couple of frames ahead.
        let ahead = self.age.as_secs_f64() / seconds;
        let ahead = if ahead < 3.5 { ahead } else { 0.0 };
        self.measured.homography() * warp_matrix(warp.map(|term| term * ahead))
    }

    fn sighting(&self) -> Sighting {
        Sighting {
            anchor: self.anchor,
            view: self.steadied.viewpoint(),
            white: self.white,
            coasting: !self.age.is_zero(),
        }
    }
}

/// Tracks one camera. It allocates only when a frame is larger or busier than any before.
#[derive(Default)]
pub struct Tracker {
    finder: Finder,
    lens: Lens,
    lock: Option<Lock>,
    /// The size and the time of the last frame.
    last: ([usize; 2], Duration),
    /// The number of frames in a row with no anchor.
    misses: u32,
}

impl Tracker {
    /// Forgets the anchor and the lens, as when the camera changes.
    pub fn reset(&mut self) {
        (self.lens, self.lock, self.misses) = (Lens::default(), None, 0);
        self.finder.detector.tags.clear();
    }

    /// The tags in the last frame: all of them after [`Self::photo`], and after [`Self::track`]
    /// at least those of the anchor.
    pub fn tags(&self) -> &[Tag] {
        &self.finder.detector.tags
    }

    /// Searches all of a picture that has nothing to do with the last one.
    pub fn photo(&mut self, frame: &Frame) -> Option<Sighting> {
        self.reset();
        self.begin(frame)?;
        let (finder, grey) = (&mut self.finder, frame.grey());
        finder.detector.load(grey);
        let mat = [Cut::Middle, Cut::Low].into_iter().find_map(|cut| {
            finder.detector.quick_pass(grey, cut);
            finder.detector.full_pass(grey, cut);
            finder.mat(grey)
        });
        let found = mat.or_else(|| finder.lone_tag(grey, None));
        self.conclude(frame, found)
    }

    /// Finds the anchor in the next frame of a film.
    pub fn track(&mut self, frame: &Frame) -> Option<Sighting> {
        self.begin(frame)?;
        let found = self.follow(frame).or_else(|| self.search(frame));
        self.conclude(frame, found)
    }

    /// Moves the clock on. `None` if the frame is too small to look at.
    fn begin(&mut self, frame: &Frame) -> Option<()> {
        let size = [frame.width(), frame.height()];
        let (last_size, last_time) = std::mem::replace(&mut self.last, (size, frame.time));
        if size != last_size {
            self.reset();
        }
        if let Some(lock) = &mut self.lock {
            let interval = frame.time.checked_sub(last_time).filter(|t| !t.is_zero());
            lock.age = lock.age.saturating_add(interval.unwrap_or(USUAL_INTERVAL));
        }
        self.finder.detector.tags.clear();
        (size[0].min(size[1]) >= LEAST_SIDE).then_some(())
    }

    fn follow(&mut self, frame: &Frame) -> Option<(Anchor, Alignment)> {
        let (lock, grey) = (self.lock.as_ref()?, frame.grey());
        if lock.anchor != Anchor::Mat && lock.frames % MAT_SEARCH_EVERY == 0 {
            self.finder.detector.load(grey);
            self.finder.detector.quick_pass(grey, Cut::Middle);
            if let Some(mat) = self.finder.mat(grey) {
                return Some(mat);
            }
        }
        let alignment = self
            .finder
            .aligner(lock.anchor)
            .align(grey, lock.predict())?;
        Some((lock.anchor, alignment))
    }

    fn search(&mut self, frame: &Frame) -> Option<(Anchor, Alignment)> {
        let (finder, grey) = (&mut self.finder, frame.grey());
        // While nothing is in view, the dearer and less likely passes take turns.
        let (cut, at_full_size) = match self.misses % 8 {
            0 => (Cut::Middle, true),
            4 => (Cut::Low, true),
            1 | 6 => (Cut::Low, false),
            _ => (Cut::Middle, false),
        };
        finder.detector.load(grey);
        finder.detector.quick_pass(grey, cut);
        let mut found = finder.mat(grey);
        if found.is_none() && at_full_size {
            finder.detector.full_pass(grey, cut);
            found = finder.mat(grey);
        }
        // A stray tag does not take over from an anchor that is only hidden for a moment.
        let awaited = self.lock.as_ref().filter(|lock| lock.age <= COAST);
        found.or_else(|| finder.lone_tag(grey, awaited.map(|lock| lock.anchor)))
    }

    fn conclude(&mut self, frame: &Frame, found: Option<(Anchor, Alignment)>) -> Option<Sighting> {
        match found.and_then(|(anchor, alignment)| self.locked(frame, anchor, &alignment)) {
            Some(lock) => (self.lock, self.misses) = (Some(lock), 0),
            None => {
                self.misses = self.misses.wrapping_add(1);
                self.lock.take_if(|lock| lock.age > COAST);
            }
        }
        self.lock.as_ref().map(Lock::sighting)
    }

    fn locked(&mut self, frame: &Frame, anchor: Anchor, alignment: &Alignment) -> Option<Lock> {
        let previous = self.lock.as_ref().filter(|lock| lock.anchor == anchor);
        let measured = self
            .lens
            .camera(frame, alignment, previous.map(|lock| &lock.measured))?;

        let mut tags = std::mem::take(&mut self.finder.detector.tags);
        let aligner = self.finder.aligner(anchor);
        let white = white::paper_white(frame, alignment, aligner.seen());
        for place in aligner.seen() {
            let corners = place.corners().map(|corner| alignment.project(corner));
            let whole = corners.iter().all(|&corner| frame.grey().contains(corner));
            if whole && tags.iter().all(|tag| tag.id != place.id) {
                let id = place.id;
                tags.push(Tag { id, corners });
            }
        }
        self.finder.detector.tags = tags;

        let mut lock = Lock {
            anchor,
            measured,
            steadied: measured,
            white: white.unwrap_or(Vec3::ONE),
            motion: ([0.0; 8], 1.0),
            age: Duration::ZERO,
            frames: 1,
        };
        if let Some(previous) = previous {
            let since =
                |from: &Pinhole| warp_of(from.homography().inverse() * measured.homography());
            // The lag is at most a few times the noise, and a clear move is taken whole.
            let change = chi_square(alignment, &since(&previous.steadied));
            let gain = (1.0 - STILL / change).max(SETTLING);
            if gain < 0.99 {
                lock.steadied = previous.steadied.towards(&measured, gain);
            }
            if self.misses == 0 {
                lock.motion = (since(&previous.measured), previous.age.as_secs_f64());
            }
            lock.white = (previous.white).lerp(white.unwrap_or(previous.white), WHITE_GAIN);
            lock.frames = previous.frames.wrapping_add(1);
        }
        Some(lock)
    }
}
