//! Keeps a tap meant for one set of buttons from landing on the next.

use egui::Context;
use pokar_seat::Moment;
use pokar_table::View;

/// How long new buttons ignore taps. A reaction takes about 0.25 s, so a tap sooner than this was
/// aimed at what stood there before.
const PAUSE_SECONDS: f64 = 0.35;

#[derive(Default)]
pub(super) struct Guard {
    /// The moment, and whether the host was standing in for a player.
    seen: Option<(Moment, bool)>,
    since: f64,
    /// A finger that came down too early was still down in the last frame.
    early_press: bool,
}

impl Guard {
    /// Begins the pause again, as when a sheet opens or closes.
    pub(super) fn restart(&mut self) {
        self.seen = None;
    }

    /// Whether the buttons have meant the same for long enough. If not, asks for a frame then.
    pub(super) fn settled(&mut self, ctx: &Context, view: &View, standing_in: bool) -> bool {
        let now = ctx.input(|input| input.time);
        let seen = Some((Moment::of(view), standing_in));
        if seen != self.seen {
            (self.seen, self.since) = (seen, now);
        }
        let left = self.since + PAUSE_SECONDS - now;
        if left > 0.0 {
            ctx.request_repaint_after_secs(left as f32);
        }
        let pressed_at = ctx.input(|input| input.pointer.press_start_time());
        let early_press = pressed_at.is_some_and(|time| time < self.since + PAUSE_SECONDS);
        // Its tap would count in the frame in which it lifts, so that frame is guarded too.
        let lifted = std::mem::replace(&mut self.early_press, early_press) && pressed_at.is_none();
        if lifted {
            ctx.request_repaint();
        }
        left <= 0.0 && !early_press && !lifted
    }
}
