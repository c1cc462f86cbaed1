//! Draws the camera's picture, the felt and the pieces, in one pass under egui's.
//!
//! There are no meshes. Each piece is a rectangle of the window in which a shader casts rays at a
//! cylinder or a plane. That gives round, smooth edges without multisampling, which is slow on
//! software renderers and unreliable on phones, and it takes a handful of draw calls a frame.

mod glyphs;
mod gpu;
mod suits;

use std::sync::Arc;

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::{ExtractSchedule, RenderApp};
use pokar_scene::{PictureArea, Piece, Vantage};
use pokar_vision::Frame;

pub(super) use self::glyphs::{Glyphs, bold_family};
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
    let window = frame.egui.viewport_rect();
    drawing.size = Vec2::new(window.width(), window.height());
    drawing.pixels_per_point = frame.egui.pixels_per_point();
}

/// Everything under egui in the next frame.
#[derive(Resource, Default)]
pub(super) struct Drawing {
    pixels_per_point: f32,
    /// The window's size in points.
    size: Vec2,
    /// The camera's newest frame, and a number that changes with it.
    pub frame: Arc<Frame>,
    pub frame_number: u64,
    /// Where `frame` goes, if it is shown.
    pub picture: Option<PictureArea>,
    /// Where the table is seen from, if it is shown.
    pub vantage: Option<Vantage>,
    pub felt_opacity: f32,
    pub pieces: Vec<Piece>,
    pub glyphs: Glyphs,
}
