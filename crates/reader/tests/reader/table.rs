//! Lays cards from `assets/cards.jpg` on a green table. The command line's and the screens' tests share it.

use std::sync::LazyLock;

use image::{Rgb, RgbImage, imageops};
use pokar_cards::Card;
use pokar_vision::Frame;
use pokar_vision::glam::{Affine2, Vec2};

const CARD: Vec2 = Vec2::new(120.0, 168.0);
static SHEET: LazyLock<RgbImage> = LazyLock::new(|| {
    let sheet = image::load_from_memory(include_bytes!("../../../../assets/cards.jpg"));
    sheet.unwrap().into_rgb8()
});

pub(crate) struct Table(pub RgbImage);

impl Table {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        Self(RgbImage::from_pixel(width, height, Rgb([30, 105, 70])))
    }

    /// The cards side by side. `Vh`, `Dh` and `Rh` are French courts, and `Xh` is a back.
    pub(crate) fn row(cards: &str) -> Self {
        let mut table = Self::new(800, 360);
        let count = cards.split_whitespace().count() as f32;
        for (at, card) in cards.split_whitespace().enumerate() {
            let x = 400.0 + 150.0 * (at as f32 - (count - 1.0) / 2.0);
            table.lay(card, placed(x, 180.0, 0.0, 1.1));
        }
        table
    }

    /// `place` takes the card, with its middle at the origin, to the table.
    pub(crate) fn lay(&mut self, card: &str, place: Affine2) {
        let column = match "VDRX".find(&card[..1]) {
            Some(extra) => 13 + extra,
            None => card.parse::<Card>().unwrap().rank() as usize,
        };
        let row = "cdhs".find(&card[1..]).unwrap();
        let middle = (Vec2::new(column as f32, row as f32) + 0.5) * CARD - 0.5;
        let to_card = place.inverse();
        for (x, y, pixel) in self.0.enumerate_pixels_mut() {
            let point = to_card.transform_point2(Vec2::new(x as f32, y as f32));
            if point.abs().cmplt(CARD / 2.0 - 0.5).all() {
                let at = middle + point;
                *pixel = imageops::interpolate_bilinear(&*SHEET, at.x, at.y).unwrap();
            }
        }
    }

    pub(crate) fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        frame.set_rgb(self.0.width() as usize, self.0.height() as usize, &self.0);
        frame
    }
}

pub(crate) fn placed(x: f32, y: f32, angle: f32, scale: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, Vec2::new(x, y))
}
