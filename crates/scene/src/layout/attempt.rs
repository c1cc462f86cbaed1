//! One attempt at a layout, with chips of one size.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::footprint::Footprint;
use super::{
    BET_LABEL, CardRoom, DISH, ELEVATION, POT_LABEL, REMARK, SEAT_LABEL, Spots, TableLayout,
};
use crate::pile::PileShape;

/// The felt reaches this far beyond the middle of each stack.
const FELT_MARGIN: f32 = 3.7;
/// The width of the padded rail around the felt, as `felt.wgsl` draws it.
const RAIL: f32 = 1.9;

const BUTTON: Footprint = Footprint::centred(1.0, 1.1);

/// The felt while things are being found room on it.
pub(super) struct Attempt {
    /// Half the room.
    half: Vec2,
    /// The felt that one point of a label hides.
    per_point: Vec2,
    /// How much of the table's edge is kept in sight. Small chips have no room to spare for it.
    edge: f32,
    /// Half the size of the path on which the stacks stand.
    ring: Vec2,
    felt: Vec2,
    corner: f32,
    stacks: Vec<Vec2>,
    taken: Vec<Footprint>,
    /// The area by which footprints overlap.
    hidden: f32,
    board: Footprint,
    cards: Footprint,
}

impl Attempt {
    pub(super) fn new(size: Vec2, radius: f32, text: f32, cards: CardRoom) -> Self {
        let centred = |half: Vec2| Footprint::centred(half.x, half.y);
        let per_point = Vec2::new(1.0, 1.0 / ELEVATION.sin()) / radius;
        Self {
            half: size * per_point / 2.0,
            per_point: per_point * text,
            edge: (RAIL + 1.1) * ((radius - 9.0) / 4.0).clamp(0.0, 1.0),
            ring: Vec2::ZERO,
            felt: Vec2::ZERO,
            corner: 0.0,
            stacks: Vec::new(),
            taken: Vec::new(),
            hidden: 0.0,
            board: centred(cards.boards()),
            cards: centred(cards.hand()),
        }
    }

    /// Chips that reach `half_width` to each side and from `near` to `far`, and their label.
    fn footprint(&self, half_width: f32, near: f32, far: f32, label: Vec2) -> Footprint {
        let label = label * self.per_point;
        let half_width = half_width.max(label.x / 2.0);
        Footprint {
            min: Vec2::new(-half_width, near),
            max: Vec2::new(half_width, far + label.y),
        }
    }

    /// With `strict`, it gives up as soon as one thing hides another.
    pub(super) fn fill(
        mut self,
        seats: usize,
        roundness: f32,
        strict: bool,
    ) -> Option<TableLayout> {
        let check = |attempt: &Self| (!strict || attempt.hidden < 0.01).then_some(());
        let ring = self.half - self.seat().size() / 2.0 - self.edge * Vec2::new(1.0, 0.9);
        self.ring = ring.max(Vec2::ONE);
        let bend = self.ring.min_element() * roundness;
        (self.felt, self.corner) = (self.ring + FELT_MARGIN, bend + FELT_MARGIN);
        self.stacks = around(self.ring, bend, seats, self.seat().size());
        for stack in self.stacks.clone() {
            self.take(self.seat(), stack);
        }
        let (board, pot) = self.place_middle();
        check(&self)?;

        let mut slots: Vec<Spots> = self
            .stacks
            .iter()
            .map(|&stack| Spots {
                stack,
                ..Spots::default()
            })
            .collect();
        if let Some(nearest) = slots.first_mut() {
            nearest.aside = self.place(self.cards, 0, Vec2::new(3.56 + self.cards.max.x, 0.4));
            nearest.shown = nearest.aside;
            // Anywhere but beside their owner, they would pass for part of the board.
            self.hidden += (nearest.aside.y - nearest.stack.y - 3.0).max(0.0);
        }
        let before_bets = self.taken.len();
        self.place_bets(&mut slots);
        check(&self)?;

        let inset = FELT_MARGIN - 0.6 + self.edge;
        let mut outline = around(self.ring + inset, bend + inset, 24, Vec2::ONE);
        outline.extend(self.taken.iter().copied().flat_map(Footprint::corners));
        // A remark makes a label taller, and at the far side there is nowhere else for it to go.
        let tall = self.footprint(0.0, 0.0, 3.2, SEAT_LABEL + Vec2::Y * REMARK);
        outline.extend(self.stacks.iter().map(|&at| self.moved(tall, at).max));
        self.place_extras(&mut slots);

        // At a showdown the bets have gone.
        self.taken.truncate(before_bets);
        self.take(self.board.inflate(1.0), board);
        for (slot, spots) in slots.iter_mut().enumerate().skip(1) {
            self.take(BUTTON, spots.button);
            self.hidden = 0.0;
            spots.shown = self.place(self.cards, slot, self.ahead(slot, self.cards));
            check(&self)?;
        }
        Some(TableLayout {
            slots,
            board,
            pot,
            felt: self.felt,
            corner: self.corner,
            outline,
        })
    }

