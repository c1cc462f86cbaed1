//! Draws the camera's picture, the felt and the pieces, in one pass under egui's.
//!
//! There are no meshes. Each piece is a rectangle of the window in which a shader casts rays at a
//! cylinder or a plane. That gives round, smooth edges without multisampling, which is slow on
//! software renderers and unreliable on phones, and it takes a handful of draw calls a frame.

mod glyphs;
mod gpu;
mod suits;

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::{ExtractSchedule, RenderApp};
use pokar_vision::Frame;

pub(super) use self::glyphs::{Glyphs, bold_family};
use super::viewer::Vantage;

/// The colour of the room around the table.
pub(super) const ROOM: Color = Color::srgb_u8(0x0d, 0x11, 0x14);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>()
        .insert_resource(ClearColor(ROOM));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .add_systems(ExtractSchedule, gpu::upload)
            .add_systems(Core2d, gpu::draw.in_set(Core2dSystems::MainPass));
    }
}

/// What a piece is. The numbers are those in the shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Chips of one value, one on another. `trim` is the spots' colour and a seed for their turn.
    Chips = 0,
    Button = 1,
    Shadow = 2,
    Glow = 3,
    /// `trim` is its cell in [`Glyphs`].
    Glyph = 4,
    Outline = 5,
    Card = 6,
    /// `trim` is the border's colour.
    CardBack = 7,
    Cloth = 8,
}

/// One thing to draw, in table space. Colours are linear.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub form: Form,
    /// The middle of its underside.
    pub at: Vec3,
    /// Half its width and length.
    pub half: Vec2,
    pub height: f32,
    /// Radians anticlockwise.
    pub angle: f32,
    pub colour: Vec4,
    pub trim: Vec4,
}

impl Piece {
    pub(super) fn new(form: Form, at: Vec3, half: Vec2, colour: Vec4) -> Self {
        Self {
            form,
            at,
            half,
            height: 0.0,
            angle: 0.0,
            colour,
            trim: Vec4::ZERO,
        }
    }

    /// A box that holds it, with room for a card's shadow.
    fn corners(&self) -> (Vec3, Vec3) {
        let (sin, cos) = self.angle.sin_cos();
        let margin = if matches!(self.form, Form::Card | Form::CardBack) {
            0.3
        } else {
            0.0
        };
        let half = self.half * cos.abs() + self.half.yx() * sin.abs() + margin;
        (
            self.at - half.extend(0.0),
            self.at + half.extend(self.height),
        )
    }
}

/// The camera's picture in the window.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub whole: egui::Rect,
    /// The part that no panel covers.
    pub shown: egui::Rect,
}

/// Everything under egui in the next frame.
#[derive(Resource, Default)]
pub(super) struct Drawing {
    pub pixels_per_point: f32,
    /// The window's size in points.
    pub size: Vec2,
    /// The camera's newest frame, and a number that changes with it.
    pub frame: Frame,
    pub frame_number: u64,
    /// Where `frame` goes, if it is shown.
    pub picture: Option<Picture>,
    /// Where the table is seen from, if it is shown.
    pub vantage: Option<Vantage>,
    pub felt_opacity: f32,
    pub pieces: Vec<Piece>,
    pub glyphs: Glyphs,
}
