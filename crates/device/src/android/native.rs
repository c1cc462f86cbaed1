//! Ownership of Camera2's objects, and its status codes.

use std::ptr::{self, NonNull};

use ndk_sys::{ACameraManager, camera_status_t as Status};

use crate::CameraError;

// ndk-sys declares these functions and does not link their library.
#[link(name = "camera2ndk")]
unsafe extern "C" {}

/// An object of the NDK's, which is freed when this is dropped.
pub(super) struct Owned<T> {
    object: NonNull<T>,
    free: unsafe extern "C" fn(*mut T),
}

impl<T> Owned<T> {
    /// Takes the object that `create` writes to its argument.
    ///
    /// # Safety
    ///
    /// `free` must be the function that frees it.
    pub(super) unsafe fn new(
        create: impl FnOnce(&mut *mut T) -> Status,
        free: unsafe extern "C" fn(*mut T),
    ) -> Result<Self, CameraError> {
        let mut object = ptr::null_mut();
        check(create(&mut object))?;
        let missing = || CameraError::Failed("Android's camera service gave no answer".to_owned());
        Ok(Self {
            object: NonNull::new(object).ok_or_else(missing)?,
            free,
        })
    }

    pub(super) fn get(&self) -> *mut T {
        self.object.as_ptr()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: promised to `new`.
        unsafe { (self.free)(self.get()) }
    }
}

pub(super) fn manager() -> Result<Owned<ACameraManager>, CameraError> {
    // SAFETY: these two functions are a pair.
    unsafe {
        let create = |manager: &mut _| {
            *manager = ndk_sys::ACameraManager_create();
            Status::ACAMERA_OK
        };
        Owned::new(create, ndk_sys::ACameraManager_delete)
    }
}

pub(super) fn check(status: Status) -> Result<(), CameraError> {
    Err(match status {
        Status::ACAMERA_OK => return Ok(()),
        Status::ACAMERA_ERROR_PERMISSION_DENIED | Status::ACAMERA_ERROR_CAMERA_DISABLED => {
            CameraError::Denied
        }
        Status::ACAMERA_ERROR_CAMERA_IN_USE | Status::ACAMERA_ERROR_MAX_CAMERA_IN_USE => {
            CameraError::Busy
        }
        Status::ACAMERA_ERROR_CAMERA_DISCONNECTED => CameraError::Lost,
        Status::ACAMERA_ERROR_STREAM_CONFIGURE_FAIL => CameraError::NoFormat,
        Status(code) => CameraError::Failed(format!("Camera2 error {code}")),
    })
}
