//! What a back end offers: its cameras, and an open one.

use pokar_vision::Frame;

use crate::CameraError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CameraInfo {
    pub index: u32,
    pub name: String,
}

/// An open source of frames. It lives and dies on the camera's thread.
pub(crate) trait Feed {
    /// Waits briefly for the next picture and returns whether one came. A feed that has a clock of
    /// its own sets [`Frame::time`]. After an error the feed is dropped and opened again.
    fn read(&mut self, frame: &mut Frame) -> Result<bool, CameraError>;
}
