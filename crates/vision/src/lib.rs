//! Camera frames, and tracking the printed mat or any flat picture in them.
//!
//! Three coordinate frames are in use:
//!
//! - **Pixels** run right and down, and pixel centres are at whole coordinates.
//! - **Mat space** is in metres, as if the mat's picture were [`mat::SIZE`]. Its origin is the
//!   picture's centre; x runs to the picture's right, y up from the table and z to the picture's
//!   bottom. A lone tag is centred likewise, with a black square [`LONE_TAG_SIDE`] wide. So is a
//!   [`Picture`], which is taken to be as long as the mat.
//! - **Sheet coordinates**, inside this crate, are the x and z of mat space.

mod codes;
mod detect;
mod footage;
mod frame;
mod grey;
mod linear;
mod mask;
pub mod mat;
mod picture;
mod placed;
mod plane;
mod qr;
mod render;
mod target;
mod track;
mod viewpoint;

pub use detect::Tag;
pub use footage::Footage;
pub use frame::{ColorSpace, Frame, MAX_SIDE};
pub use glam;
pub use mask::Mask;
pub use picture::{Flaw, Outline, Picture, PictureFileError};
pub use qr::scan_qr;
pub use render::render;
pub use target::{Anchor, LONE_TAG_SIDE, Target};
pub use track::{Fix, Sighting, Tracker};
pub use viewpoint::{Intrinsics, Pose, Viewpoint};
