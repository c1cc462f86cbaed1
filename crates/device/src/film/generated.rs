//! A camera that needs no device or file.

use std::thread;
use std::time::{Duration, Instant};

use pokar_vision::{Footage, Frame};

use super::FOLDER_INTERVAL;
use crate::{CameraError, Feed};

/// Makes each frame of a [`Footage`] as it falls due. A slow machine gets fewer.
pub(crate) struct Generated {
    footage: Footage,
    started: Instant,
    due: Duration,
}

impl Generated {
    pub(crate) fn new(upright: bool) -> Self {
        Self {
            footage: Footage::new(upright),
            started: Instant::now(),
            due: Duration::ZERO,
        }
    }
}

impl Feed for Generated {
    fn read(&mut self, frame: &mut Frame) -> Result<bool, CameraError> {
        thread::sleep(self.due.saturating_sub(self.started.elapsed()));
        frame.time = self.started.elapsed();
        self.due = frame.time + FOLDER_INTERVAL;
        let seconds = frame.time.as_secs_f64() % f64::from(Footage::SECONDS);
        self.footage.draw(seconds as f32, frame);
        Ok(true)
    }
}
