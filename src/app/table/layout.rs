//! Where each stack, bet, card and pot belongs, in table space.
//!
//! Labels keep their size in points however small the chips are drawn, so the layout depends on
//! the window. It takes the largest chips at which nothing, label included, hides anything else.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::math::{Rect, Vec2};

use crate::app::tween::Blend;

/// How far above the felt the viewer sits, in radians.
pub(in crate::app) const ELEVATION: f32 = 0.88;
/// The room that a seat's label takes at a text scale of one, in points.
pub(super) const SEAT_LABEL: Vec2 = Vec2::new(80.0, 39.0);
const BET_LABEL: Vec2 = Vec2::new(40.0, 18.0);
const POT_LABEL: Vec2 = Vec2::new(84.0, 22.0);
/// Half a card's width and length.
pub(super) const CARD: Vec2 = Vec2::new(1.42, 2.0);
/// From one board card to the next.
pub(super) const CARD_PITCH: f32 = 3.05;
/// The felt reaches this far beyond the middle of each stack.
const FELT_MARGIN: f32 = 3.7;
/// The width of the padded rail around the felt, as `felt.wgsl` draws it.
const RAIL: f32 = 1.9;
/// The radius in points below which chips are not shrunk further.
const SMALLEST_CHIP: f32 = 5.0;

/// What belongs to one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spots {
    pub stack: Vec2,
    pub bet: Vec2,
    pub button: Vec2,
    /// For hole cards while there are bets, and while there are none.
    pub aside: Vec2,
    pub shown: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) struct Layout {
    /// Clockwise from the seat nearest the viewer.
    slots: Vec<Spots>,
    pub(super) board: Vec2,
    pub(super) pot: Vec2,
    /// Half the felt's width and length. Its middle is the origin.
    pub felt: Vec2,
    /// The radius of the felt's corners.
    pub corner: f32,
    /// The corners of everything placed, which a viewpoint should keep in sight.
    pub outline: Vec<Vec2>,
}

/// How much to enlarge labels in a free area of `size` points.
pub(super) fn text_scale(size: Vec2) -> f32 {
    ((size.x * size.y).max(0.0).sqrt() / 520.0).clamp(1.0, 1.4)
}

impl Layout {
    /// Lays out `seats` seats to be seen in `size` points.
    pub(in crate::app) fn new(seats: usize, size: Vec2) -> Self {
        let size = size.max(Vec2::splat(160.0));
        let text = text_scale(size);
        // Perspective widens the near side, and no table is a corridor.
        let size = Vec2::new((0.94 * size.x).min(1.9 * size.y), size.y.min(1.5 * size.x));
        let mut radius = (size.x * size.y).sqrt() / 26.0;
        let mut best: Option<(f32, Self)> = None;
        loop {
            for (roundness, pot_beside) in [
                (1.0, false),
                (0.7, false),
                (1.0, true),
                (0.7, true),
                (0.45, false),
            ] {
                let mut plan = Plan::new(size, radius, text);
                let layout = plan.fill(seats, roundness, pot_beside);
                if plan.hidden < 0.01 {
                    return layout;
                }
                let hidden = plan.hidden * radius * radius;
                if best.as_ref().is_none_or(|(least, _)| hidden < *least) {
                    best = Some((hidden, layout));
                }
            }
            radius *= 0.95;
            if let Some((_, layout)) = best.take_if(|_| radius < SMALLEST_CHIP) {
                return layout;
            }
        }
    }

    pub(in crate::app) fn seats(&self) -> usize {
        self.slots.len()
    }

