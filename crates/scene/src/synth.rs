//! Makes each sound from decaying tones and filtered noise. Times are seconds from its start.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;

use crate::{RIFFLE_SECONDS, SLIDE_SECONDS, Sound};

/// One way in which a struck thing rings: hertz, seconds to fall by a factor of e, and loudness.
struct Mode(f32, f32, f32);

/// Clay is bright, and hardly rings.
const CLAY: [Mode; 5] = [
    Mode(1450.0, 0.004, 0.35),
    Mode(2650.0, 0.007, 0.8),
    Mode(4100.0, 0.008, 1.0),
    Mode(6300.0, 0.005, 0.6),
    Mode(8900.0, 0.003, 0.35),
];
/// A pile set down on cloth.
const FELT: [Mode; 2] = [Mode(170.0, 0.018, 1.0), Mode(390.0, 0.009, 0.6)];
/// Knuckles on a table. The upper modes are for a phone, which plays nothing under 400 Hz.
const WOOD: [Mode; 5] = [
    Mode(135.0, 0.03, 1.0),
    Mode(250.0, 0.022, 0.8),
    Mode(470.0, 0.014, 0.7),
    Mode(830.0, 0.008, 0.5),
    Mode(1600.0, 0.004, 0.3),
];

/// A small bell, which must carry over the talk at the table.
const BRASS: [Mode; 3] = [
    Mode(880.0, 0.09, 1.0),
    Mode(1760.0, 0.07, 0.4),
    Mode(2430.0, 0.05, 0.3),
];

/// When sliding chips arrive. They slow down, so they seem to be there before the slide ends.
const LANDING: f32 = 0.75 * SLIDE_SECONDS as f32;

/// A sound as mono samples from -1 to 1, at `rate` hertz. Each `seed` gives another playing of it.
pub fn synthesise(sound: Sound, rate: u32, seed: u64) -> Vec<f32> {
    let mut clip = Clip {
        samples: Vec::new(),
        rate: rate as f32,
        random: Rng::with_seed(seed),
    };
    match sound {
        Sound::Bet { blinds } => {
            clip.strike(0.0, &CLAY, 1.0, 0.15);
            clip.set_down(LANDING, clicks(blinds));
        }
        Sound::Sweep { blinds } => {
            clip.rub(0.0..LANDING + 0.05, 900.0, 0.1);
            clip.clatter(0.08..LANDING + 0.1, 3 + clicks(blinds), 0.3);
        }
        Sound::Win { blinds } => {
            clip.rub(0.0..LANDING, 700.0, 0.12);
            clip.clatter(0.03..LANDING, clicks(blinds), 0.2);
            for pile in 0..3 {
                clip.set_down(LANDING + 0.13 * pile as f32, clicks(blinds) / 2 + 1);
            }
        }
        Sound::Knock => {
            let gap = clip.around(0.14, 0.1);
            clip.strike(0.0, &WOOD, 1.0, 0.7);
            clip.strike(gap, &WOOD, 1.04, 0.55);
        }
        Sound::Fold => {
            clip.rub(0.0..0.2, 3200.0, 0.25);
            clip.rub(0.07..0.3, 2200.0, 0.2);
            clip.strike(0.22, &FELT, 1.6, 0.1);
        }
        Sound::Bell => {
            for (at, pitch) in [(0.0, 1.0), (0.17, 1.26), (0.34, 1.5)] {
                clip.strike(at, &BRASS, pitch, 0.8);
            }
        }
        Sound::Riffle { chips } => clip.riffle(chips),
    }
    // Clicks that fall together are rounded off, and not clipped.
    clip.samples.into_iter().map(f32::tanh).collect()
}

/// How many clicks an amount is worth: one for a small blind, and more with each doubling.
fn clicks(blinds: u64) -> usize {
    (1 + 3 * blinds.max(1).ilog2() as usize / 2).min(14)
}

struct Clip {
    samples: Vec<f32>,
    rate: f32,
    random: Rng,
}

impl Clip {
    /// `value`, off by up to a `share` of itself.
    fn around(&mut self, value: f32, share: f32) -> f32 {
        value * (1.0 + share * (2.0 * self.random.f32() - 1.0))
    }

    /// Adds `wave`, which is given the time since `span` began.
    fn add(&mut self, span: Range<f32>, mut wave: impl FnMut(f32, &mut Rng) -> f32) {
        let [start, end] = [span.start, span.end].map(|time| (time * self.rate) as usize);
        self.samples.resize(self.samples.len().max(end), 0.0);
        for (index, sample) in self.samples[start..end].iter_mut().enumerate() {
            *sample += wave(index as f32 / self.rate, &mut self.random);
        }
    }

