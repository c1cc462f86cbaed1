//! A hand on its own stack: it may play with the chips, or push them in.
//!
//! A push is a stop on the stack, a stroke towards the middle, a stop there, and a way back, with
//! nothing on the table changed. Whatever falls short of that is no move.

use std::ops::RangeInclusive;

use pokar_scene::Handling;
use pokar_sight::{Hand, Watched};
use pokar_vision::glam::Vec2;

use super::Seating;

/// A hand whose middle is this near to its stack is on it, in metres.
const ON_STACK: f32 = 0.09;
/// A hand is still below the first of these speeds, and fidgets above the second, in metres a second.
const SPEEDS: (f32, f32) = (0.07, 0.035);
/// The seconds for which a hand that takes chips is still on them. After longer, it was resting.
const TAKING: RangeInclusive<f64> = 0.25..=2.5;
/// A hand riffles once it has fidgeted for the first of these seconds, until it pauses for the second.
const RIFFLING: (f64, f64) = (0.7, 0.4);
/// The metres by which a hand has left a place.
const AWAY: f32 = 0.045;
/// Chips go forward by this many metres, or half way to the middle if that is less.
const FORWARD: f32 = 0.08;
/// The seconds for which a hand is still as it lets go, and the most that all its carrying takes.
const LETTING_GO: f64 = 0.12;
const LONGEST_CARRY: f64 = 3.0;
/// Carried chips are this many metres ahead of the hand's middle, where its fingers leave them in sight.
const FINGERS: f32 = 0.085;
/// When so many square metres of the table have changed, the hand was moving cards.
const DEALT: f32 = 0.002;
const COUNTDOWN_SECONDS: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    OnStack,
    Riffling,
    Carrying,
    /// The chips are down, this far forward.
    SetDown(f32),
    /// It can make no move until it has left the stack.
    Spent,
}

pub(super) struct Grip {
    pub hand: u32,
    seat: usize,
    stage: Stage,
    stack: Vec2,
    /// The way from the stack to the middle.
    inward: Vec2,
    /// Where the hand was last still on the stack, and where its chips are.
    home: Vec2,
    chips: Vec2,
    /// The time at which this stage began, and at which the hand last moved.
    since: f64,
    stirred: f64,
    /// The seconds of this stage in which it was still, and in which it fidgeted.
    still: f64,
    restless: f64,
    /// [`Watched::changed`] when it came to the stack.
    changed: f32,
}

impl Grip {
    /// The grip of a hand that has stopped on its own stack.
    pub(super) fn begin(hand: &Hand, seating: &Seating, watched: &Watched) -> Option<Self> {
        let seat = seating.owner(hand)?;
        let stack = seating.stack(seat)?;
        (hand.at.distance(stack) < ON_STACK && hand.speed < SPEEDS.0).then(|| Self {
            hand: hand.id,
            seat,
            stage: Stage::OnStack,
            stack,
            inward: seating.middle() - stack,
            home: hand.at,
            chips: stack,
            since: watched.seconds,
            stirred: watched.seconds,
            still: 0.0,
            restless: 0.0,
            changed: watched.changed,
        })
    }

