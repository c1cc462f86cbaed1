//! Draws a frame only when something asks for one.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Context;
use bevy::prelude::*;
use bevy::window::{AppLifecycle, RequestRedraw, WindowResized, WindowScaleFactorChanged};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::EguiFullOutput;
use egui::ViewportId;
use pokar_screens::stage::Wake;

use super::frame::EachFrame;

/// Frames drawn after the window opens or changes, since egui learns its size and scale late.
const SETTLING_FRAMES: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(Duration::MAX);
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    });
    app.add_systems(Update, count_down.in_set(EachFrame::Sense))
        .add_systems(Update, set_alarm.in_set(EachFrame::Pace))
        .add_systems(Last, forget_redraw_requests);
}

#[derive(Resource)]
pub(super) struct Pacer {
    wake: Wake,
    /// Sets the alarm, in place of any that is set. `Duration::MAX` sets none.
    alarm: Sender<Duration>,
    /// How many more frames to draw unasked.
    owed: u32,
    /// Something in this frame has asked for the next.
    hurried: bool,
    at_rest: bool,
}

impl Pacer {
    pub(super) fn start(app: &App) -> anyhow::Result<Self> {
        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        // Sending fails only once the window has closed.
        let wake: Wake = Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
        let (alarm, delays) = mpsc::channel();
        let ring = wake.clone();
        let keep_time = move || {
            let mut delay = Duration::MAX;
            loop {
                delay = match delays.recv_timeout(delay) {
                    Ok(delay) => delay,
                    Err(RecvTimeoutError::Timeout) => {
                        ring();
                        Duration::MAX
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        };
        let thread = std::thread::Builder::new().name("pacer".to_owned());
        thread.spawn(keep_time).context("cannot start a thread")?;
        Ok(Self {
            wake,
            alarm,
            owed: SETTLING_FRAMES,
            hurried: false,
            at_rest: false,
        })
    }

    pub(super) fn wake(&self) -> Wake {
        self.wake.clone()
    }

    /// Asks for another frame straight after this one.
    pub(super) fn hurry(&mut self) {
        self.hurried = true;
    }

    /// Whether this is one of the first two frames since the window opened or changed.
    pub(super) fn is_opening(&self) -> bool {
        self.owed >= SETTLING_FRAMES - 2
    }

    /// Whether the last frame ended with nothing on the move.
    pub(super) fn is_at_rest(&self) -> bool {
        self.at_rest
    }
}

fn count_down(
    mut pacer: ResMut<Pacer>,
    mut lifecycle: MessageReader<AppLifecycle>,
    mut resized: MessageReader<WindowResized>,
    mut rescaled: MessageReader<WindowScaleFactorChanged>,
) {
    if resized.read().count() + rescaled.read().count() + lifecycle.read().count() > 0 {
        pacer.owed = SETTLING_FRAMES;
    }
    pacer.owed = pacer.owed.saturating_sub(1);
}

fn set_alarm(mut pacer: ResMut<Pacer>, output: Single<&EguiFullOutput>) {
    let hurried = std::mem::take(&mut pacer.hurried) || pacer.owed > 0;
    let egui = (output.0.as_ref()).and_then(|output| output.viewport_output.get(&ViewportId::ROOT));
    let delay = match egui {
        Some(egui) if !hurried => egui.repaint_delay,
        _ => Duration::ZERO,
    };
    pacer.at_rest = !delay.is_zero();
    // The thread lives as long as the sender.
    _ = pacer.alarm.send(delay);
}

/// bevy_egui asks for a frame at once even when egui wants one in a minute, so that a ticking clock
/// would keep the window drawing flat out. [`set_alarm`] honours the delay instead.
fn forget_redraw_requests(mut requests: ResMut<Messages<RequestRedraw>>) {
    requests.clear();
}
