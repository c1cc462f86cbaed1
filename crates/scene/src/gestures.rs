//! Reads one finger's taps and strokes on the table.
//!
//! It works from the raw events, so that a gesture is the same however few frames it spans.

use emath::{Pos2, Rect};
use serde::Serialize;

use crate::{SeatArea, Touch};

/// A press that strays further than this, in points, is no tap.
const SLOP: f32 = 14.0;
/// A longer press is no tap either. On a stack, it riffles the chips.
const TAP_SECONDS: f64 = 0.5;
/// A stroke on a stack that gets this far, other than towards the middle, riffles too.
const RUB_LENGTH: f32 = 24.0;
/// The most time and distance between the two taps of a double tap.
const DOUBLE_TAP_SECONDS: f64 = 0.45;
const DOUBLE_TAP_SPREAD: f32 = 48.0;
const SWIPE_SECONDS: f64 = 0.7;
const SWIPE_LENGTH: f32 = 70.0;
/// Chips must come this much nearer the middle, in points, or half the way if that is less.
const PUSH_LENGTH: f32 = 48.0;
/// A stroke to the middle that begins this near a seat, in points, may be a push that missed.
const NEAR_MISS: f32 = 32.0;

/// What a finger meant. Seats are indices into [`Table::seats`](crate::Table::seats).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Gesture {
    /// A tap on a seat's label or chips.
    TappedSeat(usize),
    /// Two quick taps on the bare table.
    DoubleTappedTable,
    /// A quick stroke down the window, begun on the bare table. It runs against a push of the
    /// player's own chips.
    SwipedDown,
    /// Chips were dragged from this seat's stack and let go towards the middle.
    PushedChips(usize),
}

/// The table as it was last drawn.
#[non_exhaustive]
pub struct Surface<'a> {
    free: Rect,
    seat_areas: &'a [SeatArea],
    middle: Option<Pos2>,
}

impl<'a> Surface<'a> {
    /// The `free` part of the window, with a [`Scene`](crate::Scene)'s seats and middle.
    pub fn new(free: Rect, seat_areas: &'a [SeatArea], middle: Option<Pos2>) -> Self {
        Self {
            free,
            seat_areas,
            middle,
        }
    }

    /// Whether a point is in the table's part of the window.
    pub fn contains(&self, at: Pos2) -> bool {
        self.free.contains(at)
    }
}

struct Press {
    from: Pos2,
    at: Pos2,
    began: f64,
    seat: Option<usize>,
    strayed: bool,
    /// It has riffled the chips, so that wherever it ends, it bets none.
    rubbed: bool,
    /// It set out for the middle before it could riffle them.
    carried: bool,
}

impl Press {
    /// How far it has gone towards `middle`, and how far to either side.
    fn progress(&self, middle: Pos2) -> (f32, f32) {
        let (stroke, heading) = (self.at - self.from, (middle - self.from).normalized());
        (stroke.dot(heading), stroke.dot(heading.rot90()).abs())
    }

    /// Whether it set out for the middle from just beside a seat.
    fn may_be_push(&self, surface: &Surface) -> bool {
        let is_near = |area: &SeatArea| area.rect.distance_to_pos(self.from) < NEAR_MISS;
        let progress = surface.middle.map(|middle| self.progress(middle));
        progress.is_some_and(|(ahead, astray)| ahead > astray)
            && surface.seat_areas.iter().any(is_near)
    }
}

/// Follows a finger from its press to its release. Times are in seconds.
#[derive(Default)]
#[non_exhaustive]
pub struct Finger {
    press: Option<Press>,
    /// The seat whose cards it holds. That is no press, and ends in no gesture.
    peek: Option<usize>,
    /// Where and when the bare table was last tapped.
    tap: Option<(Pos2, f64)>,
    /// The stack that was rubbed since the last frame. A rub may begin and end between two.
    rubbed: Option<usize>,
}

impl Finger {
    /// The finger has come down on the table.
    pub fn press(&mut self, at: Pos2, surface: &Surface, now: f64) {
        let mut areas = surface.seat_areas.iter();
        let area = areas.find(|area| area.rect.contains(at));
        self.peek = area.filter(|area| area.is_cards).map(|area| area.seat);
        self.press = self.peek.is_none().then(|| Press {
            from: at,
            at,
            began: now,
            seat: area.map(|area| area.seat),
            strayed: false,
            rubbed: false,
            carried: false,
        });
    }

    /// The pointer has gone, as it does between the taps of a touch screen.
    pub fn lose(&mut self) {
        (self.press, self.peek) = (None, None);
    }

    /// The press means nothing after all, as when a second finger makes it a pinch.
    pub fn cancel(&mut self) {
        self.lose();
        self.tap = None;
    }

