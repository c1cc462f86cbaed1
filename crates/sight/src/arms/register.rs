//! Lays a frame on the backdrop's canvas, to a fraction of a cell.
//!
//! The anchor's pose is a good guess, but the anchor is small, and hands and cards hide it. So the
//! guess is corrected by all the texture in view.

use pokar_plumbing::Normal;
use pokar_vision::glam::{Mat3, Vec2};

use super::backdrop::Backdrop;
use crate::grid::{Grid, Picture, brightness, moved};

/// One cell in this many is looked at. It shares no factor with a usual width.
const STRIDE: usize = 13;
const ROUNDS: usize = 4;
/// A correction that moves no corner by this many cells is noise.
const NEGLIGIBLE: f32 = 0.08;
/// Holds the terms that the texture says nothing of, as on plain felt.
const DAMPING: f64 = 300.0;
/// So many probes, on edges as steep as this, show that the view is the one that was learnt.
const WITNESSES: (f32, f32) = (8.0, 10.0);

/// A cell with some texture.
struct Probe {
    at: Vec2,
    brightness: f32,
    slope: Vec2,
}

impl Probe {
    /// How much brighter it is than the backdrop, and how far that can be put down to being
    /// out of place, from 0 to 1.
    fn gap(&self, backdrop: &Backdrop, to_canvas: &Mat3) -> Option<(f32, f32)> {
        let gap = self.brightness - brightness(backdrop.at(moved(to_canvas, self.at))?);
        let usual = 9.0 + 0.3 * self.slope.length_squared();
        Some((gap, usual / (usual + gap * gap)))
    }
}

/// The homography from the frame's cells to the canvas, and whether any pattern bears it out. `guess` is where the anchor puts it.
pub(super) fn register(
    picture: &Picture,
    busy: &Grid<bool>,
    backdrop: &Backdrop,
    guess: Option<Mat3>,
) -> (Mat3, bool) {
    let probe = |index| Probe {
        at: picture.place(index),
        brightness: brightness(picture.colour(index)),
        slope: picture.slope(index),
    };
    let cells = (0..picture.cells.len()).step_by(STRIDE);
    let probes = cells.filter(|&index| !busy[index]).map(probe);
    let probes: Vec<Probe> = probes.filter(|p| p.slope.length_squared() > 4.0).collect();
    let fit = |to_canvas: &Mat3| -> f32 {
        let gaps = probes.iter().filter_map(|p| p.gap(backdrop, to_canvas));
        gaps.map(|(_, weight)| weight).sum()
    };
    let last = backdrop.to_canvas;
    let mut to_canvas = guess
        .filter(|guess| fit(guess) > 1.02 * fit(&last))
        .unwrap_or(last);

    // Places are measured from the middle, in half diagonals, to keep the equations in scale.
    let (middle, radius) = (picture.extent() / 2.0, picture.extent().length() / 2.0);
    let from_unit = Mat3::from_scale_angle_translation(Vec2::splat(radius), 0.0, middle);
    for _ in 0..ROUNDS {
        let mut system = Normal::<8>::default();
        (0..8).for_each(|term| system.matrix[term][term] = DAMPING);
        for probe in &probes {
            let Some((gap, weight)) = probe.gap(backdrop, &to_canvas) else {
                continue;
            };
            let (at, slope) = ((probe.at - middle) / radius, probe.slope * weight);
            let [across, down] = [slope.x, slope.y].map(|slope| at * slope);
            let tilt = -at * slope.dot(at);
            let row = [
                across.x, down.x, tilt.x, across.y, down.y, tilt.y, slope.x, slope.y,
            ];
            system.add(row.map(f64::from), f64::from(gap * weight));
        }
        let Some(terms) = system.solve() else { break };
        let mut change = [0.0; 9];
        (0..8).for_each(|term| change[term] = terms[term] as f32 / radius);
        let step = Mat3::IDENTITY + Mat3::from_cols_array(&change);
        let step = from_unit * step * from_unit.inverse();
        if farthest(&step, picture) < NEGLIGIBLE {
            break;
        }
        to_canvas *= step;
    }
    let edges = probes
        .iter()
        .filter(|probe| probe.slope.length() > WITNESSES.1);
    let agreement: f32 = edges
        .filter_map(|edge| edge.gap(backdrop, &to_canvas))
        .map(|gap| gap.1)
        .sum();
    (to_canvas / to_canvas.z_axis.z, agreement > WITNESSES.0)
}

/// The most that a homography moves a corner of the picture, in cells.
pub(super) fn farthest(homography: &Mat3, picture: &Picture) -> f32 {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner * picture.extent());
    let distances = corners.map(|corner| moved(homography, corner).distance(corner));
    distances.into_iter().max_by(f32::total_cmp).unwrap_or(0.0)
}
