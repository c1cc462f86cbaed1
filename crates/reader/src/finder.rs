//! The first network: where in a picture something looks like an index.

use pokar_vision::glam::{Affine2, Vec2};

use crate::Place;
use crate::network::{Network, sigmoid};
use crate::picture::{Picture, grid_to_frame};

/// The network answers once for each square of this many pixels.
const CELL: usize = 8;
/// The height of index, in pixels, for which it answers a log size of 0. It knows 12 to 44.
const USUAL_HEIGHT: f32 = 24.0;
/// Small frames are enlarged towards the first of these areas, and large ones reduced to the second.
const SEARCHED_PIXELS: (f32, f32) = (1280.0 * 720.0, 1920.0 * 1080.0);
const MOST_ZOOM: f32 = 1.5;
/// The search ends at a picture whose short side is below this.
const LEAST_SIDE: f32 = 40.0;
const LEAST_SCORE: f32 = 0.4;
/// Bounds the time on a picture full of print. A whole deck with four indices a card has 208.
const MOST_PLACES: usize = 256;

/// Something that may be an index.
#[derive(Clone, Copy)]
pub(crate) struct Find {
    pub(crate) place: Place,
    /// From 0 to 1.
    pub(crate) score: f32,
}

impl Find {
    /// `change` is along the place's own axes.
    pub(crate) fn moved(self, change: Affine2) -> Find {
        let place = Place(self.place.0 * change);
        Find { place, ..self }
    }
}

pub(crate) struct Finder(Network);

impl Finder {
    pub(crate) fn load() -> Finder {
        Finder(Network::load(include_bytes!("../models/finder.weights")))
    }

    /// The likeliest first.
    pub(crate) fn find(&self, picture: &Picture) -> Vec<Find> {
        let area = picture.size().element_product();
        let searched = area.clamp(SEARCHED_PIXELS.0, SEARCHED_PIXELS.1);
        let mut step = (area / searched).sqrt().max(1.0 / MOST_ZOOM);
        let mut found = Vec::new();
        while picture.size().min_element() / step >= LEAST_SIDE {
            self.search(picture, step, &mut found);
            step *= 2.0;
        }
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut kept: Vec<Find> = Vec::new();
        for find in found {
            if kept.len() < MOST_PLACES && !kept.iter().any(|k| same_guess(k.place, find.place)) {
                kept.push(find);
            }
        }
        kept
    }

    fn search(&self, picture: &Picture, step: f32, found: &mut Vec<Find>) {
        let [width, height] = (picture.size() / step)
            .to_array()
            .map(|side| (side as usize).next_multiple_of(CELL));
        let to_frame = grid_to_frame(step);
        let mut scaled = picture.scaled(step, width);
        let across = width / CELL;
        let output = self.0.run(1, [width, height], &mut |_, y, row| {
            scaled.row(y, row);
            (row.as_flattened_mut().iter_mut()).for_each(|c| *c = *c * (1.0 / 127.5) - 1.0);
        });
        for (cell, &row) in output.as_chunks().0.iter().enumerate() {
            let [logit, x, y, down_x, down_y, size, aspect, shear] = row;
            let score = sigmoid(logit);
            if score < LEAST_SCORE {
                continue;
            }
            let corner = Vec2::new((cell % across) as f32, (cell / across) as f32);
            let center = (corner + Vec2::new(x, y) + 0.5) * CELL as f32 - 0.5;
            let down = Vec2::new(down_x, down_y).normalize_or(Vec2::Y) * USUAL_HEIGHT * size.exp();
            let across = down * shear - down.perp() * aspect.exp();
            let place = Place(to_frame * Affine2::from_cols(across, down, center));
            found.push(Find { place, score });
        }
    }
}

/// Guesses at one spot are kept apart if they differ in direction or size: either may be right.
fn same_guess(kept: Place, other: Place) -> bool {
    kept.locate(other).length() < 0.24
        && kept.alignment(other) > 0.7
        && (0.66..1.5).contains(&(other.height() / kept.height()))
}
