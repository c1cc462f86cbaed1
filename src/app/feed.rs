//! Runs the camera, and tracks the mat or scans for a QR code off the drawing thread.
//!
//! A frame and the pose found in it are handed over together, by swapping buffers. Only the newest
//! pair is kept.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use pokar_device::{Camera, Source, list_cameras};
use pokar_screens::stage::{CameraChoice, Wake};
use pokar_vision::{Frame, Sighting, Tracker, scan_qr};

/// How soon a closed feed lets go of its camera.
const POLL: Duration = Duration::from_millis(50);
const SCAN_EVERY: Duration = Duration::from_millis(150);
/// A code that stays in view is reported again after this long.
const REPEAT_CODE: Duration = Duration::from_secs(4);

/// What the camera last came up with.
#[derive(Clone, Debug, Default)]
pub(super) enum Outcome {
    #[default]
    Starting,
    Picture(Option<Sighting>),
    Failed(String),
}

/// Shared by the two threads.
#[derive(Default)]
struct Slot {
    scanning: bool,
    frame: Frame,
    /// Whether `frame` has yet to be taken.
    fresh: bool,
    outcome: Outcome,
    code: Option<String>,
}

/// A running camera. Dropping it releases the device.
pub(super) struct Feed {
    name: String,
    slot: Arc<Mutex<Slot>>,
}

pub(super) struct Report {
    /// Whether the frame was replaced.
    pub fresh: bool,
    pub outcome: Outcome,
    pub code: Option<String>,
}

fn lock(slot: &Mutex<Slot>) -> MutexGuard<'_, Slot> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Feed {
    /// `name` is an index, a file or a folder.
    pub(super) fn open(name: &str, wake: Wake) -> Self {
        let slot = Arc::new(Mutex::new(Slot::default()));
        let (source, shared) = (Source::parse(name), Arc::downgrade(&slot));
        let thread = std::thread::Builder::new().name("tracker".to_owned());
        if let Err(error) = thread.spawn(move || watch(source, &shared, &wake)) {
            lock(&slot).outcome = Outcome::Failed(format!("Cannot start the camera: {error}"));
        }
        Self {
            name: name.to_owned(),
            slot,
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// Chooses between looking for a QR code and looking for the mat.
    pub(super) fn scan(&self, scanning: bool) {
        lock(&self.slot).scanning = scanning;
    }

    /// Swaps the newest picture into `frame`, if there is a new one.
    pub(super) fn take(&self, frame: &mut Frame) -> Report {
        let mut slot = lock(&self.slot);
        let fresh = std::mem::take(&mut slot.fresh);
        if fresh {
            std::mem::swap(frame, &mut slot.frame);
        }
        Report {
            fresh,
            outcome: slot.outcome.clone(),
            code: slot.code.take(),
        }
    }
}

fn watch(source: Source, slot: &Weak<Mutex<Slot>>, wake: &Wake) {
    let camera = Camera::open(source, || ());
    let (mut frame, mut tracker, mut scanner) =
        (Frame::default(), Tracker::default(), Scanner::default());
    loop {
        let arrived = camera.wait(&mut frame, POLL);
        let Some(slot) = slot.upgrade() else { return };
        match arrived {
            Ok(false) => {}
            Ok(true) => {
                let scanning = lock(&slot).scanning;
                let (sighting, code) = if scanning {
                    (None, scanner.scan(&frame))
                } else {
                    (tracker.track(&frame), None)
                };
                let mut slot = lock(&slot);
                std::mem::swap(&mut frame, &mut slot.frame);
                (slot.fresh, slot.outcome) = (true, Outcome::Picture(sighting));
                slot.code = code.or(slot.code.take());
                wake();
            }
            Err(error) => {
                let message = error.to_string();
                let last =
                    std::mem::replace(&mut lock(&slot).outcome, Outcome::Failed(message.clone()));
                if !matches!(last, Outcome::Failed(last) if last == message) {
                    tracker.reset();
                    wake();
                }
                std::thread::sleep(POLL);
            }
        }
    }
}

/// Keeps scanning, which is slow, to a few frames a second.
#[derive(Default)]
struct Scanner {
    scanned: Option<Instant>,
    reported: Option<(String, Instant)>,
}

impl Scanner {
    fn scan(&mut self, frame: &Frame) -> Option<String> {
        if self
            .scanned
            .is_some_and(|scanned| scanned.elapsed() < SCAN_EVERY)
        {
            return None;
        }
        let code = scan_qr(frame);
        self.scanned = Some(Instant::now());
        self.reported
            .take_if(|(_, reported)| reported.elapsed() > REPEAT_CODE);
        let code =
            code.filter(|code| self.reported.as_ref().is_none_or(|(last, _)| last != code))?;
        self.reported = Some((code.clone(), Instant::now()));
        Some(code)
    }
}

/// Lists the cameras in the background, since asking can take a second.
pub(super) fn find_cameras(wake: Wake) -> Receiver<Vec<CameraChoice>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let cameras = list_cameras().unwrap_or_else(|error| {
            tracing::warn!("{error}");
            Vec::new()
        });
        let choices = cameras.into_iter().map(|camera| CameraChoice {
            id: camera.index.to_string(),
            name: camera.name,
        });
        if sender.send(choices.collect()).is_ok() {
            wake();
        }
    });
    receiver
}

