//! Betters a picture as the camera moves: its shape from new sides, and its pixels from nearer.

use std::sync::Arc;

use glam::{DMat3, DVec2, DVec3, Mat3, Vec2};

use super::print::Print;
use super::{Follower, Picture, cut_out, resolution, shape};
use crate::grey::Grey;
use crate::plane::Plane;
use crate::track::lens::first_belief;
use crate::track::pinhole::Belief;
use crate::track::sheet::Alignment;
use crate::{Frame, mat};

/// Only a view that is in less doubt than this, and has moved less since the last frame, is learnt
/// from. Both are in pixels.
const MOST_DOUBT: f32 = 0.5;
const MOST_MOTION: f32 = 9.0;
/// A view is new when the camera has gone this many radians round from every other.
const NEW_VIEW: f64 = 0.05;
const MOST_VIEWS: usize = 24;
/// After so many, the shape no longer needs the view that it was learnt from.
const SETTLED: u8 = 8;
/// The pixels are taken again from a view with this many times the detail, in which this share of
/// the patches bear witness, so that next to nothing lies on the picture.
const SHARPER: f32 = 1.4;
const BARE: f32 = 0.85;

#[derive(Default)]
pub(crate) struct Student {
    /// The picture's shape and its number of views, before any view of this camera.
    assumed: Option<(DMat3, u8)>,
    /// The homographies from that sheet to frames.
    views: Vec<DMat3>,
    /// Where the picture's corners were when it was last seen.
    last: [Vec2; 4],
    /// The frames until its pixels may be tried again.
    rest: u8,
    pub has_improved: bool,
}

impl Student {
    pub(crate) fn forget_views(&mut self) {
        (self.assumed, self.last) = Default::default();
        self.views.clear();
    }

    /// `corners` are the picture's in the frame. If the shape changes, gives the way from the new
    /// sheet to the old one, and the lens.
    pub(crate) fn study(
        &mut self,
        follower: &mut Follower,
        frame: &Frame,
        alignment: &Alignment,
        corners: [Vec2; 4],
    ) -> Option<(DMat3, Belief)> {
        let last = std::mem::replace(&mut self.last, corners);
        let motion = (0..4)
            .map(|i| corners[i].distance(last[i]))
            .fold(0.0, f32::max);
        self.rest = self.rest.saturating_sub(1);
        if follower.doubt > MOST_DOUBT || motion > MOST_MOTION {
            return None;
        }
        let to_frame = alignment.homography * follower.picture.to_sheet;
        let reshaped = self.reshape(&mut follower.picture, frame, to_frame);
        let is_whole = corners.iter().all(|&at| frame.grey().contains(at));
        if is_whole && follower.share > BARE && motion < MOST_MOTION / 4.0 && self.rest == 0 {
            self.sharpen(&mut follower.picture, frame.grey(), to_frame.as_mat3());
        }
        reshaped
    }

    fn reshape(
        &mut self,
        picture: &mut Picture,
        frame: &Frame,
        to_frame: DMat3,
    ) -> Option<(DMat3, Belief)> {
        let (to_sheet, views) = *self
            .assumed
            .get_or_insert((picture.to_sheet, picture.views));
        let view = to_frame * to_sheet.inverse();
        if self.views.is_empty() && views < SETTLED && picture.lesson.0 == frame.grey().size() {
            self.views
                .push(picture.lesson.1.as_dmat3() * to_sheet.inverse());
        }
        let (center, focal) = first_belief(frame);
        let lens = DMat3::from_scale_angle_translation(DVec2::splat(focal.mean.exp()), 0.0, center);
        // From the sheet's middle to the camera, along the sheet's axes.
        let bearing = |view: &DMat3| {
            let rays = lens.inverse() * *view;
            let along = |axis: DVec3| axis.normalize().dot(rays.z_axis.normalize());
            DVec2::new(along(rays.x_axis), along(rays.y_axis))
        };
        let is_near = |other: &DMat3| bearing(other).distance(bearing(&view)) < NEW_VIEW;
        if self.views.len() == MOST_VIEWS || self.views.iter().any(is_near) {
            return None;
        }
        self.views.push(view);
        if self.views.len() == 1 {
            return None;
        }
        let (correction, focal) = shape::correct(frame, &self.views, views)?;
        let old = std::mem::replace(&mut picture.to_sheet, correction.inverse() * to_sheet);
        // It stays as long as the mat, whatever its width has turned out to be.
        let span = |way: Vec2| picture.place(0.5 + way).distance(picture.place(0.5 - way));
        let length = span(0.5 * Vec2::X).max(span(0.5 * Vec2::Y));
        let scale = DVec2::splat((mat::SIZE.x / length).into());
        picture.to_sheet = DMat3::from_scale(scale) * picture.to_sheet;
        picture.views = views.max(self.views.len() as u8);
        self.has_improved = true;
        Some((old * picture.to_sheet.inverse(), focal))
    }

    fn sharpen(&mut self, picture: &mut Picture, frame: Grey, to_frame: Mat3) {
        let from_corner = Mat3::from_translation(Vec2::splat(-0.5));
        let to_frame = to_frame * from_corner;
        let (size, detail) = resolution(&to_frame, picture.size);
        if size.x * detail.min(1.0) / SHARPER < picture.size.x * picture.detail {
            return;
        }
        self.rest = 30;
        let (plane, back, detail) = cut_out(frame, &to_frame, picture.size);
        let (size, back) = (plane.grey().size(), from_corner * back);
        // A camera that comes too near loses its focus.
        let old = Plane::warped(picture.print.plane.grey(), size, &back);
        if crispness(plane.grey()) > crispness(old.grey())
            && let Ok(print) = Print::new(plane)
        {
            (picture.print, picture.size, picture.detail) = (Arc::new(print), size, detail);
            picture.to_sheet *= back.as_dmat3();
            picture.lesson.1 *= back;
            if let Some((to_sheet, _)) = &mut self.assumed {
                *to_sheet *= back.as_dmat3();
            }
            self.has_improved = true;
        }
    }
}

/// How much of a plane's change over six pixels is there over two.
fn crispness(grey: Grey) -> f64 {
    let change = |gap: usize| -> f64 {
        let squares = [gap, gap * grey.width].into_iter().flat_map(|gap| {
            let pairs = grey.pixels.iter().zip(&grey.pixels[gap..]);
            pairs.map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2))
        });
        squares.sum::<u64>() as f64
    };
    change(2) / change(6)
}
