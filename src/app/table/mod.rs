//! What stands on the table: from a [`Table`] to pieces for the renderer and labels for egui.

mod chips;
mod labels;
mod motion;
mod pieces;
mod placement;
mod riffle;
#[cfg(test)]
mod tests;

use bevy::math::Vec2;
use egui::{Painter, Pos2, Rect};
use pokar_screens::stage::{Sound, Stage, Status, Table};

use self::chips::Shape;
use self::labels::{Label, Labels, Subject};
pub(super) use self::motion::STEP_SECONDS;
use self::motion::{Moment, Motion, Place};
use self::pieces::{Setter, Standing};
pub(super) use self::riffle::RIFFLE_SECONDS;
use self::riffle::Riffle;
use super::layout::{CARD, CARD_PITCH, Layout, Spots};
use super::render::{Glyphs, Piece};
use super::tween::Tween;
use super::viewer::Vantage;

const TURN_SECONDS: f64 = 0.7;
const DEAL_SECONDS: f64 = 0.3;
const BOARD_CARDS: usize = 5;
/// The label above chips of no height floats this far beyond their spot, in points.
const BARE_SPOT: f32 = 4.0;

/// One frame of the table.
#[derive(Default)]
pub(super) struct Scene {
    /// In the order in which to draw them.
    pub pieces: Vec<Piece>,
    /// The labels.
    pub shapes: Vec<egui::Shape>,
    /// What each label says, in words, and where.
    pub captions: Vec<(String, Rect)>,
    /// The parts of the window that belong to a seat.
    pub targets: Vec<Target>,
    /// The middle of the table in the window.
    pub middle: Option<Pos2>,
    /// What begins to be heard in this frame.
    pub sounds: Vec<Sound>,
}

/// What a finger is doing to a seat's stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Touch {
    /// It has picked chips up, and is here.
    Carry(usize, Pos2),
    Riffle(usize),
}

/// A seat's label or stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub seat: usize,
    pub rect: Rect,
}

/// Remembers the last table, to move from it to the next.
pub(super) struct Dealer {
    seats: usize,
    motion: Motion,
    /// The seats nearest the viewer and with the button. They count on past the last seat.
    nearest: Tween<f32>,
    button: Tween<f32>,
    /// How far each board card has been dealt, from 0 to 1.
    dealt: [Tween<f32>; BOARD_CARDS],
    labels: Labels,
    riffle: Option<Riffle>,
}

impl Default for Dealer {
    fn default() -> Self {
        Self {
            seats: 0,
            motion: Motion::default(),
            nearest: Tween::new(0.0, TURN_SECONDS),
            button: Tween::new(0.0, TURN_SECONDS),
            dealt: std::array::from_fn(|_| Tween::new(0.0, DEAL_SECONDS)),
            labels: Labels::default(),
            riffle: None,
        }
    }
}

/// What a frame is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Tools<'a> {
    pub vantage: &'a Vantage,
    pub glyphs: &'a Glyphs,
    /// Clipped to the area that labels may use.
    pub painter: &'a Painter,
    pub touch: Option<Touch>,
    pub now: f64,
}

impl Dealer {
    pub(super) fn moving(&self, now: f64) -> bool {
        let mut tweens = self.dealt.iter().chain([&self.nearest, &self.button]);
        self.motion.moving() || self.riffle.is_some() || tweens.any(|tween| tween.moving(now))
    }

