//! The real window, each test on an X server of its own. They need Xvfb, xdotool, ImageMagick and a
//! Vulkan driver.

#![cfg(all(feature = "app", target_os = "linux"))]

mod ar;
mod harness;
mod play;
mod scan;
mod screenshots;
mod table;
