//! What makes a surface a poor anchor.

use glam::Vec2;

use super::describe::describe;
use super::print::Print;
use super::spots::step;
use crate::ColorSpace;
use crate::grey::Grey;
use crate::plane::enlarging;

/// A picture is judged on the rungs whose longer sides lie between these.
const SIDES: (f32, f32) = (110.0, 400.0);
/// A clear spot is this strong, and a good picture has so many, in so many of its 6 by 6 parts.
const CLEAR: f32 = 60.0;
const LEAST_CLEAR: usize = 90;
const LEAST_PARTS: usize = 12;
/// Two features this alike are twins, and a picture repeats if this share of them have one.
const TWINS: (f32, f32) = (0.965, 0.62);
/// A glare burns out this share of a picture, and at its rim most cells, of so many pixels a side,
/// have nothing that is this many levels darker.
const GLARE: (f32, u8) = (0.04, 110);
const CELL: usize = 12;

/// Why a picture cannot be the anchor, with what would do better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// It has too few marks.
    #[error(
        "that is too plain to follow: try a magazine, a game box or anything else with bold print"
    )]
    Plain,
    /// A reflection burns out a part of it.
    #[error("the light glares on it: move so that the reflection is gone, or try something matt")]
    Shiny,
    /// One part of it looks like another.
    #[error(
        "its pattern repeats, so one part looks like another: try something with a photo or lettering"
    )]
    Repeating,
    /// It has too few pixels.
    #[error("that is too small to follow: come closer, or try something larger")]
    Small,
    /// Its corners make no convex figure.
    #[error("the outline crosses itself or bends in: drag its corners onto those of a rectangle")]
    Crooked,
}

pub(super) fn judge(print: &Print) -> Option<Flaw> {
    let (mut parts, mut features) = (0_u64, Vec::new());
    for (rung, (plane, spots)) in print.rungs.iter().enumerate() {
        let size = plane.grey().size();
        if size.max_element() > SIDES.1 || (size.max_element() < SIDES.0 && rung > 0) {
            continue;
        }
        let clear: Vec<_> = spots
            .iter()
            .filter(|it| it.strength > CLEAR)
            .copied()
            .collect();
        for part in clear.iter().map(|spot| (6.0 * spot.at / size).as_uvec2()) {
            parts |= 1 << (6 * part.y + part.x);
        }
        let to_picture = enlarging(Vec2::splat(step(rung)));
        describe(
            plane.grey(),
            &clear[..clear.len().min(100)],
            to_picture,
            &mut features,
        );
    }
    let twins = features
        .iter()
        .filter_map(|it| print.index.nearest(it, Some(it.place)));
    let twins = twins.filter(|twin| twin.likeness > TWINS.0).count();
    if (parts.count_ones() as usize) < LEAST_PARTS || features.len() < LEAST_CLEAR {
        Some(Flaw::Plain)
    } else {
        (twins as f32 > TWINS.1 * features.len() as f32).then_some(Flaw::Repeating)
    }
}

/// White paper can be burnt out too, but its print stays dark, where a glare washes that out.
pub(super) fn glares(grey: Grey, colors: ColorSpace) -> bool {
    let white = match colors {
        ColorSpace::Full601 | ColorSpace::Full709 => 250,
        ColorSpace::Video601 | ColorSpace::Video709 => 231,
    };
    let (mut burnt, mut rim, mut soft) = (0, 0, 0);
    for band in grey.pixels.chunks_exact(CELL * grey.width.max(1)) {
        for left in (0..grey.width / CELL).map(|cell| cell * CELL) {
            let levels = band.chunks(grey.width).flat_map(|row| &row[left..][..CELL]);
            let count = levels.clone().filter(|&&level| level >= white).count();
            burnt += count;
            if (1..CELL * CELL).contains(&count) {
                rim += 1;
                soft += usize::from(levels.min() > Some(&(white - GLARE.1)));
            }
        }
    }
    burnt as f32 > GLARE.0 * grey.pixels.len() as f32 && 3 * soft > 2 * rim
}
