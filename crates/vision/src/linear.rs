//! Homographies.

use glam::{DMat3, DVec2, Mat2, Mat3, Vec2};
use pokar_plumbing::Normal;

pub(crate) fn apply(homography: &Mat3, point: Vec2) -> Vec2 {
    let image = *homography * point.extend(1.0);
    image.truncate() / image.z
}

/// How a homography maps the steps from a point.
pub(crate) fn slope(homography: &Mat3, point: Vec2) -> Mat2 {
    let image = *homography * point.extend(1.0);
    let along = |axis: glam::Vec3| (axis - image * (axis.z / image.z)).truncate() / image.z;
    Mat2::from_cols(along(homography.x_axis), along(homography.y_axis))
}

/// The eigenvalues of a symmetric matrix with their directions, the larger first.
pub(crate) fn axes(matrix: Mat2) -> [(f32, Vec2); 2] {
    let [a, b, _, c] = matrix.to_cols_array();
    let (mean, gap) = ((a + c) / 2.0, Vec2::new((a - c) / 2.0, b).length());
    let way = match a > c {
        true => Vec2::new(mean + gap - c, b),
        false => Vec2::new(b, mean + gap - a),
    };
    let way = way.normalize_or(Vec2::X);
    [(mean + gap, way), (mean - gap, way.perp())]
}

/// The most and the least by which a matrix stretches, each with the direction that it is of.
pub(crate) fn stretches(matrix: Mat2) -> [(f32, Vec2); 2] {
    axes(matrix.transpose() * matrix).map(|(square, way)| (square.max(0.0).sqrt(), way))
}

/// How far from the middle one of three samples in a row the parabola through them has its top.
pub(crate) fn peak(before: f32, here: f32, after: f32) -> f32 {
    0.5 * (after - before) / (2.0 * here - before - after)
}

/// The corners of the unit square, clockwise from the origin.
pub(crate) const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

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

/// The homography that best takes each pair's first point to its second. `stiffness` holds it
/// back from perspective.
pub(crate) fn fit_homography(
    pairs: impl Iterator<Item = (Vec2, Vec2)>,
    stiffness: f64,
) -> Option<DMat3> {
    let mut system = Normal::<8>::default();
    (system.matrix[6][6], system.matrix[7][7]) = (stiffness, stiffness);
    for (from, to) in pairs {
        let (DVec2 { x, y }, DVec2 { x: u, y: v }) = (from.as_dvec2(), to.as_dvec2());
        system.add([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y], u);
        system.add([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y], v);
    }
    let [a, b, c, d, e, f, g, h] = system.solve()?;
    Some(DMat3::from_cols_array(&[a, d, g, b, e, h, c, f, 1.0]))
}
