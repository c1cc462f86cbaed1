//! Finds the mat or a lone tag in a frame, with or without a prediction of its place.

use glam::DMat3;

use super::align::Aligner;
use super::sheet::{Alignment, Sheet};
use crate::detect::{Detector, Tag};
use crate::grey::Grey;
use crate::linear::fit_homography;
use crate::mat;
use crate::placed::Placed;
use crate::target::{Anchor, Target};

/// How many tags are tried as starting points before giving up on a frame.
const MOST_TRIES: usize = 4;
/// The correlation at which an unreadable square is worth trying as a tag of the mat.
const WORTH_A_GUESS: f32 = 0.5;
/// How many tags must then appear where the guess puts them.
const PROOF_OF_GUESS: usize = 3;

pub(super) struct Finder {
    pub detector: Detector,
    mat: Aligner,
    lone: Aligner,
    guesses: Vec<(f32, Tag)>,
}

impl Default for Finder {
    fn default() -> Self {
        Self {
            detector: Detector::default(),
            mat: Aligner::new(Anchor::Mat),
            lone: Aligner::new(Anchor::Tag(0)),
            guesses: Vec::new(),
        }
    }
}

impl Finder {
    pub(super) fn aligner(&mut self, anchor: Anchor) -> &mut Aligner {
        if anchor == Anchor::Mat {
            return &mut self.mat;
        }
        if self.lone.anchor != anchor {
            self.lone = Aligner::new(anchor);
        }
        &mut self.lone
    }

    /// Looks for the mat, starting from what the detector found.
    pub(super) fn mat(&mut self, grey: Grey) -> Option<(Target, Alignment)> {
        let Detector { tags, unread, .. } = &mut self.detector;
        tags.sort_unstable_by(|a, b| b.signed_area().abs().total_cmp(&a.signed_area().abs()));
        let placed = |tag: &Tag| Some((*mat::place_of(tag.id)?, *tag));
        let read = tags.iter().filter_map(placed);
        // Together they reach across a covered middle; singly they cope with two mats in view.
        let together = (read.clone().count() > 1).then(|| through(read.clone()));
        let singly = read.take(MOST_TRIES).map(|pair| through([pair]));
        let mut starts = together.into_iter().chain(singly).flatten();
        if let Some(found) = starts.find_map(|start| self.mat.align(grey, start)) {
            return Some((Target::Mat, found));
        }

        // Blur can spoil every code and still leave the mat as a whole unmistakable.
        self.guesses.clear();
        self.guesses
            .extend(unread.drain(..).map(|cells| cells.likeliest_of_mat()));
        self.guesses.retain(|guess| guess.0 >= WORTH_A_GUESS);
        self.guesses.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        self.guesses.iter().take(MOST_TRIES).find_map(|(_, tag)| {
            let found = self.mat.align(grey, through(placed(tag))?)?;
            (self.mat.seen().count() >= PROOF_OF_GUESS).then_some((Target::Mat, found))
        })
    }

    /// Takes the largest other tag that the detector found, and that is `wanted` if any is. Follows
    /// [`Self::mat`].
    pub(super) fn lone_tag(
        &mut self,
        grey: Grey,
        wanted: Option<Target>,
    ) -> Option<(Target, Alignment)> {
        (0..self.detector.tags.len()).find_map(|index| {
            let tag = self.detector.tags[index];
            let anchor = Anchor::Tag(tag.id);
            if mat::place_of(tag.id).is_some()
                || wanted.is_some_and(|wanted| wanted != anchor.into())
            {
                return None;
            }
            let start = through(anchor.tags().map(|place| (place, tag)))?;
            Some((anchor.into(), self.aligner(anchor).align(grey, start)?))
        })
    }
}

/// The homography from the tags' places on the sheet to their corners in the frame.
fn through(tags: impl IntoIterator<Item = (Placed, Tag)>) -> Option<DMat3> {
    let mut tags = tags.into_iter().peekable();
    let first = tags.peek()?.0.center;
    let pairs = tags.flat_map(|(place, tag)| place.corners().into_iter().zip(tag.corners));
    // The fit takes its origin to be in front of the camera, as a tag that was seen surely is.
    let centered = fit_homography(pairs.map(|(sheet, pixel)| (sheet - first, pixel)), 0.0)?;
    Some(centered * DMat3::from_translation(-first.as_dvec2()))
}
