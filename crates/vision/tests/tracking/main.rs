//! The tracker, judged against renderings from known viewpoints.

mod films;
mod memory;
mod photos;
mod print;
mod qr;
mod scene;
