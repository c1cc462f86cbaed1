//! Long work: its threads, its progress bar and Ctrl-C.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

const STEPS: f64 = 10_000.0;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// One thread for each core, or fewer if `--threads` asks.
pub(super) fn threads(most: Option<NonZeroUsize>) -> usize {
    let cores = pokar_plumbing::cores();
    most.map_or(cores, |most| cores.min(most.get()))
}

/// A progress bar on a terminal, cleared when it is dropped.
pub(super) struct Bar(ProgressBar);

impl Bar {
    pub(super) fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg}{wide_bar} {percent}%  {eta} left  Ctrl-C stops");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(STEPS as u64).with_style(style))
    }

    pub(super) fn show(&self, share: f64) {
        self.0.set_position((share * STEPS) as u64);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// Work with a progress bar. While it lives, Ctrl-C asks it to stop.
pub(super) struct Work(Bar);

impl Work {
    pub(super) fn start() -> Self {
        // Without the handler Ctrl-C still ends the run, only with no result.
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).ok();
        Self(Bar::new())
    }

    /// Shows the share that is done, and says whether to go on.
    pub(super) fn report(&self, share: f64) -> bool {
        self.0.show(share);
        !INTERRUPTED.load(Ordering::Relaxed)
    }

    /// Names the stage beside the bar. Where no bar is drawn, as in a log, it gets a line.
    pub(super) fn announce(&self, stage: &str) {
        let Bar(bar) = &self.0;
        if bar.is_hidden() {
            super::console::say(stage);
        }
        bar.set_message(format!("{stage}  "));
    }
}
