//! The tracker, judged against renderings from known viewpoints.

mod films;
mod memory;
mod photos;
mod qr;
mod scene;
