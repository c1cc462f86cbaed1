//! Describes each frame in the file that `POKAR_PROBE` names, so that a test or a script can find
//! things in the real window.

use std::path::PathBuf;

use egui::{FullOutput, Rect};
use pokar_screens::stage::Sound;
use serde_json::{Value, json};

use super::render::{Drawing, Form};

/// How many sounds are remembered.
const SOUNDS: usize = 64;

pub(super) struct Probe {
    path: PathBuf,
    frames: u64,
    /// The kinds of the last few sounds.
    sounds: Vec<String>,
}

impl Probe {
    pub(super) fn from_environment() -> Option<Self> {
        Some(Self {
            path: std::env::var_os("POKAR_PROBE")?.into(),
            frames: 0,
            sounds: Vec::new(),
        })
    }

    pub(super) fn hear(&mut self, sound: Sound) {
        let kind = format!("{sound:?}").split(' ').take(1).collect();
        self.sounds.push(kind);
        self.sounds
            .drain(..self.sounds.len().saturating_sub(SOUNDS));
    }

    /// Rectangles are left, top, right and bottom in pixels. `chips` are in mat space.
    pub(super) fn write(
        &mut self,
        output: &FullOutput,
        captions: &[(String, Rect)],
        drawing: &Drawing,
        settled: bool,
    ) {
        let item = |text: &str, rect: [f32; 4], enabled: bool| json!({ "text": text, "rect": rect.map(|x| x * output.pixels_per_point), "enabled": enabled });
        let nodes = output
            .platform_output
            .accesskit_update
            .iter()
            .flat_map(|tree| &tree.nodes);
        let widgets = nodes.filter_map(|(_, node)| {
            let (text, rect) = (node.label().or(node.value())?, node.bounds()?);
            Some(item(
                text,
                [rect.x0, rect.y0, rect.x1, rect.y1].map(|x| x as f32),
                !node.is_disabled(),
            ))
        });
        let labels = captions
            .iter()
            .map(|(text, rect)| item(text, [rect.min.x, rect.min.y, rect.max.x, rect.max.y], true));

        let to_mat = drawing.vantage.as_ref().and_then(|vantage| vantage.to_mat);
        let chips = drawing
            .pieces
            .iter()
            .filter(|piece| piece.form == Form::Chips)
            .filter_map(|piece| {
                let scale = to_mat?.z_axis.length();
                let foot = (to_mat? * piece.at).to_array();
                Some(json!({ "foot": foot, "radius": scale, "height": scale * piece.height }))
            });

        self.frames += 1;
        let report = json!({
            "frame": self.frames,
            "settled": settled,
            "items": widgets.chain(labels).collect::<Value>(),
            "sounds": self.sounds,
            "chips": chips.collect::<Value>(),
        });
        // Renamed into place, so that a reader never sees half of it.
        let draft = self.path.with_added_extension("part");
        let written = std::fs::write(&draft, report.to_string());
        if let Err(error) = written.and_then(|()| std::fs::rename(&draft, &self.path))
            && self.frames == 1
        {
            tracing::warn!("cannot write {}: {error}", self.path.display());
        }
    }
}
