//! What stands on PokAR's table, for any front end that draws it.
//!
//! This crate is the app's insides, and makes no promise of stability.
//!
//! Each frame, an [`Onlooker`] chooses a [`Vantage`], and an [`Arranger`] turns a [`Table`] seen
//! from there into a [`Scene`]: pieces to draw, labels to write and sounds to play. A [`Drawing`]
//! turns the pieces into draw calls for the [`Shader`]s. Nothing here calls a GPU, or reads a clock
//! or a file. The caller passes the time, in seconds from any start, and supplies the text through
//! [`Lettering`].
//!
//! Three coordinate frames are in use:
//!
//! - **Table space**, in `glam`'s types, has x to the viewer's right, y away from the viewer and z
//!   up. Its unit is a chip's radius.
//! - **The window**, in `emath`'s types, has x right and y down, in points.
//! - **Mat space** is the tracker's, in metres. Its x and z lie in the real table.

#![warn(missing_docs)]

mod arranger;
mod denomination;
mod drawing;
mod gestures;
mod label;
mod layout;
mod motion;
mod onlooker;
mod picture;
mod piece;
mod pile;
mod placement;
mod projection;
mod riffle;
mod sound;
mod synth;
mod table;
mod tween;

pub use arranger::{Arranger, Cues, Scene, SeatArea, SeatPlace, Touch};
pub use drawing::{Batch, Cylinder, Drawing, Glyphs, Instance, Shader};
pub use gestures::{Finger, Gesture, Surface};
pub use label::{Label, Letter, Lettering, Subject};
pub use layout::{SEAT_LABEL, TableLayout, text_scale};
pub use motion::SLIDE_SECONDS;
pub use onlooker::{Onlooker, Sighted, Vantage};
pub use picture::PictureArea;
pub use piece::{Form, Piece};
pub use projection::Projection;
pub use riffle::RIFFLE_SECONDS;
pub use sound::Sound;
pub use synth::synthesise;
pub use table::{Card, Handling, Lying, Seat, Status, Table};
