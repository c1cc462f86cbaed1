//! Reads playing cards in camera frames and photos.
//!
//! Only the corner indices are read, so fanned and partly covered cards work. One small network
//! finds them at any size and angle, and a second names each from a straightened crop. Both are
//! embedded, and made by `training/` in the repository. Pixels run right and down, and their
//! centres are at whole coordinates.

#![warn(missing_docs)]

mod agreement;
mod deck;
mod finder;
mod glyph;
mod layout;
mod namer;
mod network;
mod picture;
mod place;
mod reader;
mod reading;
mod text_file;

pub use agreement::{Agreement, Verdict};
pub use deck::{Deck, TeachError};
pub use layout::{AtPlace, Layout};
pub use place::Place;
pub use reader::Reader;
use reading::Guess;
pub use reading::{Index, Reading, Seen};
pub use text_file::FileError;