    fn seat(&self) -> Footprint {
        self.footprint(3.1, -1.9, 3.7, SEAT_LABEL)
    }

    /// Returns where the board and the pots are. Both are on the table's middle line.
    fn place_middle(&mut self) -> (Vec2, Vec2) {
        let pot = self.footprint(DISH.x - 0.4, -DISH.y, 3.2, POT_LABEL);
        let near = (self.seat().center().y - self.board.size().y - pot.size().y) / 2.0;
        let board_at = Vec2::Y * (near + self.board.max.y);
        let pot_at = Vec2::Y * (near + self.board.size().y + 0.2 - pot.min.y);
        self.take(self.board, board_at);
        self.take(pot, pot_at);
        for corner in self.moved(self.board, board_at).corners() {
            self.hidden += self.beyond_felt(corner).max(0.0);
        }
        (board_at, pot_at)
    }

    fn place_bets(&mut self, slots: &mut [Spots]) {
        let depth = PileShape::bet(slots.len()).depth();
        let bet = self.footprint(2.1, -depth, depth + 1.0, BET_LABEL);
        for (slot, spots) in slots.iter_mut().enumerate() {
            spots.bet = self.place(bet, slot, self.ahead(slot, bet));
            // A bet that is no nearer the middle than its stack has not been put forward.
            let out = |spot: Vec2| (spot / self.ring).length();
            self.hidden += (out(spots.bet) - out(spots.stack)).max(0.0);
        }
        // A bet that was crowded out of its place shows up as a lopsided table.
        for slot in 1..slots.len().div_ceil(2) {
            let mirrored = slots[slots.len() - slot].bet * Vec2::new(-1.0, 1.0);
            self.hidden += (slots[slot].bet.distance(mirrored) - 2.0).max(0.0);
        }
    }

    /// The button is small, and others' cards are rarely shown beside a bet. They get the best
    /// spots left, and are not worth smaller chips.
    fn place_extras(&mut self, slots: &mut [Spots]) {
        for (slot, spots) in slots.iter_mut().enumerate() {
            let side = if spots.stack.x > 1.0 || slot == 0 {
                -1.0
            } else {
                1.0
            };
            spots.button = self.place(BUTTON, slot, Vec2::new(4.2 * side, -0.8));
            // Only one seat has it at a time.
            self.taken.pop();
        }
        for (slot, spots) in slots.iter_mut().enumerate().skip(1) {
            spots.aside = self.place(self.cards, slot, Vec2::ZERO);
        }
    }

    /// From a slot's stack to a footprint just in front of it.
    fn ahead(&self, slot: usize, footprint: Footprint) -> Vec2 {
        let (place, seat) = (self.stacks[slot] / self.ring, self.seat());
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

    fn overlap(&self, footprint: Footprint) -> f32 {
        self.taken
            .iter()
            .map(|other| footprint.overlap(*other))
            .sum()
    }

    /// The further off a thing stands, the more felt it hides.
    fn moved(&self, footprint: Footprint, to: Vec2) -> Footprint {
        let stretch = Vec2::new(1.0, 1.0 + 0.25 * (to.y / self.felt.y).max(-0.2));
        Footprint {
            min: footprint.min + to,
            max: footprint.max * stretch + to,
        }
    }

    fn take(&mut self, footprint: Footprint, at: Vec2) {
        self.hidden += self.overlap(self.moved(footprint, at));
        self.taken.push(self.moved(footprint, at));
    }

    fn beyond_felt(&self, point: Vec2) -> f32 {
        let past = point.abs() - self.felt + self.corner;
        past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - self.corner
    }

    /// Takes the clear spot nearest to `wanted`, which is measured from the slot's stack. The spot
    /// must be on the felt, and plainly this seat's rather than a neighbour's.
    fn place(&mut self, footprint: Footprint, slot: usize, wanted: Vec2) -> Vec2 {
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
            let distance = |slot: usize| (self.stacks[slot] + Vec2::Y * 1.5).distance(at);
            let others = (0..self.stacks.len()).filter(|&other| other != slot);
            let rival = others.map(distance).fold(f32::INFINITY, f32::min);
            let fault = self.overlap(here)
                + (self.beyond_felt(at.abs() + footprint.min.abs() * 0.9) + 0.6).max(0.0)
                + (distance(slot) - 0.92 * rival).max(0.0);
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
