//! The solved ranges, and the games that they are for.

use std::collections::HashMap;
use std::sync::LazyLock;

use pokar_cards::StartingHand;

use super::spot::{Role, SEATS, Spot};
use crate::chart::{ByHand, HANDS, combos, place};

/// The stacks that are solved, in big blinds.
const DEPTHS: [f32; 8] = [5.0, 8.0, 13.0, 20.0, 30.0, 50.0, 100.0, 200.0];
/// A stored share is in these parts.
const STEPS: f32 = 15.0;
const RECORD: usize = 3 + HANDS;

/// Records of a game's number, a spot's in two bytes, and a byte for each hand. That has the share
/// that raises in its high half, and the share that checks or calls in its low half.
static RANGES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    miniz_oxide::inflate::decompress_to_vec(include_bytes!("ranges.bin"))
        .expect("the solver deflated it")
});

static INDEX: LazyLock<HashMap<(u8, u16), &[u8]>> = LazyLock::new(|| {
    let entry = |record: &'static [u8]| {
        (
            (record[0], u16::from_le_bytes([record[1], record[2]])),
            &record[3..],
        )
    };
    RANGES.chunks_exact(RECORD).map(entry).collect()
});

/// The places of the hands, the best first.
static BEST_FIRST: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let cards = StartingHand::best_first().filter_map(|hand| hand.combos().next());
    cards.map(place).collect()
});

/// For each hand, the shares that fold, that check or call, and that raise.
pub(super) type Strategy = [ByHand; 3];

/// Equal stacks, with blinds of a half and one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Game {
    /// Its place among the depths.
    level: usize,
    pub is_heads_up: bool,
    /// Whether the antes come to a big blind.
    has_antes: bool,
}

impl Game {
    pub(super) fn all() -> Vec<Self> {
        let game = |number: usize| Self {
            level: number / 4,
            is_heads_up: number & 2 != 0,
            has_antes: number & 1 != 0,
        };
        (0..4 * DEPTHS.len()).map(game).collect()
    }

    /// `depth` and `antes` are in big blinds.
    pub(super) fn nearest(players: usize, depth: f32, antes: f32) -> Self {
        Self {
            level: DEPTHS
                .windows(2)
                .filter(|pair| depth * depth > pair[0] * pair[1])
                .count(),
            is_heads_up: players == 2,
            has_antes: antes >= 0.45,
        }
    }

    pub(super) fn depth(self) -> f32 {
        DEPTHS[self.level]
    }

    /// In big blinds.
    pub(super) fn antes(self) -> f32 {
        f32::from(self.has_antes)
    }

    pub(super) fn players(self) -> usize {
        if self.is_heads_up { 2 } else { SEATS }
    }

    /// Whether a seat that is first in may just call. It is simpler, and costs little, to leave that to a
    /// small blind who is out of position or short.
    pub(super) fn lets_limp(self, seat: usize) -> bool {
        seat == 1 && (!self.is_heads_up || self.depth() < 25.0)
    }

    fn number(self) -> u8 {
        4 * self.level as u8 + 2 * u8::from(self.is_heads_up) + u8::from(self.has_antes)
    }

    pub(super) fn record(self, spot: Spot, [_, stay, raise]: &Strategy) -> Vec<u8> {
        let byte = |hand: usize| {
            let raises = (raise[hand] * STEPS).round() as u8;
            raises << 4 | (((raise[hand] + stay[hand]) * STEPS).round() as u8 - raises)
        };
        let head = [self.number()]
            .into_iter()
            .chain(spot.number().to_le_bytes());
        head.chain((0..HANDS).map(byte)).collect()
    }

    /// The strategy for this spot or, if the solved game never comes to it, for one like it.
    pub(super) fn strategy(self, spot: Spot) -> Option<Strategy> {
        let alone = Spot {
            crowded: false,
            ..spot
        };
        let plain = Spot {
            limped: false,
            ..alone
        };
        let fresh = Spot {
            role: Role::Fresh,
            ..plain
        };
        let like = [spot, alone, plain, fresh].into_iter();
        let bytes = like
            .filter_map(|spot| INDEX.get(&(self.number(), spot.number())))
            .next()?;
        let part =
            |of: fn(u8) -> u8| std::array::from_fn(|hand| f32::from(of(bytes[hand])) / STEPS);
        Some([
            part(|byte| 15 - (byte >> 4) - (byte & 15)),
            part(|byte| byte & 15),
            part(|byte| byte >> 4),
        ])
    }
}

#[cfg(test)]
pub(super) fn stored(game: Game) -> Vec<u8> {
    let records = RANGES.chunks_exact(RECORD);
    records
        .filter(|record| record[0] == game.number())
        .flatten()
        .copied()
        .collect()
}

fn best_first() -> impl DoubleEndedIterator<Item = usize> {
    BEST_FIRST.iter().copied()
}

/// How much of all hands a range holds, from 0 to 1.
pub(super) fn breadth(range: &ByHand) -> f32 {
    range
        .iter()
        .enumerate()
        .map(|(hand, weight)| weight * combos(hand))
        .sum::<f32>()
        / 1326.0
}

/// Brings `range` to a `wanted` breadth: by dropping its worst hands, or adding the best of `whole`.
pub(super) fn resize(range: &mut ByHand, whole: &ByHand, wanted: f32) {
    let mut lacking = (wanted - breadth(range)) * 1326.0;
    let is_too_narrow = lacking > 0.0;
    let change = |hand: usize| {
        let weight =
            (range[hand] + lacking / combos(hand)).clamp(0.0, whole[hand].max(range[hand]));
        lacking -= (weight - range[hand]) * combos(hand);
        range[hand] = weight;
    };
    if is_too_narrow {
        best_first().for_each(change);
    } else {
        best_first().rev().for_each(change);
    }
}

/// The hands with which people just call the big blind. Solved play hardly ever does, so this is our guess.
pub(super) fn limps() -> ByHand {
    let (mut range, mut better) = ([0.0; HANDS], 0.0);
    for hand in best_first() {
        range[hand] = f32::min(0.15 + 5.0 * better, f32::max(2.6 - 4.0 * better, 0.08)).min(1.0);
        better += combos(hand) / 1326.0;
    }
    range
}