#[cfg(test)]
mod tests {
    use pokar_device::FilmWriter;
    use pokar_vision::glam::Vec3;
    use pokar_vision::{Anchor, Intrinsics, Pose, Viewpoint, render};
    use qrcode::{Color, QrCode};
    use tempfile::TempDir;

    use super::*;

    /// A feed of a looping film, and a channel that gets its wake-ups.
    fn play(frames: &[Frame]) -> (Feed, Receiver<()>, TempDir) {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("film.y4m");
        let mut film = FilmWriter::create(&path, frames[0].width(), frames[0].height()).unwrap();
        frames.iter().for_each(|frame| film.write(frame).unwrap());
        drop(film);
        let (sender, woken) = mpsc::channel();
        let feed = Feed::open(
            path.to_str().unwrap(),
            Arc::new(move || _ = sender.send(())),
        );
        (feed, woken, folder)
    }

    fn next(feed: &Feed, woken: &Receiver<()>, frame: &mut Frame) -> Report {
        woken.recv_timeout(Duration::from_secs(60)).unwrap();
        feed.take(frame)
    }

    #[test]
    fn each_frame_comes_with_its_own_pose() {
        let views = [0.0, 0.04, 0.08, 0.12, 0.06].map(|spin| Viewpoint {
            pose: Pose::orbit(0.45, 0.6, spin),
            lens: Intrinsics::centered(640, 480, 600.0),
            mirrored: false,
        });
        let frames = views.map(|view| {
            let mut frame = Frame::default();
            render(&mut frame, 640, 480, Anchor::Mat, &view);
            frame
        });
        let (feed, woken, _folder) = play(&frames);
        let (mut frame, corner) = (Frame::default(), Vec3::new(0.14, 0.0, 0.1));
        for _ in 0..20 {
            let Outcome::Picture(Some(sighting)) = next(&feed, &woken, &mut frame).outcome else {
                panic!("the mat was missed");
            };
            let shown = frames
                .iter()
                .position(|known| known.luma() == frame.luma())
                .unwrap();
            let [drawn, truth] =
                [sighting.view, views[shown]].map(|view| view.project(corner).unwrap());
            assert!(drawn.distance(truth) < 1.0, "{drawn} is not {truth}");
        }
    }

    #[test]
    fn a_code_is_read_once_and_only_while_scanning() {
        let code = QrCode::new("pokar://table").unwrap();
        let dark = |x: usize, y: usize| x.max(y) < code.width() && code[(x, y)] == Color::Dark;
        let grey = (0..240 * 240usize).map(|at| {
            let [x, y] = [at % 240, at / 240].map(|x| (x / 6).wrapping_sub(6));
            if dark(x, y) { 20 } else { 230 }
        });
        let mut frame = Frame::default();
        frame.set_grey(240, 240, &grey.collect::<Vec<u8>>());
        let (feed, woken, _folder) = play(&[frame.clone(), frame.clone()]);
        assert_eq!(next(&feed, &woken, &mut frame).code, None);
        feed.scan(true);
        let read = (0..200).find_map(|_| next(&feed, &woken, &mut frame).code);
        assert_eq!(read.as_deref(), Some("pokar://table"));

        let mut scanner = Scanner::default();
        assert!(scanner.scan(&frame).is_some());
        scanner.scanned = None;
        assert_eq!(scanner.scan(&frame), None);
    }

    #[test]
    fn dropping_the_feed_ends_its_thread() {
        let mut frame = Frame::default();
        frame.set_grey(64, 64, &[128; 64 * 64]);
        let (feed, woken, _folder) = play(&[frame.clone(), frame.clone()]);
        assert!(next(&feed, &woken, &mut frame).fresh);
        drop(feed);
        let end = (0..1000).find_map(|_| woken.recv_timeout(Duration::from_secs(60)).err());
        assert_eq!(end, Some(mpsc::RecvTimeoutError::Disconnected));
    }
}
