//! Describes each frame in the file that `POKAR_PROBE` names, so that a test or a script can find
//! things in the real window.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use bevy::render::{Extract, ExtractSchedule, Render, RenderApp, RenderSystems};
use bevy_egui::EguiFullOutput;
use egui::{FullOutput, Rect};
use pokar_plumbing::{Readers, replace_file};
use serde_json::{Value, json};

use super::frame::{EachFrame, ThisFrame};
use super::pacing::Pacer;
use super::render::Drawing;
use super::scene::Arranged;
use super::sound::Played;

/// How many sounds are remembered.
const SOUNDS: usize = 64;

/// The frame that is being drawn. Rectangles are left, top, right and bottom in pixels.
#[derive(Resource, Default)]
struct Description(Value);

/// Writes each description once its frame has been drawn, so that a screenshot taken then shows it.
#[derive(Resource)]
struct Probe {
    path: PathBuf,
    frames: u64,
    pending: Option<Value>,
}

pub(super) fn plugin(app: &mut App) {
    let Some(path) = std::env::var_os("POKAR_PROBE") else {
        return;
    };
    app.init_resource::<Description>()
        .add_systems(Update, list_widgets.in_set(EachFrame::Sense))
        .add_systems(Update, describe.in_set(EachFrame::Describe));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .insert_resource(Probe {
                path: path.into(),
                frames: 0,
                pending: None,
            })
            .add_systems(ExtractSchedule, fetch)
            .add_systems(Render, publish.in_set(RenderSystems::Cleanup));
    }
}

fn list_widgets(frame: Res<ThisFrame>) {
    frame.egui.enable_accesskit();
}

fn describe(
    mut description: ResMut<Description>,
    mut sounds: Local<Vec<String>>,
    mut played: MessageReader<Played>,
    output: Single<&EguiFullOutput>,
    arranged: Res<Arranged>,
    drawing: Res<Drawing>,
    pacer: Res<Pacer>,
) {
    let kind = |Played(sound): &Played| format!("{sound:?}").split(' ').take(1).collect();
    sounds.extend(played.read().map(kind));
    let forgotten = sounds.len().saturating_sub(SOUNDS);
    sounds.drain(..forgotten);

    let Some(output) = &output.0 else { return };
    let captions = arranged.0.as_ref().map_or(&[][..], |shown| &shown.captions);
    description.0 = json!({
        "settled": pacer.is_at_rest(),
        "filming": drawing.picture.is_some(),
        "items": items(output, captions),
        "sounds": *sounds,
        "chips": drawing.chips(),
    });
}

/// The widgets, and then the labels on the table.
fn items(output: &FullOutput, captions: &[(String, Rect)]) -> Value {
    let item = |text: &str, rect: [f32; 4], enabled: bool| {
        let rect = rect.map(|x| x * output.pixels_per_point);
        json!({ "text": text, "rect": rect, "enabled": enabled })
    };
    let trees = output.platform_output.accesskit_update.iter();
    let widgets = trees.flat_map(|tree| &tree.nodes).filter_map(|(_, node)| {
        let (text, rect) = (node.label().or(node.value())?, node.bounds()?);
        let rect = [rect.x0, rect.y0, rect.x1, rect.y1].map(|x| x as f32);
        Some(item(text, rect, !node.is_disabled()))
    });
    let labels = captions
        .iter()
        .map(|(text, rect)| item(text, [rect.min.x, rect.min.y, rect.max.x, rect.max.y], true));
    widgets.chain(labels).collect()
}

fn fetch(mut probe: ResMut<Probe>, description: Extract<Res<Description>>) {
    probe.pending = description.0.is_object().then(|| description.0.clone());
}

fn publish(mut probe: ResMut<Probe>, device: Res<RenderDevice>) {
    if let Some(report) = probe.pending.take() {
        // An error means that the GPU is lost, which ends the app by another way.
        _ = device.poll(PollType::wait_indefinitely());
        probe.write(report);
    }
}

impl Probe {
    fn write(&mut self, mut report: Value) {
        self.frames += 1;
        report["frame"] = self.frames.into();
        let written = replace_file(&self.path, report.to_string().as_bytes(), Readers::Usual);
        if let Err(error) = written
            && self.frames == 1
        {
            tracing::warn!("cannot write {}: {error}", self.path.display());
        }
    }
}
