//! What the arm does, and its way there. Places are the x and z of mat space.

use pokar_cards::Card;
use pokar_vision::glam::{Vec2, Vec3, Vec3Swizzles};

use super::arm::Arm;
use super::props::Props;

/// From one card of a row to the next, in metres.
const PITCH: f32 = 0.07;
/// How high the palm is when the hand lies on the table, and how far from the middle it is when out of view.
const RESTING: f32 = 0.015;
const AWAY: f32 = 0.75;

/// One thing that the player behind a stack does. The place is that stack's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mime {
    /// Deals the board up to these cards.
    Deal(Vec2, Vec<Card>),
    /// Turns cards up in front of the stack.
    Show(Vec2, Vec<Card>),
    /// Knocks twice.
    Knock(Vec2),
    /// Pushes chips in.
    Push(Vec2),
    /// Plays with the chips.
    Riffle(Vec2),
    /// Nothing, which cuts short what came before.
    Rest,
}

/// A mime in time.
#[derive(Default)]
pub(super) struct Take {
    outward: Vec2,
    /// The seconds at which the palm is at each place and height. Between them it eases.
    path: Vec<(f32, Vec3)>,
    /// The seconds at which each card is laid, with its place and the direction of its length.
    cards: Vec<(f32, Card, Vec2, Vec2)>,
}

impl Take {
    pub(super) fn of(mime: &Mime, before: &[Mime]) -> Self {
        let (Mime::Deal(stack, _)
        | Mime::Show(stack, _)
        | Mime::Knock(stack)
        | Mime::Push(stack)
        | Mime::Riffle(stack)) = *mime
        else {
            return Self::default();
        };
        let outward = stack.normalize_or(Vec2::Y);
        let away = outward * AWAY;
        let mut take = Self {
            outward,
            path: vec![(0.0, away.extend(0.06))],
            cards: Vec::new(),
        };
        match mime {
            Mime::Deal(_, cards) => {
                let dealt = before.iter().rev().find_map(|mime| match mime {
                    Mime::Deal(_, cards) => Some(cards.len()),
                    _ => None,
                });
                for (index, &card) in cards.iter().enumerate().skip(dealt.unwrap_or(0)) {
                    let tilt = Vec2::from_angle(0.05 * (2.4 * index as f32).sin());
                    take.put(card, Vec2::X * PITCH * (index as f32 - 2.0), tilt.perp());
                }
            }
            Mime::Show(_, cards) => {
                let middle = outward * (0.58 * stack.length()).max(0.125);
                for (&card, side) in cards.iter().zip([-0.5, 0.5]) {
                    take.put(card, middle - outward.perp() * PITCH * side, outward);
                }
            }
            Mime::Knock(_) => {
                let at = 0.55 * stack + outward.perp() * 0.04;
                take.go(0.9, at, RESTING).go(0.4, at, RESTING);
                for _ in 0..2 {
                    take.go(0.2, at, 0.055).go(0.16, at, RESTING);
                }
                take.go(0.7, at, RESTING);
            }
            Mime::Push(_) => {
                let (from, to) = (stack + 0.02 * outward, stack - 0.1 * outward);
                take.go(0.8, from, RESTING).go(0.8, from, RESTING);
                take.go(0.8, to, RESTING).go(0.5, to, RESTING);
            }
            _ => {
                let at = stack + 0.05 * outward;
                take.go(0.8, at, RESTING).go(0.3, at, RESTING);
                for side in [1.0, -1.0].into_iter().cycle().take(14) {
                    take.go(0.2, at + outward.perp() * 0.009 * side, RESTING);
                }
            }
        }
        take.go(0.8, away, 0.06);
        take
    }

    /// The arm after so many seconds, until it has gone.
    pub(super) fn arm(&self, seconds: f32) -> Option<Arm> {
        let leg = self.path.windows(2).find(|leg| seconds < leg[1].0)?;
        let share = (seconds - leg[0].0) / (leg[1].0 - leg[0].0);
        let palm = leg[0].1.lerp(leg[1].1, share * share * (3.0 - 2.0 * share));
        Some(Arm {
            palm: palm.xy(),
            height: palm.z,
            outward: self.outward,
        })
    }

    /// Lays the cards that are due after so many seconds.
    pub(super) fn lay(&mut self, seconds: f32, props: &mut Props) {
        for (_, card, at, down) in self.cards.extract_if(.., |card| card.0 <= seconds) {
            props.lay(card, at, down);
        }
    }

    fn end(&self) -> f32 {
        self.path.last().map_or(0.0, |last| last.0)
    }

    fn go(&mut self, seconds: f32, to: Vec2, height: f32) -> &mut Self {
        self.path.push((self.end() + seconds, to.extend(height)));
        self
    }

    /// The card appears under the hand.
    fn put(&mut self, card: Card, at: Vec2, down: Vec2) {
        let (seconds, palm) = (
            if self.cards.is_empty() { 0.9 } else { 0.35 },
            at + 0.02 * self.outward,
        );
        self.go(seconds, palm, RESTING);
        self.cards.push((self.end(), card, at, down));
        self.go(0.15, palm, RESTING);
    }
}
