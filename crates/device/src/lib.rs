//! Cameras and other platform services.
//!
//! Each platform's cameras are one module, known here as `backend`, with `list()` and
//! `open(index)`. A back end only hands over buffers: strides, rotation and the lens are worked
//! out in portable code.

mod camera;
mod error;
mod film;
mod orientation;
mod raw;
mod sensor;
mod webcam;

use webcam::backend;

pub use camera::{Camera, CameraInfo, Feed, Source, list_cameras};
pub use error::CameraError;
pub use film::{Film, FilmWriter};
pub use orientation::Rotation;
pub use raw::{Plane, RawImage};
pub use sensor::Sensor;
