//! The camera's thread, with scripted feeds and with files.

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pokar_vision::Frame;

use super::files::save_grey;
use crate::{Camera, CameraError, Feed, Source};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

type Step = Result<u8, CameraError>;

/// Sends a flat picture, or fails, as it is told to.
struct Scripted(Arc<Mutex<Receiver<Step>>>);

impl Feed for Scripted {
    fn read(&mut self, frame: &mut Frame) -> Result<bool, CameraError> {
        let Ok(step) = self
            .0
            .lock()
            .unwrap()
            .recv_timeout(Duration::from_millis(20))
        else {
            return Ok(false);
        };
        frame.set_grey(8, 8, &[step?; 64]);
        Ok(true)
    }
}

/// A camera, its script, and its wake-ups.
fn scripted() -> (Camera, Sender<Step>, Receiver<()>) {
    let ((script, steps), (wake, woken)) = (mpsc::channel(), mpsc::channel());
    let steps = Arc::new(Mutex::new(steps));
    let open = move || Ok(Box::new(Scripted(Arc::clone(&steps))) as Box<dyn Feed>);
    let camera = Camera::with_feed(open, move || wake.send(()).unwrap_or(()));
    (camera, script, woken)
}

#[test]
fn only_the_newest_frame_is_taken_and_three_buffers_do_for_all() {
    let (camera, script, woken) = scripted();
    let (mut frame, mut buffers) = (Frame::default(), HashSet::new());
    for round in 0..20 {
        let newest = round + round % 3;
        for level in round..=newest {
            script.send(Ok(level)).unwrap();
            woken.recv_timeout(PATIENCE).unwrap();
        }
        assert_eq!(camera.take(&mut frame), Ok(true));
        assert_eq!(frame.luma()[0], newest);
        assert_eq!(camera.take(&mut frame), Ok(false));
        buffers.insert(frame.luma().as_ptr());
    }
    assert_eq!(buffers.len(), 3);
}

#[test]
fn an_unplugged_camera_reports_it_until_it_is_back() {
    let (camera, script, woken) = scripted();
    let mut frame = Frame::default();
    script.send(Err(CameraError::Lost)).unwrap();
    woken.recv_timeout(PATIENCE).unwrap();
    assert_eq!(camera.take(&mut frame), Err(CameraError::Lost));
    assert_eq!(camera.take(&mut frame), Err(CameraError::Lost));
    script.send(Ok(7)).unwrap();
    assert_eq!(camera.wait(&mut frame, PATIENCE), Ok(true));
    assert_eq!((frame.luma()[0], camera.take(&mut frame)), (7, Ok(false)));
}

#[test]
fn a_camera_that_falls_silent_is_reported() {
    let (camera, _script, _) = scripted();
    assert_eq!(
        camera.wait(&mut Frame::default(), PATIENCE),
        Err(CameraError::Lost)
    );
}

#[test]
fn dropping_the_camera_ends_its_thread() {
    let (camera, _script, woken) = scripted();
    drop(camera);
    assert_eq!(
        woken.recv_timeout(PATIENCE),
        Err(RecvTimeoutError::Disconnected)
    );
}

#[test]
fn films_loop_and_a_photo_repeats_while_time_runs_on() {
    let folder = tempfile::tempdir().unwrap();
    save_grey(&folder.path().join("1.png"), 1);
    save_grey(&folder.path().join("2.png"), 2);
    let video = folder.path().join("cut.y4m");
    std::fs::write(
        &video,
        "YUV4MPEG2 W2 H1 Cmono\nFRAME\n\x03aFRAME\n\x04bFRAME\nc",
    )
    .unwrap();
    for (path, frames, levels) in [
        (video, 7, 3..=4),
        (folder.path().into(), 5, 1..=2),
        (folder.path().join("2.png"), 2, 2..=2),
    ] {
        let camera = Camera::open(Source::Path(path), || {});
        let (mut frame, mut time) = (Frame::default(), Duration::ZERO);
        for _ in 0..frames {
            assert_eq!(camera.wait(&mut frame, PATIENCE), Ok(true));
            assert!(frame.time > time && levels.contains(&frame.luma()[0]));
            time = frame.time;
        }
    }
}

#[test]
fn a_source_with_nothing_to_show_says_why() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("empty.y4m"), "YUV4MPEG2 W2 H2\n").unwrap();
    std::fs::write(folder.path().join("bad.png"), "text").unwrap();
    for (name, cause) in [
        ("missing.jpg", "missing.jpg: "),
        ("empty.y4m", "no frames"),
        ("", "bad.png"),
    ] {
        let source = Source::parse(folder.path().join(name).to_str().unwrap());
        let (wake, woken) = mpsc::channel();
        let camera = Camera::open(source, move || wake.send(()).unwrap_or(()));
        woken.recv_timeout(PATIENCE).unwrap();
        let message = camera.take(&mut Frame::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_device_is_named_by_its_number() {
    assert_eq!(Source::parse("2"), Source::Device(2));
    assert_eq!(Source::parse("/dev/video2"), Source::Device(2));
    assert_eq!(Source::parse("./2"), Source::Path("./2".into()));
}

#[test]
fn a_driver_that_panics_is_a_failure_like_any_other() {
    let (wake, woken) = mpsc::channel();
    let camera = Camera::with_feed(
        || panic!("a bad driver"),
        move || wake.send(()).unwrap_or(()),
    );
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(matches!(
        camera.take(&mut Frame::default()),
        Err(CameraError::Failed(_))
    ));
}
