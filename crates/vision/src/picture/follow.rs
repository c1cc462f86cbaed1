//! Lays a picture exactly over a frame, by its patches, and says whether they prove it.

use glam::{DMat3, Mat3, Vec2, Vec3};

use super::Picture;
use super::patch::{MOST_REACH, SIDE};
use super::spots::step;
use crate::Frame;
use crate::grey::Grey;
use crate::linear::{SQUARE, apply, slope};
use crate::plane::{Pyramid, enlarging};
use crate::track::fit::{Equations, Measurement, warp_matrix};
use crate::track::sheet::{Alignment, Sheet};
use crate::track::white::lightest_grey;

/// The most patches in a round that reaches far, and in one that does not.
const MOST_PATCHES: (usize, usize) = (90, 180);
/// How far the latter reaches, in pixels.
const NEAR: usize = 3;
/// A frame is halved for as long as the picture keeps this many pixels in it.
const LEAST_AREA: f32 = 6000.0;
/// The likeness of a patch that bears witness to the fit.
const WITNESS: f32 = 0.7;
/// A patch says nothing along a direction in which its likeness falls by less than this share of
/// its fall across it.
const FLATTEST: f32 = 0.025;
/// The fewest witnesses that prove the picture, and their least share of the patches, when it is
/// being followed and when it has just been found.
const LEAST_WITNESSES: usize = 12;
const LEAST_SHARE: (f32, f32) = (0.2, 0.25);
/// The most pixels by which any part of it that is in view may then be in doubt.
const MOST_DOUBT: f32 = 3.0;

pub(crate) struct Follower {
    pub picture: Picture,
    pyramid: Pyramid,
    equations: Equations,
    /// The share of the patches that bore witness to the last alignment, and its doubt.
    pub(super) share: f32,
    pub(super) doubt: f32,
}

/// The part of the picture that a guess puts in the frame.
struct InView {
    /// The frame's pixels that span one of the picture's, and how many it fills.
    scale: f32,
    area: f32,
    /// Its places on the sheet that are nearest to each corner.
    ends: [Vec2; 4],
}

/// One measuring of the patches, and the fit to them.
struct Round {
    alignment: Alignment,
    witnesses: usize,
    share: f32,
}

impl Follower {
    pub(crate) fn new(picture: Picture) -> Self {
        Self {
            picture,
            pyramid: Pyramid::default(),
            equations: Equations::default(),
            share: 1.0,
            doubt: 0.0,
        }
    }

    /// Aligns from a guess that no earlier frame speaks for.
    pub(super) fn prove(&mut self, frame: Grey, guess: DMat3) -> Option<Alignment> {
        self.settle(frame, guess, LEAST_SHARE.1)
    }

    fn settle(&mut self, frame: Grey, guess: DMat3, least_share: f32) -> Option<Alignment> {
        let view = self.in_view(frame, &guess.as_mat3())?;
        let finest = (0.7 * view.scale).log2().ceil().max(0.0) as usize;
        let coarsest = ((view.area / LEAST_AREA).log2() as usize / 2).clamp(finest, finest + 3);
        self.pyramid.load(frame, coarsest);
        let proves =
            |round: &Round| round.witnesses >= LEAST_WITNESSES && round.share >= least_share;
        // A guess that is right already is not risked on small sizes, where a hand spoils most.
        let near = self.refine(frame, view.scale, finest, guess, NEAR);
        let mut best = near.filter(proves);
        if best
            .as_ref()
            .is_none_or(|near| near.share < 0.85 * self.share)
        {
            let (mut homography, mut reach, mut last) = (guess, MOST_REACH, None);
            for level in (finest..=coarsest).rev() {
                let round = self.refine(frame, view.scale, level, homography, reach);
                let Some(round) = round.filter(|round| round.share >= least_share) else {
                    continue;
                };
                (homography, reach) = (round.alignment.homography, NEAR);
                // In a blurred frame, the last size that shows anything has the last word.
                last = Some(round).filter(proves).or(last);
            }
            best = best
                .into_iter()
                .chain(last)
                .max_by_key(|round| round.witnesses);
        }
        let Round {
            alignment, share, ..
        } = best?;
        let doubts =
            (view.ends).map(|end| alignment.fit.doubt(&alignment.homography.as_mat3(), end));
        let doubt = doubts.into_iter().fold(0.0, f32::max);
        (doubt < MOST_DOUBT).then(|| {
            (self.share, self.doubt) = (share, doubt);
            alignment
        })
    }

