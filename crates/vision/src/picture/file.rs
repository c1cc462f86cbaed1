//! A picture as bytes, to be kept for another night. `docs/reference/formats.md` has the format.

use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::print::Print;
use super::{Picture, SIDES};
use crate::grey::Grey;
use crate::plane::Plane;

const NAME: &[u8] = b"PokAR picture ";
const VERSION: &[u8] = b"1\n";
/// The numbers between those and the pixels: the fields of a [`Picture`], in order.
const NUMBERS: usize = 24;

/// Why some bytes are no picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureFileError {
    /// They are of a later format.
    #[error("the remembered picture is from a newer PokAR")]
    Newer,
    /// They are cut short, or are something else.
    #[error("the remembered picture is damaged")]
    Damaged,
}

impl Picture {
    /// The name of its file in a data folder.
    pub const FILE_NAME: &str = "anchor.picture";

    /// No picture has more bytes than this.
    pub const MOST_BYTES: u64 = 2 << 20;

    /// All that [`Self::from_bytes`] needs.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = (self.size.to_array().into_iter())
            .chain(self.to_sheet.as_mat3().to_cols_array())
            .chain([self.views.into(), self.detail])
            .chain(self.lesson.0.to_array())
            .chain(self.lesson.1.to_cols_array());
        let numbers: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
        [NAME, VERSION, &numbers, self.print.plane.grey().pixels].concat()
    }

    /// Learns a picture again. It takes as long as the first time did.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PictureFileError> {
        use PictureFileError::{Damaged, Newer};
        let rest = bytes
            .strip_prefix(NAME)
            .filter(|rest| rest.contains(&b'\n'));
        let rest = rest.ok_or(Damaged)?.strip_prefix(VERSION).ok_or(Newer)?;
        let (numbers, pixels) = rest.split_at_checked(4 * NUMBERS).ok_or(Damaged)?;
        let numbers: Vec<f32> = numbers
            .as_chunks()
            .0
            .iter()
            .map(|&it| f32::from_le_bytes(it))
            .collect();
        let (size, to_sheet) = (
            Vec2::from_slice(&numbers),
            Mat3::from_cols_slice(&numbers[2..]),
        );
        let (width, height) = (size.x as usize, size.y as usize);
        let is_sound = numbers.iter().all(|number| number.is_finite())
            && size.max_element() <= SIDES.1
            && pixels.len() == width * height
            && to_sheet.determinant() > 0.0;
        let plane = is_sound.then(|| {
            Plane::copy(Grey {
                pixels,
                width,
                height,
            })
        });
        Ok(Self {
            print: Arc::new(
                plane
                    .and_then(|plane| Print::new(plane).ok())
                    .ok_or(Damaged)?,
            ),
            size,
            to_sheet: to_sheet.as_dmat3(),
            views: numbers[11] as u8,
            detail: numbers[12],
            lesson: (
                Vec2::from_slice(&numbers[13..]),
                Mat3::from_cols_slice(&numbers[15..]),
            ),
        })
    }
}
