//! Draws the camera's picture, the felt, the pieces and the arms over them, in one pass under egui's.

mod glyphs;
mod gpu;

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::{ExtractSchedule, RenderApp};

pub(super) use self::glyphs::{bold_family, set_glyphs};
use super::frame::{AfterScreens, EachPass, ThisFrame};

/// The colour of the room around the table.
const ROOM: Color = Color::srgb_u8(0x0d, 0x11, 0x14);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>()
        .insert_resource(ClearColor(ROOM))
        .add_systems(AfterScreens, measure_window.in_set(EachPass::Draw));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .add_systems(ExtractSchedule, gpu::upload)
            .add_systems(Core2d, gpu::draw.in_set(Core2dSystems::MainPass));
    }
}

fn measure_window(mut drawing: ResMut<Drawing>, frame: Res<ThisFrame>) {
    drawing.size = frame.egui.viewport_rect().size();
    drawing.pixels_per_point = frame.egui.pixels_per_point();
}

/// Everything under egui in the next frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Drawing {
    #[deref]
    drawing: pokar_scene::Drawing,
    /// It changes with the camera's frame.
    pub frame_number: u64,
}
