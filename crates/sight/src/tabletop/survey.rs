//! Reads the cards in one part of the table, from a picture of it as seen from above.

use pokar_cards::Card;
use pokar_reader::{Deck, Reader};
use pokar_vision::Frame;
use pokar_vision::glam::{Mat3, Vec2};

use super::area::Area;
use crate::grid::moved;
use crate::ground::Ground;

/// Bounds the time of one reading.
const MOST_PIXELS: f32 = 1280.0 * 720.0;

/// The rank and suit in one corner of a card, on the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// `None` if the reader is not sure.
    pub card: Option<Card>,
    pub at: Vec2,
    /// The direction from the rank to the suit.
    pub down: Vec2,
}

/// `zoom` is how many pixels of the picture that is read span one of the frame's.
pub(super) fn survey(
    frame: &Frame,
    ground: &Ground,
    area: Area,
    zoom: f32,
    (reader, deck): (&Reader, &Deck),
) -> Vec<Mark> {
    let size = area.max - area.min;
    let most = (MOST_PIXELS / size.element_product()).sqrt();
    let scale = (zoom * ground.scale(area.middle()))
        .min(most)
        .min(2000.0 / size.max_element());
    let to_table = Mat3::from_scale_angle_translation(Vec2::splat(1.0 / scale), 0.0, area.min);
    let picture = straighten(frame, &(ground.to_pixels * to_table), size * scale);
    let mark = |index: &pokar_reader::Index| {
        let [top, _, _, bottom] = index.place.corners();
        Mark {
            card: index.card(),
            at: moved(&to_table, index.place.center()),
            down: (bottom - top).normalize_or(Vec2::Y),
        }
    };
    reader
        .read(&picture, deck)
        .indices
        .iter()
        .map(mark)
        .collect()
}

/// A picture of `size` pixels, each taken from where `to_frame` puts it.
fn straighten(frame: &Frame, to_frame: &Mat3, size: Vec2) -> Frame {
    let mut picture = Frame::default();
    picture.colors = frame.colors;
    let [width, height] = size.to_array().map(|side| 2 * (side as usize / 2).max(1));
    let (luma, chroma) = picture.reshape(width, height);
    let plane = (frame.luma(), frame.width(), frame.height());
    for (y, row) in luma.chunks_mut(width).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            [*pixel] = sample(plane, moved(to_frame, Vec2::new(x as f32, y as f32)));
        }
    }
    let plane = (frame.chroma(), frame.chroma_size().0, frame.chroma_size().1);
    for (y, row) in chroma.chunks_mut(width).enumerate() {
        for (x, pair) in row.as_chunks_mut().0.iter_mut().enumerate() {
            let at = moved(to_frame, Vec2::new(x as f32, y as f32) * 2.0 + 0.5);
            *pair = sample::<2>(plane, (at - 0.5) / 2.0);
        }
    }
    picture
}

/// The value between the pixels of a plane of `N` bytes each. Beyond the plane it is mid grey.
#[inline]
fn sample<const N: usize>((bytes, width, height): (&[u8], usize, usize), at: Vec2) -> [u8; N] {
    let limit = Vec2::new(width as f32, height as f32) - 1.0;
    if !(at.cmpge(Vec2::ZERO).all() && at.cmplt(limit).all()) {
        return [128; N];
    }
    let (x, y) = (at.x as i32, at.y as i32);
    let share = at - Vec2::new(x as f32, y as f32);
    std::array::from_fn(|channel| {
        let row = |y: usize| {
            let first = (y * width + x as usize) * N + channel;
            let [left, right] = [first, first + N].map(|index| f32::from(bytes[index]));
            left + (right - left) * share.x
        };
        let (upper, lower) = (row(y as usize), row(y as usize + 1));
        (upper + (lower - upper) * share.y + 0.5) as u8
    })
}
