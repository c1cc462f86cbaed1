//! Why no pictures come.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use pokar_vision::MAX_SIDE;

/// Each message gives the cause and a remedy, in words for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CameraError {
    #[error("No camera was found. Plug one in, or play with the camera off.")]
    NoCamera,
    #[error("There is no camera {0}. Plug it in, or pick another.")]
    NoSuchCamera(u32),
    #[error("Allow PokAR to use the camera, or play with the camera off.")]
    Asking,
    #[error("PokAR may not use the camera. {HOW_TO_ALLOW}")]
    Denied,
    #[error("Another app is using the camera. Close it, or pick another camera.")]
    Busy,
    #[error("The camera stopped sending pictures. Plug it in again, or pick another.")]
    Lost,
    #[error("The camera offers no picture format that PokAR reads. Pick another camera.")]
    NoFormat,
    #[error("The camera failed: {0}. Try it again, or pick another.")]
    Failed(String),
    #[error("This build of PokAR has no camera support. Build it with the default features.")]
    Unsupported,
    #[error("the picture is {0} x {1} pixels, and each side must be from 1 to {MAX_SIDE}")]
    Size(usize, usize),
    #[error("the picture's data is shorter than its size calls for")]
    Truncated,
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
}

const HOW_TO_ALLOW: &str = if cfg!(target_os = "android") {
    "Allow it in Settings > Apps > PokAR > Permissions."
} else if cfg!(target_os = "ios") {
    "Allow it in Settings > Privacy & Security > Camera."
} else if cfg!(target_os = "macos") {
    "Allow it in System Settings > Privacy & Security > Camera."
} else if cfg!(windows) {
    "Allow desktop apps in Settings > Privacy & security > Camera."
} else {
    "Add yourself to the video group, and log in again."
};

impl CameraError {
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::File {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Self> {
        match width.min(height) >= 1 && width.max(height) <= MAX_SIDE {
            true => Ok(()),
            false => Err(Self::Size(width, height)),
        }
    }
}
