use super::Network;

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

/// Runs layers with random weights on some random pictures, and compares with the definition.
fn check(headers: &[[usize; 7]], count: usize, [width, height]: [usize; 2]) {
    let mut random = fastrand::Rng::with_seed(8);
    let mut number = || f32::from(random.i8(-16..=16)) / 64.0;
    let pictures: Vec<Vec<_>> = (0..count)
        .map(|_| {
            (0..width * height)
                .map(|_| [number(), number(), number()])
                .collect()
        })
        .collect();
    let row = |row: &[[f32; 3]]| row.iter().map(|colour| colour.to_vec()).collect();
    let mut all_maps: Vec<Vec<Plain>> = (pictures.iter())
        .map(|picture| vec![picture.chunks(width).map(row).collect()])
        .collect();
    let mut bytes = Vec::new();
    for (&header, number_of_layer) in headers.iter().zip(1..) {
        let [height, width, _, _, inputs, outputs, back] = header;
        let count = (height * width * inputs + 1) * outputs;
        let weights: Vec<_> = (0..count).map(|_| number() / 2.0).collect();
        bytes.extend(header.iter().flat_map(|&n| (n as u16).to_le_bytes()));
        let upper_half = |weight: &f32| ((weight.to_bits() >> 16) as u16).to_le_bytes();
        bytes.extend(weights.iter().flat_map(upper_half));
        let floor = if number_of_layer == headers.len() {
            f32::MIN
        } else {
            0.0
        };
        for maps in &mut all_maps {
            let mut output = convolve(&maps[maps.len() - 1], header, &weights, floor);
            if back > 0 {
                let added = maps[maps.len() - back].iter().flatten().flatten();
                let sums = output.iter_mut().flatten().flatten();
                sums.zip(added).for_each(|(sum, add)| *sum += add);
            }
            maps.push(output);
        }
    }
    let last = |maps: &Vec<Plain>| maps[headers.len()].concat().concat();
    let want: Vec<_> = all_maps.iter().flat_map(last).collect();
    let got = Network::load(&bytes).run(count, [width, height], &mut |picture, y, row| {
        row.copy_from_slice(&pictures[picture][y * width..][..width]);
    });
    assert_eq!(got.len(), want.len());
    assert!(want.iter().any(|want| want.abs() > 0.1));
    for (got, want) in got.into_iter().zip(want) {
        assert!((got - want).abs() < 1e-4, "{got} against {want}");
    }
}

#[test]
fn layers_of_every_shape_agree_with_the_definition() {
    let layers = [
        [6, 6, 4, 1, 3, 48, 0],
        [3, 3, 1, 1, 48, 32, 0],
        [3, 3, 1, 1, 32, 48, 2],
        [3, 3, 2, 1, 48, 64, 0],
        [3, 2, 1, 0, 64, 5, 0],
    ];
    check(&layers, 2, [28, 20]);
}

#[test]
fn a_tall_picture_loses_no_row_that_a_later_layer_adds() {
    let layers = [
        [4, 4, 2, 1, 3, 32, 0],
        [3, 3, 1, 1, 32, 32, 0],
        [3, 3, 1, 1, 32, 32, 1],
        [3, 3, 1, 1, 32, 32, 3],
        [3, 3, 2, 1, 32, 32, 0],
        [1, 1, 1, 0, 32, 8, 0],
    ];
    check(&layers, 1, [6, 86]);
}

#[test]
fn pictures_of_any_size_stand_side_by_side_without_touching() {
    let layers = [
        [3, 3, 1, 1, 3, 32, 0],
        [3, 3, 1, 1, 32, 48, 0],
        [3, 3, 1, 1, 48, 7, 0],
    ];
    for (count, size) in [
        (1, [1, 1]),
        (13, [2, 3]),
        (5, [11, 5]),
        (2, [8, 8]),
        (1, [53, 2]),
    ] {
        check(&layers, count, size);
    }
}