    /// Moves on by so many seconds. Only the seat `pusher` can take chips along.
    pub(super) fn follow(
        &mut self,
        watched: &Watched,
        pusher: Option<usize>,
        seconds: f64,
    ) -> Option<Countdown> {
        let (hand, now) = (find(watched, self.hand), watched.seconds);
        if let Stage::SetDown(far) = self.stage
            && hand.is_none_or(|hand| self.progress(hand).x < far - AWAY)
        {
            self.stage = Stage::Spent;
            let countdown = Countdown {
                seat: self.seat,
                hand: self.hand,
                chips: self.chips,
                gap: 0.0,
                until: now + COUNTDOWN_SECONDS,
                changed: self.changed,
            };
            return Some(countdown).filter(|countdown| !has_dealt(watched, countdown.changed));
        }
        let hand = hand?;
        let (way, length) = (self.progress(hand), self.inward.length());
        let is_still = hand.speed < SPEEDS.0;
        if hand.speed > SPEEDS.1 {
            self.stirred = now;
        }
        match self.stage {
            Stage::OnStack if way.x > AWAY && way.x > way.y => {
                let takes = self.still >= *TAKING.start() && now - self.since <= *TAKING.end();
                self.stage = match takes && pusher == Some(self.seat) {
                    true => Stage::Carrying,
                    false => Stage::Spent,
                };
                (self.since, self.still) = (now, 0.0);
            }
            Stage::OnStack => {
                self.still += seconds * f64::from(is_still);
                self.restless += seconds * f64::from(hand.speed > SPEEDS.1);
                self.home = if is_still { hand.at } else { self.home };
                if self.restless > RIFFLING.0 {
                    self.stage = Stage::Riffling;
                }
            }
            Stage::Carrying | Stage::SetDown(_) => {
                let is_astray = way.y > AWAY + 0.5 * way.x || way.x > length + AWAY;
                let is_forward = way.x > FORWARD.min(length / 2.0);
                self.still = if is_still && is_forward {
                    self.still + seconds
                } else {
                    0.0
                };
                if is_astray || way.x < 0.5 * AWAY || now - self.since > LONGEST_CARRY {
                    self.stage = Stage::Spent;
                } else if self.still >= LETTING_GO {
                    self.stage = Stage::SetDown(way.x);
                }
            }
            Stage::Riffling | Stage::Spent => {}
        }
        if self.stage == Stage::Carrying {
            self.chips = hand.at + (hand.at - hand.from).normalize_or_zero() * FINGERS;
        }
        None
    }

    /// Whether its hand has gone, or has left the stack with no chips.
    pub(super) fn is_over(&self, watched: &Watched) -> bool {
        let has_chips = matches!(self.stage, Stage::Carrying | Stage::SetDown(_));
        let has_left = |hand: &Hand| hand.at.distance(self.stack) > ON_STACK + AWAY;
        find(watched, self.hand).is_none_or(|hand| has_left(hand) && !has_chips)
    }

    pub(super) fn let_go(&mut self) {
        if !self.has_riffled() {
            self.stage = Stage::Spent;
        }
    }

    pub(super) fn has_riffled(&self) -> bool {
        self.stage == Stage::Riffling
    }

    pub(super) fn handling(&self, now: f64) -> Option<Handling> {
        match self.stage {
            Stage::Riffling if now < self.stirred + RIFFLING.1 => Some(Handling::Riffle(self.seat)),
            Stage::Carrying | Stage::SetDown(_) => {
                Some(Handling::Carry(self.seat, self.chips.into()))
            }
            _ => None,
        }
    }

    /// How far the hand has gone towards the middle, and how far to either side.
    fn progress(&self, hand: &Hand) -> Vec2 {
        let (way, heading) = (hand.at - self.home, self.inward.normalize_or_zero());
        Vec2::new(way.dot(heading), way.perp_dot(heading).abs())
    }
}

/// Chips that have been pushed in, and do not count yet.
pub(super) struct Countdown {
    seat: usize,
    hand: u32,
    chips: Vec2,
    /// The furthest that the hand has been from them since.
    gap: f32,
    until: f64,
    changed: f32,
}

impl Countdown {
    /// False once a card has moved, or the hand has come back for the chips, as a wave would.
    pub(super) fn stands(&mut self, watched: &Watched) -> bool {
        let gap = find(watched, self.hand).map(|hand| hand.at.distance(self.chips));
        self.gap = self.gap.max(gap.unwrap_or(0.0));
        gap.is_none_or(|gap| gap > self.gap - AWAY) && !has_dealt(watched, self.changed)
    }

    /// In whole seconds.
    pub(super) fn left(&self, now: f64) -> u32 {
        (self.until - now).ceil() as u32
    }

    pub(super) fn handling(&self) -> Handling {
        Handling::Carry(self.seat, self.chips.into())
    }
}

fn find(watched: &Watched, id: u32) -> Option<&Hand> {
    watched.hands.iter().find(|hand| hand.id == id)
}

fn has_dealt(watched: &Watched, before: f32) -> bool {
    watched.changed > before + DEALT
}
