//! The table's sounds.

mod synth;

use pokar_device::Speaker;
use pokar_screens::stage::Sound;

#[derive(Default)]
pub(super) struct Sounds {
    speaker: Speaker,
    /// How many have been played. It seeds the next, so that no two are quite alike.
    played: u64,
}

impl Sounds {
    pub(super) fn play(&mut self, sound: Sound) {
        self.played += 1;
        let seed = self.played;
        self.speaker
            .play(move |rate| synth::render(sound, rate, seed));
    }
}
