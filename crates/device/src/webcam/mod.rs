//! Desktop cameras.

cfg_select! {
    feature = "webcam" => {
        mod format;
        pub(crate) mod backend;
    }
    _ => {
        #[cfg(test)]
        mod format;

        pub(crate) mod backend {
            use crate::{CameraError, CameraInfo, Feed};

            pub(crate) fn list() -> Result<Vec<CameraInfo>, CameraError> {
                Err(CameraError::Unsupported)
            }

            pub(crate) fn open(_index: u32) -> Result<Box<dyn Feed>, CameraError> {
                Err(CameraError::Unsupported)
            }
        }
    }
}
