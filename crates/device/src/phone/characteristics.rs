//! Choosing an Android camera, and its settings, from what it says about itself.

use super::sensor::Sensor;
use crate::{CameraInfo, Rotation};

/// `AIMAGE_FORMAT_YUV_420_888`, which every camera that can show a preview offers.
const YUV: i32 = 0x23;
/// Enough for the mat across a table. More would only cost time and battery.
const WANTED_WIDTH: i32 = 1280;
const WANTED_RATE: i32 = 30;
/// In a dim room the rate may drop to about this. Any slower blurs the tags.
const SLOWEST_RATE: i32 = 20;
/// `AF_MODE_CONTINUOUS_PICTURE` and `_VIDEO`. The first settles faster.
const CONTINUOUS_FOCUS: [u8; 2] = [4, 3];

/// Entries of a camera's metadata, laid out as in the NDK's `NdkCameraMetadataTags.h`. One that
/// the camera leaves out is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Characteristics {
    /// 0 is the front, 1 the back, and 2 external.
    pub facing: Vec<u8>,
    /// Degrees.
    pub orientation: Vec<i32>,
    /// In fours: format, width, height, and whether it is an input.
    pub streams: Vec<i32>,
    /// In pairs: the least and most frames a second.
    pub rates: Vec<i32>,
    pub focus_modes: Vec<u8>,
    /// Left, top, width and height.
    pub active_array: Vec<i32>,
    /// Width and height of the whole chip, in pixels.
    pub pixel_array: Vec<i32>,
    /// The same in millimetres.
    pub physical_size: Vec<f32>,
    pub focal_lengths: Vec<f32>,
    /// Focal lengths across and down, the optical centre, and skew.
    pub calibration: Vec<f32>,
}

