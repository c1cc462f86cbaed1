//! How far a hand has moved between two frames, from its pixels and not from its ragged outline.

use pokar_plumbing::Normal;
use pokar_vision::glam::{Mat3, Vec2, Vec4};

use crate::grid::{Colour, Picture, brightness, moved};

/// The fastest that a hand is followed, in cells a frame.
const REACH: i32 = 12;
/// About this many of a hand's cells are compared.
const PROBES: usize = 300;
/// A gap in colour counts for no more than this, so that the table behind the fingers matters little.
const MOST_GAP: f32 = 60.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    /// In cells, against the table.
    pub shift: Vec2,
    /// The share by which it has grown.
    pub growth: f32,
}

/// The motion of `cells` since the frame `before`. `None` if it is too fast to follow.
pub(super) fn follow(
    picture: &Picture,
    (before, to_before): &(Picture, Mat3),
    cells: &[usize],
) -> Option<Motion> {
    let cells = cells.iter().copied().step_by(1 + cells.len() / PROBES);
    let probes: Vec<(usize, Vec2)> = cells
        .map(|cell| (cell, moved(to_before, picture.place(cell))))
        .collect();
    let cost = |shift: Vec2| -> f32 {
        let gap = |&(cell, at): &(usize, Vec2)| {
            let then = before.nearest(at - shift).unwrap_or(Vec4::ZERO);
            (then - picture[cell]).abs().element_sum().min(MOST_GAP)
        };
        // A plain hand matches itself nearly anywhere, and then the shortest way is likeliest.
        probes.iter().map(gap).sum::<f32>() * (1.0 + 0.004 * shift.length())
    };
    let best = |around: Vec2, reach: i32, step: usize| {
        let steps = || (-reach..=reach).step_by(step).map(|step| step as f32);
        let shifts = steps().flat_map(|y| steps().map(move |x| around + Vec2::new(x, y)));
        let costs = shifts.map(|shift| (shift, cost(shift)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    };
    let shift = best(best(Vec2::ZERO, REACH, 2)?, 1, 1)?;
    if shift.abs().max_element() > REACH as f32 {
        return None;
    }

    let middle = probes.iter().map(|probe| probe.1).sum::<Vec2>() / probes.len() as f32;
    let mut motion = Motion { shift, growth: 0.0 };
    for _ in 0..4 {
        let mut system = Normal::<3>::default();
        for &(cell, at) in &probes {
            let then = before.between(at - motion.shift - (at - middle) * motion.growth);
            let gap = brightness(Colour::from_vec4(then) - picture.colour(cell));
            let slope = picture.slope(cell);
            // The outline has the steepest slopes, but half of what it shows is table.
            let weight = 1.0 / (30.0 + gap * gap + 0.3 * slope.length_squared()).sqrt();
            let row = slope.extend(slope.dot(at - middle)) * weight;
            system.add(row.as_dvec3().to_array(), f64::from(gap * weight));
        }
        let Some([x, y, growth]) = system.solve() else {
            break;
        };
        motion.shift += Vec2::new(x as f32, y as f32).clamp_length_max(0.7);
        motion.growth += (growth as f32).clamp(-0.02, 0.02);
    }
    Some(motion)
}