    /// What the finger is doing to a stack or to cards. Call it once a frame.
    pub fn take_touch(&mut self, now: f64) -> Option<Touch> {
        let rubbed = self.rubbed.take().map(Touch::Riffle);
        let Some(press) = &self.press else {
            return self.peek.map(Touch::Peek).or(rubbed);
        };
        let seat = press.seat?;
        if press.strayed && !press.rubbed {
            return Some(Touch::Carry(seat, press.at));
        }
        (press.rubbed || now > press.began + TAP_SECONDS).then_some(Touch::Riffle(seat))
    }

    /// How long until a finger that lies still on a stack, and so sends no event, riffles it.
    pub fn wait(&self, now: f64) -> Option<f64> {
        let press = self.press.as_ref().filter(|press| press.seat.is_some())?;
        Some(press.began + TAP_SECONDS - now).filter(|&wait| wait >= 0.0)
    }

    /// The finger has moved.
    pub fn drag(&mut self, at: Pos2, surface: &Surface) {
        let Some(press) = &mut self.press else { return };
        press.at = at;
        let length = at.distance(press.from);
        press.strayed |= length > SLOP;
        if let Some((seat, middle)) = press.seat.zip(surface.middle) {
            let (ahead, astray) = press.progress(middle);
            press.carried |= ahead > RUB_LENGTH && ahead > astray;
            press.rubbed |= length > RUB_LENGTH && ahead < astray && !press.carried;
            self.rubbed = press.rubbed.then_some(seat);
        }
    }

    /// The finger has lifted, where it was last dragged to.
    pub fn release(&mut self, surface: &Surface, now: f64) -> Option<Gesture> {
        self.peek = None;
        let press = self.press.take()?;
        let (from, at, began) = (press.from, press.at, press.began);
        let last_tap = self.tap.take();
        match (press.seat, press.strayed) {
            _ if press.rubbed => None,
            (_, false) if now - began > TAP_SECONDS => None,
            (Some(seat), false) => Some(Gesture::TappedSeat(seat)),
            (None, false) => {
                let second = last_tap.is_some_and(|(last, time)| {
                    began - time < DOUBLE_TAP_SECONDS && last.distance(at) < DOUBLE_TAP_SPREAD
                });
                self.tap = (!second).then_some((at, now));
                second.then_some(Gesture::DoubleTappedTable)
            }
            (Some(seat), true) => {
                let middle = surface.middle?;
                let (ahead, astray) = press.progress(middle);
                let pushed = ahead > PUSH_LENGTH.min(middle.distance(from) / 2.0) && ahead > astray;
                (pushed && surface.free.contains(at)).then_some(Gesture::PushedChips(seat))
            }
            (None, true) => {
                let stroke = at - from;
                let is_down = stroke.y > SWIPE_LENGTH && stroke.y > 1.5 * stroke.x.abs();
                let is_swipe = is_down && now - began < SWIPE_SECONDS;
                (is_swipe && !press.may_be_push(surface)).then_some(Gesture::SwipedDown)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use emath::{Vec2, pos2, vec2};

    use super::*;

    const MIDDLE: Pos2 = pos2(200.0, 280.0);

    fn stroke(seat: Rect, from: Pos2, by: Vec2) -> Option<Gesture> {
        let free = Rect::from_center_size(MIDDLE, vec2(400.0, 560.0));
        let areas = [SeatArea::new(0, seat)];
        let (surface, mut finger) = (Surface::new(free, &areas, Some(MIDDLE)), Finger::default());
        finger.press(from, &surface, 0.0);
        finger.drag(from + by, &surface);
        finger.release(&surface, 0.2)
    }

    #[test]
    fn a_push_that_misses_the_chips_never_folds_at_any_seat() {
        for place in 0..20 {
            let out = Vec2::angled(place as f32 * std::f32::consts::TAU / 20.0);
            let seat = Rect::from_center_size(MIDDLE + out * vec2(160.0, 230.0), vec2(60.0, 50.0));
            for (x, y) in (-5..=5).flat_map(|x| (-4..=4).map(move |y| (x, y))) {
                let from = seat.center() + 10.0 * vec2(x as f32, y as f32);
                let meant = seat.contains(from).then_some(Gesture::PushedChips(0));
                assert_eq!(stroke(seat, from, MIDDLE - from), meant, "from {from}");
            }
        }
    }

    #[test]
    fn a_swipe_that_lands_on_ones_own_chips_never_calls() {
        let own = Rect::from_center_size(pos2(200.0, 440.0), vec2(60.0, 50.0));
        let down = vec2(0.0, 100.0);
        assert_eq!(stroke(own, own.center(), down), None);
        assert_eq!(stroke(own, MIDDLE, down), Some(Gesture::SwipedDown));
    }
}
