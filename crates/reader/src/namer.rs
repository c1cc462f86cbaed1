//! The second network: whether a straightened crop shows an index, and of which card.

use pokar_cards::{Rank, Suit};
use pokar_vision::glam::{Affine2, Mat2, Vec2, Vec3A};

use crate::finder::Find;
use crate::network::{Network, sigmoid};
use crate::picture::Picture;
use crate::{Guess, Index, Place};

/// The crop, and the height in it of a well-placed index, in pixels.
const WIDTH: usize = 40;
const HEIGHT: usize = 48;
const INDEX_HEIGHT: f32 = 36.0;
/// Whether it is an index; 13 ranks and "some other letter"; 4 suits; a correction of the place.
const OUTPUTS: usize = 1 + 14 + 4 + 6;
/// A place that scores less than this is not looked at again.
const HOPELESS: f32 = 0.03;
/// A find that scores less than this counts against the index: the finder sees more around it.
const CLEAR_FIND: f32 = 0.8;
/// The last looks are averaged, so that a reading that hangs on the exact crop is not sure.
const ZOOMS: [Vec2; 2] = [Vec2::new(0.9, 0.94), Vec2::new(1.06, 1.06)];

pub(crate) struct Namer(Network);

/// The network's answer for one crop.
struct Look {
    /// Moved to where the index really is.
    find: Find,
    presence: f32,
    ranks: [f32; 14],
    suits: [f32; 4],
}

impl Namer {
    pub(crate) fn load() -> Namer {
        Namer(Network::load(include_bytes!("../models/namer.weights")))
    }

    /// Moves each find onto its index and reads it. Each index comes once, the clearest first.
    pub(crate) fn name(&self, picture: &Picture, finds: &[Find]) -> Vec<Index> {
        let mut first = self.look(picture, finds);
        first.retain(|look| look.presence > HOPELESS);
        let first = distinct(first, |look| look.find.place, |a, b| a.alignment(b) > 0.8);
        let finds: Vec<_> = first.iter().map(|look| look.find).collect();

        let mut second = self.look(picture, &finds);
        second.retain(|look| look.presence > HOPELESS);
        let zoomed =
            |&Look { find, .. }: &Look| ZOOMS.map(|zoom| find.moved(Affine2::from_scale(zoom)));
        let last = self.look(picture, &second.iter().flat_map(zoomed).collect::<Vec<_>>());

        let mut indices: Vec<_> = (second.iter().zip(last.as_chunks().0))
            .map(|(middle, [near, far])| average([middle, near, far]))
            .collect();
        indices.sort_by(|a, b| b.presence.total_cmp(&a.presence));
        distinct(indices, |index| index.place, |_, _| true)
    }

    fn look(&self, picture: &Picture, finds: &[Find]) -> Vec<Look> {
        let mut looks = Vec::with_capacity(finds.len());
        for finds in finds.chunks(6) {
            let crops: Vec<_> = finds.iter().map(|find| crop(picture, find.place)).collect();
            let output = self
                .0
                .run(crops.len(), [WIDTH, HEIGHT], &mut |crop, y, row| {
                    let pixels = row.iter_mut().zip(&crops[crop][y * WIDTH..]);
                    pixels.for_each(|(to, colour)| *to = colour.to_array());
                });
            let rows = output.as_chunks::<OUTPUTS>().0;
            looks.extend(finds.iter().zip(rows).map(|(find, row)| {
                let [xx, yx, x, xy, yy, y] = std::array::from_fn(|i| row[19 + i].clamp(-0.5, 0.5));
                let turn = Mat2::IDENTITY + Mat2::from_cols_array(&[xx, xy, yx, yy]);
                Look {
                    find: find.moved(Affine2::from_mat2_translation(turn, Vec2::new(x, y))),
                    presence: sigmoid(row[0]),
                    ranks: softmax(&row[1..]),
                    suits: softmax(&row[15..]),
                }
            }));
        }
        looks
    }
}

/// The straightened crop, with its brightness and contrast levelled.
fn crop(picture: &Picture, place: Place) -> Vec<Vec3A> {
    let middle = Vec2::new(WIDTH as f32 - 1.0, HEIGHT as f32 - 1.0) / 2.0;
    let to_place =
        Affine2::from_scale(Vec2::splat(1.0 / INDEX_HEIGHT)) * Affine2::from_translation(-middle);
    let mut colours = picture.cut(place.0 * to_place, WIDTH, HEIGHT);
    let count = (3 * colours.len()) as f32;
    let mean = colours.iter().sum::<Vec3A>().element_sum() / count;
    let squares: f32 = colours.iter().map(|c| (c - mean).length_squared()).sum();
    let spread = (squares / count).sqrt() + 4.0;
    colours.iter_mut().for_each(|c| *c = (*c - mean) / spread);
    colours
}

/// Drops each item that overlaps an earlier one and is `alike`.
fn distinct<T>(
    items: Vec<T>,
    place: impl Fn(&T) -> Place,
    alike: impl Fn(Place, Place) -> bool,
) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        let new = place(&item);
        if !(kept.iter().map(&place))
            .any(|old| (old.overlaps(new) || new.overlaps(old)) && alike(old, new))
        {
            kept.push(item);
        }
    }
    kept
}

fn average(looks: [&Look; 3]) -> Index {
    let mean = |of: &dyn Fn(&Look) -> f32| looks.iter().map(|look| of(look)).sum::<f32>() / 3.0;
    Index {
        place: looks[0].find.place,
        presence: mean(&|look| look.presence) * (looks[0].find.score / CLEAR_FIND).min(1.0),
        rank: Guess::best(Rank::ALL.map(|rank| (rank, mean(&|look| look.ranks[rank as usize])))),
        suit: Guess::best(Suit::ALL.map(|suit| (suit, mean(&|look| look.suits[suit as usize])))),
    }
}

fn softmax<const N: usize>(logits: &[f32]) -> [f32; N] {
    let highest = logits[..N].iter().copied().fold(f32::MIN, f32::max);
    let weights: [f32; N] = std::array::from_fn(|i| (logits[i] - highest).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
