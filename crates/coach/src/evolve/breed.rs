//! Making one generation from the last.

use fastrand::Rng;

use super::Member;
use crate::Setting;

/// The spread of the first generation and of the first mutations, as a share of a tuned range.
const FIRST_SPREAD: f64 = 0.1;
const MUTATION: f64 = 0.06;

/// The start itself, and variations on it.
pub(super) fn founders(
    start: &[f64],
    settings: &[Setting],
    count: usize,
    rng: &mut Rng,
) -> Vec<Vec<f64>> {
    let varied = (1..count).map(|_| mutate(start.to_vec(), settings, FIRST_SPREAD, rng));
    [start.to_vec()].into_iter().chain(varied).collect()
}

/// The best third of a generation that is sorted best first.
pub(super) fn winners(generation: &[Member]) -> &[Member] {
    &generation[..generation.len().div_ceil(3)]
}

/// The winners stay, and children of two of them take the losers' places. Mutations shrink as
/// `age`, the number of generations, grows.
pub(super) fn next(
    generation: &[Member],
    settings: &[Setting],
    age: usize,
    rng: &mut Rng,
) -> Vec<Vec<f64>> {
    let parents = winners(generation);
    let spread = MUTATION / (1.0 + age as f64 / 12.0).sqrt();
    let child = |_| {
        let [a, b] = [(); 2].map(|()| &parents[rng.u32(..parents.len() as u32) as usize].values);
        let blend = a
            .iter()
            .zip(b)
            .map(|(a, b)| a + (b - a) * rng.f64())
            .collect();
        mutate(blend, settings, spread, rng)
    };
    let children = (parents.len()..generation.len()).map(child);
    parents
        .iter()
        .map(|parent| parent.values.clone())
        .chain(children)
        .collect()
}

fn mutate(mut values: Vec<f64>, settings: &[Setting], spread: f64, rng: &mut Rng) -> Vec<f64> {
    for (value, setting) in values.iter_mut().zip(settings) {
        if let Some((&least, &most)) = setting
            .tuned
            .as_ref()
            .map(|range| (range.start(), range.end()))
        {
            // Three uniform numbers are near enough to a bell curve with a deviation of 1.
            let bell = 2.0 * (rng.f64() + rng.f64() + rng.f64()) - 3.0;
            let moved = tidy(*value + bell * spread * (most - least));
            // A start outside the range may stay there, but only moves towards it.
            *value = moved.max(least.min(*value)).min(most.max(*value));
        }
    }
    let mut start = 0;
    for ladder in settings.chunk_by(|_, next| next.is_rung) {
        values[start..start + ladder.len()].sort_by(f64::total_cmp);
        start += ladder.len();
    }
    values
}

/// Three decimals, which keeps the files readable.
pub(super) fn tidy(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
