//! Pictures from Camera2.

use std::ffi::{CStr, c_int, c_void};
use std::fmt::Display;
use std::ptr;

use ndk::media::image_reader::{AcquireResult, Image, ImageFormat, ImageReader};
use ndk::media_error::MediaError;
use ndk_sys::{
    self as sys, ACameraDevice, ACameraManager, ACaptureRequest, acamera_metadata_tag as Tag,
};
use pokar_vision::{ColorSpace, Frame};

use super::native::{self, Owned, check};
use super::{activity, java, metadata};
use crate::phone::characteristics::{self, Characteristics};
use crate::phone::handoff::{Claim, Handoff};
use crate::phone::inbox::INBOX;
use crate::phone::permission;
use crate::{CameraError, CameraInfo, Feed, Plane, RawImage};

/// One is being copied, and `acquire_latest_image` needs two more to pass over old ones.
const IMAGES: i32 = 3;

/// Says that a picture waits in the reader.
static ARRIVALS: Handoff<()> = Handoff::new();

pub(crate) fn list() -> Result<Vec<CameraInfo>, CameraError> {
    Ok(characteristics::describe(&metadata::cameras(
        &native::manager()?,
    )?))
}

pub(crate) fn open(index: u32) -> Result<Box<dyn Feed>, CameraError> {
    let consent = java::run(activity::camera_consent).map_err(failed)?;
    permission::require(consent, || java::on_ui_thread(activity::ask_for_camera))?;

    let arrivals = ARRIVALS.claim();
    let manager = native::manager()?;
    // Without the permission, the lens would be missing from these.
    let cameras = metadata::cameras(&manager)?;
    let missing = if cameras.is_empty() {
        CameraError::NoCamera
    } else {
        CameraError::NoSuchCamera(index)
    };
    let (id, camera) = cameras.into_iter().nth(index as usize).ok_or(missing)?;

    let (width, height) = camera.stream_size().ok_or(CameraError::NoFormat)?;
    let mut reader =
        ImageReader::new(width, height, ImageFormat::YUV_420_888, IMAGES).map_err(failed)?;
    reader
        .set_image_listener(Box::new(|_| ARRIVALS.put(Ok(()))))
        .map_err(failed)?;
    let _capture = Capture::start(manager, &id, &camera, &reader)?;
    Ok(Box::new(Stream {
        _capture,
        reader,
        camera,
        arrivals,
    }))
}

/// Fields are dropped in order: the camera stops before its reader goes.
struct Stream {
    _capture: Capture,
    reader: ImageReader,
    camera: Characteristics,
    arrivals: Claim<'static, ()>,
}

impl Feed for Stream {
    fn read(&mut self, frame: &mut Frame) -> Result<bool, CameraError> {
        if self.arrivals.take()?.is_none() {
            return Ok(false);
        }
        let AcquireResult::Image(image) = self.reader.acquire_latest_image().map_err(failed)?
        else {
            return Ok(false);
        };
        let rotation = self.camera.rotation(INBOX.posture().rotation);
        planes(&image, &self.camera)
            .map_err(failed)?
            .copy_to(frame, rotation)?;
        Ok(true)
    }
}

fn planes<'a>(image: &'a Image, camera: &Characteristics) -> Result<RawImage<'a>, MediaError> {
    let plane = |index| {
        Ok::<_, MediaError>(Plane {
            data: image.plane_data(index)?,
            row_stride: image.plane_row_stride(index)? as usize,
            pixel_stride: image.plane_pixel_stride(index)? as usize,
        })
    };
    let (width, height) = (image.width()? as usize, image.height()? as usize);
    Ok(RawImage {
        width,
        height,
        luma: plane(0)?,
        cb: plane(1)?,
        cr: plane(2)?,
        colors: ColorSpace::Full601,
        lens: camera.sensor().lens(width, height),
    })
}

/// A running camera. Each field is dropped before those that it refers to.
struct Capture {
    _session: Owned<sys::ACameraCaptureSession>,
    _request: Owned<ACaptureRequest>,
    _device: Owned<ACameraDevice>,
    _target: Owned<sys::ACameraOutputTarget>,
    _outputs: Owned<sys::ACaptureSessionOutputContainer>,
    _output: Owned<sys::ACaptureSessionOutput>,
    _manager: Owned<ACameraManager>,
}

