//! The work that is quick enough to do before a frame is shown.

use std::sync::Arc;
use std::time::Duration;

use pokar_reader::Deck;
use pokar_vision::{Frame, Outline, Picture, Tracker, scan_qr};

use crate::watcher::Watcher;
use crate::{Glance, Quarry};

/// The pause after each search for a QR code, which takes longer than a frame lasts.
const REST: Duration = Duration::from_millis(150);
/// A code that stays in view is reported again after this long.
const REPEAT_CODE: Duration = Duration::from_secs(4);

/// Finds the anchor and QR codes in one camera's frames. Its only clock is [`Frame::time`].
#[derive(Default)]
#[non_exhaustive]
pub struct Spotter {
    tracker: Tracker,
    scanner: Scanner,
    watcher: Watcher,
}

impl Spotter {
    /// Looks in the camera's next frame. Cards are left to a [`CardSpotter`](crate::CardSpotter).
    pub fn look(&mut self, frame: Arc<Frame>, quarry: Quarry) -> Glance {
        let mut glance = Glance::new(frame);
        if quarry.anchor {
            glance.sighting = self.tracker.locate(&glance.frame);
        }
        glance.outline = quarry.outline.then(|| Outline::of(&glance.frame));
        match quarry.arms {
            true => self.watcher.look(&mut glance, quarry.lying),
            false => self.watcher.forget(),
        }
        if quarry.code {
            glance.code = self.scanner.scan(&glance.frame);
        }
        glance
    }

    /// Forgets the anchor and the lens, as when the camera has failed or changed.
    pub fn reset(&mut self) {
        self.tracker.reset();
        self.watcher.forget();
    }

    /// Changes the picture that serves as the anchor where no mat is in view.
    pub fn set_picture(&mut self, picture: Option<Picture>) {
        self.tracker.set_picture(picture);
        self.watcher.forget();
    }

    /// That picture, if it has been bettered since the last call and is worth keeping again.
    pub fn take_improved(&mut self) -> Option<&Picture> {
        self.tracker.take_improved()
    }

    /// Reads the cards on the table with the help of a taught deck.
    pub fn set_deck(&mut self, deck: Deck) {
        self.watcher.set_deck(deck);
    }
}

/// Keeps the search for a code to a few frames a second.
#[derive(Default)]
struct Scanner {
    resting: bool,
    /// The time of the first frame after the last search, which is about when that search ended.
    rest_began: Option<Duration>,
    reported: Option<(String, Duration)>,
}

impl Scanner {
    fn scan(&mut self, frame: &Frame) -> Option<String> {
        // Time goes back when a camera is opened again.
        let since = |then: Duration| frame.time.abs_diff(then);
        if self.resting && since(*self.rest_began.get_or_insert(frame.time)) < REST {
            return None;
        }
        (self.resting, self.rest_began) = (true, None);
        self.reported.take_if(|(_, at)| since(*at) > REPEAT_CODE);
        let is_new = |code: &String| self.reported.as_ref().is_none_or(|(last, _)| last != code);
        let code = scan_qr(frame).filter(is_new)?;
        self.reported = Some((code.clone(), frame.time));
        Some(code)
    }
}
