//! Tells two knocks from all else that a hand does.
//!
//! A hand's motion is cut into strokes, each of which only rises or only falls. Two knocks are two
//! short, quick falls to one spot, with no third in the same rhythm.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use pokar_vision::glam::Vec2;

use super::Hand;

/// A hand that rises or falls more slowly than this, in metres a second, is at rest.
const AT_REST: f32 = 0.045;
/// How far a hand falls in a tap, in metres, and the longest that it takes, in seconds.
const FALL: RangeInclusive<f32> = 0.009..=0.08;
const SLOWEST_FALL: f32 = 0.28;
/// The seconds from one tap to the next.
const BEAT: RangeInclusive<f32> = 0.12..=0.55;
/// A stroke shorter than this, in metres, is a tremor.
const TREMOR: f32 = 0.004;
/// How long strokes are remembered, in seconds.
const MEMORY: f32 = 2.0;

/// What a hand did between two frames, as if all of it that can be were rising. In metres.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub rise: f32,
    /// The rise that its growth in the picture alone stands for.
    pub nearing: f32,
    /// What is left of its motion, across the line of sight.
    pub aside: Vec2,
}

impl std::ops::AddAssign for Step {
    fn add_assign(&mut self, other: Self) {
        self.rise += other.rise;
        self.nearing += other.nearing;
        self.aside += other.aside;
    }
}

#[derive(Clone, Copy, Debug)]
struct Stroke {
    /// In seconds.
    start: f32,
    end: f32,
    way: Step,
    /// As it was at the end.
    hand: Hand,
}

impl Stroke {
    fn fall(&self) -> f32 {
        -self.way.rise
    }

    fn is_lift(&self) -> bool {
        let rise = self.way.rise;
        (TREMOR..1.5 * FALL.end()).contains(&rise) && self.way.aside.length() < 0.004 + 0.5 * rise
    }

    fn is_tap(&self) -> bool {
        FALL.contains(&self.fall())
            && self.end - self.start <= SLOWEST_FALL
            && self.way.aside.length() < 0.003 + 0.4 * self.fall()
    }
}

/// One hand's last strokes.
#[derive(Default)]
pub(super) struct Knocker {
    strokes: VecDeque<Stroke>,
    /// The time of the last step, in seconds.
    now: f32,
    /// Taps that ended by this time have been judged.
    judged: f32,
}

impl Knocker {
    /// Takes the step that the hand has made in so many seconds. Returns the hand of a double
    /// knock, once it is clear that no third follows. From `overhead`, only growth shows a rise.
    pub(super) fn step(
        &mut self,
        step: Step,
        seconds: f32,
        hand: Hand,
        overhead: bool,
    ) -> Option<Hand> {
        let (start, end) = (self.now, self.now + seconds);
        self.now = end;
        if step.rise.abs() > AT_REST * seconds {
            match self.strokes.back_mut() {
                Some(last) if last.end == start && last.way.rise * step.rise > 0.0 => {
                    last.way += step;
                    (last.end, last.hand) = (end, hand);
                }
                _ => self.strokes.push_back(Stroke {
                    start,
                    end,
                    way: step,
                    hand,
                }),
            }
        }
        self.strokes.retain(|stroke| {
            stroke.end == end || (stroke.way.rise.abs() > TREMOR && end - stroke.end < MEMORY)
        });
        self.judge(overhead)
    }

