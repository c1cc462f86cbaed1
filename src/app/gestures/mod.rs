//! Turns what a finger does on the table into inputs for the screens, a zoom, and chips in hand.

mod recogniser;

use bevy::prelude::*;
use pokar_scene::Surface;

use self::recogniser::Gestures;
use super::frame::{BeforeScreens, ThisFrame};
use super::scene::{Arranged, Finger, Outlook};
use super::screens::Sensed;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BeforeScreens, read_gestures);
}

/// The finger aims at the table as it was last drawn.
fn read_gestures(
    mut gestures: Local<Gestures>,
    frame: Res<ThisFrame>,
    arranged: Res<Arranged>,
    mut sensed: ResMut<Sensed>,
    mut outlook: ResMut<Outlook>,
    mut finger: ResMut<Finger>,
) {
    let Some(shown) = &arranged.0 else { return };
    let surface = Surface::new(shown.free, &shown.scene.seat_areas, shown.scene.middle);
    let zoom = gestures.read(&frame.egui, &surface, frame.now, &mut sensed.inputs);
    outlook.onlooker.zoom(zoom);
    finger.0 = gestures.touch();
}
