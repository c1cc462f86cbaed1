//! Runs a stack of convolutions, as `training/export.py` writes one.

use pokar_vision::glam::Vec3A;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

/// Output channels are worked in blocks of one of these sizes, which every vector width divides.
const NARROW: usize = 32;
const WIDE: usize = 48;

pub(crate) struct Network {
    layers: Vec<Layer>,
}

struct Layer {
    height: usize,
    width: usize,
    stride: usize,
    padding: usize,
    inputs: usize,
    outputs: usize,
    /// If not 0, the input of the layer so many back (1 is this one) is added to the output.
    back: usize,
    /// `outputs`, rounded up to whole blocks.
    span: usize,
    /// By row, column and input, each with `span` outputs; then the biases.
    weights: Vec<f32>,
}

/// Pictures of one size, by row, column and channel, each with a border of zeros one pixel wide.
struct Maps {
    count: usize,
    height: usize,
    width: usize,
    channels: usize,
    values: Vec<f32>,
}

impl Maps {
    fn zeros(count: usize, height: usize, width: usize, channels: usize) -> Maps {
        Maps {
            count,
            height,
            width,
            channels,
            values: vec![0.0; count * (height + 2) * (width + 2) * channels],
        }
    }

    /// Where a pixel starts, with the border's corner at (0, 0).
    fn offset(&self, map: usize, y: usize, x: usize) -> usize {
        ((map * (self.height + 2) + y) * (self.width + 2) + x) * self.channels
    }

    /// The map, row and column of every pixel, not counting the border.
    fn pixels(&self) -> impl Iterator<Item = (usize, usize, usize)> + use<> {
        let (height, width) = (self.height, self.width);
        let rows = (0..self.count).flat_map(move |map| (0..height).map(move |y| (map, y)));
        rows.flat_map(move |(map, y)| (0..width).map(move |x| (map, y, x)))
    }
}

impl Network {
    /// # Panics
    /// If the bytes are no network. They are embedded, so any test shows that.
    pub(crate) fn load(bytes: &[u8]) -> Network {
        let mut words = (bytes.as_chunks().0.iter()).map(|&pair| u16::from_le_bytes(pair));
        let mut layers = Vec::new();
        while words.len() > 0 {
            let mut next = || words.next().expect("a whole layer");
            let [height, width, stride, padding, inputs, outputs, back] =
                std::array::from_fn(|_| usize::from(next()));
            assert!(padding <= 1, "maps have a border of one pixel");
            let span = outputs.next_multiple_of(if outputs % WIDE == 0 { WIDE } else { NARROW });
            let mut weights = vec![0.0; (height * width * inputs + 1) * span];
            for row in weights.chunks_mut(span) {
                row[..outputs].fill_with(|| f32::from_bits(u32::from(next()) << 16));
            }
            layers.push(Layer {
                height,
                width,
                stride,
                padding,
                inputs,
                outputs,
                back,
                span,
                weights,
            });
        }
        Network { layers }
    }

    /// Runs on pictures of one size. The output is by picture, row, column and channel.
    pub(crate) fn run(&self, pictures: &[Vec<Vec3A>], width: usize, height: usize) -> Vec<f32> {
        let mut first = Maps::zeros(pictures.len(), height, width, 3);
        for (map, picture) in pictures.iter().enumerate() {
            for (y, row) in picture.chunks(width).enumerate() {
                let start = first.offset(map, y + 1, 1);
                let pixels = first.values[start..].as_chunks_mut::<3>().0.iter_mut();
                pixels.zip(row).for_each(|(to, from)| *to = from.to_array());
            }
        }
        let mut maps = vec![first];
        for (at, layer) in self.layers.iter().enumerate() {
            let last = at + 1 == self.layers.len();
            let mut output = Convolution {
                layer,
                input: &maps[at],
                floor: if last { f32::MIN } else { 0.0 },
            }
            .dispatch();
            if layer.back > 0 {
                let sums = output.values.iter_mut();
                (sums.zip(&maps[at + 1 - layer.back].values)).for_each(|(sum, add)| *sum += add);
            }
            maps.push(output);
        }
        let last = &maps[self.layers.len()];
        let outputs = self.layers.last().map_or(3, |layer| layer.outputs);
        let pixel = |(map, y, x)| &last.values[last.offset(map, y + 1, x + 1)..][..outputs];
        last.pixels().flat_map(pixel).copied().collect()
    }
}

struct Convolution<'a> {
    layer: &'a Layer,
    input: &'a Maps,
    /// No output is less: 0 makes a ReLU.
    floor: f32,
}

impl SimdOp for Convolution<'_> {
    type Output = Maps;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> Maps {
        // Twelve sums keep the multipliers busy and still fit in AVX2's sixteen registers.
        match self.layer.span % WIDE {
            0 => self.tiled::<I, 4, 3>(isa),
            _ => self.tiled::<I, 6, 2>(isa),
        }
    }
}

