//! Hands the pointer's events on the table to [`Finger`], and reads pinches and the wheel.

use std::time::Duration;

use egui::{Context, Event, MouseWheelUnit, Order, PointerButton, Pos2};
use pokar_scene::{Finger, Gesture, Surface, Touch};
use pokar_screens::stage::Input;

/// The scale of one notch of a mouse wheel, and how many points of scrolling make a notch.
const NOTCH: f32 = 1.1;
const POINTS_PER_NOTCH: f32 = 50.0;

#[derive(Default)]
pub(super) struct Gestures {
    finger: Finger,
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
            surface.contains(at)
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

        for event in events {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    ..
                } => match bare(pos) {
                    true => self.finger.press(pos, surface, now),
                    false => self.finger.cancel(),
                },
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => {
                    self.finger.drag(pos, surface);
                    inputs.extend(self.finger.release(surface, now).and_then(input));
                }
                Event::PointerMoved(at) => self.finger.drag(at, surface),
                Event::PointerGone | Event::WindowFocused(false) => self.finger.lose(),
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
            self.finger.cancel();
            zoom *= if bare(pinch.start_pos) {
                pinch.zoom_delta
            } else {
                1.0
            };
        }
        self.touch = self.finger.take_touch(now);
        if let Some(wait) = self.finger.wait(now) {
            ctx.request_repaint_after(Duration::from_secs_f64(wait));
        }
        if zoom.is_normal() { zoom } else { 1.0 }
    }

    /// What a finger is doing to a stack.
    pub(super) fn touch(&self) -> Option<Touch> {
        self.touch
    }
}

fn input(gesture: Gesture) -> Option<Input> {
    Some(match gesture {
        Gesture::TappedSeat(seat) => Input::TappedSeat(seat),
        Gesture::DoubleTappedTable => Input::DoubleTappedTable,
        Gesture::SwipedDown => Input::SwipedDown,
        Gesture::PushedChips(seat) => Input::PushedChips(seat),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, RawInput, Rect, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
    use pokar_scene::SeatArea;

    use super::*;

    const STACK: Pos2 = pos2(200.0, 440.0);
    const FELT: Pos2 = pos2(80.0, 300.0);
    const BUTTON: Pos2 = pos2(320.0, 300.0);

    /// Plays events at the given times over a table with one seat and one button. Returns the
    /// inputs, the zoom and the last frame's touch.
    fn play(frames: Vec<(f64, Vec<Event>)>) -> (Vec<Input>, f32, Option<Touch>) {
        let free = Rect::from_min_size(Pos2::ZERO, vec2(400.0, 500.0));
        let seats = [SeatArea::new(
            3,
            Rect::from_center_size(STACK, vec2(80.0, 60.0)),
        )];
        let surface = Surface::new(free, &seats, Some(pos2(200.0, 250.0)));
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
    fn only_a_quick_stroke_down_the_bare_table_is_a_swipe() {
        assert_eq!(stroke(FELT, (10.0, 120.0), 0.2), [Input::SwipedDown]);
        assert_eq!(stroke(FELT, (10.0, 120.0), 2.0), []);
        assert_eq!(stroke(FELT, (0.0, -120.0), 0.2), []);
        assert_eq!(stroke(FELT, (120.0, 90.0), 0.2), []);
        assert_eq!(stroke(BUTTON, (0.0, 120.0), 0.2), []);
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
            (1.1, vec![touch(1, TouchPhase::Start, up)]),
            (
                1.2,
                vec![touch(0, TouchPhase::Move, down), Event::PointerMoved(down)],
            ),
            (
                1.3,
                vec![touch(0, TouchPhase::End, down), button(down, false)],
            ),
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
