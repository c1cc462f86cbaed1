//! One attempt to stand a table's chips round a real board, with chips of one size.
//!
//! Spots are in table space. Whether a thing is in view, or hides another, is judged in the window,
//! through the real camera's projection.

use std::f32::consts::TAU;

use emath::{Rect, vec2};
use glam::{Vec2, Vec3};

use super::{BET_LABEL, CARD, CARD_PITCH, DISH, POT_LABEL, REMARK, SEAT_LABEL, Spots, TableLayout};
use crate::pile::PileShape;
use crate::projection::Projection;

/// The most that a seat's bearing differs from an even share of the circle, in radians and as a
/// share of the angle between two seats.
const MOST_NUDGE: f32 = 0.6;
/// A spot is looked for within this many steps of where it is wanted.
const STEPS: i32 = 15;

/// The room that a thing takes.
#[derive(Clone, Copy)]
struct Bulk {
    /// Half its width and depth, and its whole height.
    size: Vec3,
    /// The label above it, in points at a text scale of one.
    label: Vec2,
}

impl Bulk {
    const STACK: Self = Self::new(3.1, 1.9, 3.0, SEAT_LABEL);
    const POTS: Self = Self::new(DISH.x, DISH.y, 2.0, POT_LABEL);
    const BUTTON: Self = Self::new(1.0, 1.0, 0.4, Vec2::ZERO);
    const BOARD: Self = Self::new(CARD.x + 2.0 * CARD_PITCH, CARD.y, 0.0, Vec2::ZERO);
    const CARDS: Self = Self::new(2.0 * CARD.x, 1.1 * CARD.y, 0.0, Vec2::ZERO);

    const fn new(half_width: f32, half_depth: f32, height: f32, label: Vec2) -> Self {
        let size = Vec3::new(half_width, half_depth, height);
        Self { size, label }
    }

    fn bet(seats: usize) -> Self {
        Self::new(2.1, PileShape::bet(seats).depth(), 2.0, BET_LABEL)
    }

    /// What it covers in the window when it stands `at` a spot, without its label.
    fn seen(self, at: Vec2, projection: &Projection) -> Option<Rect> {
        let foot = at.extend(0.0);
        projection.bounds(foot - self.size.with_z(0.0), foot + self.size)
    }
}

/// Whether no pile of `layout` has a good part of its place outside `free`.
pub(super) fn is_in_view(layout: &TableLayout, projection: &Projection, free: Rect) -> bool {
    let bet = Bulk::bet(layout.seats());
    let seats = layout.slots.iter();
    let piles = seats.flat_map(|spots| [(Bulk::STACK, spots.stack), (bet, spots.bet)]);
    piles.chain([(Bulk::POTS, layout.pot)]).all(|(bulk, at)| {
        let seen = bulk.seen(at, projection);
        seen.is_some_and(|rect| free.contains_rect(rect.shrink2(0.25 * rect.size())))
    })
}

/// Steps from a wanted spot to the others that may do instead, the shortest first.
pub(super) fn spiral() -> Vec<emath::Vec2> {
    let rings = (1..=STEPS).flat_map(|ring| {
        let turn = TAU / (6 * ring) as f32;
        (0..6 * ring).map(move |step| ring as f32 * emath::Vec2::angled(step as f32 * turn))
    });
    std::iter::once(emath::Vec2::ZERO).chain(rings).collect()
}

/// The real table while things are being found room on it.
pub(super) struct Ring<'a> {
    /// From table space.
    pub projection: Projection,
    /// The part of the window in which everything must lie.
    pub area: Rect,
    /// The scale at which labels are given room.
    pub text: f32,
    /// How far out the stacks go where the view allows: in table space, and at least in points.
    pub reach: (f32, f32),
    /// The steps of the search for a spot, and the length of one in points.
    pub spiral: (&'a [emath::Vec2], f32),
    /// The parts of the window that are spoken for.
    pub taken: Vec<Rect>,
}

