//! Finds the feature of a picture that is most like another, without trying them all.
//!
//! Like features are gathered into groups, and only the groups whose means are nearest are tried.

use glam::Vec2;
use wide::{f32x8, i32x8};

use super::describe::{Descriptor, Feature, Place};
use super::spots::KINDS;

/// How many groups are tried.
const TRIED: usize = 4;
const ROUNDS: usize = 2;
/// Features that are fewer than this many of their samples apart are of the same spot.
const SAME_SPOT: f32 = 4.0;

#[derive(Default)]
struct Group {
    places: Vec<Place>,
    descriptors: Vec<Descriptor>,
}

/// For each kind of spot, its groups' means and members.
pub(super) struct Index([(Vec<Descriptor>, Vec<Group>); KINDS]);

pub(super) struct Nearest {
    pub place: Place,
    pub likeness: f32,
    /// That of the best feature at any other spot.
    pub rival: f32,
}

impl Index {
    pub(super) fn new(features: &[Feature]) -> Self {
        Self(std::array::from_fn(|kind| {
            let features: Vec<&Feature> = features.iter().filter(|it| it.kind == kind).collect();
            let seeds = features.iter().step_by(features.len().isqrt().max(1));
            let mut means: Vec<Descriptor> = seeds.map(|seed| seed.descriptor).collect();
            for _ in 0..ROUNDS {
                means = (gather(&means, features.iter().copied().step_by(2)).iter())
                    .filter(|group| !group.places.is_empty())
                    .map(mean)
                    .collect();
            }
            let groups = gather(&means, features.into_iter());
            (means, groups)
        }))
    }

    /// The likest feature that is not at the spot `apart_from`.
    pub(super) fn nearest(&self, feature: &Feature, apart_from: Option<Place>) -> Option<Nearest> {
        let (means, groups) = &self.0[feature.kind];
        let likeness = |other: &Descriptor| feature.descriptor.likeness(other);
        let mut found: Option<Nearest> = None;
        let tried = best::<TRIED>(means.iter().map(likeness));
        for group in tried.into_iter().filter_map(|(_, group)| groups.get(group)) {
            for (&place, descriptor) in group.places.iter().zip(&group.descriptors) {
                let likeness = likeness(descriptor);
                if found.as_ref().is_some_and(|found| likeness <= found.rival)
                    || apart_from.is_some_and(|other| is_same_spot(other, place.at))
                {
                    continue;
                }
                let found = found.get_or_insert(Nearest {
                    place,
                    likeness,
                    rival: 0.0,
                });
                if !is_same_spot(found.place, place.at) {
                    found.rival = likeness.min(found.likeness);
                }
                if likeness > found.likeness {
                    (found.place, found.likeness) = (place, likeness);
                }
            }
        }
        found
    }
}

fn is_same_spot(place: Place, at: Vec2) -> bool {
    (place.axes.inverse() * (at - place.at)).length_squared() < SAME_SPOT * SAME_SPOT
}

/// The largest values with their indices, largest first. A missing one has no valid index.
fn best<const N: usize>(values: impl Iterator<Item = f32>) -> [(f32, usize); N] {
    let mut best = [(f32::MIN, usize::MAX); N];
    for (index, value) in values.enumerate() {
        if value > best[N - 1].0 {
            let rank = best.iter().take_while(|other| other.0 >= value).count();
            best.copy_within(rank..N - 1, rank + 1);
            best[rank] = (value, index);
        }
    }
    best
}

fn gather<'a>(means: &[Descriptor], features: impl Iterator<Item = &'a Feature>) -> Vec<Group> {
    let mut groups: Vec<Group> = means.iter().map(|_| Group::default()).collect();
    for feature in features {
        let [(_, nearest)] = best(means.iter().map(|mean| feature.descriptor.likeness(mean)));
        groups[nearest].places.push(feature.place);
        groups[nearest].descriptors.push(feature.descriptor);
    }
    groups
}

fn mean(group: &Group) -> Descriptor {
    Descriptor::new(&std::array::from_fn::<_, 16, _>(|cell| {
        let cells = group
            .descriptors
            .iter()
            .map(|it| i32x8::from_i16x8(it.0[cell]));
        cells.fold(f32x8::ZERO, |sum, cell| sum + cell.round_float())
    }))
}
