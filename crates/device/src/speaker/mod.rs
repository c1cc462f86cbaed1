//! Plays short clips on the default sound output.
//!
//! The output is open only around a sound, since a running stream keeps a phone's audio hardware
//! awake. With no output there is silence, and nothing else.

mod mixer;
mod output;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use self::output::Output;

/// Clips beyond this many are dropped, as while a slow output opens.
const QUEUE: usize = 8;
/// How often an open output is asked whether it is done.
const POLL: Duration = Duration::from_millis(50);
/// After a failure to open the output, clips are dropped for this long.
const RETRY: Duration = Duration::from_secs(10);

/// Makes mono samples, from -1 to 1, for a sample rate in hertz.
type Clip = Box<dyn FnOnce(u32) -> Vec<f32> + Send>;

/// The sound output, on a thread of its own.
pub struct Speaker {
    clips: SyncSender<Clip>,
}

impl Default for Speaker {
    /// Opens nothing yet.
    fn default() -> Self {
        let (clips, inbox) = mpsc::sync_channel(QUEUE);
        let thread = thread::Builder::new().name("speaker".into());
        if let Err(error) = thread.spawn(move || run(&inbox)) {
            tracing::debug!("no sound: {error}");
        }
        Self { clips }
    }
}

impl Speaker {
    /// Plays a clip over any that are playing, and returns at once. `clip` runs on the speaker's
    /// thread: given the sample rate in hertz, it makes mono samples from -1 to 1.
    pub fn play(&self, clip: impl FnOnce(u32) -> Vec<f32> + Send + 'static) {
        // A sound that has to wait is worse than none.
        _ = self.clips.try_send(Box::new(clip));
    }
}

fn run(inbox: &Receiver<Clip>) {
    let mut failed: Option<Instant> = None;
    while let Ok(clip) = inbox.recv() {
        if failed.is_some_and(|failed| failed.elapsed() < RETRY) {
            continue;
        }
        match Output::open(clip) {
            Ok(output) => feed(output, inbox),
            Err(error) => {
                tracing::debug!("no sound: {error}");
                failed = Some(Instant::now());
            }
        }
    }
}

fn feed(mut output: Output, inbox: &Receiver<Clip>) {
    while !output.is_done() {
        match inbox.recv_timeout(POLL) {
            Ok(clip) => output.add(clip),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