    fn judge(&mut self, overhead: bool) -> Option<Hand> {
        let strokes = self.strokes.make_contiguous();
        let is_due = |&first: &usize| {
            let [one, lift, two] = [0, 1, 2].map(|offset| strokes[first + offset]);
            // A third tap would begin with a lift as soon after the second as the last one did.
            let wait = match strokes.get(first + 3) {
                Some(_) => 1.3 * (two.end - one.end) + 0.04,
                None => lift.start - one.end + 0.2,
            };
            two.end > self.judged && one.is_tap() && two.is_tap() && self.now > two.end + wait
        };
        let first = (0..strokes.len().saturating_sub(2)).find(is_due)?;
        let (earlier, [one, lift, two, later @ ..]) = strokes.split_at(first) else {
            return None;
        };
        self.judged = two.end;
        let (beat, fall) = (two.end - one.end, one.fall().midpoint(two.fall()));
        // A hand's growth shows better than its shrinking, so a lift measures more than its fall.
        let is_pair = BEAT.contains(&beat)
            && (0.55..1.8).contains(&(one.fall() / two.fall()))
            && (0.5..2.6).contains(&(lift.way.rise / two.fall()))
            && (lift.way.aside + two.way.aside).length() < 0.015;

        let is_like =
            |stroke: &Stroke| stroke.is_tap() && (0.35..2.2).contains(&(stroke.fall() / fall));
        // A hand that lands on the table before it knocks was not lifted for that, and is off the beat.
        let drummed = |index: usize| {
            let (tap, before) = (&earlier[index], earlier[..index].last());
            let gap = one.end - tap.end;
            let is_on_beat = (gap - beat).abs() < 0.2 * beat + 0.02
                && before.is_none_or(|stroke| stroke.end < tap.start);
            is_like(tap) && gap < 1.45 * beat && (is_on_beat || before.is_some_and(Stroke::is_lift))
        };
        let drums = (0..earlier.len()).any(drummed)
            || matches!(later, [lift, tap, ..] if lift.is_lift() && tap.way.rise < 0.0 && tap.start - two.end < 1.2 * beat);
        // A wave swings about the place where it starts and ends, and a knock comes down on it.
        let is_half_swing = |stroke: Option<&Stroke>| {
            stroke.is_some_and(|stroke| (0.25..0.7).contains(&(stroke.way.rise / fall)))
        };
        let waves = is_half_swing(earlier.last().filter(|s| one.start - s.end < 0.07))
            && is_half_swing(later.first().filter(|s| s.start - two.end < 0.07));
        // A hand that slides away from the camera also climbs the picture, but it shrinks.
        let nearing = (lift.way.nearing - one.way.nearing - two.way.nearing) / (3.0 * fall);
        let rises = nearing > if overhead { 0.3 } else { -0.25 };
        (is_pair && !drums && !waves && rises).then_some(two.hand)
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{PI, TAU};

    use super::*;

    /// How many knocks are seen in four seconds of a hand whose height and place aside are given.
    fn knocks(rate: f32, path: impl Fn(f32) -> (f32, f32)) -> usize {
        let (mut knocker, hand) = (Knocker::default(), Hand::new(1, Vec2::ZERO, Vec2::Y, 0.0));
        let steps = (0..(4.0 * rate) as u32).map(|frame| {
            let [then, now] = [frame, frame + 1].map(|frame| path(frame as f32 / rate - 0.5));
            let (rise, aside) = (now.0 - then.0, Vec2::X * (now.1 - then.1));
            Step {
                rise,
                nearing: rise,
                aside,
            }
        });
        steps
            .filter_map(|step| knocker.step(step, 1.0 / rate, hand, false))
            .count()
    }

    fn taps(count: f32, beat: f32, lift: f32) -> impl Fn(f32) -> (f32, f32) {
        move |time| {
            (
                lift * (PI * (time / beat).clamp(0.0, count)).sin().powi(2),
                0.0,
            )
        }
    }

    #[test]
    fn two_taps_are_a_knock_and_no_other_number_is() {
        for (rate, beat) in [(15.0, 0.36), (30.0, 0.2), (30.0, 0.42), (60.0, 0.3)] {
            for lift in [0.015, 0.05] {
                let seen = [1.0, 2.0, 3.0, 6.0].map(|count| knocks(rate, taps(count, beat, lift)));
                assert_eq!(seen, [0, 1, 0, 0], "{rate} {beat} {lift}");
            }
        }
    }

    #[test]
    fn waves_slow_pats_and_dealing_are_no_knock() {
        let swing = |time: f32| 0.02 * (TAU * (time / 0.35).clamp(0.0, 2.0)).sin();
        assert_eq!(knocks(30.0, |time| (swing(time), 0.0)), 0);
        assert_eq!(knocks(30.0, |time| (0.0, swing(time))), 0);
        assert_eq!(knocks(30.0, taps(2.0, 0.9, 0.04)), 0);
        let dealing = |time: f32| (taps(2.0, 0.35, 0.03)(time).0, 0.2 * time.clamp(0.0, 0.7));
        assert_eq!(knocks(30.0, dealing), 0);
    }
}
