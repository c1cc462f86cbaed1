//! Where the camera's picture goes in the window.

use emath::{Rect, Vec2, vec2};
use glam::Mat3;
use pokar_vision::Frame;

use crate::projection::scale_and_move;

/// A picture that is being aimed is enlarged to no more than this many times the size at which all
/// of it would show. A wide webcam in a tall window gets bars rather than lose the cards.
const MOST_CROP: f32 = 1.6;

/// The camera's picture in the window.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PictureArea {
    /// Where all of it lies.
    pub whole: Rect,
    /// The part that no panel covers.
    pub shown: Rect,
    /// From the frame's pixels to the window, in homogeneous coordinates.
    pub to_window: Mat3,
}

impl PictureArea {
    /// Centres `frame` in the `free` part of the window, with bars where covering that would cut
    /// off too much.
    pub fn new(frame: &Frame, free: Rect) -> Self {
        Self::cropped(frame, free, MOST_CROP)
    }

    /// Covers all of `free` with the middle of `frame`.
    pub fn filling(frame: &Frame, free: Rect) -> Self {
        Self::cropped(frame, free, f32::INFINITY)
    }

    fn cropped(frame: &Frame, free: Rect, most_crop: f32) -> Self {
        let size = vec2(frame.width() as f32, frame.height() as f32);
        let ratios = free.size() / size;
        let scale = ratios.max_elem().min(most_crop * ratios.min_elem());
        let whole = Rect::from_center_size(free.center(), size * scale);
        Self {
            whole,
            shown: whole.intersect(free),
            // A frame's first pixel has its centre, not its corner, at (0, 0).
            to_window: scale_and_move(scale, whole.min + Vec2::splat(scale / 2.0)),
        }
    }
}
