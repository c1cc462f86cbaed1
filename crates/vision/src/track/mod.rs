//! Follows the mat, a lone tag or a picture from frame to frame.
//!
//! A guess at the anchor's place comes from its recent motion, or failing that from a search. All
//! that shows of it then gives one homography, and the homography gives the camera.

mod align;
mod edges;
mod finder;
pub(crate) mod fit;
pub(crate) mod lens;
mod lock;
mod pattern;
pub(crate) mod pinhole;
pub(crate) mod sheet;
pub(crate) mod white;

use std::time::Duration;

use glam::Vec2;

use self::finder::Finder;
use self::lens::Lens;
use self::lock::Lock;
pub use self::lock::{Fix, Sighting};
use self::sheet::{Alignment, Sheet};
use crate::detect::Cut;
use crate::grey::Grey;
use crate::picture::{Effort, Follower, Student};
use crate::{Frame, Picture, Tag, Target};

/// How long the last pose stands once the anchor is hidden.
const COAST: Duration = Duration::from_millis(400);
/// The time taken to lie between frames whose own times do not advance.
const USUAL_INTERVAL: Duration = Duration::from_micros(33_333);
/// While anything else is followed, one frame in this many is searched for the mat.
const MAT_SEARCH_EVERY: u32 = 15;
/// No tag fits in a frame narrower than this.
const LEAST_SIDE: usize = 10;

type Found = Option<(Target, Alignment)>;

/// Tracks one camera. It takes the mat before its picture, and that before a lone tag.
///
/// With no picture, it allocates only when a frame is larger or busier than any before.
#[derive(Default)]
pub struct Tracker {
    finder: Finder,
    picture: Option<(Follower, Student)>,
    ignores_tags: bool,
    lens: Lens,
    lock: Option<Lock>,
    outline: Option<[Vec2; 4]>,
    /// The size and the time of the last frame.
    last: ([usize; 2], Duration),
    /// The number of frames in a row with no anchor.
    misses: u32,
}

impl Tracker {
    /// A tracker that looks for `picture`, and for no tag.
    pub fn of_picture(picture: Picture) -> Self {
        let mut tracker = Self {
            ignores_tags: true,
            ..Self::default()
        };
        tracker.set_picture(Some(picture));
        tracker
    }

    /// Changes the picture that is looked for, and lets go of whatever was being followed.
    pub fn set_picture(&mut self, picture: Option<Picture>) {
        self.picture = picture.map(|picture| (Follower::new(picture), Student::default()));
        self.reset();
    }

    /// The picture, if the views since the last call have bettered it.
    pub fn take_improved(&mut self) -> Option<&Picture> {
        let (follower, student) = self.picture.as_mut()?;
        std::mem::take(&mut student.has_improved).then_some(&follower.picture)
    }

    /// Forgets the anchor's place and the lens, as when the camera changes.
    pub fn reset(&mut self) {
        (self.lens, self.lock, self.misses) = (Lens::default(), None, 0);
        self.finder.detector.tags.clear();
        self.outline = None;
        if let Some((_, student)) = &mut self.picture {
            student.forget_views();
        }
    }

    /// The tags in the last frame: all of them in a photo, and in a film at least the anchor's.
    pub fn tags(&self) -> &[Tag] {
        &self.finder.detector.tags
    }

    /// The picture's corners, clockwise from its top left, if it was seen in the last frame. They
    /// are as measured, whether or not a camera explains them.
    pub fn outline(&self) -> Option<[Vec2; 4]> {
        self.outline
    }

    /// [`Self::locate_in_photo`], for the mat and lone tags.
    pub fn photo(&mut self, frame: &Frame) -> Option<Sighting> {
        self.locate_in_photo(frame)?.sighting()
    }

    /// [`Self::locate`], for the mat and lone tags.
    pub fn track(&mut self, frame: &Frame) -> Option<Sighting> {
        self.locate(frame)?.sighting()
    }

    /// Searches all of a frame that has nothing to do with the last one.
    pub fn locate_in_photo(&mut self, frame: &Frame) -> Option<Fix> {
        self.reset();
        self.begin(frame)?;
        let grey = frame.grey();
        let mat = self.finder(grey).and_then(|finder| {
            [Cut::Middle, Cut::Low].into_iter().find_map(|cut| {
                finder.detector.quick_pass(grey, cut);
                finder.detector.full_pass(grey, cut);
                finder.mat(grey)
            })
        });
        let found = mat
            .or_else(|| self.find_picture(grey, Effort::Whole))
            .or_else(|| self.finder.lone_tag(grey, None));
        self.conclude(frame, found)
    }

