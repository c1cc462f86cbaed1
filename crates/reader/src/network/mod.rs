//! Runs a stack of convolutions, as `training/export.py` writes one.
//!
//! No layer's output is ever whole. Each is made in bands of a few rows, as the next layer comes to
//! need them, so a large frame's work stays in the processor's caches.

mod direct;
mod layer;
mod numbers;
mod rows;
#[cfg(test)]
mod tests;
mod winograd;

use layer::Layer;
use numbers::Numbers;
use rows::{BAND, Rows};

/// Is given a picture's number and a row's, and fills in that row's colours.
type Draw<'a> = dyn FnMut(usize, usize, &mut [[f32; 3]]) + 'a;

pub(crate) struct Network {
    layers: Vec<Layer>,
}

impl Network {
    /// # Panics
    /// If the bytes are no network. They are embedded, so any test shows that.
    pub(crate) fn load(bytes: &[u8]) -> Network {
        let mut words = (bytes.as_chunks().0.iter()).map(|&pair| u16::from_le_bytes(pair));
        let mut layers = Vec::new();
        while words.len() > 0 {
            layers.push(Layer::load(&mut words));
        }
        layers.last_mut().expect("a layer").floor = f32::MIN;
        Network { layers }
    }

    /// Runs on `count` pictures of one size. The output is by picture, row, column and channel.
    pub(crate) fn run(
        &self,
        count: usize,
        [width, height]: [usize; 2],
        draw: &mut Draw<'_>,
    ) -> Vec<f32> {
        let mut maps = vec![Rows::new(count, [width, height], 3, self.rows_kept(0))];
        for (at, layer) in self.layers.iter().enumerate() {
            let size = layer.output_size([maps[at].width, maps[at].height]);
            maps.push(Rows::new(count, size, layer.span, self.rows_kept(at + 1)));
        }
        let scratch = self.layers.iter().map(Layer::scratch).max();
        let mut pass = Pass {
            layers: &self.layers,
            maps,
            scratch: Numbers::zeros(scratch.unwrap_or(0)),
            draw,
        };

        let last = self.layers.len();
        let Rows { width, height, .. } = pass.maps[last];
        let outputs = self.layers[last - 1].outputs;
        let mut output = vec![0.0; count * height * width * outputs];
        for y in 0..height {
            pass.make(last, y + 1);
            let map = &pass.maps[last];
            for (picture, x) in map.columns(1) {
                let to = ((picture * height + y) * width + x) * outputs;
                let pixel = &map.row(y + 1)[map.offset(picture, x + 1)..][..outputs];
                output[to..][..outputs].copy_from_slice(pixel);
            }
        }
        output
    }

    /// How far behind its newest row the input of layer `at` is still read.
    fn rows_kept(&self, at: usize) -> usize {
        let readers = self.layers[at..].iter().zip(1..);
        let kept = readers.map(|(layer, back)| {
            // The last band of the input may hold all but one row more than was asked for.
            let convolved = (back == 1).then(|| layer.rows_read() + BAND - 1);
            // Each layer between is one band ahead of the one after it.
            let added = (back == layer.back).then_some(BAND * (back + 1));
            convolved.max(added).unwrap_or(0)
        });
        kept.fold(BAND, usize::max)
    }
}

/// One run of a network.
struct Pass<'a, 'b> {
    layers: &'a [Layer],
    /// The pictures, and then each layer's output.
    maps: Vec<Rows>,
    scratch: Numbers,
    draw: &'a mut Draw<'b>,
}

impl Pass<'_, '_> {
    /// Sees that the first `rows` rows of a map have been made.
    fn make(&mut self, map: usize, rows: usize) {
        while self.maps[map].made() < rows.min(self.maps[map].height) {
            match map.checked_sub(1) {
                None => self.draw_band(),
                Some(layer) => self.convolve_band(layer),
            }
            self.maps[map].finish_band();
        }
    }

    fn draw_band(&mut self) {
        let map = &mut self.maps[0];
        let (top, width) = (map.made(), map.width);
        for row in 0..map.band_height() {
            for picture in 0..map.count {
                let start = map.offset(picture, 1);
                let pixels = map.band_row(row)[start..].as_chunks_mut().0;
                (self.draw)(picture, top + row, &mut pixels[..width]);
            }
        }
    }

    fn convolve_band(&mut self, at: usize) {
        let (layer, top) = (&self.layers[at], self.maps[at + 1].made());
        self.make(at, top * layer.stride + layer.rows_read() - layer.padding);
        let (inputs, later) = self.maps.split_at_mut(at + 1);
        let output = &mut later[0];
        layer.convolve(&inputs[at], output, &mut self.scratch);
        if layer.back > 0 {
            for row in 0..output.band_height() {
                let added = inputs[at + 1 - layer.back].row(top + row + 1);
                (output.band_row(row).iter_mut().zip(added)).for_each(|(sum, add)| *sum += add);
            }
        }
    }
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
