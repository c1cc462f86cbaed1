//! Cameras through nokhwa: Video4Linux, Media Foundation and AVFoundation.

use std::sync::Once;
use std::thread;
use std::time::Duration;

use nokhwa::NokhwaError;
use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType,
};
use pokar_vision::Frame;

use super::format::{Encoding, Format, Unpacker, classify};
use crate::{CameraError, CameraInfo, Feed};

const ENCODINGS: [(FrameFormat, Encoding); 6] = [
    (FrameFormat::NV12, Encoding::Nv12),
    (FrameFormat::YUYV, Encoding::Yuyv),
    (FrameFormat::MJPEG, Encoding::Mjpeg),
    (FrameFormat::RAWRGB, Encoding::Rgb),
    (FrameFormat::RAWBGR, Encoding::Bgr),
    (FrameFormat::GRAY, Encoding::Grey),
];
/// A camera may list a format that it cannot deliver, say for want of USB bandwidth.
const MOST_FORMATS_TRIED: usize = 4;

pub(crate) fn list() -> Result<Vec<CameraInfo>, CameraError> {
    let found = nokhwa::query(ApiBackend::Auto).map_err(failure)?;
    let describe = |camera: &nokhwa::utils::CameraInfo| {
        let (index, name) = (camera.index().as_index().ok()?, camera.human_name());
        Some(CameraInfo { index, name })
    };
    let mut cameras: Vec<_> = found.iter().filter_map(describe).collect();
    // Linux gives most cameras a second node, for metadata, that offers no pictures.
    if cfg!(target_os = "linux") {
        cameras.retain(|camera| offers(camera.index).err() != Some(CameraError::NoFormat));
    }
    cameras.sort_by_key(|camera| camera.index);
    Ok(cameras)
}

pub(crate) fn open(index: u32) -> Result<Box<dyn Feed>, CameraError> {
    ask_permission()?;
    let cameras = list()?;
    let index = match cameras.iter().find(|camera| camera.index == index) {
        Some(camera) => camera.index,
        // Camera 0 is the default, and Linux may renumber a camera that is plugged in again.
        None if index == 0 => cameras.first().ok_or(CameraError::NoCamera)?.index,
        None => return Err(CameraError::NoSuchCamera(index)),
    };
    let mut offers = offers(index)?;
    offers.sort_by(|a, b| a.1.cost().total_cmp(&b.1.cost()));
    let mut first_error = None;
    for (offer, _) in offers.into_iter().take(MOST_FORMATS_TRIED) {
        match Webcam::start(index, offer) {
            Ok(webcam) => return Ok(Box::new(webcam)),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or(CameraError::NoFormat))
}

/// Only macOS asks. Until the player answers it reads as refused, and the camera is tried again.
fn ask_permission() -> Result<(), CameraError> {
    static ASK: Once = Once::new();
    if !nokhwa::nokhwa_check() {
        ASK.call_once(|| {
            nokhwa::nokhwa_initialize(|_| {});
            thread::sleep(Duration::from_millis(300));
        });
    }
    nokhwa::nokhwa_check().then_some(()).ok_or(CameraError::Denied)
}

fn connect(index: u32, wanted: RequestedFormatType) -> Result<nokhwa::Camera, CameraError> {
    let readable = ENCODINGS.map(|(theirs, _)| theirs);
    let request = RequestedFormat::with_formats(wanted, &readable);
    nokhwa::Camera::new(CameraIndex::Index(index), request).map_err(failure)
}

fn offers(index: u32) -> Result<Vec<(CameraFormat, Format)>, CameraError> {
    let mut camera = connect(index, RequestedFormatType::None)?;
    let all = camera.compatible_camera_formats();
    let all = all.unwrap_or_else(|_| vec![camera.camera_format()]);
    Ok(all.into_iter().filter_map(|f| Some((f, describe(f)?))).collect())
}

fn describe(format: CameraFormat) -> Option<Format> {
    let (_, encoding) = ENCODINGS.into_iter().find(|pair| pair.0 == format.format())?;
    Some(Format {
        encoding,
        width: format.width() as usize,
        height: format.height() as usize,
        rate: format.frame_rate(),
    })
}

fn failure(error: NokhwaError) -> CameraError {
    classify(&error.to_string())
}

struct Webcam {
    camera: nokhwa::Camera,
    format: Format,
    unpacker: Unpacker,
}

impl Webcam {
    fn start(index: u32, offer: CameraFormat) -> Result<Self, CameraError> {
        let mut camera = connect(index, RequestedFormatType::Exact(offer))?;
        camera.open_stream().map_err(failure)?;
        Ok(Self {
            format: describe(camera.camera_format()).ok_or(CameraError::NoFormat)?,
            camera,
            unpacker: Unpacker::default(),
        })
    }
}

impl Feed for Webcam {
    fn read(&mut self, frame: &mut Frame) -> Result<bool, CameraError> {
        let lost = |error| match failure(error) {
            CameraError::Failed(_) => CameraError::Lost,
            known => known,
        };
        // `frame_raw` spares a copy, but on macOS only `frame` drops the frames that queue up.
        let unpacked = if cfg!(target_os = "macos") {
            let buffer = self.camera.frame().map_err(lost)?;
            self.unpacker.unpack(self.format, buffer.buffer(), frame)
        } else {
            let bytes = self.camera.frame_raw().map_err(lost)?;
            self.unpacker.unpack(self.format, &bytes, frame)
        };
        // Cameras send a broken frame now and then, above all as they start.
        let unpacked = unpacked.inspect_err(|error| tracing::debug!("frame dropped: {error}"));
        Ok(unpacked.is_ok())
    }
}
