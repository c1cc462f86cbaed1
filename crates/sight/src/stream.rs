//! Runs a camera and a [`Spotter`] off the drawing thread. Only the newest glance is kept.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use pokar_device::{Camera, CameraError, Source};
use pokar_reader::Deck;
use pokar_vision::{Frame, Picture};

use crate::keeper::{Errand, Keeper};
use crate::{Mime, PictureNews, Quarry, Reception, Rehearsal, Spotter, Wake};

/// How soon a closed stream lets go of its camera.
const POLL: Duration = Duration::from_millis(50);

/// The least and the most time from one frame of the demo's film to the next. On a machine that
/// needs longer the film runs slow, since a knock is lost between fewer frames.
const INTERVALS: (Duration, Duration) = (Duration::from_millis(33), Duration::from_millis(60));

/// Shared by the two threads.
#[derive(Default)]
struct Slot {
    quarry: Quarry,
    mimes: Vec<Mime>,
    /// The latest change, until it is taken.
    change: Option<Reception>,
    /// It outlasts its glance, which a slow window may never take.
    code: Option<String>,
    errands: Vec<Errand>,
    pictures: Vec<PictureNews>,
}

/// A running camera. Dropping it releases the device.
pub(crate) struct Stream {
    name: String,
    slot: Arc<Mutex<Slot>>,
}

fn lock(slot: &Mutex<Slot>) -> MutexGuard<'_, Slot> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Stream {
    pub(crate) fn open(
        name: &str,
        quarry: Quarry,
        mimes: &[Mime],
        data: PathBuf,
        wake: Wake,
    ) -> Self {
        let slot = Arc::new(Mutex::new(Slot {
            quarry,
            mimes: mimes.to_vec(),
            ..Slot::default()
        }));
        let (source, shared) = (Source::parse(name), Arc::downgrade(&slot));
        let thread = std::thread::Builder::new().name("tracker".to_owned());
        if let Err(error) = thread.spawn(move || watch(source, &data, &shared, &wake)) {
            let message = format!("Cannot start the camera: {error}");
            lock(&slot).change = Some(Reception::Failed(message));
        }
        Self {
            name: name.to_owned(),
            slot,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn look_for(&self, quarry: Quarry, mimes: &[Mime]) {
        let mut slot = lock(&self.slot);
        slot.quarry = quarry;
        mimes.clone_into(&mut slot.mimes);
    }

    pub(crate) fn send(&self, errand: Errand) {
        lock(&self.slot).errands.push(errand);
    }

    pub(crate) fn take_picture_news(&self) -> Vec<PictureNews> {
        std::mem::take(&mut lock(&self.slot).pictures)
    }

    /// The newest glance or failure, and the newest code, where they are new since the last call.
    pub(crate) fn take(&self) -> (Option<Reception>, Option<String>) {
        let mut slot = lock(&self.slot);
        (slot.change.take(), slot.code.take())
    }
}

/// Where the frames come from.
enum Eye {
    Camera(Camera),
    /// With the time at which its last frame was begun.
    Rehearsal(Box<Rehearsal>, Instant),
}

impl Eye {
    fn open(source: Source, mimes: &[Mime]) -> Self {
        match source {
            Source::Generated { upright } => {
                Self::Rehearsal(Box::new(Rehearsal::new(upright, mimes)), Instant::now())
            }
            source => Self::Camera(Camera::open(source, || ())),
        }
    }

    /// Fills `frame`, unless none comes soon.
    fn wait(&mut self, frame: &mut Frame, mimes: &[Mime]) -> Result<bool, CameraError> {
        match self {
            Self::Camera(camera) => camera.wait(frame, POLL),
            Self::Rehearsal(rehearsal, last) => {
                std::thread::sleep(INTERVALS.0.saturating_sub(last.elapsed()));
                let interval = std::mem::replace(last, Instant::now()).elapsed();
                rehearsal.direct(mimes);
                rehearsal.draw(interval.min(INTERVALS.1), frame);
                Ok(true)
            }
        }
    }
}

fn watch(source: Source, data: &Path, slot: &Weak<Mutex<Slot>>, wake: &Wake) {
    let mimes = || slot.upgrade().map(|slot| lock(&slot).mimes.clone());
    let mut eye = Eye::open(source, &mimes().unwrap_or_default());
    let (mut frame, mut pool, mut spotter) =
        (Frame::default(), Pool::default(), Spotter::default());
    let (mut failure, mut has_deck) = (None, false);
    let (mut keeper, mut has_recalled) = (Keeper::new(data.join(Picture::FILE_NAME)), false);
    loop {
        let arrived = eye.wait(&mut frame, &mimes().unwrap_or_default());
        let Some(slot) = slot.upgrade() else { return };
        let (quarry, errands) = {
            let mut slot = lock(&slot);
            (slot.quarry, std::mem::take(&mut slot.errands))
        };
        let mut news = Vec::new();
        if (quarry.anchor || quarry.outline) && !std::mem::replace(&mut has_recalled, true) {
            news.extend(keeper.recall(&mut spotter));
        }
        news.extend(
            errands
                .into_iter()
                .flat_map(|errand| keeper.run(errand, &mut spotter)),
        );
        if !news.is_empty() {
            lock(&slot).pictures.extend(news);
            wake();
        }
        match arrived {
            Ok(false) => {}
            Ok(true) => {
                failure = None;
                keeper.tend(frame.time, &mut spotter);
                // A scan may have taught the deck since the table was last read.
                if !std::mem::replace(&mut has_deck, quarry.lying) && quarry.lying {
                    let deck = Deck::load_or_empty(&data.join(Deck::FILE_NAME));
                    spotter.set_deck(
                        deck.inspect_err(|error| tracing::warn!("{error}"))
                            .unwrap_or_default(),
                    );
                }
                let glance = spotter.look(pool.share(&mut frame), quarry);
                let mut slot = lock(&slot);
                slot.code = glance.code.clone().or(slot.code.take());
                slot.change = Some(Reception::Showing(Box::new(glance)));
                wake();
            }
            Err(error) => {
                if failure.replace(error.clone()).as_ref() != Some(&error) {
                    lock(&slot).change = Some(Reception::Failed(error.to_string()));
                    spotter.reset();
                    wake();
                }
                std::thread::sleep(POLL);
            }
        }
    }
}

/// The frames that have been handed out. Each is filled again once nobody else holds it, so that a
/// running camera neither copies nor allocates pixels.
#[derive(Default)]
struct Pool(Vec<Arc<Frame>>);

impl Pool {
    /// Takes `frame`, and leaves a spare one in its place.
    fn share(&mut self, frame: &mut Frame) -> Arc<Frame> {
        for shared in &mut self.0 {
            if let Some(spare) = Arc::get_mut(shared) {
                std::mem::swap(spare, frame);
                return shared.clone();
            }
        }
        let shared = Arc::new(std::mem::take(frame));
        self.0.push(shared.clone());
        shared
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_filled_again_only_once_it_is_let_go() {
        let mut pool = Pool::default();
        let mut share = |level| {
            let mut frame = Frame::default();
            frame.set_grey(1, 1, &[level]);
            pool.share(&mut frame)
        };
        let held = share(0);
        for level in 1..10 {
            assert_eq!(share(level).luma(), [level]);
        }
        assert_eq!((held.luma(), pool.0.len()), (&[0][..], 2));
    }
}
