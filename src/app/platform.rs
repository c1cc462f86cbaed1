//! What only a phone can do. On a desktop each of these does nothing.

use bevy::window::Window;

use crate::stage::{Input, Request, Sensors, Wake};

/// Makes the window suit the device before it opens.
pub(super) fn adapt_window(window: Window) -> Window {
    window
}

/// The device's services. Its methods run on the main thread, once a frame.
pub(super) struct Platform;

impl Platform {
    /// `wake` asks for a frame, as when a dialog has been answered.
    pub(super) fn new(_wake: Wake) -> Self {
        Self
    }

    /// Fills in the safe area and the kind of device, and adds any [`Input::Text`].
    pub(super) fn sense(&mut self, _sensors: &mut Sensors, _pixels_per_point: f32) {}

    pub(super) fn keep_awake(&mut self, _awake: bool) {}

    /// Serves [`Request::Buzz`], [`Request::Share`] and [`Request::AskText`]. The answer, if there
    /// is one already, reaches the screens in the next frame.
    pub(super) fn serve(&mut self, request: &Request) -> Option<Input> {
        matches!(request, Request::AskText { .. }).then_some(Input::Text(None))
    }
}
