//! Cameras and other platform services.
//!
//! Each platform's cameras are one module, known here as `backend`, with `list()` and
//! `open(index)`. A back end only hands over buffers: strides, rotation and the lens are worked
//! out in portable code.

#[cfg(target_os = "android")]
pub mod android;
mod camera;
mod error;
mod film;
#[cfg(target_os = "ios")]
pub mod ios;
mod orientation;
mod phone;
mod raw;
mod sensor;
#[cfg(feature = "speaker")]
mod speaker;
#[cfg(not(any(target_os = "android", target_os = "ios")))]
mod webcam;

cfg_select! {
    target_os = "android" => { use android::camera as backend; }
    target_os = "ios" => { use ios::camera as backend; }
    _ => { use webcam::backend; }
}

pub use camera::{Camera, CameraInfo, Feed, Source, list_cameras};
pub use error::CameraError;
pub use film::{Film, FilmWriter};
pub use orientation::Rotation;
pub use phone::{Insets, Phone, PhoneEvent, phone};
pub use raw::{Plane, RawImage};
pub use sensor::Sensor;
#[cfg(feature = "speaker")]
pub use speaker::Speaker;
