//! Reads what each camera says about itself.

use std::ffi::{CStr, CString};
use std::{mem, slice};

use ndk_sys::{self as sys, ACameraManager, ACameraMetadata, acamera_metadata_tag as Tag};

use super::native::{Owned, check};
use crate::CameraError;
use crate::phone::characteristics::{self, Characteristics};

/// Each usable camera with its id, in the order of their indices.
pub(super) fn cameras(
    manager: &Owned<ACameraManager>,
) -> Result<Vec<(CString, Characteristics)>, CameraError> {
    let mut cameras = Vec::new();
    // SAFETY: the list holds `numCameras` C strings until it is deleted, and each object is given
    // the function that frees it.
    unsafe {
        let list = Owned::new(
            |list| sys::ACameraManager_getCameraIdList(manager.get(), list),
            sys::ACameraManager_deleteCameraIdList,
        )?;
        for index in 0..(*list.get()).numCameras {
            let id = *(*list.get()).cameraIds.offset(index as isize);
            let metadata = Owned::new(
                |metadata| {
                    sys::ACameraManager_getCameraCharacteristics(manager.get(), id, metadata)
                },
                sys::ACameraMetadata_free,
            );
            // One camera that fails must not hide the others.
            cameras
                .extend(metadata.map(|metadata| (CStr::from_ptr(id).to_owned(), read(&metadata))));
        }
    }
    characteristics::rank(&mut cameras);
    Ok(cameras)
}

fn read(camera: &Owned<ACameraMetadata>) -> Characteristics {
    // The calibration is measured in the first of these, which a camera may leave out.
    let mut active_array = entry(
        camera,
        Tag::ACAMERA_SENSOR_INFO_PRE_CORRECTION_ACTIVE_ARRAY_SIZE,
    );
    if active_array.is_empty() {
        active_array = entry(camera, Tag::ACAMERA_SENSOR_INFO_ACTIVE_ARRAY_SIZE);
    }
    Characteristics {
        facing: entry(camera, Tag::ACAMERA_LENS_FACING),
        orientation: entry(camera, Tag::ACAMERA_SENSOR_ORIENTATION),
        streams: entry(camera, Tag::ACAMERA_SCALER_AVAILABLE_STREAM_CONFIGURATIONS),
        rates: entry(camera, Tag::ACAMERA_CONTROL_AE_AVAILABLE_TARGET_FPS_RANGES),
        focus_modes: entry(camera, Tag::ACAMERA_CONTROL_AF_AVAILABLE_MODES),
        active_array,
        pixel_array: entry(camera, Tag::ACAMERA_SENSOR_INFO_PIXEL_ARRAY_SIZE),
        physical_size: entry(camera, Tag::ACAMERA_SENSOR_INFO_PHYSICAL_SIZE),
        focal_lengths: entry(camera, Tag::ACAMERA_LENS_INFO_AVAILABLE_FOCAL_LENGTHS),
        calibration: entry(camera, Tag::ACAMERA_LENS_INTRINSIC_CALIBRATION),
    }
}

/// A type that metadata holds, with the NDK's code for it.
trait Value: Copy {
    const CODE: u32;
}

impl Value for u8 {
    const CODE: u32 = sys::ACAMERA_TYPE_BYTE;
}

impl Value for i32 {
    const CODE: u32 = sys::ACAMERA_TYPE_INT32;
}

impl Value for f32 {
    const CODE: u32 = sys::ACAMERA_TYPE_FLOAT;
}

/// Empty if the entry is missing or of another type.
fn entry<T: Value>(camera: &Owned<ACameraMetadata>, tag: Tag) -> Vec<T> {
    // SAFETY: the entry is numbers and a pointer, so zeros are valid. Once filled in, it points to
    // `count` values of its type for as long as the metadata lives.
    unsafe {
        let mut entry: sys::ACameraMetadata_const_entry = mem::zeroed();
        let found = check(sys::ACameraMetadata_getConstEntry(
            camera.get(),
            tag.0,
            &mut entry,
        ))
        .is_ok();
        if !found || entry.count == 0 || u32::from(entry.type_) != T::CODE {
            return Vec::new();
        }
        slice::from_raw_parts(entry.data.u8_.cast(), entry.count as usize).to_vec()
    }
}
