//! The filmed table, with the mat and the cards that lie on it, as seen from above.

use image::RgbImage;
use pokar_cards::Card;
use pokar_vision::Footage;
use pokar_vision::glam::{Vec2, Vec4};

use crate::Lying;
use crate::grid::{Colour, Grid};

/// The texels in a metre, and half the table's size in metres. Beyond that, its edge repeats.
const DENSITY: f32 = 1700.0;
const HALF: Vec2 = Vec2::new(0.52, 0.52);
/// A card's size in `cards.jpg`, where the ranks run across from the two, and the suits down.
const FACE: Vec2 = Vec2::new(120.0, 168.0);
/// The radius of a card's corners, in metres.
const CORNER: f32 = 0.003;

#[derive(Clone, Copy, Default)]
struct Texel([u8; 4]);

impl From<Texel> for Vec4 {
    fn from(texel: Texel) -> Self {
        Self::from_array(texel.0.map(f32::from))
    }
}

impl From<Colour> for Texel {
    fn from(colour: Colour) -> Self {
        Self(colour.extend(0.0).to_array().map(|channel| channel as u8))
    }
}

pub(super) struct Props {
    bare: Grid<Texel>,
    table: Grid<Texel>,
    faces: Grid<Texel>,
}

impl Props {
    pub(super) fn new() -> Self {
        let (footage, mut bare) = (Footage::new(false), Grid::default());
        let size = (2.0 * HALF * DENSITY).as_usizevec2();
        bare.fill(size.into(), Texel::default());
        for index in 0..bare.cells.len() {
            bare[index] =
                Colour::from(footage.colour_at(bare.place(index) / DENSITY - HALF)).into();
        }
        let sheet = image::load_from_memory(include_bytes!("../../../../assets/cards.jpg"));
        let sheet: RgbImage = sheet.expect("the tests decode it").into_rgb8();
        let texels = sheet
            .pixels()
            .map(|pixel| Texel([pixel[0], pixel[1], pixel[2], 0]));
        Self {
            table: bare.clone(),
            bare,
            faces: Grid {
                width: sheet.width() as usize,
                height: sheet.height() as usize,
                cells: texels.collect(),
            },
        }
    }

    #[inline]
    pub(super) fn colour(&self, at: Vec2) -> Colour {
        Colour::from_vec4(self.table.between((at + HALF) * DENSITY))
    }

    pub(super) fn clear(&mut self) {
        self.table.clone_from(&self.bare);
    }

    /// Lays a card with its middle `at` a place, and its length along `down`.
    pub(super) fn lay(&mut self, card: Card, at: Vec2, down: Vec2) {
        let size = Lying::new(None, at).size;
        let cell = Vec2::new(card.rank() as u8 as f32, card.suit() as u8 as f32);
        let limit = self.table.extent() - 1.0;
        let [min, max] = [-0.6, 0.6].map(|side| {
            let corner = (at + side * size.length() + HALF) * DENSITY;
            corner.clamp(Vec2::ZERO, limit).as_usizevec2()
        });
        let rows = (min.y..=max.y)
            .map(|y| y * self.table.width)
            .collect::<Vec<_>>();
        for index in rows.into_iter().flat_map(|row| row + min.x..=row + max.x) {
            let off = self.table.place(index) / DENSITY - HALF - at;
            let own = Vec2::new(off.perp_dot(down), off.dot(down));
            let outside = (own.abs() - size / 2.0 + CORNER).max(Vec2::ZERO).length() - CORNER;
            let share = (own / size + 0.5).clamp(Vec2::splat(0.02), Vec2::splat(0.98));
            let face = Colour::from_vec4(self.faces.between((cell + share) * FACE - 0.5)) * 0.92;
            let shadow = (0.6 + outside / 0.004).clamp(0.6, 1.0);
            let under = Colour::from_vec4(self.table[index].into()) * shadow;
            self.table[index] = face
                .lerp(under, (outside * DENSITY + 0.5).clamp(0.0, 1.0))
                .into();
        }
    }
}