impl Capture {
    /// The reader must outlive the result.
    fn start(
        manager: Owned<ACameraManager>,
        id: &CStr,
        camera: &Characteristics,
        reader: &ImageReader,
    ) -> Result<Self, CameraError> {
        let window = reader.window().map_err(failed)?;
        let window = window.ptr().as_ptr();
        let mut device_callbacks = sys::ACameraDevice_StateCallbacks {
            context: ptr::null_mut(),
            onDisconnected: Some(on_disconnected),
            onError: Some(on_error),
        };
        let session_callbacks = sys::ACameraCaptureSession_stateCallbacks {
            context: ptr::null_mut(),
            onClosed: Some(ignore),
            onReady: Some(ignore),
            onActive: Some(ignore),
        };
        // SAFETY: every pointer is to a live object, and each new object is given the function
        // that frees it. The NDK copies the callbacks, which use no context.
        unsafe {
            let output = Owned::new(
                |new| sys::ACaptureSessionOutput_create(window, new),
                sys::ACaptureSessionOutput_free,
            )?;
            let outputs = Owned::new(
                |new| sys::ACaptureSessionOutputContainer_create(new),
                sys::ACaptureSessionOutputContainer_free,
            )?;
            check(sys::ACaptureSessionOutputContainer_add(
                outputs.get(),
                output.get(),
            ))?;
            let target = Owned::new(
                |new| sys::ACameraOutputTarget_create(window, new),
                sys::ACameraOutputTarget_free,
            )?;
            let device = Owned::new(
                |new| {
                    sys::ACameraManager_openCamera(
                        manager.get(),
                        id.as_ptr(),
                        &mut device_callbacks,
                        new,
                    )
                },
                close_device,
            )?;
            let preview = sys::ACameraDevice_request_template::TEMPLATE_PREVIEW;
            let request = Owned::new(
                |new| sys::ACameraDevice_createCaptureRequest(device.get(), preview, new),
                sys::ACaptureRequest_free,
            )?;
            check(sys::ACaptureRequest_addTarget(request.get(), target.get()))?;
            tune(&request, camera);
            let session = Owned::new(
                |new| {
                    sys::ACameraDevice_createCaptureSession(
                        device.get(),
                        outputs.get(),
                        &session_callbacks,
                        new,
                    )
                },
                sys::ACameraCaptureSession_close,
            )?;
            check(sys::ACameraCaptureSession_setRepeatingRequest(
                session.get(),
                ptr::null_mut(),
                1,
                &mut request.get(),
                ptr::null_mut(),
            ))?;
            Ok(Self {
                _session: session,
                _request: request,
                _device: device,
                _target: target,
                _outputs: outputs,
                _output: output,
                _manager: manager,
            })
        }
    }
}

/// A setting that is refused leaves the preview's own, which will do.
fn tune(request: &Owned<ACaptureRequest>, camera: &Characteristics) {
    const OFF: u8 = 0;
    // Stabilization moves the optical centre, and so would move the chips.
    let settings = [
        (Tag::ACAMERA_CONTROL_VIDEO_STABILIZATION_MODE, OFF),
        (Tag::ACAMERA_LENS_OPTICAL_STABILIZATION_MODE, OFF),
    ];
    let focus = camera
        .focus_mode()
        .map(|mode| (Tag::ACAMERA_CONTROL_AF_MODE, mode));
    for (tag, value) in settings.into_iter().chain(focus) {
        // SAFETY: the NDK copies the one byte.
        _ = unsafe { sys::ACaptureRequest_setEntry_u8(request.get(), tag.0, 1, &value) };
    }
    if let Some(rates) = camera.frame_rates() {
        let tag = Tag::ACAMERA_CONTROL_AE_TARGET_FPS_RANGE;
        // SAFETY: the NDK copies the two numbers.
        _ = unsafe { sys::ACaptureRequest_setEntry_i32(request.get(), tag.0, 2, rates.as_ptr()) };
    }
}

unsafe extern "C" fn close_device(device: *mut ACameraDevice) {
    // SAFETY: `Owned` calls this once, with an open device.
    _ = unsafe { sys::ACameraDevice_close(device) };
}

/// Android gives a built-in camera to whichever app is in front.
extern "C" fn on_disconnected(_: *mut c_void, _: *mut ACameraDevice) {
    ARRIVALS.put(Err(CameraError::Busy));
}

extern "C" fn on_error(_: *mut c_void, _: *mut ACameraDevice, error: c_int) {
    ARRIVALS.put(Err(match error as u32 {
        sys::ERROR_CAMERA_IN_USE | sys::ERROR_MAX_CAMERAS_IN_USE => CameraError::Busy,
        sys::ERROR_CAMERA_DISABLED => CameraError::Denied,
        code => failed(format!("Camera2 device error {code}")),
    }));
}

extern "C" fn ignore(_: *mut c_void, _: *mut sys::ACameraCaptureSession) {}

fn failed(cause: impl Display) -> CameraError {
    CameraError::Failed(cause.to_string())
}