impl Ring<'_> {
    /// `None` if something finds no room. Cards get spots only if they are drawn.
    pub(super) fn fill(mut self, seats: usize, has_cards: bool) -> Option<TableLayout> {
        if has_cards {
            self.take(Bulk::BOARD, Vec2::ZERO)?;
        }
        let stacks = self.place_stacks(seats)?;
        let pot = self.place(Bulk::POTS, Vec2::Y * 5.5, |at| {
            stacks.iter().all(|stack| stack.distance(at) > 5.0)
        })?;
        let is_own = |slot: usize, at: Vec2| {
            let distance = stacks[slot].distance(at);
            let is_further = |other: usize| 0.92 * stacks[other].distance(at) > distance;
            (0..seats).all(|other| other == slot || is_further(other))
        };
        let ahead = |stack: Vec2| stack - stack.clamp_length_max(12.0) / 2.0;
        let beside = |stack: Vec2, by: f32| stack + stack.normalize_or_zero().perp() * by;

        let mut slots = vec![Spots::default(); seats];
        if has_cards && let Some(&stack) = stacks.first() {
            slots[0].aside = self.place(Bulk::CARDS, beside(stack, 6.4), |at| is_own(0, at))?;
            slots[0].shown = slots[0].aside;
        }
        let before_bets = self.taken.len();
        for (slot, &stack) in stacks.iter().enumerate() {
            // A bet that is no nearer the middle than its stack has not been put forward.
            let is_forward = |at: Vec2| at.length() < stack.length() && is_own(slot, at);
            slots[slot].bet = self.place(Bulk::bet(seats), ahead(stack), is_forward)?;
            slots[slot].stack = stack;
        }
        let before_button = self.taken.len();
        for (slot, spots) in slots.iter_mut().enumerate() {
            let wanted = beside(spots.stack, -4.2);
            spots.button = self.place(Bulk::BUTTON, wanted, |at| is_own(slot, at))?;
            // Only one seat has it at a time.
            self.taken.truncate(before_button);
        }
        // At a showdown the bets have gone.
        self.taken.truncate(before_bets);
        for (slot, spots) in slots.iter_mut().enumerate() {
            if !has_cards {
                (spots.aside, spots.shown) = (spots.bet, spots.bet);
            } else if slot > 0 {
                self.taken
                    .extend(Bulk::BUTTON.seen(spots.button, &self.projection));
                spots.shown = self.place(Bulk::CARDS, spots.bet, |at| is_own(slot, at))?;
                spots.aside = spots.shown;
            }
        }
        let felt = (stacks.iter()).fold(Vec2::splat(8.0), |felt, at| felt.max(at.abs())) + 3.7;
        Some(TableLayout {
            slots,
            board: Vec2::ZERO,
            pot,
            felt,
            corner: felt.min_element(),
            outline: Vec::new(),
        })
    }

    /// Stands each stack as far out as it may go, on a bearing as near to its own as is clear.
    fn place_stacks(&mut self, seats: usize) -> Option<Vec<Vec2>> {
        let spacing = TAU / seats as f32;
        let mut stacks = vec![Vec2::ZERO; seats];
        let mut bearings: Vec<Option<f32>> = vec![None; seats];
        // From the near side, which has the least room, and up both sides alike.
        let mut order: Vec<usize> = (0..seats).collect();
        order.sort_by_key(|&slot| slot.min(seats - slot));
        for slot in order {
            let away = if 2 * slot <= seats { 1.0 } else { -1.0 };
            let most = if slot == 0 { 0.0 } else { spacing.min(1.0) };
            let nudges = (0..=6).flat_map(|step| [step, -step]).skip(1);
            let is_apart = |bearing: &f32| {
                let mut others = bearings.iter().flatten();
                others.all(|other| (bearing - other).abs() > 0.45 * spacing)
            };
            let choices: Vec<(f32, Vec2)> = nudges
                .map(|step| slot as f32 * spacing + away * most * MOST_NUDGE * step as f32 / 6.0)
                .filter(is_apart)
                .map(|bearing| (bearing, self.furthest(bearing)))
                .collect();
            let (bearing, at) = [1.0, 0.85, 0.7, 0.55].into_iter().find_map(|share| {
                let mut nearer = choices.iter().map(|&(bearing, at)| (bearing, at * share));
                nearer.find(|&(_, at)| at.length() > 4.0 && self.take(Bulk::STACK, at).is_some())
            })?;
            (bearings[slot], stacks[slot]) = (Some(bearing), at);
        }
        Some(stacks)
    }

    /// The spot for a stack at `bearing` radians clockwise from the viewer.
    fn furthest(&self, bearing: f32) -> Vec2 {
        let heading = Vec2::from_angle(-bearing).rotate(Vec2::NEG_Y);
        let (reach, points) = self.reach;
        let seen = |distance: f32| self.projection.project((heading * distance).extend(0.0));
        let is_short = |distance: f32| {
            let ends = seen(0.0).zip(seen(distance));
            (distance < reach || ends.is_some_and(|(from, to)| from.distance(to) < points))
                && self.in_view(Bulk::STACK, heading * distance).is_some()
        };
        // Towards the horizon there is no end to the table, and chips would dwindle to nothing.
        let (mut near, mut far) = (0.0, reach.max(0.6 * self.projection.eye().length()));
        for _ in 0..9 {
            let middle = f32::midpoint(near, far);
            *(if is_short(middle) {
                &mut near
            } else {
                &mut far
            }) = middle;
        }
        heading * near
    }

    /// What a thing and its label cover in the window, if both are in view.
    fn in_view(&self, bulk: Bulk, at: Vec2) -> Option<[Rect; 2]> {
        let chips = bulk.seen(at, &self.projection)?;
        let size = vec2(bulk.label.x, bulk.label.y) * self.text;
        let label = Rect::from_min_size(chips.center_top() - size * vec2(0.5, 1.0), size);
        // A remark makes a label taller, and at the far side there is nowhere else for it to go.
        let tall = label.with_min_y(label.top() - REMARK / SEAT_LABEL.y * size.y);
        (self.area.contains_rect(chips.union(tall))).then_some([chips, label])
    }

    /// Claims a spot, if it is in view and clear.
    fn take(&mut self, bulk: Bulk, at: Vec2) -> Option<()> {
        let [chips, label] = self.in_view(bulk, at)?;
        let is_hit = |taken: &Rect| taken.intersects(chips) || taken.intersects(label);
        (!self.taken.iter().any(is_hit)).then(|| self.taken.extend([chips, label]))
    }

    /// Takes the clear spot nearest to `wanted` that `suits`.
    fn place(&mut self, bulk: Bulk, wanted: Vec2, suits: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let (projection, (steps, length)) = (self.projection, self.spiral);
        let from = projection.project(wanted.extend(0.0))?;
        steps.iter().find_map(|&step| {
            let seen = from + step * length;
            // Most spots are ruled out by their middle alone, which is far quicker.
            if !self.area.contains(seen) || self.taken.iter().any(|rect| rect.contains(seen)) {
                return None;
            }
            let at = projection.unproject(seen).filter(|&at| suits(at))?;
            self.take(bulk, at).map(|()| at)
        })
    }
}
