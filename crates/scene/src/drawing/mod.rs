//! A frame as a GPU takes it: the shaders in `shaders/`, and the numbers that they are given.
//!
//! There are no meshes. Each piece is a rectangle of the window in which a shader casts rays at a
//! cylinder or a plane. That gives round, smooth edges without multisampling, which is slow on
//! software renderers and unreliable on phones, and it takes a handful of draw calls a frame.

mod glyphs;
mod suits;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use glam::Vec4;
use pokar_vision::{Frame, Mask};
use serde::Serialize;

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
    /// Shadows and glows.
    Washes,
    /// Chips, cards and letters.
    Pieces,
    /// The parts of the picture that are in front of the chips.
    Arms,
}

impl Shader {
    /// Every one, in the order of their numbers.
    pub const ALL: [Self; 5] = [
        Self::Picture,
        Self::Felt,
        Self::Washes,
        Self::Pieces,
        Self::Arms,
    ];

    /// Its WGSL, with the entry points `vertex` and `fragment`.
    pub fn source(self) -> String {
        let own = match self {
            Self::Picture => include_str!("../../shaders/picture.wgsl"),
            Self::Felt => include_str!("../../shaders/felt.wgsl"),
            Self::Washes => include_str!("../../shaders/washes.wgsl"),
            Self::Pieces => include_str!("../../shaders/pieces.wgsl"),
            Self::Arms => include_str!("../../shaders/arms.wgsl"),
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
    /// The hands and arms in it, which hide what stands on an anchor.
    pub arms: Option<Arc<Mask>>,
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

/// Chips of one value, one on another, in mat space's metres.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Cylinder {
    /// The middle of its underside.
    pub foot: [f32; 3],
    /// Half its width.
    pub radius: f32,
    /// From its underside to its top.
    pub height: f32,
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
            let bounds = projection.bounds(min, max);
            let shader = match piece.form {
                Form::Shadow | Form::Glow => Shader::Washes,
                Form::RealCard => Shader::Arms,
                _ => Shader::Pieces,
            };
            let form = f32::from(piece.form as u8);
            let details = [
                piece.at.extend(piece.angle).to_array(),
                [piece.half.x, piece.half.y, piece.height, form],
                piece.colour.to_array(),
                match self.picture.filter(|_| shader == Shader::Arms) {
                    Some(picture) => pixels(picture.whole),
                    None => piece.trim.to_array(),
                },
            ];
            let rect = bounds.map_or(Rect::NOTHING, |rect| rect.expand(1.0));
            add(shader, rect, details);
        }
        if let Some(PictureArea { whole, shown, .. }) = self.picture
            && let Some(arms) = self.arms.as_ref().filter(|_| vantage.anchored > 0.0)
        {
            let (rect, opacity) = (reach(arms, whole).intersect(shown), [vantage.anchored; 4]);
            add(
                Shader::Arms,
                rect,
                [[0.0; 4], [0.0; 4], opacity, pixels(whole)],
            );
        }
        batch
    }

    /// The chips in mat space, while they stand on an anchor.
    pub fn chips(&self) -> Vec<Cylinder> {
        let to_mat = self.vantage.as_ref().and_then(|vantage| vantage.to_mat);
        let cylinder = |piece: &Piece| {
            let radius = to_mat?.z_axis.length();
            Some(Cylinder {
                foot: to_mat?.transform_point3(piece.at).to_array(),
                radius,
                height: radius * piece.height,
            })
        };
        let chips = self.pieces.iter().filter(|piece| piece.form == Form::Chips);
        chips.filter_map(cylinder).collect()
    }

    fn felt_opacity(&self, vantage: &Vantage) -> f32 {
        self.picture.map_or(1.0, |_| FELT_OVER_PICTURE) * (1.0 - vantage.anchored)
    }
}

/// The part of the window that `mask` touches when it is stretched over `whole`.
fn reach(mask: &Mask, whole: Rect) -> Rect {
    let (width, height) = mask.size();
    let mut cells = Rect::NOTHING;
    for (y, row) in mask.levels().chunks(width.max(1)).enumerate() {
        let is_set = |&level: &u8| level > 0;
        let ends = [row.iter().position(is_set), row.iter().rposition(is_set)];
        for x in ends.into_iter().flatten() {
            cells.extend_with(pos2(x as f32 + 0.5, y as f32 + 0.5));
        }
    }
    if cells.is_negative() {
        return Rect::NOTHING;
    }
    // A cell fades out towards the middles of its neighbours.
    let (cells, cell) = (
        cells.expand(1.0),
        whole.size() / vec2(width as f32, height as f32),
    );
    let [min, max] = [cells.min, cells.max].map(|at| whole.min + at.to_vec2() * cell);
    Rect::from_min_max(min, max)
}
