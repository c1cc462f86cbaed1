//! Makes guesses at a picture's place out of matched features, most of which may be wrong.
//!
//! One match already says how the picture is turned, scaled and slanted there. So each is asked how
//! many others agree with it, and homographies are sought only among those that do.

use fastrand::Rng;
use glam::{DMat3, Mat2, Mat3, Vec2};

use super::describe::Feature;
use super::index::Index;
use crate::linear::{apply, fit_homography, slope};

/// A match is kept if its descriptor's distance is under this share of its rival's.
const MOST_DOUBT: f32 = 0.92;
/// How many of the surest matches are used, and how many of those are asked for support.
const MOST_MATCHES: usize = 600;
const MOST_SEEDS: usize = 120;
/// How many seeds are grown before the search is given up.
const MOST_GROWN: usize = 8;
const SAMPLES: usize = 16;
/// A guess rests on at least this many spots.
const LEAST_SPOTS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Match {
    /// In the picture's pixels, and in the frame's.
    from: Vec2,
    to: Vec2,
    /// How steps from the one go to steps from the other, and back.
    slope: Mat2,
    back: Mat2,
    /// The frame's pixels by which it may be out.
    slack: f32,
    doubt: f32,
}

impl Match {
    pub(super) fn new(feature: &Feature, index: &Index) -> Option<Self> {
        let nearest = index.nearest(feature, None)?;
        let doubt = ((1.0 - nearest.likeness).max(0.0) / (1.0 - nearest.rival)).sqrt();
        let slope = feature.place.axes * nearest.place.axes.inverse();
        (doubt < MOST_DOUBT).then(|| Self {
            from: nearest.place.at,
            to: feature.place.at,
            slope,
            back: slope.inverse(),
            slack: 1.5 + feature.place.axes.x_axis.length(),
            doubt,
        })
    }

    /// Whether the picture could have this slope here.
    fn allows(&self, slope: Mat2) -> bool {
        let gap = slope * self.back - Mat2::IDENTITY;
        gap.x_axis.length_squared() + gap.y_axis.length_squared() < 1.0
    }

    fn supports(&self, seed: &Self) -> bool {
        let way = seed.slope * (self.from - seed.from);
        let reach = self.slack + seed.slack + 0.4 * way.length();
        (self.to - seed.to).distance_squared(way) < reach * reach && self.allows(seed.slope)
    }

    /// `loose` is the share of its distance from `seed` by which it may be further out.
    fn fits(&self, homography: &Mat3, seed: &Self, loose: f32) -> bool {
        let reach = self.slack + loose * self.to.distance(seed.to);
        apply(homography, self.from).distance_squared(self.to) < reach * reach
            && self.allows(slope(homography, self.from))
    }
}

/// Homographies from the picture's pixels to the frame's, the best supported first.
pub(super) struct Guesses<'a> {
    matches: &'a [Match],
    /// With their support, the best last.
    seeds: Vec<(f32, Match)>,
    grown: usize,
    random: Rng,
}

impl<'a> Guesses<'a> {
    pub(super) fn new(matches: &'a mut [Match]) -> Self {
        matches.sort_unstable_by(|a, b| a.doubt.total_cmp(&b.doubt));
        let matches = &matches[..matches.len().min(MOST_MATCHES)];
        let support = |seed: &Match| {
            let others = matches.iter().filter(|other| other.supports(seed));
            others.map(|other| 1.05 - other.doubt).sum()
        };
        let seeds = matches.iter().take(MOST_SEEDS);
        let mut seeds: Vec<(f32, Match)> = seeds.map(|seed| (support(seed), *seed)).collect();
        seeds.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        Self {
            matches,
            seeds,
            grown: 0,
            random: Rng::with_seed(0),
        }
    }

    fn grow(&mut self, seed: &Match) -> Option<Mat3> {
        let fitting = |homography: Mat3, among: &[Match], loose: f32| -> Vec<Match> {
            let fits = |other: &&Match| other.fits(&homography, seed, loose);
            among.iter().filter(fits).copied().collect()
        };
        let supporters = self.matches.iter().filter(|other| other.supports(seed));
        let supporters: Vec<Match> = supporters.copied().collect();
        let samples = (0..SAMPLES).filter_map(|_| {
            let [a, b] = [(); 2].map(|()| supporters[self.random.usize(..supporters.len())]);
            Some(fitting(through(&[*seed, a, b])?, &supporters, 0.03))
        });
        let mut fitted = samples.max_by_key(Vec::len)?;
        for loose in [0.05, 0.03, 0.01, 0.0] {
            fitted = fitting(through(&fitted)?, self.matches, loose);
        }
        // One spot may be matched on several rungs.
        let is_first = |(index, it): &(usize, &Match)| {
            (fitted[..*index].iter()).all(|other| other.to.distance(it.to) > 2.0 * it.slack)
        };
        fitted
            .iter()
            .enumerate()
            .filter(is_first)
            .nth(LEAST_SPOTS - 1)?;
        through(&fitted)
    }
}

impl Iterator for Guesses<'_> {
    type Item = DMat3;

    fn next(&mut self) -> Option<DMat3> {
        while self.grown < MOST_GROWN {
            let (_, seed) = self.seeds.pop()?;
            self.grown += 1;
            if let Some(guess) = self.grow(&seed) {
                self.seeds
                    .retain(|(_, other)| !other.fits(&guess, &seed, 0.0));
                return Some(guess.as_dmat3());
            }
        }
        None
    }
}

/// The homography through some matches. Where they lie close together, it has little perspective.
fn through(matches: &[Match]) -> Option<Mat3> {
    let count = matches.len() as f32;
    let from = matches.iter().map(|it| it.from).sum::<Vec2>() / count;
    let to = matches.iter().map(|it| it.to).sum::<Vec2>() / count;
    let scale = matches.iter().map(|it| it.slope.determinant()).sum::<f32>() / count;
    let pairs = matches.iter().map(|it| (it.from - from, it.to - to));
    // A depth that doubles over 2,000 of the frame's pixels weighs as much as a miss of 1.5.
    let fitted = fit_homography(pairs, f64::from((1.5 * 2000.0_f32).powi(2) / scale))?.as_mat3();
    let homography = Mat3::from_translation(to) * fitted * Mat3::from_translation(-from);
    (matches.len() >= 3 && homography.determinant() > 0.0).then_some(homography)
}
