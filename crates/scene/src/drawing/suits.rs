//! The four suits as shapes, so that cards do not depend on a font having them.

use glam::Vec2;

/// Whether a point is inked, in a square from -1 to 1 with y up. `suit` is one of `cdhs`.
pub(super) fn covers(suit: char, point: Vec2) -> bool {
    let point = point.with_x(point.x.abs());
    let disc = |x, y, radius| point.distance(Vec2::new(x, y)) < radius;
    let stem = (-1.0..0.0).contains(&point.y) && point.x < 0.05 + 0.33 * point.y.powi(4);
    match suit {
        'c' => disc(0.0, 0.56, 0.43) || disc(0.51, -0.2, 0.43) || disc(0.0, 0.0, 0.25) || stem,
        'd' => (point.x / 0.82).powf(0.88) + point.y.abs().powf(0.88) < 1.0,
        'h' => heart(point),
        _ => heart(Vec2::new(point.x / 0.93, (0.19 - point.y) / 0.81)) || stem,
    }
}

/// The right half of a heart: a lobe, and a wedge down to the tip.
fn heart(point: Vec2) -> bool {
    let lobe = point.distance(Vec2::new(0.45, 0.43)) < 0.5;
    let wedge = point.y < 0.43 - 0.35 * point.x && point.x < (point.y + 1.0) * 0.76;
    lobe || wedge
}
