//! Plays the sounds that the screens ask for, and those of the chips' motion.

use bevy::prelude::*;
use pokar_device::Speaker;
use pokar_scene::{Sound, synthesise};
use pokar_screens::stage::Request;

use super::frame::{AfterScreens, EachPass};
use super::platform::Platform;
use super::scene::Arranged;
use super::screens::Staged;

/// A sound has gone to the speaker.
#[derive(Message)]
pub(super) struct Played(pub Sound);

#[derive(Resource, Default)]
struct Sounds {
    speaker: Speaker,
    /// How many have been played. It seeds the next, so that no two are quite alike.
    played: u64,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sounds>()
        .add_message::<Played>()
        .add_systems(AfterScreens, play.in_set(EachPass::Follow));
}

fn play(
    mut sounds: ResMut<Sounds>,
    staged: Res<Staged>,
    arranged: Res<Arranged>,
    platform: NonSend<Platform>,
    mut played: MessageWriter<Played>,
) {
    if staged.muted || !platform.is_in_front() {
        return;
    }
    let asked = staged.requests.iter().filter_map(|request| match request {
        Request::Play(sound) => Some(sound),
        _ => None,
    });
    let of_chips = arranged.0.iter().flat_map(|shown| &shown.scene.sounds);
    for &sound in asked.chain(of_chips) {
        sounds.played += 1;
        let seed = sounds.played;
        (sounds.speaker).play(move |rate| synthesise(sound, rate, seed));
        played.write(Played(sound));
    }
}
