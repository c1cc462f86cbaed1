//! Runs the camera's pipeline for the screens, and puts its picture in the window.

use bevy::prelude::*;
use pokar_scene::PictureArea;
use pokar_screens::stage::{Backdrop, CameraChoice, CameraState, Input, Request};
use pokar_seat::lookout::Seating;
use pokar_sight::{Pipeline, Reception};

use super::frame::{AfterScreens, EachFrame, EachPass};
use super::pacing::Pacer;
use super::platform::Platform;
use super::render::Drawing;
use super::scene::{Arranged, Outlook};
use super::screens::{Launched, Sensed, Staged};

pub(super) fn plugin(app: &mut App) {
    let data = app.world().resource::<Launched>().data.clone();
    let wake = app.world().resource::<Pacer>().wake();
    app.insert_non_send(Pipeline::new(data, move || wake()))
        .add_systems(Update, take_findings.in_set(EachFrame::Sense))
        .add_systems(
            AfterScreens,
            (
                aim.in_set(EachPass::Obey),
                place_picture.in_set(EachPass::Picture),
                tell_the_screens.in_set(EachPass::Follow),
            ),
        );
}

fn take_findings(
    mut pipeline: NonSendMut<Pipeline>,
    mut sensed: ResMut<Sensed>,
    mut drawing: ResMut<Drawing>,
) {
    let findings = pipeline.poll();
    if let Reception::Showing(glance) = pipeline.reception()
        && findings.fresh
    {
        drawing.frame = glance.frame.clone();
        drawing.arms = glance.arms.clone();
        drawing.frame_number += 1;
    }
    sensed.watched = match pipeline.reception() {
        Reception::Showing(glance) if glance.arms.is_some() => Some(glance.watched.clone()),
        _ => None,
    };
    sensed.outline = match pipeline.reception() {
        Reception::Showing(glance) => glance.outline.zip(Some(glance.frame.width() as f32)),
        _ => None,
    };
    sensed.pictures.extend(findings.pictures);
    sensed.has_picture = pipeline.has_picture();
    if let Some(cameras) = findings.cameras {
        let choices = cameras.into_iter().map(|camera| CameraChoice {
            id: camera.index.to_string(),
            name: camera.name,
        });
        sensed.cameras = choices.collect();
    }
    sensed.inputs.extend(findings.code.map(Input::Scanned));
    sensed.cards.extend(findings.cards);
    sensed.deck = pipeline.deck();
}

fn aim(mut pipeline: NonSendMut<Pipeline>, staged: Res<Staged>, platform: NonSend<Platform>) {
    for request in &staged.requests {
        match request {
            Request::ListCameras => pipeline.list_cameras(),
            Request::RetryCamera => pipeline.close_camera(),
            Request::TeachCard(card) => pipeline.teach(*card),
            Request::ForgetDeck => pipeline.forget_deck(),
            Request::LearnPicture(corners) => pipeline.learn_picture(*corners),
            Request::ForgetPicture => pipeline.forget_picture(),
            _ => {}
        }
    }
    let allowed = platform.is_in_front() && staged.backdrop != Backdrop::Mat;
    let camera = staged.camera.as_deref().filter(|_| allowed);
    pipeline.direct(&staged.mimes);
    pipeline.aim(camera, staged.quarry());
    pipeline.hold(staged.holds_frame);
}

fn place_picture(
    pipeline: NonSend<Pipeline>,
    staged: Res<Staged>,
    mut drawing: ResMut<Drawing>,
    mut outlook: ResMut<Outlook>,
) {
    if let Reception::Showing(glance) = pipeline.reception() {
        let area = match staged.backdrop {
            Backdrop::Table => PictureArea::filling(&glance.frame, staged.free()),
            _ => PictureArea::new(&glance.frame, staged.free()),
        };
        drawing.picture = Some(area);
        outlook.sighted = glance.sighting.map(|sighting| (sighting, area.to_window));
    } else {
        (drawing.picture, outlook.sighted) = (None, None);
        outlook.onlooker.let_go();
    }
}

fn tell_the_screens(
    pipeline: NonSend<Pipeline>,
    staged: Res<Staged>,
    drawing: Res<Drawing>,
    outlook: Res<Outlook>,
    arranged: Res<Arranged>,
    mut sensed: ResMut<Sensed>,
    mut pacer: ResMut<Pacer>,
) {
    let state = match pipeline.reception() {
        Reception::Starting => CameraState::Starting,
        Reception::Failed(message) => CameraState::Failed(message.clone()),
        Reception::Showing(_) if staged.backdrop == Backdrop::Scan => CameraState::Scanning,
        Reception::Showing(_) if outlook.onlooker.on_anchor() => CameraState::Tracking,
        Reception::Showing(_) => CameraState::Searching,
        _ => CameraState::Off,
    };
    let picture = (drawing.picture.map(|area| area.whole))
        .filter(|_| matches!(staged.backdrop, Backdrop::Cards | Backdrop::Picture));
    if state != sensed.camera || (picture.is_some() && sensed.picture.is_none()) {
        pacer.hurry();
    }
    sensed.seating = (arranged.0.as_ref()).and_then(|shown| Seating::of(&shown.scene));
    (sensed.camera, sensed.picture) = (state, picture);
}
