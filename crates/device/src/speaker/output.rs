//! One open stream to the default output.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    Device, Error, ErrorKind, FromSample, OutputCallbackInfo, SampleFormat, SizedSample, Stream,
    StreamConfig,
};

use super::Clip;
use super::mixer::Mixer;

/// The stream stays open for this many seconds of silence, since sounds come in runs.
const LINGER_SECONDS: usize = 2;
/// A stream that has not got that far by then has stalled, as on a phone during a call.
const STALL: Duration = Duration::from_secs(6);

/// Dropping it closes the stream.
pub(super) struct Output {
    stream: Stream,
    shared: Arc<Shared>,
    rate: u32,
    last_clip: Instant,
}

#[derive(Default)]
struct Shared {
    mixer: Mutex<Mixer>,
    broken: AtomicBool,
}

impl Shared {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Output {
    /// Opens whichever output is the default now, and starts with `clip`.
    pub(super) fn open(clip: Clip) -> Result<Self, Error> {
        prepare_platform();
        // `cpal::default_host` panics if ALSA's configuration cannot be read.
        let host = cpal::available_hosts().into_iter().next();
        let device = cpal::host_from_id(host.ok_or(ErrorKind::HostUnavailable)?)?
            .default_output_device()
            .ok_or(ErrorKind::DeviceNotAvailable)?;
        let config = device.default_output_config()?;
        let build = match config.sample_format() {
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            _ => build::<f32>,
        };
        let shared = Arc::default();
        let mut output = Self {
            stream: build(&device, config.config(), &shared)?,
            shared,
            rate: config.sample_rate(),
            last_clip: Instant::now(),
        };
        output.add(clip);
        output.stream.play()?;
        Ok(output)
    }

    pub(super) fn add(&mut self, clip: Clip) {
        let samples = clip(self.rate);
        self.shared.mixer().add(&samples);
        self.last_clip = Instant::now();
    }

    /// Whether it has fallen silent, or will never sound again.
    pub(super) fn is_done(&self) -> bool {
        self.shared.mixer().silence() > LINGER_SECONDS * self.rate as usize
            || self.shared.broken.load(Ordering::Relaxed)
            || self.last_clip.elapsed() > STALL
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    shared: &Arc<Shared>,
) -> Result<Stream, Error> {
    let channels = usize::from(config.channels).max(1);
    let (playing, failing) = (Arc::clone(shared), Arc::clone(shared));
    let fill = move |buffer: &mut [T], _: &OutputCallbackInfo| {
        let mut mixer = playing.mixer();
        for frame in buffer.chunks_mut(channels) {
            frame.fill(T::from_sample(mixer.next_sample()));
        }
    };
    let fail = move |error: Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            failing.broken.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, fail, Some(STALL))
}

fn prepare_platform() {
    // With no sound card, ALSA would write a dozen lines to standard error from this thread.
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
    #[cfg(target_os = "ios")]
    crate::ios::mix_with_music();
}