    /// One blow. Each sounds a little different, as it would land on another spot.
    fn strike(&mut self, at: f32, modes: &[Mode], pitch: f32, loudness: f32) {
        let pitch = self.around(pitch, 0.06);
        let share = loudness / modes.iter().map(|mode| mode.2).sum::<f32>();
        for &Mode(hertz, decay, weight) in modes {
            let hertz = self.around(hertz * pitch, 0.04);
            let level = self.around(share * weight, 0.4);
            if hertz < 0.45 * self.rate {
                let ring = |time: f32| (TAU * hertz * time).sin() * (-time / decay).exp();
                self.add(at..at + 7.0 * decay, |time, _| level * ring(time));
            }
        }
        self.add(at..at + 0.005, |time, random| {
            0.3 * loudness * (2.0 * random.f32() - 1.0) * (-time / 0.0007).exp()
        });
    }

    /// Something drawn over cloth: noise around `hertz` that swells and fades.
    fn rub(&mut self, span: Range<f32>, hertz: f32, loudness: f32) {
        let length = span.end - span.start;
        let follow = |hertz: f32| 1.0 - (-TAU * hertz / self.rate).exp();
        let (quick, slow) = (follow(1.5 * hertz), follow(0.5 * hertz));
        // White noise has less in a given band, the higher the sample rate.
        let loudness = loudness * (self.rate / (12.0 * hertz)).sqrt();
        let (mut soft, mut softer, mut rumble) = (0.0, 0.0, 0.0);
        self.add(span, |time, random| {
            soft += quick * (2.0 * random.f32() - 1.0 - soft);
            softer += quick * (soft - softer);
            rumble += slow * (softer - rumble);
            loudness * (softer - rumble) * (1.0 - (TAU * time / length).cos())
        });
    }

    /// Chips that jostle one another.
    fn clatter(&mut self, span: Range<f32>, count: usize, loudness: f32) {
        for _ in 0..count {
            let at = span.start + (span.end - span.start) * self.random.f32();
            let (pitch, loudness) = (self.around(1.0, 0.15), self.around(loudness, 0.6));
            self.strike(at, &CLAY, pitch, loudness);
        }
    }

    /// A pile that lands, and its chips settling one on another.
    fn set_down(&mut self, mut at: f32, count: usize) {
        self.strike(at, &FELT, 1.0, 0.2 + 0.015 * count as f32);
        for chip in 0..count {
            let settled = chip as f32 / count as f32;
            self.strike(at, &CLAY, 0.9 + 0.2 * settled, 0.6 - 0.35 * settled);
            at += self.around(0.03 - 0.018 * settled, 0.4);
        }
    }

    /// Two stacks lifted, and their chips falling into one, the lowest first.
    fn riffle(&mut self, chips: usize) {
        let seconds = RIFFLE_SECONDS as f32;
        self.clatter(0.0..0.2 * seconds, 2, 0.12);
        for chip in 0..chips {
            let risen = chip as f32 / chips as f32;
            let at = self.around(seconds * (0.5 + 0.4 * risen), 0.01);
            self.strike(at, &CLAY, 0.85 + 0.3 * risen, 0.4);
        }
        self.strike(seconds, &CLAY, 0.8, 0.3);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: [Sound; 9] = [
        Sound::Bet { blinds: 0 },
        Sound::Bet { blinds: u64::MAX },
        Sound::Sweep { blinds: 6 },
        Sound::Win { blinds: 1 },
        Sound::Win { blinds: u64::MAX },
        Sound::Knock,
        Sound::Fold,
        Sound::Bell,
        Sound::Riffle { chips: 12 },
    ];

    fn energy(samples: &[f32]) -> f32 {
        samples.iter().map(|sample| sample * sample).sum()
    }

    #[test]
    fn every_sound_is_short_and_audible_and_ends_with_no_pop_at_any_rate() {
        for (sound, rate) in ALL
            .into_iter()
            .flat_map(|sound| [8000, 44_100, 96_000].map(|rate| (sound, rate)))
        {
            let samples = synthesise(sound, rate, 1);
            let peak = samples.iter().fold(0.0, |peak, s| s.abs().max(peak));
            assert!((0.08..0.9).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples.len() < rate as usize, "{sound:?} is over a second");
            assert!(samples.last().unwrap().abs() < 0.002, "{sound:?}");
        }
    }

    #[test]
    fn no_two_playings_are_alike() {
        for sound in ALL {
            assert_ne!(synthesise(sound, 8000, 1), synthesise(sound, 8000, 2));
        }
    }

    #[test]
    fn a_larger_bet_makes_more_noise() {
        let noise = |blinds| {
            let playings = (0..8).map(|seed| synthesise(Sound::Bet { blinds }, 44_100, seed));
            playings.map(|samples| energy(&samples)).sum::<f32>()
        };
        assert!(noise(1) * 1.3 < noise(8) && noise(8) * 1.3 < noise(200));
    }

    #[test]
    fn chips_are_bright_and_a_knock_is_dull() {
        // The energy of the differences, over that of the samples, grows with the pitch.
        let brightness = |sound| {
            let samples = synthesise(sound, 44_100, 1);
            let slopes: Vec<f32> = samples.windows(2).map(|two| two[1] - two[0]).collect();
            energy(&slopes) / energy(&samples)
        };
        assert!(brightness(Sound::Riffle { chips: 8 }) > 10.0 * brightness(Sound::Knock));
    }
}
