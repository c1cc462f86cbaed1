//! The tracker, judged against renderings from known viewpoints.

mod cover;
mod films;
mod memory;
mod photos;
mod pictures;
mod print;
mod qr;
mod scene;
