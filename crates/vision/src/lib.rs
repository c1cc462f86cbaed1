//! Camera frames, the printed mat and its tracking.
//!
//! Three coordinate frames are in use:
//!
//! - **Pixels** run right and down, and pixel centres are at whole coordinates.
//! - **Mat space** is in metres, as if the mat's picture were [`mat::SIZE`]. Its origin is the
//!   picture's centre; x runs to the picture's right, y up from the table and z to the picture's
//!   bottom. A lone tag is centred likewise, with a black square [`LONE_TAG_SIDE`] wide.
//! - **Sheet coordinates**, inside this crate, are the x and z of mat space.

mod codes;
mod detect;
mod footage;
mod frame;
mod grey;
mod linear;
mod mask;
pub mod mat;
mod placed;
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
pub use qr::scan_qr;
pub use render::render;
pub use target::{Anchor, LONE_TAG_SIDE};
pub use track::{Sighting, Tracker};
pub use viewpoint::{Intrinsics, Pose, Viewpoint};