impl Characteristics {
    /// The stream to ask for: near the wanted width, and of the sensor's own shape, which sees most
    /// of the table. Depth sensors have none.
    pub(crate) fn stream_size(&self) -> Option<(i32, i32)> {
        let shape = match self.sensor().active {
            [width @ (1..), height @ (1..)] => width as f32 / height as f32,
            _ => 4.0 / 3.0,
        };
        let cost = |&(width, height): &(i32, i32)| {
            let off_size = (width as f32 / WANTED_WIDTH as f32).ln().abs();
            off_size + (width as f32 / height as f32 / shape).ln().abs()
        };
        let streams = self.streams.as_chunks().0.iter();
        let sizes = streams.filter_map(|stream| match *stream {
            [YUV, width @ (1..), height @ (1..), 0] => Some((width, height)),
            _ => None,
        });
        sizes.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    pub(crate) fn frame_rates(&self) -> Option<[i32; 2]> {
        let ranges = self.rates.as_chunks().0.iter().copied();
        ranges
            .min_by_key(|[least, most]| (most.abs_diff(WANTED_RATE), least.abs_diff(SLOWEST_RATE)))
    }

    /// `None` for a lens that does not move.
    pub(crate) fn focus_mode(&self) -> Option<u8> {
        CONTINUOUS_FOCUS
            .into_iter()
            .find(|mode| self.focus_modes.contains(mode))
    }

    /// The turn that stands a picture upright, with the display turned by `display` degrees.
    pub(crate) fn rotation(&self, display: i32) -> Rotation {
        let sensor = self.orientation.first().copied().unwrap_or(0);
        match self.side() {
            Side::External => Rotation::from_degrees(sensor),
            side => Rotation::for_camera(sensor, display, side == Side::Front),
        }
    }

    pub(crate) fn sensor(&self) -> Sensor {
        let pixels = |entry: &[i32], at: usize| u32::try_from(*entry.get(at)?).ok();
        Sensor {
            active: [2, 3].map(|at| pixels(&self.active_array, at).unwrap_or(0)),
            calibration: self.calibration.first_chunk().copied(),
            focal_mm: self.focal_lengths.first().copied(),
            chip_width: self
                .physical_size
                .first()
                .copied()
                .zip(pixels(&self.pixel_array, 0)),
        }
    }

    fn side(&self) -> Side {
        match self.facing.first() {
            Some(0) => Side::Front,
            Some(1) => Side::Back,
            _ => Side::External,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Back,
    Front,
    External,
}

/// Leaves the cameras that give pictures, in the order of their indices: the main back camera is 0.
pub(crate) fn rank<Id>(cameras: &mut Vec<(Id, Characteristics)>) {
    cameras.retain(|(_, camera)| camera.stream_size().is_some());
    cameras.sort_by_key(|(_, camera)| camera.side());
}

/// Names cameras that have been through [`rank`].
pub(crate) fn describe<Id>(cameras: &[(Id, Characteristics)]) -> Vec<CameraInfo> {
    let sides: Vec<Side> = cameras.iter().map(|(_, camera)| camera.side()).collect();
    let info = |(index, side): (usize, &Side)| {
        let name = match side {
            Side::Back => "Back camera",
            Side::Front => "Front camera",
            Side::External => "External camera",
        };
        let name = match sides[..index]
            .iter()
            .filter(|earlier| *earlier == side)
            .count()
        {
            0 => name.to_owned(),
            earlier => format!("{name} {}", earlier + 1),
        };
        CameraInfo {
            index: index as u32,
            name,
        }
    };
    sides.iter().enumerate().map(info).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const JPEG: i32 = 0x100;

    fn camera(facing: u8, sizes: &[(i32, i32)]) -> Characteristics {
        Characteristics {
            facing: vec![facing],
            orientation: vec![if facing == 0 { 270 } else { 90 }],
            streams: sizes
                .iter()
                .flat_map(|&(width, height)| [YUV, width, height, 0])
                .collect(),
            active_array: vec![8, 8, 4000, 3000],
            ..Characteristics::default()
        }
    }

    #[test]
    fn the_stream_has_the_sensors_shape_unless_that_is_far_too_small_or_large() {
        let size = |sizes| camera(1, sizes).stream_size().unwrap();
        assert_eq!(
            size(&[(4000, 3000), (1280, 720), (1280, 960), (640, 480)]),
            (1280, 960)
        );
        assert_eq!(
            size(&[(1920, 1080), (1440, 1080), (1280, 720)]),
            (1440, 1080)
        );
        assert_eq!(size(&[(4000, 3000), (1280, 720), (640, 480)]), (1280, 720));
        assert_eq!(size(&[(176, 144), (0, 0)]), (176, 144));
    }

    #[test]
    fn inputs_and_other_formats_are_not_streams() {
        let streams = vec![
            JPEG, 1280, 960, 0, YUV, 1280, 960, 1, YUV, 640, 480, 0, YUV, 1280,
        ];
        let camera = Characteristics {
            streams,
            ..camera(1, &[])
        };
        assert_eq!(camera.stream_size(), Some((640, 480)));
    }

    #[test]
    fn the_rate_and_the_focus_are_ones_that_the_camera_offers() {
        let mut camera = Characteristics {
            rates: vec![15, 15, 7, 30, 15, 30, 30, 30, 20, 60],
            focus_modes: vec![0, 1, 3, 4],
            ..Characteristics::default()
        };
        assert_eq!(
            (camera.frame_rates(), camera.focus_mode()),
            (Some([15, 30]), Some(4))
        );
        (camera.rates, camera.focus_modes) = (vec![15, 15, 24, 24], vec![0, 3]);
        assert_eq!(
            (camera.frame_rates(), camera.focus_mode()),
            (Some([24, 24]), Some(3))
        );
        camera.focus_modes = vec![0];
        assert_eq!(camera.focus_mode(), None);
    }

    #[test]
    fn the_lens_comes_from_the_calibration_or_else_from_millimetres() {
        let mut camera = Characteristics {
            pixel_array: vec![4016, 3016],
            physical_size: vec![6.024, 4.524],
            focal_lengths: vec![4.5],
            ..camera(1, &[])
        };
        let focal = |camera: &Characteristics| camera.sensor().lens(1280, 960).unwrap().focal;
        assert!((focal(&camera) - 960.0).abs() < 0.01);
        camera.calibration = vec![3100.0, 3100.0, 2000.0, 1500.0, 0.0];
        assert!((focal(&camera) - 992.0).abs() < 0.01);
    }

    #[test]
    fn only_a_built_in_camera_turns_with_the_display() {
        assert_eq!(camera(1, &[]).rotation(0), Rotation::Quarter);
        assert_eq!(camera(1, &[]).rotation(90), Rotation::None);
        assert_eq!(camera(0, &[]).rotation(270), Rotation::Half);
        assert_eq!(camera(2, &[]).rotation(0), camera(2, &[]).rotation(90));
    }

    #[test]
    fn a_camera_that_says_nothing_gives_nothing() {
        let camera = Characteristics::default();
        assert_eq!((camera.stream_size(), camera.frame_rates()), (None, None));
        assert_eq!(camera.sensor().lens(1280, 960), None);
        assert_eq!(camera.rotation(90), Rotation::None);
    }

    #[test]
    fn the_main_back_camera_comes_first_and_depth_sensors_are_left_out() {
        let vga = &[(640, 480)];
        let mut cameras = vec![
            ("selfie", camera(0, vga)),
            ("depth", camera(1, &[])),
            ("main", camera(1, vga)),
            ("wide", camera(1, vga)),
        ];
        rank(&mut cameras);
        let listed: Vec<_> = (describe(&cameras).iter())
            .map(|info| format!("{}: {}", cameras[info.index as usize].0, info.name))
            .collect();
        assert_eq!(
            listed,
            [
                "main: Back camera",
                "wide: Back camera 2",
                "selfie: Front camera"
            ]
        );
    }
}
