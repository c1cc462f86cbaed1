//! Carries pictures and errors from the system's threads to the camera's.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::inbox::lock;
use crate::CameraError;

/// How long [`Claim::take`] waits, and so how soon a camera notices that it was closed.
const PATIENCE: Duration = Duration::from_millis(100);

/// Holds the newest picture. A back end keeps one in a `static`, so that a callback which comes
/// after its camera has closed finds nothing freed.
pub(crate) struct Handoff<T> {
    turn: Mutex<()>,
    /// `None` while nobody has a claim.
    state: Mutex<Option<Result<Option<T>, CameraError>>>,
    changed: Condvar,
}

/// The right to use the phone's camera.
pub(crate) struct Claim<'a, T> {
    handoff: &'a Handoff<T>,
    _turn: MutexGuard<'a, ()>,
}

impl<T> Handoff<T> {
    pub(crate) const fn new() -> Self {
        Self {
            turn: Mutex::new(()),
            state: Mutex::new(None),
            changed: Condvar::new(),
        }
    }

    /// Waits for any earlier claim to end. After a quick suspend and resume, the last camera's
    /// thread can still be closing it.
    pub(crate) fn claim(&self) -> Claim<'_, T> {
        let _turn = lock(&self.turn);
        *lock(&self.state) = Some(Ok(None));
        Claim {
            handoff: self,
            _turn,
        }
    }

    /// Replaces any picture that has not been taken. An error stays until the claim ends.
    pub(crate) fn put(&self, news: Result<T, CameraError>) {
        if let Some(state @ Ok(_)) = &mut *lock(&self.state) {
            *state = news.map(Some);
            self.changed.notify_all();
        }
    }
}

impl<T> Claim<'_, T> {
    /// The newest picture, if one comes soon.
    pub(crate) fn take(&self) -> Result<Option<T>, CameraError> {
        let Handoff { state, changed, .. } = self.handoff;
        let empty = |state: &mut _| matches!(state, Some(Ok(None)));
        let waited = changed.wait_timeout_while(lock(state), PATIENCE, empty);
        match &mut *waited.unwrap_or_else(PoisonError::into_inner).0 {
            Some(Ok(picture)) => Ok(picture.take()),
            Some(Err(error)) => Err(error.clone()),
            None => Ok(None),
        }
    }
}

impl<T> Drop for Claim<'_, T> {
    fn drop(&mut self) {
        *lock(&self.handoff.state) = None;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::thread;

    use super::*;

    #[test]
    fn only_the_newest_picture_is_taken() {
        let handoff = Handoff::new();
        let claim = handoff.claim();
        handoff.put(Ok(1));
        handoff.put(Ok(2));
        assert_eq!(claim.take(), Ok(Some(2)));
        assert_eq!(claim.take(), Ok(None));
    }

    #[test]
    fn an_error_outlasts_later_pictures_but_not_its_camera() {
        let handoff = Handoff::new();
        let claim = handoff.claim();
        handoff.put(Err(CameraError::Busy));
        handoff.put(Ok(1));
        assert_eq!(claim.take(), Err(CameraError::Busy));
        drop(claim);
        handoff.put(Err(CameraError::Lost));
        assert_eq!(handoff.claim().take(), Ok(None));
    }

    #[test]
    fn a_closed_camera_keeps_none_of_the_systems_buffers() {
        let (handoff, buffer) = (Handoff::new(), Arc::new(()));
        let claim = handoff.claim();
        handoff.put(Ok(Arc::clone(&buffer)));
        drop(claim);
        assert_eq!(Arc::strong_count(&buffer), 1);
        handoff.put(Ok(Arc::clone(&buffer)));
        assert_eq!(Arc::strong_count(&buffer), 1);
    }

    #[test]
    fn the_next_camera_opens_only_when_the_last_has_closed() {
        let (handoff, closed) = (Handoff::<()>::new(), AtomicBool::new(false));
        let first = handoff.claim();
        thread::scope(|scope| {
            let next = scope.spawn(|| (handoff.claim(), closed.load(SeqCst)).1);
            assert_eq!(first.take(), Ok(None));
            closed.store(true, SeqCst);
            drop(first);
            assert!(next.join().unwrap());
        });
    }
}
