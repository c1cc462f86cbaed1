//! A 3x3 convolution by Winograd's method, F(4x4, 3x3), with a quarter of the multiplications.
//!
//! The weights and a 6x6 square of the input are each transformed, along both axes, to the points
//! 0, ±1, ±2 and infinity. Their 36 products transform back to a 4x4 square of the output, for
//! which the definition takes 144.

use rten_simd::Isa;
use rten_simd::ops::{BitOps, NumOps};

use super::layer::{Band, Layer, multiply};
use super::numbers::Numbers;
use super::rows::BAND;

/// The side of a square of the input.
const SIDE: usize = BAND + 2;
const POINTS: usize = SIDE * SIDE;
/// The squares that share one pass over the weights.
const SQUARES: usize = 12;

/// From nine matrices of weights, by row and column, to one for each point.
pub(super) fn transform_weights(weights: &[f32]) -> Numbers {
    const AT_POINTS: [[f32; 3]; SIDE] = [
        [6.0, 0.0, 0.0],
        [-4.0, -4.0, -4.0],
        [-4.0, 4.0, -4.0],
        [1.0, 2.0, 4.0],
        [1.0, -2.0, 4.0],
        [0.0, 0.0, 24.0],
    ];
    let size = weights.len() / 9;
    let mut points = Numbers::zeros(POINTS * size);
    for (point, sums) in points.chunks_exact_mut(size).enumerate() {
        for (tap, weights) in weights.chunks_exact(size).enumerate() {
            let share = AT_POINTS[point / SIDE][tap / 3] * AT_POINTS[point % SIDE][tap % 3] / 576.0;
            (sums.iter_mut().zip(weights)).for_each(|(sum, weight)| *sum += share * weight);
        }
    }
    points
}

/// The room for some squares' values and their products, each by point, square and channel.
pub(super) fn scratch(layer: &Layer) -> usize {
    POINTS * SQUARES * (layer.inputs + layer.span)
}

/// Multiplies for `PLACES` squares at a time, and of those `VECTORS` vectors of channels at a time.
#[inline(always)]
pub(super) fn convolve<I: Isa, const PLACES: usize, const VECTORS: usize>(isa: I, band: Band) {
    let (layer, input, output, ops) = (band.layer, band.input, band.output, isa.f32());
    let (inputs, span) = (layer.inputs, layer.span);
    let (values, products) = band.scratch.split_at_mut(POINTS * SQUARES * inputs);
    let rows: [_; SIDE] = std::array::from_fn(|y| input.row(output.made() + y));
    let squares: Vec<_> = output.columns(BAND).collect();
    let zeros = [ops.zero(); SIDE];

    for squares in squares.chunks(SQUARES) {
        for (square, &(picture, left)) in squares.iter().enumerate() {
            for channel in (0..inputs).step_by(ops.len()) {
                let start = input.offset(picture, left) + channel;
                let mut across = [zeros; SIDE];
                for (across, row) in across.iter_mut().zip(rows) {
                    *across = to_points(isa, load(isa, &row[start..], input.channels));
                }
                for x in 0..SIDE {
                    let to = &mut values[(x * SQUARES + square) * inputs + channel..];
                    for (y, value) in to_points(isa, column(&across, x)).into_iter().enumerate() {
                        ops.store(value, &mut to[y * SIDE * SQUARES * inputs..]);
                    }
                }
            }
        }

        for (point, weights) in layer.weights.chunks_exact(inputs * span).enumerate() {
            // A short last group also multiplies what earlier squares left, and nothing reads that.
            for group in (point * SQUARES..point * SQUARES + squares.len()).step_by(PLACES) {
                let mut sources = [&values[..]; PLACES];
                for (place, source) in sources.iter_mut().enumerate() {
                    *source = &values[(group + place) * inputs..];
                }
                for first in (0..span).step_by(VECTORS * ops.len()) {
                    let mut sums = [[ops.zero(); VECTORS]; PLACES];
                    multiply(isa, &mut sums, sources, weights, span, first);
                    for (place, sums) in sums.into_iter().enumerate() {
                        let to = &mut products[(group + place) * span + first..];
                        for (at, sum) in sums.into_iter().enumerate() {
                            ops.store(sum, &mut to[at * ops.len()..]);
                        }
                    }
                }
            }
        }

        for (square, &(picture, left)) in squares.iter().enumerate() {
            let width = BAND.min(output.width - left);
            for channel in (0..span).step_by(ops.len()) {
                let mut down = [[ops.zero(); BAND]; SIDE];
                for (x, down) in down.iter_mut().enumerate() {
                    let from = &products[(x * SQUARES + square) * span + channel..];
                    *down = from_points(isa, load(isa, from, SIDE * SQUARES * span));
                }
                let (bias, floor) = (ops.load(&layer.biases[channel..]), ops.splat(layer.floor));
                let start = output.offset(picture, left + 1) + channel;
                for y in 0..BAND {
                    let to = &mut output.band_row(y)[start..];
                    for (x, sum) in from_points(isa, column(&down, y)).into_iter().enumerate() {
                        if x < width {
                            ops.store(ops.max(ops.add(sum, bias), floor), &mut to[x * span..]);
                        }
                    }
                }
            }
        }
    }
}

/// Vectors that lie `step` numbers apart.
#[inline(always)]
fn load<I: Isa>(isa: I, numbers: &[f32], step: usize) -> [I::F32; SIDE] {
    let mut line = [isa.f32().zero(); SIDE];
    for (at, vector) in line.iter_mut().enumerate() {
        *vector = isa.f32().load(&numbers[at * step..]);
    }
    line
}

#[inline(always)]
fn column<T: Copy, const N: usize>([a, b, c, d, e, f]: &[[T; N]; SIDE], at: usize) -> [T; SIDE] {
    [a[at], b[at], c[at], d[at], e[at], f[at]]
}

/// From six inputs in a line to their values at the points.
#[inline(always)]
fn to_points<I: Isa>(isa: I, [a, b, c, d, e, f]: [I::F32; SIDE]) -> [I::F32; SIDE] {
    let ops = isa.f32();
    let (two, four) = (ops.splat(2.0), ops.splat(4.0));
    let (less_two, less_four) = (ops.splat(-2.0), ops.splat(-4.0));
    let (even_one, odd_one) = (ops.mul_add(c, less_four, e), ops.mul_add(b, less_four, d));
    let (even_two, odd_two) = (ops.sub(e, c), ops.sub(d, b));
    [
        ops.mul_add(ops.sub(a, c), four, even_two),
        ops.add(even_one, odd_one),
        ops.sub(even_one, odd_one),
        ops.mul_add(odd_two, two, even_two),
        ops.mul_add(odd_two, less_two, even_two),
        ops.mul_add(odd_two, less_four, ops.sub(f, d)),
    ]
}

/// From the products at the points to four outputs in a line.
#[inline(always)]
fn from_points<I: Isa>(isa: I, [a, b, c, d, e, f]: [I::F32; SIDE]) -> [I::F32; BAND] {
    let ops = isa.f32();
    let (even_one, odd_one) = (ops.add(b, c), ops.sub(b, c));
    let (even_two, odd_two) = (ops.add(d, e), ops.sub(d, e));
    [
        ops.add(ops.add(a, even_one), even_two),
        ops.mul_add(odd_two, ops.splat(2.0), odd_one),
        ops.mul_add(even_two, ops.splat(4.0), even_one),
        ops.mul_add(odd_two, ops.splat(8.0), ops.add(odd_one, f)),
    ]
}
