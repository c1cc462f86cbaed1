//! The cards that a player is likely to hold, given what they did.
//!
//! In each spot a player is taken to fold the weakest part of their range and raise the strongest,
//! in the shares that their habits give, blurred by their bluffs and slow plays.

use pokar_cards::{Card, CardSet};
use pokar_rules::Action;

use super::board::{Ranked, SLOTS};
use super::habits::Habits;
use super::line::Deed;
use super::memo::Memo;

/// The least chance that a premium hand takes any action. Without it, each raise would cut a range
/// to a share of itself, until three raises left only aces.
const PREMIUM_FLOOR: f32 = 0.6;

/// Holdings from the weakest to the strongest, each with the share of the range up to its end.
pub(super) struct Range(Vec<(Ranked, f32)>);

impl Range {
    /// Narrows every holding that `seen` leaves by one player's `deeds`.
    pub(super) fn estimate<'a>(
        deeds: impl Iterator<Item = &'a Deed>,
        habits: &Habits,
        board: &[Card],
        seen: CardSet,
        memo: &Memo,
    ) -> Self {
        let now = memo.ranking(board);
        let mut weights = [0.0f32; SLOTS];
        let mut total = 0.0;
        for held in now.iter() {
            if !held.cards.iter().any(|&card| seen.contains(card)) {
                weights[usize::from(held.slot)] = 1.0;
                total += 1.0;
            }
        }
        for deed in deeds {
            let likelihood = Likelihood::of(deed, habits);
            let (mut below, scale) = (0.0, 1.0 / total);
            total = 0.0;
            for held in memo.ranking(&board[..deed.street.board_len()]).iter() {
                let weight = &mut weights[usize::from(held.slot)];
                let share = *weight * scale;
                *weight = share * likelihood.at(below + share / 2.0, held.premium(deed.street));
                below += share;
                total += *weight;
            }
        }
        let mut below = 0.0;
        let possible = now
            .iter()
            .filter(|held| weights[usize::from(held.slot)] > 0.0);
        let running = possible.map(|held| {
            below += weights[usize::from(held.slot)] / total;
            (*held, below)
        });
        Self(running.collect())
    }

    /// The holding at a place in the range, from 0 (weakest) to 1.
    pub(super) fn at(&self, place: f32) -> Option<Ranked> {
        let index = self.0.partition_point(|&(_, end)| end < place);
        self.0.get(index).or(self.0.last()).map(|&(held, _)| held)
    }
}

/// The chance of an action by place in the range: `floor`, rising over one band and sinking by the
/// share `sink` over another.
struct Likelihood {
    floor: f32,
    rise: Top,
    sink: f32,
    over: Top,
}

impl Likelihood {
    fn of(deed: &Deed, habits: &Habits) -> Self {
        let tendency = habits.tendency(deed.facing);
        let (floor, rise, sink, over) = match deed.action {
            Action::RaiseTo(_) => {
                let from = |size| tendency.raise * habits.share_from(size, deed.facing.spot);
                let floor = tendency.wild * from(deed.size);
                // The very best hands would often have bet more.
                let odds = floor / (floor + 1.0 - tendency.wild);
                (odds, from(deed.size), 0.4, from(deed.size + 1))
            }
            _ => (
                0.05,
                1.0 - tendency.fold,
                1.0 - tendency.slow_play,
                tendency.raise,
            ),
        };
        Self {
            floor: floor.max(1e-4) as f32,
            rise: Top::new(rise),
            sink: sink as f32,
            over: Top::new(over),
        }
    }

    fn at(&self, place: f32, premium: f32) -> f32 {
        let risen =
            self.floor + (1.0 - self.floor) * self.rise.holds(place).max(PREMIUM_FLOOR * premium);
        risen * (1.0 - self.sink * self.over.holds(place))
    }
}

/// The strongest part of a range, with a soft edge.
struct Top {
    edge: f32,
    slope: f32,
}

impl Top {
    fn new(share: f64) -> Self {
        Self {
            edge: 1.0 - share as f32,
            slope: 1.0 / (0.8 * share.min(1.0 - share) + 1e-6) as f32,
        }
    }

    fn holds(&self, place: f32) -> f32 {
        (0.5 + (place - self.edge) * self.slope).clamp(0.0, 1.0)
    }
}