    /// The vantage's layout must have as many seats as the stage's table.
    pub(super) fn set(&mut self, stage: &Stage, tools: Tools) -> Scene {
        let Tools { vantage, now, .. } = tools;
        let table = &stage.table;
        self.follow(table, now);
        let sounds = [
            self.motion.take_sound(table.small_blind),
            self.follow_finger(stage, tools),
        ];
        let nearest = self.nearest.at(now);
        let spots: Vec<Spots> = (0..self.seats)
            .map(|seat| vantage.layout.spots(seat as f32 - nearest))
            .collect();
        let moment = self.motion.moment(now);

        let mut setter = Setter::new(tools, table.small_blind, stage.hide_chips);
        if self.seats > 0 {
            self.deal_board(&mut setter, table, tools);
            lay_seats(&mut setter, table, &spots, &moment);
            if table.button.is_some() {
                setter.button(vantage.layout.spots(self.button.at(now) - nearest).button);
            }
        }
        let mut labels = stand_chips(
            &mut setter,
            table,
            &spots,
            &moment,
            self.riffle,
            &vantage.layout,
        );
        if let Some(Touch::Carry(seat, finger)) = tools.touch
            && let Some(at) = vantage.lens.unproject(finger)
            && table.seats.get(seat).is_some_and(|seat| seat.to_act)
        {
            setter.moving_pile(table.small_blind.max(1).saturating_mul(4), at.extend(0.8));
        }

        let mut scene = Scene {
            middle: vantage.lens.project(Vec2::ZERO.extend(0.0)),
            sounds: sounds.into_iter().flatten().collect(),
            ..Scene::default()
        };
        for label in &labels {
            if let Subject::Seat(seat) = label.subject {
                scene.targets.push(Target {
                    seat,
                    rect: label.over.expand(BARE_SPOT),
                });
            }
        }
        // The seat to act comes first, so that it is never the one to give way.
        labels.sort_by_key(
            |label| !matches!(label.subject, Subject::Seat(s) if table.seats[s].to_act),
        );
        let obstacles;
        (scene.pieces, obstacles) = setter.finish();
        self.labels
            .write(&labels, table, &obstacles, tools.painter, &mut scene);
        scene
    }

    fn follow(&mut self, table: &Table, now: f64) {
        self.motion.follow(table, now);
        let seats = table.seats.len();
        for (tween, seat) in [
            (&mut self.nearest, Some(table.nearest)),
            (&mut self.button, table.button),
        ] {
            let Some(seat) = seat.filter(|&seat| seat < seats) else {
                continue;
            };
            if seats == self.seats {
                let ahead = (seat as f32 - tween.target()).rem_euclid(seats as f32);
                let shorter = if ahead > seats as f32 / 2.0 {
                    ahead - seats as f32
                } else {
                    ahead
                };
                tween.aim(tween.target() + shorter, now);
            } else {
                tween.jump(seat as f32);
            }
        }
        self.seats = seats;
        for (index, dealt) in self.dealt.iter_mut().enumerate() {
            if index < table.board.len() {
                dealt.aim(1.0, now);
            } else {
                dealt.jump(0.0);
            }
        }
    }

    /// Starts, prolongs or ends a riffle, and returns the sound of a shuffle that begins.
    fn follow_finger(&mut self, stage: &Stage, Tools { touch, now, .. }: Tools) -> Option<Sound> {
        let stacks = &self.motion.moment(now).resting.stacks;
        self.riffle.take_if(|riffle| {
            riffle.is_over(now) || stacks.get(riffle.seat) != Some(&riffle.stack)
        });
        let in_hand = |stack| {
            riffle::handful(&chips::pile(stack, stage.table.small_blind, Shape::STACK)).len()
        };
        if let Some(Touch::Riffle(seat)) = touch
            && let Some(&stack) = stacks.get(seat)
            && !stage.hide_chips
            && in_hand(stack) > 0
        {
            let riffle = self.riffle.get_or_insert(Riffle::new(seat, stack, now));
            if riffle.seat == seat {
                riffle.keep_going(now);
            }
        }
        let riffle = self.riffle.as_mut()?;
        let chips = in_hand(riffle.stack);
        riffle.take_shuffle(now).then_some(Sound::Riffle { chips })
    }

    fn deal_board(&self, setter: &mut Setter, table: &Table, tools: Tools) {
        for (index, dealt) in self.dealt.iter().enumerate() {
            let at = tools.vantage.layout.board + Vec2::X * (index as f32 - 2.0) * CARD_PITCH;
            setter.card_outline(at, 1.0 - tools.vantage.anchored);
            if let Some(&card) = table.board.get(index) {
                let dealt = dealt.at(tools.now);
                setter.card(card, at + Vec2::Y * (1.0 - dealt) * CARD.y, 0.0, dealt);
            }
        }
    }
}

