//! The window: the screens, over a 3D table or the camera's picture.
//!
//! Each module but [`engine`] is a Bevy plugin with resources of its own. [`frame`] says in what
//! order their systems run.

mod backdrop;
mod camera;
mod engine;
mod frame;
mod gestures;
mod icon;
mod pacing;
mod platform;
mod probe;
mod render;
mod scene;
mod screens;
mod sound;

use std::process::ExitCode;

use anyhow::bail;
use pokar_screens::Launch;

/// The window's size in points when none is asked for.
const DEFAULT_SIZE: (u32, u32) = (1280, 720);

/// Opens the window and returns when it closes.
pub(crate) fn run(launch: Launch) -> anyhow::Result<ExitCode> {
    let mut app = engine::start(launch.window.unwrap_or(DEFAULT_SIZE))?;
    let pacer = pacing::Pacer::start(&app)?;
    app.insert_resource(pacer)
        .insert_resource(screens::Launched(launch))
        .add_plugins((
            frame::plugin,
            pacing::plugin,
            screens::plugin,
            platform::plugin,
            camera::plugin,
            gestures::plugin,
            scene::plugin,
            backdrop::plugin,
            sound::plugin,
            render::plugin,
            probe::plugin,
            icon::plugin,
        ));
    if app.run().is_error() {
        bail!(
            "the window closed on a graphics error: update the graphics driver and run `pokar resume`"
        );
    }
    Ok(ExitCode::SUCCESS)
}
