//! Reads taps, strokes and pinches on the table.
//!
//! It works from the raw events, so that a gesture is the same however few frames it spans.

use std::time::Duration;

use egui::{Context, Event, MouseWheelUnit, Order, PointerButton, Pos2, Rect};
use pokar_scene::{SeatArea, Touch};
use pokar_screens::stage::Input;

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
/// The scale of one notch of a mouse wheel, and how many points of scrolling make a notch.
const NOTCH: f32 = 1.1;
const POINTS_PER_NOTCH: f32 = 50.0;

/// The table as it was last drawn.
pub(super) struct Surface<'a> {
    pub free: Rect,
    pub seat_areas: &'a [SeatArea],
    pub middle: Option<Pos2>,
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
}

#[derive(Default)]
pub(super) struct Gestures {
    press: Option<Press>,
    /// Where and when the bare table was last tapped.
    tap: Option<(Pos2, f64)>,
    touch: Option<Touch>,
}

impl Gestures {
    /// Adds this pass's gestures to `inputs`, and returns the factor by which to scale the scene.
    pub(super) fn read(
        &mut self,
        ctx: &Context,
        surface: &Surface,
        now: f64,
        inputs: &mut Vec<Input>,
    ) -> f32 {
        let bare = |at: Pos2| {
            surface.free.contains(at)
                && ctx
                    .layer_id_at(at)
                    .is_none_or(|layer| layer.order == Order::Background)
                && !ctx
                    .interactive_rects_last_pass()
                    .iter()
                    .any(|widget| widget.contains(at))
        };
        let (events, pointer, pinch) = ctx.input(|input| {
            (
                input.events.clone(),
                input.pointer.latest_pos(),
                input.multi_touch(),
            )
        });
        let mut zoom = 1.0;
        self.touch = None;
        for event in events {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    ..
                } => {
                    let seat = surface
                        .seat_areas
                        .iter()
                        .find(|area| area.rect.contains(pos));
                    let seat = seat.map(|area| area.seat);
                    self.press = bare(pos).then_some(Press {
                        from: pos,
                        at: pos,
                        began: now,
                        seat,
                        strayed: false,
                        rubbed: false,
                        carried: false,
                    });
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => {
                    self.drag(pos, surface);
                    inputs.extend(self.release(surface, now));
                }
                Event::PointerMoved(at) => self.drag(at, surface),
                Event::PointerGone | Event::WindowFocused(false) => self.press = None,
                Event::Zoom(factor) if pointer.is_some_and(bare) => zoom *= factor,
                Event::MouseWheel { unit, delta, .. } if pointer.is_some_and(bare) => {
                    let per_notch = if unit == MouseWheelUnit::Point {
                        POINTS_PER_NOTCH
                    } else {
                        1.0
                    };
                    zoom *= NOTCH.powf(delta.y / per_notch);
                }
                _ => {}
            }
        }
        if let Some(pinch) = pinch {
            (self.press, self.tap) = (None, None);
            zoom *= if bare(pinch.start_pos) {
                pinch.zoom_delta
            } else {
                1.0
            };
        }
        self.feel(ctx, now);
        if zoom.is_normal() { zoom } else { 1.0 }
    }

    /// What a finger is doing to a stack.
    pub(super) fn touch(&self) -> Option<Touch> {
        self.touch
    }

    /// Works out the touch of a finger that is still down.
    fn feel(&mut self, ctx: &Context, now: f64) {
        let Some(press) = &self.press else { return };
        let Some(seat) = press.seat else { return };
        let wait = press.began + TAP_SECONDS - now;
        if press.strayed && !press.rubbed {
            self.touch = Some(Touch::Carry(seat, press.at));
        } else if press.rubbed || wait < 0.0 {
            self.touch = Some(Touch::Riffle(seat));
        } else {
            // A finger that lies still sends no event.
            ctx.request_repaint_after(Duration::from_secs_f64(wait));
        }
    }

    fn drag(&mut self, at: Pos2, surface: &Surface) {
        let Some(press) = &mut self.press else { return };
        press.at = at;
        let length = at.distance(press.from);
        press.strayed |= length > SLOP;
        if let Some((seat, middle)) = press.seat.zip(surface.middle) {
            let (ahead, astray) = press.progress(middle);
            press.carried |= ahead > RUB_LENGTH && ahead > astray;
            press.rubbed |= length > RUB_LENGTH && ahead < astray && !press.carried;
            // A rub may begin and end between two frames.
            self.touch = press.rubbed.then_some(Touch::Riffle(seat));
        }
    }

    fn release(&mut self, surface: &Surface, now: f64) -> Option<Input> {
        let press = self.press.take()?;
        let (from, at, began) = (press.from, press.at, press.began);
        let last_tap = self.tap.take();
        match (press.seat, press.strayed) {
            _ if press.rubbed => None,
            (_, false) if now - began > TAP_SECONDS => None,
            (Some(seat), false) => Some(Input::TappedSeat(seat)),
            (None, false) => {
                let second = last_tap.is_some_and(|(last, time)| {
                    began - time < DOUBLE_TAP_SECONDS && last.distance(at) < DOUBLE_TAP_SPREAD
                });
                self.tap = (!second).then_some((at, now));
                second.then_some(Input::DoubleTappedTable)
            }
            (Some(seat), true) => {
                let middle = surface.middle?;
                let (ahead, astray) = press.progress(middle);
                let pushed = ahead > PUSH_LENGTH.min(middle.distance(from) / 2.0) && ahead > astray;
                (pushed && surface.free.contains(at)).then_some(Input::PushedChips(seat))
            }
            (None, true) => {
                let stroke = at - from;
                let away = -stroke.y > SWIPE_LENGTH && -stroke.y > 1.5 * stroke.x.abs();
                (away && now - began < SWIPE_SECONDS).then_some(Input::SwipedAway)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, RawInput, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};

    use super::*;

    const STACK: Pos2 = pos2(200.0, 440.0);
    const FELT: Pos2 = pos2(80.0, 300.0);
    const BUTTON: Pos2 = pos2(320.0, 300.0);

    /// Plays events at the given times over a table with one seat and one button. Returns the
    /// inputs, the zoom and the last frame's touch.
    fn play(frames: Vec<(f64, Vec<Event>)>) -> (Vec<Input>, f32, Option<Touch>) {
        let surface = Surface {
            free: Rect::from_min_size(Pos2::ZERO, vec2(400.0, 500.0)),
            seat_areas: &[SeatArea::new(
                3,
                Rect::from_center_size(STACK, vec2(80.0, 60.0)),
            )],
            middle: Some(pos2(200.0, 250.0)),
        };
        let (ctx, mut gestures, mut inputs, mut zoom) =
            (Context::default(), Gestures::default(), vec![], 1.0);
        for (now, events) in [(0.0, Vec::new())].into_iter().chain(frames) {
            let output = ctx.run_ui(
                RawInput {
                    events,
                    ..RawInput::default()
                },
                |ui| {
                    zoom *= gestures.read(ui.ctx(), &surface, now, &mut inputs);
                    ui.allocate_rect(
                        Rect::from_center_size(BUTTON, vec2(48.0, 48.0)),
                        egui::Sense::click(),
                    );
                },
            );
            output.drop_without_applying_deltas();
        }
        (inputs, zoom, gestures.touch())
    }

    fn button(pos: Pos2, pressed: bool) -> Event {
        Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }
    }

    fn stroke(from: Pos2, by: (f32, f32), seconds: f64) -> Vec<Input> {
        let to = from + vec2(by.0, by.1);
        play(vec![
            (1.0, vec![button(from, true)]),
            (1.0 + seconds, vec![button(to, false)]),
        ])
        .0
    }

    fn taps(at: Pos2, times: &[f64]) -> Vec<Input> {
        play(
            times
                .iter()
                .map(|&time| (time, vec![button(at, true), button(at, false)]))
                .collect(),
        )
        .0
    }

    #[test]
    fn only_two_quick_taps_on_the_bare_table_are_a_double_tap() {
        assert_eq!(taps(FELT, &[1.0, 1.2, 1.4]), [Input::DoubleTappedTable]);
        assert_eq!(taps(FELT, &[1.0, 2.0]), []);
        assert_eq!(taps(BUTTON, &[1.0, 1.2]), []);
        assert_eq!(taps(pos2(80.0, 600.0), &[1.0, 1.2]), []);
        assert_eq!(
            taps(STACK, &[1.0, 1.2]),
            [Input::TappedSeat(3), Input::TappedSeat(3)]
        );
    }

    #[test]
    fn only_a_quick_stroke_up_the_bare_table_is_a_swipe() {
        assert_eq!(stroke(FELT, (10.0, -120.0), 0.2), [Input::SwipedAway]);
        assert_eq!(stroke(FELT, (10.0, -120.0), 2.0), []);
        assert_eq!(stroke(FELT, (0.0, 120.0), 0.2), []);
        assert_eq!(stroke(FELT, (120.0, -90.0), 0.2), []);
        assert_eq!(stroke(BUTTON, (0.0, -120.0), 0.2), []);
    }

    #[test]
    fn chips_are_pushed_towards_the_middle_at_any_speed() {
        assert_eq!(stroke(STACK, (10.0, -100.0), 3.0), [Input::PushedChips(3)]);
        assert_eq!(stroke(STACK, (0.0, -25.0), 0.2), []);
        assert_eq!(stroke(STACK, (150.0, -60.0), 0.2), []);
    }

    #[test]
    fn holding_or_rubbing_a_stack_riffles_it_and_makes_no_move() {
        let riffle = Some(Touch::Riffle(3));
        let hold = |at, until| play(vec![(1.0, vec![button(at, true)]), (until, vec![])]).2;
        assert_eq!(
            [hold(STACK, 1.3), hold(STACK, 1.6), hold(FELT, 1.6)],
            [None, riffle, None]
        );
        assert_eq!(stroke(STACK, (0.0, 0.0), 0.6), []);

        let (aside, ahead) = (STACK + vec2(30.0, 0.0), STACK - vec2(0.0, 100.0));
        let through = |first, then| {
            let moves = [first, then].map(Event::PointerMoved);
            let events = [&[button(STACK, true)][..], &moves, &[button(then, false)]];
            let (inputs, _, touch) = play(vec![(1.0, events.concat())]);
            (inputs, touch)
        };
        assert_eq!(through(aside, ahead), (vec![], riffle));
        assert_eq!(through(ahead, aside), (vec![], None));
    }

    #[test]
    fn a_pinch_scales_and_is_no_swipe() {
        let touch = |id, phase, pos| Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(id),
            phase,
            pos,
            force: None,
        };
        let (up, down) = (FELT - vec2(0.0, 100.0), FELT + vec2(0.0, 100.0));
        let (inputs, zoom, _) = play(vec![
            (
                1.0,
                vec![touch(0, TouchPhase::Start, FELT), button(FELT, true)],
            ),
            (1.1, vec![touch(1, TouchPhase::Start, down)]),
            (
                1.2,
                vec![touch(0, TouchPhase::Move, up), Event::PointerMoved(up)],
            ),
            (1.3, vec![touch(0, TouchPhase::End, up), button(up, false)]),
        ]);
        assert_eq!(inputs, []);
        assert!((zoom - 2.0).abs() < 1e-3, "{zoom}");
    }

    #[test]
    fn the_wheel_scales_over_the_table_only() {
        let wheel = |at| {
            let (unit, delta) = (MouseWheelUnit::Line, vec2(0.0, 1.0));
            let turn = Event::MouseWheel {
                unit,
                delta,
                phase: TouchPhase::Move,
                modifiers: Modifiers::NONE,
            };
            play(vec![(1.0, vec![Event::PointerMoved(at), turn])]).1
        };
        assert_eq!((wheel(FELT), wheel(BUTTON)), (NOTCH, 1.0));
    }
}