/// Lays what is flat at each seat: its cards, and the glow of the seat to act.
fn lay_seats(setter: &mut Setter, table: &Table, spots: &[Spots], moment: &Moment) {
    let betting = moment.resting.bets.iter().any(|&bet| bet > 0);
    for (seat, spots) in table.seats.iter().zip(spots) {
        if seat.to_act || seat.highlighted {
            setter.glow(spots.stack);
        }
        let at = if betting { spots.aside } else { spots.shown };
        let middle = (seat.cards.len() as f32 - 1.0) / 2.0;
        for (place, &card) in seat.cards.iter().enumerate() {
            let side = place as f32 - middle;
            let opacity = if seat.status == Status::Folded {
                0.45
            } else {
                1.0
            };
            setter.card(
                Some(card),
                at + Vec2::X * side * 1.8 * CARD.x,
                -0.12 * side,
                opacity,
            );
        }
    }
}

/// Stands every pile, and returns their labels, the most important first.
fn stand_chips(
    setter: &mut Setter,
    table: &Table,
    spots: &[Spots],
    moment: &Moment,
    riffle: Option<Riffle>,
    layout: &Layout,
) -> Vec<Label> {
    let mut labels = Vec::new();
    let mut stand = |subject, amount, at, shape, standing| {
        let riffle = riffle.filter(|riffle| subject == Subject::Seat(riffle.seat));
        let over = setter.pile(amount, shape, at, standing, riffle);
        labels.push(Label {
            subject,
            amount,
            over,
        });
    };
    let resting = moment.resting;
    for (seat, &amount) in resting.stacks.iter().enumerate() {
        let standing = match table.seats[seat].status {
            Status::Playing | Status::AllIn => Standing::InPlay,
            Status::Folded | Status::Out => Standing::Idle,
        };
        stand(
            Subject::Seat(seat),
            amount,
            spots[seat].stack,
            Shape::STACK,
            standing,
        );
    }
    for (index, &amount) in resting.pots.iter().enumerate() {
        let (offset, shape) = pot_spot(index, resting.pots.len());
        stand(
            Subject::Pot(index),
            amount,
            layout.pot + offset,
            shape,
            Standing::InPlay,
        );
    }
    for (seat, &amount) in resting
        .bets
        .iter()
        .enumerate()
        .filter(|(_, amount)| **amount > 0)
    {
        stand(
            Subject::Bet(seat),
            amount,
            spots[seat].bet,
            Shape::BET,
            Standing::InPlay,
        );
    }

    let spot = |place| match place {
        Place::Stack(seat) => spots[seat].stack,
        Place::Bet(seat) => spots[seat].bet,
        Place::Pot => layout.pot,
    };
    for slide in moment.slides {
        let at = spot(slide.from).lerp(spot(slide.to), moment.progress);
        let lift = 2.0 * moment.progress * (1.0 - moment.progress);
        setter.moving_pile(slide.amount, at.extend(lift));
    }
    labels
}

/// Where one of `count` pots stands, from the middle of the pots' spot.
fn pot_spot(index: usize, count: usize) -> (Vec2, Shape) {
    let in_row =
        |place: usize, of: usize, pitch: f32| (place as f32 - (of - 1) as f32 / 2.0) * pitch;
    match count {
        1 => (Vec2::ZERO, Shape::POT),
        2 => (Vec2::X * in_row(index, count, 4.8), Shape::BET),
        3 | 4 => (
            Vec2::X * in_row(index, count, 7.0 / (count - 1) as f32),
            Shape::SINGLE,
        ),
        _ => {
            let row = if index.is_multiple_of(2) { -0.9 } else { 0.9 };
            (
                Vec2::new(in_row(index, count, 7.2 / (count - 1) as f32), row),
                Shape::SINGLE,
            )
        }
    }
}
