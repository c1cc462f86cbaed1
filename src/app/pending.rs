//! Stands in for `launch::Launch` and `screens::Shell` until they exist.

use crate::stage::{Sensors, Stage, Wake};

pub(crate) struct Launch {
    pub window: Option<(u32, u32)>,
}

pub(super) struct Shell;

impl Shell {
    pub(super) fn new(_launch: Launch, _wake: Wake) -> Self {
        Self
    }

    pub(super) fn show(&mut self, _ui: &mut egui::Ui, _sensors: &Sensors) -> Stage {
        Stage::default()
    }
}
