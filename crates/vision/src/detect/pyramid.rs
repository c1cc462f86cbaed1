//! Pictures at half the size of another.

use crate::grey::Grey;

#[derive(Default)]
pub(crate) struct Level {
    pixels: Vec<u8>,
    width: usize,
    height: usize,
}

impl Level {
    /// Becomes the means of `source`'s 2 x 2 blocks.
    pub(crate) fn halve(&mut self, source: Grey) {
        (self.width, self.height) = (source.width / 2, source.height / 2);
        self.pixels.resize(self.width * self.height, 0);
        // Reading a pair as one 16-bit word is what lets the compiler use vectors here.
        let sum = |pair: &[u8; 2]| {
            let word = u16::from_le_bytes(*pair);
            (word & 0xff) + (word >> 8)
        };
        for (y, row) in self.pixels.chunks_mut(self.width.max(1)).enumerate() {
            let [top, bottom] = [2 * y, 2 * y + 1].map(|y| source.row(y).as_chunks::<2>().0);
            for ((mean, top), bottom) in row.iter_mut().zip(top).zip(bottom) {
                *mean = (sum(top).wrapping_add(sum(bottom)).wrapping_add(2) >> 2) as u8;
            }
        }
    }

    pub(crate) fn grey(&self) -> Grey<'_> {
        Grey {
            pixels: &self.pixels,
            width: self.width,
            height: self.height,
        }
    }
}
