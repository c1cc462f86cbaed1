//! Lays the mat or a lone tag exactly over its picture, starting from a guess.

use glam::{DMat3, Vec2, Vec3};

use super::edges::measure_tag;
use super::fit::{Equations, warp_matrix};
use super::pattern::{Likeness, Pattern};
use super::sheet::{Alignment, Sheet};
use super::white::paper_white;
use crate::grey::Grey;
use crate::placed::Placed;
use crate::target::Anchor;
use crate::{Frame, Tag};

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

pub(super) struct Aligner {
    pub anchor: Anchor,
    patterns: Vec<Pattern>,
    edges: Equations,
    /// The tags measured in the last round, with their codes' likeness.
    used: Vec<(Placed, f32)>,
}

impl Aligner {
    pub(super) fn new(anchor: Anchor) -> Self {
        Self {
            anchor,
            patterns: anchor.tags().map(Pattern::new).collect(),
            edges: Equations::default(),
            used: Vec::new(),
        }
    }

    /// The tags that the last alignment saw.
    pub(super) fn seen(&self) -> impl Iterator<Item = &Placed> {
        let seen = self.used.iter().filter(|(_, code)| *code >= SEEN);
        seen.map(|(tag, _)| tag)
    }

    /// Measures every tag that shows. Returns whether any was away from its place.
    fn measure(&mut self, grey: Grey, homography: DMat3, searching: bool) -> bool {
        let homography = homography.as_mat3();
        let reaches = |got: Likeness, bar: Likeness| got.whole >= bar.whole && got.code >= bar.code;
        let mut shifted = false;
        self.edges.measurements.clear();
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
                measure_tag(grey, &homography, tag, shift, &mut self.edges);
                self.used.push((tag.place, likeness.code));
            }
        }
        shifted
    }
}

impl Sheet for Aligner {
    /// `guess` must put some tag within four cells of its picture. Each tag found improves the
    /// guess for its neighbours, so the fit spreads over the sheet.
    fn align(&mut self, grey: Grey, guess: DMat3) -> Option<Alignment> {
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

    fn white(&self, frame: &Frame, alignment: &Alignment) -> Option<Vec3> {
        paper_white(frame, alignment, self.seen())
    }

    fn add_tags(&self, grey: Grey, alignment: &Alignment, tags: &mut Vec<Tag>) {
        for place in self.seen() {
            let corners = place.corners().map(|corner| alignment.project(corner));
            let whole = corners.iter().all(|&corner| grey.contains(corner));
            if whole && tags.iter().all(|tag| tag.id != place.id) {
                let id = place.id;
                tags.push(Tag { id, corners });
            }
        }
    }
}