impl Convolution<'_> {
    /// Works out `PIXELS` pixels at a time, and of those `VECTORS` vectors of channels at a time.
    #[inline(always)]
    fn tiled<I: Isa, const PIXELS: usize, const VECTORS: usize>(self, isa: I) -> Maps {
        let Convolution { layer, input, .. } = self;
        let ops = isa.f32();
        let shrink = |side: usize, kernel| (side + 2 * layer.padding - kernel) / layer.stride + 1;
        let height = shrink(input.height, layer.height);
        let width = shrink(input.width, layer.width);
        let mut output = Maps::zeros(input.count, height, width, layer.span);
        let corner = |at: usize| at * layer.stride + 1 - layer.padding;
        let places: Vec<_> = (output.pixels())
            .map(|(map, y, x)| {
                let from = input.offset(map, corner(y), corner(x));
                (from, output.offset(map, y + 1, x + 1))
            })
            .collect();
        let run = layer.width * layer.inputs;
        let (weights, biases) = layer.weights.split_at(layer.height * run * layer.span);
        let block = VECTORS * ops.len();

        for tile in places.chunks(PIXELS) {
            for first in (0..layer.span).step_by(block) {
                let mut sums = [ops.load_many::<VECTORS>(&biases[first..]); PIXELS];
                for (y, weights) in weights.chunks_exact(run * layer.span).enumerate() {
                    // A short last tile repeats a pixel.
                    let mut rows = [&input.values[..run]; PIXELS];
                    for (pixel, row) in rows.iter_mut().enumerate() {
                        let start = tile[pixel.min(tile.len() - 1)].0 + input.offset(0, y, 0);
                        *row = &input.values[start..][..run];
                    }
                    for (at, weights) in (0..run).zip(weights.chunks_exact(layer.span)) {
                        let weights = ops.load_many::<VECTORS>(&weights[first..first + block]);
                        for pixel in 0..PIXELS {
                            let value = ops.splat(rows[pixel][at]);
                            for (sum, weight) in sums[pixel].iter_mut().zip(weights) {
                                *sum = ops.mul_add(value, weight, *sum);
                            }
                        }
                    }
                }
                for (&(_, to), sums) in tile.iter().zip(sums) {
                    let lanes = output.values[to + first..].chunks_exact_mut(ops.len());
                    for (sum, lanes) in sums.into_iter().zip(lanes) {
                        ops.store(ops.max(sum, ops.splat(self.floor)), lanes);
                    }
                }
            }
        }
        output
    }
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A picture as `[y][x][channel]`.
    type Plain = Vec<Vec<Vec<f32>>>;

    fn convolve(input: &Plain, header: [usize; 7], weights: &[f32], floor: f32) -> Plain {
        let [height, width, stride, padding, inputs, outputs, _] = header;
        let value = |y: usize, x: usize, output: usize| {
            let mut sum = weights[height * width * inputs * outputs + output];
            for at in 0..height * width * inputs {
                let row = (y * stride + at / (width * inputs)).wrapping_sub(padding);
                let column = (x * stride + at / inputs % width).wrapping_sub(padding);
                if let Some(pixel) = input.get(row).and_then(|row| row.get(column)) {
                    sum += pixel[at % inputs] * weights[at * outputs + output];
                }
            }
            sum.max(floor)
        };
        let places = |side: usize, kernel| 0..=(side + 2 * padding - kernel) / stride;
        let pixel = |y, x| (0..outputs).map(|output| value(y, x, output)).collect();
        let row = |y| places(input[0].len(), width).map(|x| pixel(y, x)).collect();
        places(input.len(), height).map(row).collect()
    }

    #[test]
    fn the_tiled_convolution_agrees_with_the_definition() {
        let mut random = fastrand::Rng::with_seed(8);
        let mut number = || f32::from(random.i8(-16..=16)) / 64.0;
        let picture: Vec<_> = (0..28 * 20)
            .map(|_| Vec3A::new(number(), number(), number()))
            .collect();
        let row = |row: &[Vec3A]| row.iter().map(|c| c.to_array().to_vec()).collect();
        let mut maps: Vec<Plain> = vec![picture.chunks(28).map(row).collect()];
        let mut bytes = Vec::new();
        for header in [
            [6, 6, 4, 1, 3, 48, 0],
            [3, 3, 1, 1, 48, 32, 0],
            [3, 3, 1, 1, 32, 48, 2],
            [3, 3, 2, 1, 48, 64, 0],
            [3, 2, 1, 0, 64, 5, 0],
        ] {
            let [height, width, _, _, inputs, outputs, back] = header;
            let count = (height * width * inputs + 1) * outputs;
            let weights: Vec<_> = (0..count).map(|_| number()).collect();
            bytes.extend(header.iter().flat_map(|&n| (n as u16).to_le_bytes()));
            let upper_half = |weight: &f32| ((weight.to_bits() >> 16) as u16).to_le_bytes();
            bytes.extend(weights.iter().flat_map(upper_half));
            let floor = if outputs == 5 { f32::MIN } else { 0.0 };
            let mut output = convolve(&maps[maps.len() - 1], header, &weights, floor);
            if back > 0 {
                let added = maps[maps.len() - back].iter().flatten().flatten();
                let sums = output.iter_mut().flatten().flatten();
                sums.zip(added).for_each(|(sum, add)| *sum += add);
            }
            maps.push(output);
        }
        let want = maps[5].concat().concat().repeat(2);
        let got = Network::load(&bytes).run(&[picture.clone(), picture], 28, 20);
        assert_eq!((got.len(), want.len()), (30, 30));
        for (got, want) in got.into_iter().zip(want) {
            assert!((got - want).abs() < 1e-3, "{got} against {want}");
        }
    }
}
