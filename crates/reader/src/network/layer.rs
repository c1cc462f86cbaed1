//! One convolution: its weights, and the multiplying that both ways of working it out share.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::numbers::{LINE, Numbers};
use super::rows::{BAND, Rows};
use super::{direct, winograd};

/// Output channels are worked in blocks of one of these sizes, which every vector width divides.
const NARROW: usize = 32;
const WIDE: usize = 48;

pub(super) struct Layer {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) stride: usize,
    pub(super) padding: usize,
    pub(super) inputs: usize,
    pub(super) outputs: usize,
    /// If not 0, the input of the layer so many back (1 is this one) is added to the output.
    pub(super) back: usize,
    /// `outputs`, rounded up to whole blocks.
    pub(super) span: usize,
    /// No output is less: 0 makes a ReLU.
    pub(super) floor: f32,
    /// By row, column and input, each with `span` outputs. [`winograd`] has them transformed.
    pub(super) weights: Numbers,
    pub(super) biases: Numbers,
}

impl Layer {
    pub(super) fn load(words: &mut impl Iterator<Item = u16>) -> Layer {
        let mut next = || words.next().expect("a whole layer");
        let [height, width, stride, padding, inputs, outputs, back] =
            std::array::from_fn(|_| usize::from(next()));
        assert!(padding <= 1, "maps have a border of one pixel");
        let span = outputs.next_multiple_of(if outputs % WIDE == 0 { WIDE } else { NARROW });
        let [weights, biases] = [height * width * inputs, 1].map(|rows| {
            let mut numbers = Numbers::zeros(rows * span);
            for row in numbers.chunks_mut(span) {
                row[..outputs].fill_with(|| f32::from_bits(u32::from(next()) << 16));
            }
            numbers
        });
        let mut layer = Layer {
            height,
            width,
            stride,
            padding,
            inputs,
            outputs,
            back,
            span,
            floor: 0.0,
            weights,
            biases,
        };
        if layer.suits_winograd() {
            layer.weights = winograd::transform_weights(&layer.weights);
        }
        layer
    }

    fn suits_winograd(&self) -> bool {
        [self.height, self.width, self.stride, self.padding] == [3, 3, 1, 1]
            && self.inputs.is_multiple_of(LINE)
    }

    pub(super) fn output_size(&self, [width, height]: [usize; 2]) -> [usize; 2] {
        [(width, self.width), (height, self.height)]
            .map(|(side, kernel)| (side + 2 * self.padding - kernel) / self.stride + 1)
    }

    /// How many rows of the input, with its border, go into a band of the output.
    pub(super) fn rows_read(&self) -> usize {
        (BAND - 1) * self.stride + self.height
    }

    /// How many numbers of scratch space [`Self::convolve`] needs.
    pub(super) fn scratch(&self) -> usize {
        usize::from(self.suits_winograd()) * winograd::scratch(self)
    }

    /// Fills in the next band of `output`.
    pub(super) fn convolve(&self, input: &Rows, output: &mut Rows, scratch: &mut [f32]) {
        let band = Band {
            layer: self,
            input,
            output,
            scratch,
        };
        band.dispatch();
    }
}

/// The work on one band of a layer's output.
pub(super) struct Band<'a> {
    pub(super) layer: &'a Layer,
    pub(super) input: &'a Rows,
    pub(super) output: &'a mut Rows,
    pub(super) scratch: &'a mut [f32],
}

impl SimdOp for Band<'_> {
    type Output = ();

    /// All that uses `isa` is inlined here and is no closure, or it would lack the instructions.
    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        // Twelve sums keep the multipliers busy and still fit in AVX2's sixteen registers.
        let wide = self.layer.span.is_multiple_of(WIDE);
        match (self.layer.suits_winograd(), wide) {
            (true, true) => winograd::convolve::<I, 4, 3>(isa, self),
            (true, false) => winograd::convolve::<I, 6, 2>(isa, self),
            (false, true) => direct::convolve::<I, 4, 3>(isa, self),
            (false, false) => direct::convolve::<I, 6, 2>(isa, self),
        }
    }
}

/// Adds to each place's sums its `values` times `weights`, which has a row of `span` outputs for
/// each value. The sums are for `VECTORS` vectors of those outputs, beginning at `first`.
#[inline(always)]
pub(super) fn multiply<I: Isa, const PLACES: usize, const VECTORS: usize>(
    isa: I,
    sums: &mut [[I::F32; VECTORS]; PLACES],
    mut values: [&[f32]; PLACES],
    weights: &[f32],
    span: usize,
    first: usize,
) {
    let ops = isa.f32();
    let count = weights.len() / span;
    for values in &mut values {
        *values = &values[..count];
    }
    for (at, weights) in (0..count).zip(weights.chunks_exact(span)) {
        let weights = ops.load_many::<VECTORS>(&weights[first..first + VECTORS * ops.len()]);
        for place in 0..PLACES {
            let value = ops.splat(values[place][at]);
            for (sum, weight) in sums[place].iter_mut().zip(weights) {
                *sum = ops.mul_add(value, weight, *sum);
            }
        }
    }
}
