//! Cards at fixed places, as in a screenshot or under a camera that never moves.

use std::path::Path;

use pokar_cards::Card;
use pokar_vision::glam::{Affine2, Vec2};
use pokar_vision::{Frame, MAX_SIDE};
use serde::Deserialize;

use crate::deck::Marks;
use crate::glyph::Glyph;
use crate::picture::Picture;
use crate::text_file::{self, FileError};
use crate::{Deck, Index, Place, TeachError};

const MOST_PLACES: usize = 256;
/// The least side of a rectangle, in pixels.
const LEAST_SIDE: f32 = 4.0;
/// What is less like every taught rank than this is no card: a back, an avatar, the felt.
const LEAST_CHANCE: f32 = 0.05;

/// Named rectangles in which ranks and suits appear.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    /// The picture on which the rectangles were measured. They are scaled to any other.
    size: [f32; 2],
    #[serde(rename = "place")]
    places: Vec<Slot>,
}

/// Rectangles are left, top, width and height.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Slot {
    name: String,
    rank: [f32; 4],
    suit: Option<[f32; 4]>,
}

/// What one place of a layout shows.
#[derive(Clone, Debug, PartialEq)]
pub struct AtPlace<'a> {
    /// The place's name.
    pub name: &'a str,
    /// `None` if no card lies face up there.
    pub index: Option<Index>,
}

impl Layout {
    /// Reads a layout from a TOML file.
    pub fn load(path: &Path) -> Result<Layout, FileError> {
        Layout::parse(&text_file::read(path)?).map_err(|cause| FileError::new(path, cause))
    }

    fn parse(text: &str) -> Result<Layout, String> {
        let layout: Layout = toml::from_str(text).map_err(|error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let line = 1 + before.unwrap_or_default().matches('\n').count();
            format!("not a layout: line {line}: {}", error.message())
        })?;
        let size = Vec2::from(layout.size);
        if !(layout.size.iter()).all(|side| (1.0..=MAX_SIDE as f32).contains(side)) {
            return Err(format!("size is a width and a height from 1 to {MAX_SIDE}"));
        }
        if !(1..=MOST_PLACES).contains(&layout.places.len()) {
            return Err(format!("a layout has from 1 to {MOST_PLACES} places"));
        }
        for (at, Slot { name, rank, suit }) in layout.places.iter().enumerate() {
            if layout.places[..at].iter().any(|slot| slot.name == *name) {
                return Err(format!("two places are named {name:?}"));
            }
            for &[left, top, width, height] in std::iter::once(rank).chain(suit) {
                let (corner, extent) = (Vec2::new(left, top), Vec2::new(width, height));
                let inside = corner.cmpge(Vec2::ZERO) & (corner + extent).cmple(size);
                if !(inside & extent.cmpge(Vec2::splat(LEAST_SIDE))).all() {
                    return Err(format!(
                        "the place {name:?} needs rectangles [left, top, width, height] that lie \
                         within size and are at least {LEAST_SIDE} pixels a side"
                    ));
                }
            }
        }
        Ok(layout)
    }

    /// Whether the frame has the shape of the picture on which the layout was measured.
    pub fn fits(&self, frame: &Frame) -> bool {
        let scale = Vec2::new(frame.width() as f32, frame.height() as f32) / Vec2::from(self.size);
        (scale.x / scale.y - 1.0).abs() < 0.02
    }

    /// The width and height of that picture.
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// What each place shows, in the file's order, by likeness to the taught deck.
    pub fn read(&self, frame: &Frame, deck: &Deck) -> Vec<AtPlace<'_>> {
        let picture = Picture::new(frame);
        let index = |slot: &Slot| {
            let picture = picture.as_ref()?;
            let (rank, suit) = deck.recognise(&[self.marks(picture, slot)?]);
            let window = self.window(picture, slot.rank);
            (rank.chance > LEAST_CHANCE).then(|| Index {
                // A place's outline spans 0.6 of its x axis and 1.2 of its y axis.
                place: Place(window * Affine2::from_scale(1.0 / Vec2::new(0.6, 1.2))),
                presence: 1.0,
                rank,
                suit,
            })
        };
        let places = self.places.iter().map(|slot| AtPlace {
            name: &slot.name,
            index: index(slot),
        });
        places.collect()
    }

    /// Adds to the deck what these cards look like: one for each place, `None` to pass one over.
    /// After an error the deck is as it was.
    pub fn teach(
        &self,
        frame: &Frame,
        cards: &[Option<Card>],
        deck: &mut Deck,
    ) -> Result<(), TeachError> {
        if cards.len() != self.places.len() {
            return Err(TeachError::WrongCount {
                places: self.places.len(),
                cards: cards.len(),
            });
        }
        let picture = Picture::new(frame);
        let lesson = |(slot, card): (&Slot, &Option<Card>)| {
            let marks = picture.as_ref().and_then(|p| self.marks(p, slot));
            let empty = || TeachError::EmptyPlace(slot.name.clone());
            card.map(|card| Ok((card, marks.ok_or_else(empty)?)))
        };
        let lessons = self.places.iter().zip(cards).filter_map(lesson);
        for (card, marks) in lessons.collect::<Result<Vec<_>, TeachError>>()? {
            deck.add(card, marks, None);
        }
        Ok(())
    }

    fn marks(&self, picture: &Picture, slot: &Slot) -> Option<Marks> {
        let glyph = |rectangle| Glyph::find(picture, self.window(picture, rectangle));
        let pip = match slot.suit {
            Some(rectangle) => Some(glyph(rectangle)?),
            None => None,
        };
        let rank = glyph(slot.rank)?;
        Some(Marks { rank, pip })
    }

    /// Lays a square from -0.5 to 0.5 on the rectangle.
    fn window(&self, picture: &Picture, [left, top, width, height]: [f32; 4]) -> Affine2 {
        let scale = picture.size() / Vec2::from(self.size);
        let extent = Vec2::new(width, height) * scale;
        let middle = Vec2::new(left, top) * scale + extent / 2.0 - 0.5;
        Affine2::from_scale_angle_translation(extent, 0.0, middle)
    }
}
