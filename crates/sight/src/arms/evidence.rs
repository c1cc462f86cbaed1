//! How strongly each cell differs from the table, allowing for noise and shadow.
//!
//! No colour is taken for skin. A shadow keeps the table's hue and its texture, and has a soft edge.
//! Whatever covers the table loses at least one of the three.

use pokar_vision::glam::Vec2;

use super::backdrop::Backdrop;
use super::cut::Field;
use crate::grid::{Colour, Picture, brightness};

/// A shadow leaves at least this share of the brightness.
const DEEPEST_SHADOW: f32 = 0.42;
/// The most that one cell's colour says for a cover, and against it.
const MOST: (f32, f32) = (4.0, -1.0);
/// The most that a cell's texture says, either way.
const TEXTURE: f32 = 1.5;
/// The bond between two cells that are alike, and between two that an edge parts.
const BONDS: (f32, f32) = (7.0, 0.25);

/// The evidence from one cell's colour, and the share of the expected light that it has.
/// `rough` is how much the expected colour changes from cell to cell.
#[inline]
fn weigh_colour(seen: Colour, expected: Colour, rough: f32, noise: f32) -> (f32, f32) {
    let (light, due) = (brightness(seen), brightness(expected));
    let shade = (light + 4.0) / (due + 4.0);
    let hue_gap = (seen - expected * shade).length();
    // Real shadows are a little bluer or warmer than the light.
    let hue_slack = 2.0 + 1.5 * noise + 0.012 * light + 0.06 * (due - light).max(0.0) + 0.1 * rough;
    let light_gap = (light - due) / (1.0 + noise + 0.015 * due + 0.25 * rough);
    let by_light = match light_gap < -2.5 {
        true => ((DEEPEST_SHADOW - shade) * 20.0)
            .min(-light_gap - 3.0)
            .max(-0.1),
        false => light_gap.abs() - 3.0,
    };
    let evidence = (hue_gap / hue_slack - 2.0).max(by_light);
    (evidence.clamp(MOST.1, MOST.0), shade)
}

/// Fills `field` with the evidence for a cover in each cell, and the bonds between the cells. Where
/// the frame shows what lay under the cards, the backdrop comes to expect that, and the cell is
/// listed in `uncovered`.
pub(super) fn weigh(
    picture: &Picture,
    backdrop: &mut Backdrop,
    field: &mut Field,
    uncovered: &mut Vec<usize>,
) {
    let noise = backdrop.noise(picture);
    let (width, height) = picture.size();
    field.reset(picture.size());
    uncovered.clear();
    for y in 0..height {
        for x in 0..width {
            let index = y * width + x;
            let (left, right) = (
                index - usize::from(x > 0),
                index + usize::from(x + 1 < width),
            );
            let up = index - width * usize::from(y > 0);
            let down = index + width * usize::from(y + 1 < height);
            let steps = |of: &Picture| {
                [
                    of.colour(right) - of.colour(left),
                    of.colour(down) - of.colour(up),
                ]
            };
            let (seen, due) = (picture.colour(index), steps(&backdrop.expected));
            let rough = (due[0].length_squared() + due[1].length_squared()).sqrt() * 0.3;
            let (mut evidence, shade) =
                weigh_colour(seen, backdrop.expected.colour(index), rough, noise);
            if backdrop.expected[index].w == 0.0 {
                evidence = -0.02;
            } else if evidence > MOST.1 {
                let slope = |[across, down]: [Colour; 2]| {
                    Vec2::new(brightness(across), brightness(down)) / 2.0
                };
                let (due, found) = (slope(due) * shade.min(1.0), slope(steps(picture)));
                let lost = due.length_squared() - 2.0 * due.dot(found);
                let scale =
                    due.length_squared() + 0.5 * found.length_squared() + 1.0 + noise * noise;
                evidence += TEXTURE * (lost / scale).clamp(-1.0, 1.0);
            }
            if evidence > 0.0
                && let Some(before) = backdrop.beneath(Vec2::new(x as f32, y as f32))
                && before.distance_squared(backdrop.expected.colour(index)) > 900.0
                && weigh_colour(seen, before, rough, noise).0 < -0.5
            {
                evidence = -0.5;
                uncovered.push(index);
            }
            field.evidence[index] = evidence;

            let bond = |other: usize| {
                let step = picture.colour(other) - seen;
                let due =
                    (backdrop.expected.colour(other) - backdrop.expected.colour(index)) * shade;
                // An edge of the table's own pattern is no edge of an arm.
                let unexplained = (step - due).length_squared() - 0.1 * due.length_squared();
                let contrast = step.length_squared().min(unexplained).max(0.0);
                let usual = 5.0 + 2.0 * noise + 0.05 * brightness(seen);
                BONDS.1 + BONDS.0 * usual * usual / (usual * usual + contrast)
            };
            (field.across[index], field.down[index]) = (bond(right), bond(down));
        }
    }
}
