//! Where each stack, bet, card and pot belongs, in table space.
//!
//! Labels keep their size in points however small the chips are drawn, so the layout depends on
//! the window. It takes the largest chips at which nothing, label included, hides anything else.
//! `attempt` lays out the felt, and `fit` and `ring` a real table.

mod attempt;
mod cards;
pub(crate) mod fit;
mod footprint;
mod ring;

use std::f32::consts::TAU;

use glam::Vec2;

use self::attempt::Attempt;
pub(crate) use self::cards::CardRoom;
use crate::tween::Blend;

/// How far above the felt the viewer sits, in radians.
pub(crate) const ELEVATION: f32 = 0.88;
/// The room that a seat's label takes at a text scale of one, in points.
pub const SEAT_LABEL: Vec2 = Vec2::new(80.0, 39.0);
const BET_LABEL: Vec2 = Vec2::new(40.0, 18.0);
const POT_LABEL: Vec2 = Vec2::new(84.0, 22.0);
/// The height of a third line in a seat's label, in points.
const REMARK: f32 = 14.0;
/// Half a card's width and length.
pub(crate) const CARD: Vec2 = Vec2::new(1.42, 2.0);
/// Half the width and length of the dish in which the pots stand.
pub(crate) const DISH: Vec2 = Vec2::new(4.9, 2.4);
/// From one board card to the next.
pub(crate) const CARD_PITCH: f32 = 3.05;
/// The radius in points below which chips are not shrunk further.
const SMALLEST_CHIP: f32 = 6.0;

/// What belongs to one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spots {
    pub stack: Vec2,
    pub bet: Vec2,
    pub button: Vec2,
    /// For hole cards while there are bets, and while there are none.
    pub aside: Vec2,
    pub shown: Vec2,
}

/// The felt, and the spots on it for one number of seats and one size of window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableLayout {
    /// Clockwise from the seat nearest the viewer.
    slots: Vec<Spots>,
    pub(crate) board: Vec2,
    pub(crate) pot: Vec2,
    /// Half the felt's width and length. Its middle is the origin.
    pub felt: Vec2,
    /// The radius of the felt's corners.
    pub corner: f32,
    /// The corners of everything placed, which a viewpoint should keep in sight.
    pub(crate) outline: Vec<Vec2>,
}

/// How much to enlarge labels in a free area of `size` points.
pub fn text_scale(size: emath::Vec2) -> f32 {
    let side = (size.x * size.y).max(0.0).sqrt();
    // An area beyond a desk's monitor is looked at from across a room.
    (side / 520.0).clamp(1.0, 1.4).max(side / 800.0)
}

impl TableLayout {
    /// Lays out `seats` seats of hold'em to be seen in `size` points.
    pub(crate) fn new(seats: usize, size: Vec2) -> Self {
        Self::with_cards(seats, size, CardRoom::default())
    }

    /// The same, with room for the cards of any game.
    pub(crate) fn with_cards(seats: usize, size: Vec2, cards: CardRoom) -> Self {
        let size = size.max(Vec2::splat(160.0));
        let text = text_scale(emath::vec2(size.x, size.y));
        // Perspective widens the near side, and no table is a corridor.
        let size = Vec2::new((0.94 * size.x).min(1.9 * size.y), size.y.min(1.5 * size.x));
        let largest = (size.x * size.y).sqrt() / 26.0;
        let radii = std::iter::successors(Some(largest), |radius| Some(radius * 0.95));
        radii
            .take_while(|&radius| radius > SMALLEST_CHIP)
            .flat_map(|radius| [1.0, 0.7, 0.45].map(|roundness| (radius, roundness)))
            .find_map(|(radius, roundness)| {
                Attempt::new(size, radius, text, cards).fill(seats, roundness, true)
            })
            .or_else(|| Attempt::new(size, SMALLEST_CHIP, text, cards).fill(seats, 0.45, false))
            .expect("an attempt that need not be clear cannot fail")
    }

    pub(crate) fn seats(&self) -> usize {
        self.slots.len()
    }

    /// The spots `slot` places clockwise from the nearest. Between two places they swing round
    /// the middle of the table. There must be a seat.
    pub(crate) fn spots(&self, slot: f32) -> Spots {
        let count = self.slots.len();
        let slot = slot.rem_euclid(count as f32);
        let (from, to) = (
            self.slots[slot as usize % count],
            self.slots[(slot as usize + 1) % count],
        );
        let share = slot.fract();
        if share == 0.0 {
            return from;
        }
        let turn = -(to.stack / self.felt)
            .angle_to(from.stack / self.felt)
            .rem_euclid(TAU);
        let swing = |from: Vec2, to: Vec2| {
            let start = Vec2::from_angle(turn * share).rotate(from / self.felt);
            let end = Vec2::from_angle(turn * (share - 1.0)).rotate(to / self.felt);
            start.lerp(end, share) * self.felt
        };
        from.combine(to, swing)
    }
}

impl Spots {
    fn combine(self, other: Self, mix: impl Fn(Vec2, Vec2) -> Vec2) -> Self {
        Self {
            stack: mix(self.stack, other.stack),
            bet: mix(self.bet, other.bet),
            button: mix(self.button, other.button),
            aside: mix(self.aside, other.aside),
            shown: mix(self.shown, other.shown),
        }
    }
}

impl Blend for TableLayout {
    fn blend(&self, other: &Self, share: f32) -> Self {
        let mix = |from: Vec2, to: Vec2| from.lerp(to, share);
        let slots = other.slots.iter().enumerate();
        Self {
            slots: slots
                .map(|(i, to)| self.slots.get(i).unwrap_or(to).combine(*to, mix))
                .collect(),
            board: mix(self.board, other.board),
            pot: mix(self.pot, other.pot),
            felt: mix(self.felt, other.felt),
            corner: self.corner.blend(&other.corner, share),
            outline: other.outline.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_run_clockwise_from_the_nearest() {
        for seats in 2..=10 {
            let layout = TableLayout::new(seats, Vec2::new(390.0, 480.0));
            let stack = |slot: usize| layout.spots(slot as f32).stack;
            assert!(stack(0).x.abs() < 1e-3 && stack(0).y < 0.0);
            let turn = |slot| stack(slot + 1).angle_to(stack(slot)).rem_euclid(TAU);
            let whole: f32 = (0..seats).map(turn).sum();
            assert!((whole - TAU).abs() < 1e-3, "{seats} seats turn by {whole}");
        }
    }

    #[test]
    fn two_seats_swap_round_the_edge_and_not_through_the_pot() {
        let layout = TableLayout::new(2, Vec2::new(900.0, 600.0));
        assert!(layout.spots(0.5).stack.x < -0.4 * layout.felt.x);
        assert!(layout.spots(1.5).stack.x > 0.4 * layout.felt.x);
    }

    #[test]
    fn a_window_with_no_room_still_gets_every_seat() {
        for size in [Vec2::ZERO, Vec2::new(-5.0, 3000.0), Vec2::NAN] {
            let layout = TableLayout::new(9, size);
            assert_eq!(layout.seats(), 9);
            assert!(layout.spots(8.0).bet.is_finite());
        }
    }
}
