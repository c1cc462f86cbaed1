//! Learns the picture that serves as the anchor, and keeps it in a file for the next night.

use std::error::Error;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pokar_vision::glam::Vec2;
use pokar_vision::{Frame, Picture};

use crate::{Spotter, picture_file};

/// A picture that is being bettered is saved again this often.
const SAVE_EVERY: Duration = Duration::from_secs(3);

/// What has become of the picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureNews {
    /// One from an earlier time is in use.
    Recalled,
    /// A new one is.
    Learnt,
    /// None is, any more.
    Forgotten,
    /// What was shown will not do, and what would do better, in words for the player.
    Refused(String),
    /// Its file could not be read or written, in words for the player.
    Failed(String),
}

pub(crate) enum Errand {
    Learn(Arc<Frame>, [Vec2; 4]),
    Forget,
}

pub(crate) struct Keeper {
    file: PathBuf,
    /// The time of the frame at which it was last asked whether to save.
    tended: Duration,
}

impl Keeper {
    pub(crate) fn new(file: PathBuf) -> Self {
        let tended = Duration::ZERO;
        Self { file, tended }
    }

    pub(crate) fn recall(&self, spotter: &mut Spotter) -> Option<PictureNews> {
        let picture = match picture_file::read(&self.file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            Err(error) => return Some(self.failed("read", &error)),
            Ok(bytes) => Picture::from_bytes(&bytes),
        };
        Some(match picture {
            Ok(picture) => {
                spotter.set_picture(Some(picture));
                PictureNews::Recalled
            }
            Err(error) => PictureNews::Failed(format!("{error}: choose a picture again")),
        })
    }

    /// A picture that cannot be saved still serves for as long as the camera runs.
    pub(crate) fn run(&self, errand: Errand, spotter: &mut Spotter) -> Vec<PictureNews> {
        match errand {
            Errand::Learn(frame, corners) => match Picture::learn(&frame, corners) {
                Ok(picture) => {
                    let failure = self.save(&picture);
                    spotter.set_picture(Some(picture));
                    [PictureNews::Learnt].into_iter().chain(failure).collect()
                }
                Err(flaw) => vec![PictureNews::Refused(flaw.to_string())],
            },
            Errand::Forget => match picture_file::remove(&self.file) {
                Err(error) => vec![self.failed("remove", &error)],
                Ok(()) => {
                    spotter.set_picture(None);
                    vec![PictureNews::Forgotten]
                }
            },
        }
    }

    /// Saves what the frames up to this `time` have taught, now and then.
    pub(crate) fn tend(&mut self, time: Duration, spotter: &mut Spotter) {
        if time.abs_diff(self.tended) >= SAVE_EVERY {
            self.tended = time;
            if let Some(PictureNews::Failed(cause)) =
                spotter.take_improved().and_then(|it| self.save(it))
            {
                tracing::warn!("{cause}");
            }
        }
    }

    fn save(&self, picture: &Picture) -> Option<PictureNews> {
        let saved = picture_file::write(&self.file, picture);
        saved.err().map(|error| self.failed("write", &error))
    }

    fn failed(&self, verb: &str, cause: &dyn Error) -> PictureNews {
        PictureNews::Failed(format!("cannot {verb} {}: {cause}", self.file.display()))
    }
}
