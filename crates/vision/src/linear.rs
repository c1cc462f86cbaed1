//! Homographies.

use glam::{DMat3, DVec2, Mat3, Vec2};
use pokar_plumbing::Normal;

pub(crate) fn apply(homography: &Mat3, point: Vec2) -> Vec2 {
    let image = *homography * point.extend(1.0);
    image.truncate() / image.z
}

/// The homography that takes (0, 0), (1, 0), (1, 1) and (0, 1) to these corners.
pub(crate) fn square_to([a, b, c, d]: [Vec2; 4]) -> Mat3 {
    let (right, down, skew) = (b - c, d - c, a - b + c - d);
    let area = right.perp_dot(down);
    let (g, h) = (skew.perp_dot(down) / area, right.perp_dot(skew) / area);
    Mat3::from_cols(
        (b - a + g * b).extend(g),
        (d - a + h * d).extend(h),
        a.extend(1.0),
    )
}

/// The homography that best takes each pair's first point to its second.
pub(crate) fn fit_homography(pairs: impl Iterator<Item = (Vec2, Vec2)>) -> Option<DMat3> {
    let mut system = Normal::<8>::default();
    for (from, to) in pairs {
        let (DVec2 { x, y }, DVec2 { x: u, y: v }) = (from.as_dvec2(), to.as_dvec2());
        system.add([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y], u);
        system.add([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y], v);
    }
    let [a, b, c, d, e, f, g, h] = system.solve()?;
    Some(DMat3::from_cols_array(&[a, d, g, b, e, h, c, f, 1.0]))
}
