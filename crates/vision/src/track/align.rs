//! Lays an anchor exactly over its picture, starting from a guess.

use glam::{DMat3, Vec2};

use super::edges::{Edges, Fit, warp_matrix};
use super::pattern::{Likeness, Pattern};
use crate::grey::Grey;
use crate::linear::apply;
use crate::placed::Placed;
use crate::target::Anchor;

/// A tag this like its picture is where it was expected, and is not searched for.
const IN_PLACE: f32 = 0.8;
/// The likeness that the best of a search's many shifts must have.
const FOUND: Likeness = Likeness {
    whole: 0.6,
    code: 0.55,
};
/// The likeness of a tag that is partly hidden, whose edges are still worth measuring.
const GLIMPSED: Likeness = Likeness {
    whole: 0.45,
    code: 0.3,
};
/// A tag whose code is this like its picture counts as seen.
const SEEN: f32 = 0.6;
/// One tag this clear is proof of the anchor.
const CLEAR: f32 = 0.75;
const MOST_ROUNDS: usize = 6;

/// An anchor's place in a frame.
pub(super) struct Alignment {
    /// From sheet coordinates to pixels, with a positive depth.
    pub homography: DMat3,
    /// The last correction, for its information about `homography`.
    pub fit: Fit,
    /// The middle of the part that was measured, in sheet coordinates.
    pub middle: Vec2,
}

pub(super) struct Aligner {
    pub anchor: Anchor,
    patterns: Vec<Pattern>,
    edges: Edges,
    /// The tags measured in the last round, with their codes' likeness.
    used: Vec<(Placed, f32)>,
}

impl Aligner {
    pub(super) fn new(anchor: Anchor) -> Self {
        Self {
            anchor,
            patterns: anchor.tags().map(Pattern::new).collect(),
            edges: Edges::default(),
            used: Vec::new(),
        }
    }

    /// The tags that the last alignment saw.
    pub(super) fn seen(&self) -> impl Iterator<Item = &Placed> {
        let seen = self.used.iter().filter(|(_, code)| *code >= SEEN);
        seen.map(|(tag, _)| tag)
    }

    /// `guess` must put some tag within four cells of its picture. Each tag found improves the
    /// guess for its neighbours, so the fit spreads over the sheet.
    pub(super) fn align(&mut self, grey: Grey, guess: DMat3) -> Option<Alignment> {
        let mut homography = guess;
        let (mut searching, mut most) = (true, 0);
        for round in 1..=MOST_ROUNDS {
            let shifted = self.measure(grey, homography, searching);
            let fit = self.edges.fit()?;
            homography *= warp_matrix(fit.warp);
            let grew = self.used.len() > most;
            most = most.max(self.used.len());
            searching = grew && (shifted || fit.travel > 0.5) && round + 2 < MOST_ROUNDS;
            if round == MOST_ROUNDS || !(shifted || searching || fit.travel > 0.3) {
                let proven = self.used.iter().any(|(_, code)| *code >= CLEAR);
                let centers = self.used.iter().map(|(tag, _)| tag.center);
                let middle = centers.sum::<Vec2>() / self.used.len() as f32;
                return (proven || self.seen().count() >= 2).then_some(Alignment {
                    homography,
                    fit,
                    middle,
                });
            }
        }
        None
    }

    /// Measures every tag that shows. Returns whether any was away from its place.
    fn measure(&mut self, grey: Grey, homography: DMat3, searching: bool) -> bool {
        let homography = homography.as_mat3();
        let reaches = |got: Likeness, bar: Likeness| got.whole >= bar.whole && got.code >= bar.code;
        let mut shifted = false;
        self.edges.clear();
        self.used.clear();
        for tag in &self.patterns {
            if !tag.is_in_view(grey, &homography) {
                continue;
            }
            let mut shift = Vec2::ZERO;
            let mut likeness = tag.compare(grey, &homography, shift);
            if searching && likeness.whole < IN_PLACE {
                let best = tag.search(grey, &homography);
                let there = tag.compare(grey, &homography, best);
                if there.whole > likeness.whole && reaches(there, FOUND) {
                    (shift, likeness, shifted) = (best, there, true);
                }
            }
            if reaches(likeness, GLIMPSED) {
                self.edges.measure(grey, &homography, tag, shift);
                self.used.push((tag.place, likeness.code));
            }
        }
        shifted
    }
}

impl Alignment {
    pub(super) fn project(&self, point: Vec2) -> Vec2 {
        apply(&self.homography.as_mat3(), point)
    }
}
