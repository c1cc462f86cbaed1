//! Draws a frame only when something asks for one.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Context;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use pokar_screens::stage::Wake;

pub(super) struct Pacer {
    wake: Wake,
    /// Sets the alarm, in place of any that is set.
    alarm: Sender<Duration>,
}

impl Pacer {
    pub(super) fn new(app: &mut App) -> anyhow::Result<Self> {
        let mode = UpdateMode::reactive_low_power(Duration::MAX);
        app.insert_resource(WinitSettings {
            focused_mode: mode,
            unfocused_mode: mode,
        });
        app.add_systems(Last, forget_redraw_requests);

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
        Ok(Self { wake, alarm })
    }

    pub(super) fn wake(&self) -> Wake {
        self.wake.clone()
    }

    /// Asks for the next frame no later than this. `Duration::MAX` asks for none.
    pub(super) fn draw_after(&self, delay: Duration) {
        // The thread lives as long as the sender.
        _ = self.alarm.send(delay);
    }
}

/// bevy_egui asks for a frame at once even when egui wants one in a minute, so that a ticking clock
/// would keep the window drawing flat out. [`Pacer::draw_after`] honours the delay instead.
fn forget_redraw_requests(mut requests: ResMut<Messages<RequestRedraw>>) {
    requests.clear();
}
