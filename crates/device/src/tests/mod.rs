//! Frames from buffers, files and feeds.

mod camera;
mod files;
mod layouts;
