//! Starts Bevy with the plugins that the window needs, and explains why when it cannot.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};
use bevy::a11y::AccessibilityPlugin;
use bevy::camera::CameraPlugin;
use bevy::core_pipeline::CorePipelinePlugin;
use bevy::diagnostic::FrameCountPlugin;
use bevy::input::InputPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{WgpuFeatures, WgpuSettings};
use bevy::time::TimePlugin;
use bevy::window::WindowResizeConstraints;
use bevy::winit::WinitPlugin;
use bevy_egui::EguiPlugin;

use super::platform;

const NO_DISPLAY: &str = "cannot open a window: start pokar from a desktop session (on Linux, with \
    DISPLAY set and libxkbcommon-x11 installed), or play in the terminal with --text";
const NO_GPU: &str = "found no graphics driver: install one (on Debian or Ubuntu, libvulkan1 and \
    mesa-vulkan-drivers), or play in the terminal with --text";

/// An app with a window of `size` points, ready for the game's own plugins.
pub(super) fn start(size: (u32, u32)) -> Result<App> {
    let window = Window {
        title: "PokAR".to_owned(),
        name: Some("pokar".to_owned()),
        resolution: size.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 240.0,
            min_height: 240.0,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        // `RUST_LOG` overrides this. Bevy's warnings are not about anything a player can change.
        LogPlugin {
            level: Level::ERROR,
            filter: "pokar=warn".to_owned(),
            ..default()
        },
        // A frame is a few small systems, which more threads would only have to hand around.
        TaskPoolPlugin {
            task_pool_options: TaskPoolOptions::with_num_threads(1),
        },
        FrameCountPlugin,
        TimePlugin,
        TransformPlugin,
        InputPlugin,
        WindowPlugin {
            primary_window: Some(platform::adapt_window(window)),
            ..default()
        },
        AccessibilityPlugin,
        AssetPlugin::default(),
    ));
    add_or_explain(&mut app, WinitPlugin::default(), NO_DISPLAY)?;

    // Nothing here uses GPU culling, which this turns off, and it aborts on some phones.
    let disabled_features = Some(WgpuFeatures::INDIRECT_FIRST_INSTANCE);
    let renderer = RenderPlugin {
        render_creation: WgpuSettings {
            disabled_features,
            ..default()
        }
        .into(),
        // No frame would be drawn when a pipeline became ready later.
        synchronous_pipeline_compilation: true,
        ..default()
    };
    add_or_explain(&mut app, renderer, NO_GPU)?;
    app.add_plugins((
        ImagePlugin::default(),
        MeshPlugin,
        CameraPlugin,
        CorePipelinePlugin,
        EguiPlugin {
            bindless_mode_array_size: None,
        },
    ));
    Ok(app)
}

/// Bevy's plugins have no way to report a missing display or driver but to panic.
fn add_or_explain(app: &mut App, plugin: impl Plugin, remedy: &str) -> Result<()> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| tracing::debug!("{panic}")));
    let added = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugin);
    }));
    panic::set_hook(hook);
    added.map_err(|_| anyhow!("{remedy}"))
}
