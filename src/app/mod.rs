//! The window: the screens, over a 3D table or the camera's picture.
//!
//! [`frame`] runs the screens and turns their [`Stage`](pokar_screens::stage::Stage) into a drawing.
//! [`viewer`] chooses the viewpoint, [`table`] sets out the chips, and [`render`] draws them.

mod backdrop;
mod engine;
mod feed;
mod frame;
mod gestures;
mod icon;
mod layout;
mod lens;
mod pacing;
mod platform;
mod probe;
mod render;
mod sound;
mod table;
mod tween;
mod viewer;

use std::process::ExitCode;

use anyhow::bail;
use pokar_screens::Launch;
use pokar_screens::Shell;

/// The window's size in points when none is asked for.
const DEFAULT_SIZE: (u32, u32) = (1280, 720);

/// Opens the window and returns when it closes.
pub(crate) fn run(launch: Launch) -> anyhow::Result<ExitCode> {
    let mut app = engine::start(launch.window.unwrap_or(DEFAULT_SIZE))?;
    let pacer = pacing::Pacer::new(&mut app)?;
    let shell = Shell::new(launch, pacer.wake());
    app.insert_non_send(frame::Director::new(shell, pacer));
    if app
        .add_plugins((render::plugin, frame::plugin, icon::plugin))
        .run()
        .is_error()
    {
        bail!(
            "the window closed on a graphics error: update the graphics driver and run `pokar resume`"
        );
    }
    Ok(ExitCode::SUCCESS)
}