    /// Finds the anchor in the next frame of a film.
    pub fn locate(&mut self, frame: &Frame) -> Option<Fix> {
        self.begin(frame)?;
        let found = (self.follow(frame.grey())).or_else(|| self.search(frame.grey()));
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
        self.outline = None;
        (size[0].min(size[1]) >= LEAST_SIDE).then_some(())
    }

    fn sheet(&mut self, target: Target) -> Option<&mut dyn Sheet> {
        Some(match target.anchor() {
            Some(anchor) => self.finder.aligner(anchor),
            None => &mut self.picture.as_mut()?.0,
        })
    }

    fn follow(&mut self, grey: Grey) -> Found {
        let lock = self.lock.as_ref()?;
        let (target, guess) = (lock.target, lock.predict());
        if target != Target::Mat
            && lock.frames % MAT_SEARCH_EVERY == 0
            && let Some(mat) = self.find_mat(grey, Cut::Middle, false)
        {
            return Some(mat);
        }
        Some((target, self.sheet(target)?.align(grey, guess)?))
    }

    fn search(&mut self, grey: Grey) -> Found {
        // While nothing is in view, the dearer and less likely passes take turns.
        let (cut, at_full_size) = match self.misses % 8 {
            0 => (Cut::Middle, true),
            4 => (Cut::Low, true),
            1 | 6 => (Cut::Low, false),
            _ => (Cut::Middle, false),
        };
        let effort = match (self.misses, self.misses % 8) {
            (0, _) | (_, 2) => Effort::Whole,
            (_, 1 | 5 | 7) => Effort::Middling,
            _ => Effort::Least,
        };
        // A stray tag does not take over from an anchor that is only hidden for a moment.
        let awaited = self.lock.as_ref().filter(|lock| lock.age <= COAST);
        let awaited = awaited.map(|lock| lock.target);
        (self.find_mat(grey, cut, at_full_size))
            .or_else(|| self.find_picture(grey, effort))
            .or_else(|| self.finder.lone_tag(grey, awaited))
    }

    /// The finder with this frame loaded, unless tags are ignored.
    fn finder(&mut self, grey: Grey) -> Option<&mut Finder> {
        (!self.ignores_tags).then(|| {
            self.finder.detector.load(grey);
            &mut self.finder
        })
    }

    fn find_mat(&mut self, grey: Grey, cut: Cut, at_full_size: bool) -> Found {
        let finder = self.finder(grey)?;
        finder.detector.quick_pass(grey, cut);
        finder.mat(grey).or_else(|| {
            at_full_size.then(|| finder.detector.full_pass(grey, cut))?;
            finder.mat(grey)
        })
    }

    fn find_picture(&mut self, grey: Grey, effort: Effort) -> Found {
        let alignment = self.picture.as_mut()?.0.find(grey, effort)?;
        Some((Target::Picture, alignment))
    }

    fn conclude(&mut self, frame: &Frame, found: Found) -> Option<Fix> {
        match found.as_ref().and_then(|found| self.locked(frame, found)) {
            Some(lock) => (self.lock, self.misses) = (Some(lock), 0),
            None => {
                self.misses = self.misses.wrapping_add(1);
                self.lock.take_if(|lock| lock.age > COAST);
            }
        }
        if let Some((Target::Picture, alignment)) = &found {
            self.study(frame, alignment);
        }
        self.lock.as_ref().map(Lock::fix)
    }

    fn locked(&mut self, frame: &Frame, found: &(Target, Alignment)) -> Option<Lock> {
        let (target, alignment) = found;
        let mut tags = std::mem::take(&mut self.finder.detector.tags);
        let sheet = self.sheet(*target)?;
        let white = sheet.white(frame, alignment);
        sheet.add_tags(frame.grey(), alignment, &mut tags);
        self.finder.detector.tags = tags;

        let previous = self.lock.as_ref().filter(|lock| lock.target == *target);
        let measured = (self.lens).camera(frame, alignment, previous.map(|lock| &lock.measured))?;
        Some(Lock::new(
            found,
            measured,
            white,
            previous,
            self.misses == 0,
        ))
    }

    /// Notes the picture's outline, and learns what this view says of it and of the lens.
    fn study(&mut self, frame: &Frame, alignment: &Alignment) {
        let Some((follower, student)) = &mut self.picture else {
            return;
        };
        let outline = follower.picture.corners().map(|at| alignment.project(at));
        self.outline = Some(outline).filter(|_| outline.iter().all(|at| at.is_finite()));
        if let Some((to_old_sheet, focal)) = student.study(follower, frame, alignment, outline) {
            self.lens.adopt(frame, focal);
            if let Some(lock) = &mut self.lock {
                lock.homography *= to_old_sheet;
            }
        }
    }
}