    fn in_view(&self, frame: Grey, homography: &Mat3) -> Option<InView> {
        const STEPS: usize = 12;
        let to_frame = *homography * self.picture.to_sheet.as_mat3();
        let (mut count, mut stretch, mut ends) = (0.0, 0.0, [(f32::MAX, Vec2::ZERO); 4]);
        for index in 0..STEPS * STEPS {
            let share =
                (Vec2::new((index % STEPS) as f32, (index / STEPS) as f32) + 0.5) / STEPS as f32;
            let at = share * self.picture.size;
            if (to_frame * at.extend(1.0)).z > 0.0 && frame.contains(apply(&to_frame, at)) {
                (count, stretch) = (count + 1.0, stretch + slope(&to_frame, at).determinant());
                for (end, corner) in ends.iter_mut().zip(SQUARE) {
                    if share.distance(corner) < end.0 {
                        *end = (share.distance(corner), share);
                    }
                }
            }
        }
        let area = stretch * self.picture.size.element_product() / (STEPS * STEPS) as f32;
        (count >= 3.0
            && area > 4.0 * (SIDE * SIDE) as f32
            && area < 2.0 * frame.size().element_product())
        .then(|| InView {
            scale: (stretch / count).sqrt(),
            area,
            ends: ends.map(|end| self.picture.place(end.1)),
        })
    }

    /// Measures at one size for as long as the fit moves or gains witnesses.
    fn refine(
        &mut self,
        frame: Grey,
        scale: f32,
        level: usize,
        guess: DMat3,
        reach: usize,
    ) -> Option<Round> {
        let mut round = self.measure(frame, scale, level, guess, reach)?;
        let mut share = 1.0;
        for _ in 0..5 {
            let is_spreading = round.share > 1.15 * std::mem::replace(&mut share, round.share);
            let is_moving = round.alignment.fit.travel > 0.5 * step(2 * level);
            if !(is_moving || is_spreading) || round.witnesses < LEAST_WITNESSES / 2 {
                break;
            }
            let reach = if round.share < 0.5 { reach } else { NEAR };
            round = self.measure(frame, scale, level, round.alignment.homography, reach)?;
        }
        Some(round)
    }

    fn measure(
        &mut self,
        frame: Grey,
        scale: f32,
        level: usize,
        guess: DMat3,
        reach: usize,
    ) -> Option<Round> {
        let grey = self.pyramid.level(frame, level);
        let pixel = step(2 * level);
        let to_level = Mat3::from(enlarging(Vec2::splat(pixel.recip()))) * guess.as_mat3();
        let to_sheet = to_level.inverse();
        let most = if reach > NEAR {
            MOST_PATCHES.0
        } else {
            MOST_PATCHES.1
        };
        let (tried, hits) = self
            .picture
            .hits(grey, &to_level, pixel / scale, reach, most);
        self.equations.measurements.clear();
        for &(middle, hit) in &hits {
            let place = apply(&to_sheet, middle);
            let rows = slope(&to_level, place).transpose() * pixel;
            for (fall, way) in hit
                .falls
                .into_iter()
                .filter(|it| it.0 > FLATTEST * hit.falls[0].0)
            {
                let weight = fall / (fall + 1.02 - hit.likeness);
                let offset = hit.shift.dot(way) * pixel;
                (self.equations.measurements).push(Measurement::new(
                    place,
                    rows * way,
                    offset,
                    weight,
                ));
            }
        }
        let fit = self.equations.fit()?;
        let warp = warp_matrix(fit.warp);
        let moved = to_level * warp.as_mat3() * to_sheet;
        let witnesses = hits.iter().filter(|(middle, hit)| {
            let miss = apply(&moved, *middle) - *middle - hit.shift;
            hit.likeness > WITNESS
                && hit.falls[1].0 > FLATTEST * hit.falls[0].0
                && miss.length() < 1.0
        });
        let (witnesses, sum) = witnesses.fold((0, Vec2::ZERO), |(n, sum), it| (n + 1, sum + it.0));
        (witnesses > 0).then(|| Round {
            alignment: Alignment {
                homography: guess * warp,
                fit,
                middle: apply(&to_sheet, sum / witnesses as f32),
            },
            witnesses,
            share: witnesses as f32 / tried as f32,
        })
    }
}

impl Sheet for Follower {
    fn align(&mut self, grey: Grey, guess: DMat3) -> Option<Alignment> {
        self.settle(grey, guess, LEAST_SHARE.0)
    }

    fn white(&self, frame: &Frame, _: &Alignment) -> Option<Vec3> {
        lightest_grey(frame)
    }
}
