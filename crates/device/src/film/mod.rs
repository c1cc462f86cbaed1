//! Frames from files: a photo, a folder of photos in name order, or a .y4m video.

mod generated;
mod kind;
mod large;
mod picture;
mod video;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread, vec};

use pokar_vision::Frame;
use pokar_vision::glam::{Affine2, Vec2};

pub(crate) use self::generated::Generated;
use self::picture::PictureReader;
pub use self::video::FilmWriter;
use self::video::Video;
use crate::{CameraError, Feed};

/// The frames of a folder are taken to be this far apart.
const FOLDER_INTERVAL: Duration = Duration::from_micros(33_333);
/// A film of one frame is shown again this often.
const STILL_INTERVAL: Duration = Duration::from_millis(500);

const NO_FRAMES: &str = "the film has no frames";

/// Reads every frame in order, as fast as it is asked to.
pub struct Film {
    reel: Reel,
    /// The file from which the last frame came.
    file: PathBuf,
    interval: Duration,
    count: u32,
    still: bool,
    reduction: u32,
}

enum Reel {
    Pictures(vec::IntoIter<PathBuf>, PictureReader),
    Video(Video),
    Ended,
}

impl Film {
    pub fn open(path: &Path) -> Result<Self, CameraError> {
        let failed = |error| CameraError::file(path, error);
        let kind = fs::metadata(path).map_err(failed)?;
        let pictures = |files: Vec<_>| Reel::Pictures(files.into_iter(), PictureReader::default());
        let (reel, interval, still) = if kind.is_dir() {
            (pictures(pictures_in(path)?), FOLDER_INTERVAL, false)
        } else if has_extension(path, &["y4m"]) {
            let video = Video::open(path).map_err(|cause| CameraError::file(path, cause))?;
            let interval = video.interval();
            (Reel::Video(video), interval, false)
        } else {
            (pictures(vec![path.to_owned()]), STILL_INTERVAL, true)
        };
        Ok(Self {
            reel,
            file: path.to_owned(),
            interval,
            count: 0,
            still,
            reduction: 1,
        })
    }

    /// Whether this is one photo.
    pub fn is_photo(&self) -> bool {
        self.still
    }

    /// The file that the last call of [`Self::read`] read.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Where a point of the frame last read lies in its file's own pixels. The two differ only for
    /// a photo that was too large for a frame, and was shrunk.
    pub fn in_file(&self) -> Affine2 {
        let by = self.reduction as f32;
        Affine2::from_scale_angle_translation(Vec2::splat(by), 0.0, Vec2::splat((by - 1.0) / 2.0))
    }

    /// Fills `frame` with the next picture, or returns false at the end. After an error, reading
    /// goes on with the next file.
    pub fn read(&mut self, frame: &mut Frame) -> Result<bool, CameraError> {
        (frame.time, frame.lens) = (self.interval * self.count, None);
        let outcome = match &mut self.reel {
            Reel::Pictures(files, reader) => files.next().map_or(Ok(false), |file| {
                self.file = file;
                self.reduction = reader.read(&self.file, frame)?;
                Ok(true)
            }),
            Reel::Video(video) => match video.read(frame) {
                Ok(false) if self.count == 0 => Err(NO_FRAMES.to_owned()),
                outcome => outcome,
            }
            .inspect_err(|_| self.reel = Reel::Ended),
            Reel::Ended => Ok(false),
        };
        self.count = self.count.saturating_add(u32::from(outcome != Ok(false)));
        outcome.map_err(|cause| CameraError::file(&self.file, cause))
    }

    /// Goes from the end back to the start, keeping the buffers. `path` is what was opened.
    fn rewind(&mut self, path: &Path) -> Result<(), CameraError> {
        match &mut self.reel {
            Reel::Pictures(files, _) => *files = pictures_in(path)?.into_iter(),
            Reel::Video(video) => video.rewind().map_err(|e| CameraError::file(path, e))?,
            Reel::Ended => *self = Self::open(path)?,
        }
        Ok(())
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>, CameraError> {
    let failed = |error| CameraError::file(folder, error);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(failed)? {
        let path = entry.map_err(failed)?.path();
        let hidden = name_of(&path).starts_with(b".");
        if !hidden && path.is_file() && kind::is_picture(&path) {
            files.push(path);
        }
    }
    if files.is_empty() {
        return Err(CameraError::file(
            folder,
            format!("the folder holds no {} pictures", kind::READ),
        ));
    }
    files.sort_by_cached_key(|path| (name_order(name_of(path)), path.clone()));
    Ok(files)
}

fn name_of(path: &Path) -> &[u8] {
    path.file_name().map_or(&[], OsStr::as_encoded_bytes)
}

/// Pads each number with zeros, so that frame 9 comes before frame 10.
fn name_order(name: &[u8]) -> Vec<u8> {
    let mut key = Vec::new();
    for part in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if part[0].is_ascii_digit() {
            key.resize(key.len() + 24_usize.saturating_sub(part.len()), b'0');
        }
        key.extend(part);
    }
    key
}

/// A film standing in for a camera: in real time, over and over.
pub(crate) struct Playback {
    path: PathBuf,
    film: Film,
    /// The frames shown since the film last began.
    shown: u32,
    due: Instant,
    clock: Duration,
    /// The only frame of a film that has no other, kept to spare decoding it again.
    only: Option<Frame>,
}

impl Playback {
    pub(crate) fn open(path: &Path) -> Result<Self, CameraError> {
        Ok(Self {
            path: path.to_owned(),
            film: Film::open(path)?,
            shown: 0,
            due: Instant::now(),
            clock: Duration::ZERO,
            only: None,
        })
    }

    /// Passes over unreadable frames, unless the film has no others.
    fn next(&mut self, frame: &mut Frame) -> Result<(), CameraError> {
        let mut failure = None;
        loop {
            match self.film.read(frame) {
                Ok(true) => break,
                Ok(false) if self.shown == 0 => {
                    let empty = || CameraError::file(&self.path, NO_FRAMES);
                    return Err(failure.unwrap_or_else(empty));
                }
                Ok(false) => {
                    self.film.rewind(&self.path)?;
                    self.shown = 0;
                }
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        self.shown += 1;
        self.only = self.film.is_photo().then(|| frame.clone());
        Ok(())
    }
}

impl Feed for Playback {
    fn read(&mut self, frame: &mut Frame) -> Result<bool, CameraError> {
        match &self.only {
            Some(only) => {
                let (luma, chroma) = frame.reshape(only.width(), only.height());
                luma.copy_from_slice(only.luma());
                chroma.copy_from_slice(only.chroma());
                frame.colors = only.colors;
            }
            None => self.next(frame)?,
        }
        thread::sleep(self.due.saturating_duration_since(Instant::now()));
        // A machine that cannot keep up plays the film slowly.
        self.due = (self.due + self.film.interval).max(Instant::now());
        self.clock += self.film.interval;
        frame.time = self.clock;
        Ok(true)
    }
}
