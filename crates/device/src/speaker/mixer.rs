//! Adds clips together.

use std::collections::VecDeque;

/// The samples that are still to be played.
#[derive(Default)]
pub(super) struct Mixer {
    ahead: VecDeque<f32>,
    /// How many samples have been played since the last clip ended.
    silence: usize,
}

impl Mixer {
    /// Starts a clip with the next sample.
    pub(super) fn add(&mut self, clip: &[f32]) {
        self.ahead.resize(self.ahead.len().max(clip.len()), 0.0);
        for (sum, sample) in self.ahead.iter_mut().zip(clip) {
            *sum += sample;
        }
        self.silence = 0;
    }

    pub(super) fn next_sample(&mut self) -> f32 {
        let sample = self.ahead.pop_front();
        self.silence = self.silence.saturating_add(usize::from(sample.is_none()));
        sample.map_or(0.0, |sample| sample.clamp(-1.0, 1.0))
    }

    pub(super) fn silence(&self) -> usize {
        self.silence
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clips_overlap_without_overflowing_and_silence_is_counted_from_their_end() {
        let mut mixer = Mixer::default();
        mixer.add(&[0.25, 0.25, 0.75]);
        assert_eq!(mixer.next_sample(), 0.25);
        mixer.add(&[0.5, 0.5, -0.5]);
        let played = [(); 5].map(|()| mixer.next_sample());
        assert_eq!(played, [0.75, 1.0, -0.5, 0.0, 0.0]);
        assert_eq!(mixer.silence(), 2);
        mixer.add(&[0.5]);
        assert_eq!(mixer.silence(), 0);
    }
}
