//! The colour of the paper, which tells how the table is lit.

use glam::Vec3;
use pokar_plumbing::median;

use super::sheet::Alignment;
use crate::Frame;
use crate::placed::Placed;

/// The median colour of the white borders of `tags`, in linear RGB.
pub(super) fn paper_white<'a>(
    frame: &Frame,
    alignment: &Alignment,
    tags: impl Iterator<Item = &'a Placed>,
) -> Option<Vec3> {
    const MOST: usize = 64;
    let spots = [(0.0, 4.5), (4.5, 0.0), (9.0, 4.5), (4.5, 9.0)];
    let pixels = tags
        .flat_map(|tag| spots.map(|(x, y)| alignment.project(tag.point(x, y)).round()))
        .filter(|&pixel| frame.grey().contains(pixel));
    let mut channels = [[0.0; MOST]; 3];
    let mut count = 0;
    for pixel in pixels.take(MOST) {
        let color = frame.ycbcr(pixel.x as usize, pixel.y as usize);
        for (channel, value) in channels.iter_mut().zip(color.to_array()) {
            channel[count] = value;
        }
        count += 1;
    }
    let [y, cb, cr] = channels
        .each_mut()
        .map(|channel| median(&mut channel[..count]));
    Some(linear(frame, Vec3::new(y?, cb?, cr?)))
}

/// A grey as light as the lightest things in view. A picture need have no white of its own.
pub(crate) fn lightest_grey(frame: &Frame) -> Option<Vec3> {
    let step = (frame.luma().len() / 509) | 1;
    let mut levels: Vec<u8> = frame.luma().iter().copied().step_by(step).collect();
    let rank = levels.len().checked_sub(1)? * 24 / 25;
    let level = *levels.select_nth_unstable(rank).1;
    Some(linear(frame, Vec3::new(level.into(), 128.0, 128.0) / 255.0))
}

fn linear(frame: &Frame, ycbcr: Vec3) -> Vec3 {
    let encoded = frame.colors.to_rgb().transform_point3(ycbcr);
    encoded.clamp(Vec3::ZERO, Vec3::ONE).map(|c| match c {
        ..0.04045 => c / 12.92,
        _ => ((c + 0.055) / 1.055).powf(2.4),
    })
}
