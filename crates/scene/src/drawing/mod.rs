//! A frame as a GPU takes it: the shaders in `shaders/`, and the numbers that they are given.
//!
//! There are no meshes. Each piece is a rectangle of the window in which a shader casts rays at a
//! cylinder or a plane. That gives round, smooth edges without multisampling, which is slow on
//! software renderers and unreliable on phones, and it takes a handful of draw calls a frame.

mod glyphs;
mod suits;

use std::ops::Range;
use std::sync::Arc;

use emath::{Pos2, Rect, Vec2};
use glam::Vec4;
use pokar_vision::Frame;

pub use self::glyphs::Glyphs;
use crate::{Form, PictureArea, Piece, Vantage};

/// While the camera looks for the mat, its picture shows through the felt so that it can be aimed.
const FELT_OVER_PICTURE: f32 = 0.72;

/// `Instance` in `common.wgsl`: one rectangle, drawn as a strip of four vertices.
pub type Instance = [[f32; 4]; 5];

/// A program for the GPU. Each gives linear, premultiplied colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shader {
    /// The camera's picture.
    Picture,
    /// The table and its rail.
    Felt,
    /// Shadows, glows and the cloth.
    Washes,
    /// Chips, cards and letters.
    Pieces,
}

impl Shader {
    /// Every one, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Picture, Self::Felt, Self::Washes, Self::Pieces];

    /// Its WGSL, with the entry points `vertex` and `fragment`.
    pub fn source(self) -> String {
        let own = match self {
            Self::Picture => include_str!("../../shaders/picture.wgsl"),
            Self::Felt => include_str!("../../shaders/felt.wgsl"),
            Self::Washes => include_str!("../../shaders/washes.wgsl"),
            Self::Pieces => include_str!("../../shaders/pieces.wgsl"),
        };
        [include_str!("../../shaders/common.wgsl"), own].concat()
    }
}

/// Everything under the labels and the buttons in one frame.
#[derive(Default)]
#[non_exhaustive]
pub struct Drawing {
    /// The window's size in points.
    pub size: Vec2,
    /// How many pixels a point is wide.
    pub pixels_per_point: f32,
    /// The camera's newest frame.
    pub frame: Arc<Frame>,
    /// Where `frame` goes, if it is shown.
    pub picture: Option<PictureArea>,
    /// Where the table is seen from, if it is shown.
    pub vantage: Option<Vantage>,
    /// What stands on it.
    pub pieces: Vec<Piece>,
    /// The texture of the pieces' letters.
    pub glyphs: Glyphs,
}

/// The draw calls of one frame.
#[derive(Default)]
#[non_exhaustive]
pub struct Batch {
    /// In the order in which to draw them.
    pub instances: Vec<Instance>,
    /// The shader for each stretch of `instances`.
    pub runs: Vec<(Shader, Range<u32>)>,
}

impl Drawing {
    /// `Globals` in `common.wgsl`.
    pub fn globals(&self) -> [[f32; 4]; 11] {
        let mut globals = [Vec4::ZERO; 11];
        let to_rgb = self.frame.colors.to_rgb();
        globals[..4].copy_from_slice(&[to_rgb.x_axis, to_rgb.y_axis, to_rgb.z_axis, to_rgb.w_axis]);
        let pixels = self.size * self.pixels_per_point;
        globals[4] = Vec4::new(pixels.x, pixels.y, 0.0, 0.0);
        if let Some(vantage) = &self.vantage {
            let (rays, layout) = (vantage.projection.rays(), &vantage.layout);
            globals[5..].copy_from_slice(&[
                (rays.x_axis / self.pixels_per_point).extend(0.0),
                (rays.y_axis / self.pixels_per_point).extend(0.0),
                rays.z_axis.extend(0.0),
                vantage.projection.eye().extend(0.0),
                vantage.light.extend(0.0),
                (layout.felt.extend(layout.corner)).extend(self.felt_opacity(vantage)),
            ]);
        }
        globals.map(|vector| vector.to_array())
    }

    /// What there is to draw.
    pub fn batch(&self) -> Batch {
        let window = Rect::from_min_size(Pos2::ZERO, self.size);
        let pixels = |rect: Rect| {
            [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|x| x * self.pixels_per_point)
        };
        let mut batch = Batch::default();
        let mut add = |shader: Shader, rect: Rect, [a, b, c, d]: [[f32; 4]; 4]| {
            let rect = rect.intersect(window);
            if rect.is_positive() {
                let index = batch.instances.len() as u32;
                batch.instances.push([pixels(rect), a, b, c, d]);
                match batch.runs.last_mut() {
                    Some((last, run)) if *last == shader => run.end += 1,
                    _ => batch.runs.push((shader, index..index + 1)),
                }
            }
        };
        if let Some(PictureArea { whole, shown, .. }) = self.picture {
            add(Shader::Picture, shown, [pixels(whole); 4]);
        }
        let Some(vantage) = &self.vantage else {
            return batch;
        };
        let projection = &vantage.projection;
        if self.felt_opacity(vantage) > 0.0 {
            // The rail and the shadow beneath it lie within this much of the felt.
            let half = vantage.layout.felt + 4.0;
            let table = projection.bounds(-half.extend(2.0), half.extend(1.0));
            add(Shader::Felt, table.unwrap_or(window), Default::default());
        }
        for piece in &self.pieces {
            let (min, max) = piece.corners();
            // Only the cloth is large enough to be in view while part of it is behind the camera.
            let bounds = projection.bounds(min, max);
            let bounds = bounds.or((piece.form == Form::Cloth).then_some(window));
            let shader = match piece.form {
                Form::Shadow | Form::Glow | Form::Cloth => Shader::Washes,
                _ => Shader::Pieces,
            };
            let form = f32::from(piece.form as u8);
            let details = [
                piece.at.extend(piece.angle).to_array(),
                [piece.half.x, piece.half.y, piece.height, form],
                piece.colour.to_array(),
                piece.trim.to_array(),
            ];
            let rect = bounds.map_or(Rect::NOTHING, |rect| rect.expand(1.0));
            add(shader, rect, details);
        }
        batch
    }

    fn felt_opacity(&self, vantage: &Vantage) -> f32 {
        self.picture.map_or(1.0, |_| FELT_OVER_PICTURE) * (1.0 - vantage.anchored)
    }
}