    /// The spots `slot` places clockwise from the nearest. Between two places they swing round
    /// the middle of the table. There must be a seat.
    pub(super) fn spots(&self, slot: f32) -> Spots {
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

impl Blend for Layout {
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

/// One attempt at a layout. A thing's footprint is the felt that it covers or hides from view.
struct Plan {
    /// Half the room.
    half: Vec2,
    /// The felt that one point of a label hides.
    per_point: Vec2,
    /// How much of the table's edge is kept in sight. Small chips have no room to spare for it.
    edge: f32,
    felt: Vec2,
    corner: f32,
    stacks: Vec<Vec2>,
    taken: Vec<Rect>,
    /// The area by which footprints overlap.
    hidden: f32,
}

impl Plan {
    fn new(size: Vec2, radius: f32, text: f32) -> Self {
        let per_point = Vec2::new(1.0, 1.0 / ELEVATION.sin()) / radius;
        Self {
            half: size * per_point / 2.0,
            per_point: per_point * text,
            edge: (RAIL + 1.1) * ((radius - 9.0) / 4.0).clamp(0.0, 1.0),
            felt: Vec2::ZERO,
            corner: 0.0,
            stacks: Vec::new(),
            taken: Vec::new(),
            hidden: 0.0,
        }
    }

    /// Chips that reach `half_width` to each side and from `near` to `far`, and their label.
    fn footprint(&self, half_width: f32, near: f32, far: f32, label: Vec2) -> Rect {
        let label = label * self.per_point;
        let half_width = half_width.max(label.x / 2.0);
        Rect::new(-half_width, near, half_width, far + label.y)
    }

    fn fill(&mut self, seats: usize, roundness: f32, pot_beside: bool) -> Layout {
        let seat = self.footprint(3.1, -1.9, 3.7, SEAT_LABEL);
        let bet = self.footprint(2.1, -1.2, 2.2, BET_LABEL);
        let pot = self.footprint(4.2, -1.9, 3.2, POT_LABEL);
        let board = Rect::from_center_half_size(Vec2::ZERO, CARD + Vec2::X * 2.0 * CARD_PITCH);
        let cards = Rect::from_center_half_size(Vec2::ZERO, CARD * Vec2::new(2.0, 1.0));
        let button = Rect::new(-1.0, -1.0, 1.0, 1.2);

        let ring = (self.half - seat.half_size() - self.edge * Vec2::new(1.0, 0.9)).max(Vec2::ONE);
        let bend = ring.min_element() * roundness;
        self.felt = ring + FELT_MARGIN;
        self.corner = bend + FELT_MARGIN;
        self.stacks = around(ring, bend, seats, seat.size());
        for stack in self.stacks.clone() {
            self.take(seat, stack);
        }

        let middle = seat.center().y * if pot_beside { 1.0 } else { 0.5 };
        let (board_at, pot_at) = if pot_beside {
            // The board stays in the middle if the pot still fits beside it.
            let shift = (board.max.x + pot.width() + 1.0 - self.felt.x).clamp(0.0, pot.max.x);
            let pot_x = shift - board.max.x - pot.max.x - 0.1;
            (Vec2::new(shift, middle), Vec2::new(pot_x, middle - 0.8))
        } else {
            let near = middle - (board.height() + pot.height()) / 2.0;
            (
                Vec2::Y * (near + CARD.y),
                Vec2::Y * (near + board.height() + 0.4 - pot.min.y),
            )
        };
        self.take(board, board_at);
        self.take(pot, pot_at);
        for corner in corners(self.moved(board, board_at)) {
            self.hidden += self.beyond_felt(corner).max(0.0);
        }

        let mut slots: Vec<Spots> = self
            .stacks
            .iter()
            .map(|&stack| Spots {
                stack,
                ..Spots::default()
            })
            .collect();
        if let Some(nearest) = slots.first_mut() {
            nearest.aside = self.place(cards, 0, Vec2::new(6.4, 0.4));
            nearest.shown = nearest.aside;
            // Anywhere but beside their owner, they would pass for part of the board.
            self.hidden += (nearest.aside.y - nearest.stack.y - 3.0).max(0.0);
        }
        let before_bets = self.taken.len();
        for (slot, spots) in slots.iter_mut().enumerate() {
            spots.bet = self.place(bet, slot, ahead(spots.stack / ring, seat, bet));
        }

        // The button is small, and others' cards are rarely shown beside a bet. They get the best
        // spots left, and are not worth smaller chips.
        let (hidden, everything) = (self.hidden, self.taken.len());
        for (slot, spots) in slots.iter_mut().enumerate() {
            let side = if spots.stack.x > 1.0 || slot == 0 {
                -1.0
            } else {
                1.0
            };
            spots.button = self.place(button, slot, Vec2::new(4.2 * side, -0.8));
            // Only one seat has it at a time.
            self.taken.truncate(everything);
        }
        for (slot, spots) in slots.iter_mut().enumerate().skip(1) {
            spots.aside = self.place(cards, slot, Vec2::ZERO);
        }
        let inset = FELT_MARGIN - 0.6 + self.edge;
        let mut outline = around(ring + inset, bend + inset, 24, Vec2::ONE);
        outline.extend(self.taken[..everything].iter().copied().flat_map(corners));

        // At a showdown the bets have gone, and there may be side pots.
        self.taken.truncate(before_bets);
        self.take(Rect::new(-7.0, -1.2, 7.0, 2.0), pot_at);
        self.take(board.inflate(1.0), board_at);
        for (slot, spots) in slots.iter_mut().enumerate().skip(1) {
            self.take(button, spots.button);
            spots.shown = self.place(cards, slot, ahead(spots.stack / ring, seat, cards));
        }
        self.hidden = hidden;
        Layout {
            slots,
            board: board_at,
            pot: pot_at,
            felt: self.felt,
            corner: self.corner,
            outline,
        }
    }

    fn overlap(&self, footprint: Rect) -> f32 {
        let area = |other: &Rect| {
            let size = footprint.max.min(other.max) - footprint.min.max(other.min);
            size.x.max(0.0) * size.y.max(0.0)
        };
        self.taken.iter().map(area).sum()
    }

    /// The further off a thing stands, the more felt it hides.
    fn moved(&self, footprint: Rect, to: Vec2) -> Rect {
        let stretch = Vec2::new(1.0, 1.0 + 0.25 * (to.y / self.felt.y).max(-0.2));
        Rect {
            min: footprint.min + to,
            max: footprint.max * stretch + to,
        }
    }

    fn take(&mut self, footprint: Rect, at: Vec2) {
        self.hidden += self.overlap(self.moved(footprint, at));
        self.taken.push(self.moved(footprint, at));
    }

    fn beyond_felt(&self, point: Vec2) -> f32 {
        let past = point.abs() - self.felt + self.corner;
        past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - self.corner
    }

    /// Takes the clear spot nearest to `wanted`, which is measured from the slot's stack. The spot
    /// must be on the felt, and plainly this seat's rather than a neighbour's.
    fn place(&mut self, footprint: Rect, slot: usize, wanted: Vec2) -> Vec2 {
        const STEP: f32 = 0.6;
        const STEPS: i32 = 14;
        let stack = self.stacks[slot];
        let mut best = (f32::INFINITY, 0.0, stack + wanted);
        // Outwards from the middle, so that most spots are ruled out by distance alone.
        let outwards = || (0..=STEPS).flat_map(|step| [step, -step]).skip(1);
        for (x, y) in outwards().flat_map(|y| outwards().map(move |x| (x, y))) {
            let shift = Vec2::new(x as f32, y as f32) * STEP;
            if shift.length() >= best.0 {
                continue;
            }
            let at = stack + wanted + shift;
            let here = self.moved(footprint, at);
            let distance = |slot: usize| self.taken[slot].center().distance(here.center());
            let nearest = (0..self.stacks.len())
                .map(distance)
                .fold(f32::INFINITY, f32::min);
            let fault = self.overlap(here)
                + (self.beyond_felt(at) + footprint.max.x.min(2.6) + 0.2).max(0.0)
                + (distance(slot) - 1.05 * nearest).max(0.0);
            let cost = shift.length() + 40.0 * fault;
            if cost < best.0 {
                best = (cost, fault, at);
            }
        }
        self.hidden += best.1;
        self.taken.push(self.moved(footprint, best.2));
        best.2
    }
}

/// From a stack to a footprint just in front of it. `place` runs from -1 to 1 across the seats.
fn ahead(place: Vec2, seat: Rect, footprint: Rect) -> Vec2 {
    if place.x.abs() > 0.75 {
        Vec2::new(
            -place.x.signum() * (seat.max.x + footprint.max.x + 0.2),
            -2.2 * place.y,
        )
    } else if place.y < 0.0 {
        Vec2::new(-3.0 * place.x, 0.96 * seat.max.y - footprint.min.y + 0.3)
    } else {
        Vec2::new(-3.0 * place.x, seat.min.y - 1.2 * footprint.max.y - 0.2)
    }
}

fn corners(rect: Rect) -> [Vec2; 4] {
    [
        rect.min,
        rect.max,
        Vec2::new(rect.min.x, rect.max.y),
        Vec2::new(rect.max.x, rect.min.y),
    ]
}

/// `count` points clockwise round a rounded rectangle from the middle of its near side, evenly
/// spaced as measured in `cell`s.
fn around(half: Vec2, bend: f32, count: usize, cell: Vec2) -> Vec<Vec2> {
    const ARC_STEPS: usize = 16;
    let mut path = vec![Vec2::new(0.0, -half.y)];
    for (quarter, (x, y)) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
        .iter()
        .enumerate()
    {
        let centre = (half - bend) * Vec2::new(*x, *y);
        path.extend((0..=ARC_STEPS).map(|step| {
            let quarters = 1.0 + quarter as f32 + step as f32 / ARC_STEPS as f32;
            centre + bend * Vec2::from_angle(-FRAC_PI_2 * quarters)
        }));
    }
    path.push(path[0]);
    let length = |leg: &[Vec2]| ((leg[1] - leg[0]) / cell).abs().max_element();
    let spacing = path.windows(2).map(length).sum::<f32>() / count as f32;
    let mut points = Vec::new();
    let mut walked = 0.0;
    for leg in path.windows(2).filter(|leg| length(leg) > 0.0) {
        while points.len() < count && points.len() as f32 * spacing <= walked + length(leg) {
            let share = (points.len() as f32 * spacing - walked) / length(leg);
            points.push(leg[0].lerp(leg[1], share));
        }
        walked += length(leg);
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_run_clockwise_from_the_nearest() {
        for seats in 2..=9 {
            let layout = Layout::new(seats, Vec2::new(390.0, 480.0));
            let stack = |slot: usize| layout.spots(slot as f32).stack;
            assert!(stack(0).x.abs() < 1e-3 && stack(0).y < 0.0);
            let turn = |slot| stack(slot + 1).angle_to(stack(slot)).rem_euclid(TAU);
            let whole: f32 = (0..seats).map(turn).sum();
            assert!((whole - TAU).abs() < 1e-3, "{seats} seats turn by {whole}");
        }
    }

    #[test]
    fn two_seats_swap_round_the_edge_and_not_through_the_pot() {
        let layout = Layout::new(2, Vec2::new(900.0, 600.0));
        assert!(layout.spots(0.5).stack.x < -0.4 * layout.felt.x);
        assert!(layout.spots(1.5).stack.x > 0.4 * layout.felt.x);
    }

    #[test]
    fn a_window_with_no_room_still_gets_every_seat() {
        for size in [Vec2::ZERO, Vec2::new(-5.0, 3000.0), Vec2::NAN] {
            let layout = Layout::new(9, size);
            assert_eq!(layout.seats(), 9);
            assert!(layout.spots(8.0).bet.is_finite());
        }
    }
}
