//! A convolution of any shape, by its definition.

use rten_simd::Isa;
use rten_simd::ops::{BitOps, NumOps};

use super::layer::{Band, multiply};

/// Works out `PIXELS` pixels at a time, and of those `VECTORS` vectors of channels at a time.
#[inline(always)]
pub(super) fn convolve<I: Isa, const PIXELS: usize, const VECTORS: usize>(isa: I, band: Band) {
    let (layer, input, output, ops) = (band.layer, band.input, band.output, isa.f32());
    let corner = |at: usize| at * layer.stride + 1 - layer.padding;
    let places: Vec<_> = (output.columns(1))
        .map(|(picture, x)| {
            let from = input.offset(picture, corner(x));
            (from, output.offset(picture, x + 1))
        })
        .collect();
    let run = layer.width * layer.inputs;

    for row in 0..output.band_height() {
        let top = corner(output.made() + row);
        let sources: Vec<_> = (0..layer.height)
            .map(|y| input.row(top + y))
            .zip(layer.weights.chunks_exact(run * layer.span))
            .collect();
        let row = output.band_row(row);
        for tile in places.chunks(PIXELS) {
            for first in (0..layer.span).step_by(VECTORS * ops.len()) {
                let mut sums = [ops.load_many::<VECTORS>(&layer.biases[first..]); PIXELS];
                for &(source, weights) in &sources {
                    // A short last tile repeats a pixel.
                    let mut values = [source; PIXELS];
                    for (pixel, values) in values.iter_mut().enumerate() {
                        *values = &source[tile[pixel.min(tile.len() - 1)].0..];
                    }
                    multiply(isa, &mut sums, values, weights, layer.span, first);
                }
                for (&(_, to), sums) in tile.iter().zip(sums) {
                    let lanes = row[to + first..].chunks_exact_mut(ops.len());
                    for (sum, lanes) in sums.into_iter().zip(lanes) {
                        ops.store(ops.max(sum, ops.splat(layer.floor)), lanes);
                    }
                }
            }
        }
    }
}
