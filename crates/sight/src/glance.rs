//! What is looked for in a frame, and what is found.

use std::sync::Arc;

use pokar_reader::Reading;
use pokar_vision::{Fix, Frame, Mask, Outline};

use crate::Watched;

/// What to look for. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quarry {
    /// The mat, the picture that was learnt, or a lone tag.
    pub anchor: bool,
    /// The outline of a picture to learn.
    pub outline: bool,
    /// A QR code.
    pub code: bool,
    /// Playing cards.
    pub cards: bool,
    /// Hands and arms over the table. It needs the anchor too.
    pub arms: bool,
    /// The cards that lie face up on the table, whenever it has changed. It needs the arms too.
    pub lying: bool,
}

/// A frame, with all that has been found in it. Clones share the pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glance {
    /// The picture.
    pub frame: Arc<Frame>,
    /// Where the anchor is.
    pub sighting: Option<Fix>,
    /// What would be learnt as the anchor, if that was looked for.
    pub outline: Option<Outline>,
    /// The text of a QR code, unless a frame just before this one had the same.
    pub code: Option<String>,
    /// The cards, if they were looked for in this frame.
    pub cards: Option<Reading>,
    /// Where hands and arms are, if they were looked for.
    pub arms: Option<Arc<Mask>>,
    /// The hands and the cards on the table, if arms were looked for.
    pub watched: Watched,
}

impl Glance {
    /// A frame in which nothing has been looked for.
    pub fn new(frame: Arc<Frame>) -> Self {
        Self {
            frame,
            sighting: None,
            outline: None,
            code: None,
            cards: None,
            arms: None,
            watched: Watched::default(),
        }
    }
}
