//! Runs a camera and a [`Spotter`] off the drawing thread. Only the newest glance is kept.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use pokar_device::{Camera, Source};
use pokar_vision::Frame;

use crate::{Quarry, Reception, Spotter, Wake};

/// How soon a closed stream lets go of its camera.
const POLL: Duration = Duration::from_millis(50);

/// Shared by the two threads.
#[derive(Default)]
struct Slot {
    quarry: Quarry,
    /// The latest change, until it is taken.
    change: Option<Reception>,
    /// It outlasts its glance, which a slow window may never take.
    code: Option<String>,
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
    pub(crate) fn open(name: &str, quarry: Quarry, wake: Wake) -> Self {
        let slot = Arc::new(Mutex::new(Slot {
            quarry,
            ..Slot::default()
        }));
        let (source, shared) = (Source::parse(name), Arc::downgrade(&slot));
        let thread = std::thread::Builder::new().name("tracker".to_owned());
        if let Err(error) = thread.spawn(move || watch(source, &shared, &wake)) {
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

    pub(crate) fn look_for(&self, quarry: Quarry) {
        lock(&self.slot).quarry = quarry;
    }

    /// The newest glance or failure, and the newest code, where they are new since the last call.
    pub(crate) fn take(&self) -> (Option<Reception>, Option<String>) {
        let mut slot = lock(&self.slot);
        (slot.change.take(), slot.code.take())
    }
}

fn watch(source: Source, slot: &Weak<Mutex<Slot>>, wake: &Wake) {
    let camera = Camera::open(source, || ());
    let (mut frame, mut pool, mut spotter) =
        (Frame::default(), Pool::default(), Spotter::default());
    let mut failure = None;
    loop {
        let arrived = camera.wait(&mut frame, POLL);
        let Some(slot) = slot.upgrade() else { return };
        match arrived {
            Ok(false) => {}
            Ok(true) => {
                failure = None;
                let quarry = lock(&slot).quarry;
                let glance = spotter.look(pool.share(&mut frame), quarry);
                let mut slot = lock(&slot);
                slot.code = glance.code.clone().or(slot.code.take());
                slot.change = Some(Reception::Showing(glance));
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
