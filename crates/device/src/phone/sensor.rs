//! A stream's lens, from what a phone says about its sensor.

use pokar_vision::Intrinsics;
use pokar_vision::glam::Vec2;

/// A camera's own description. Phones leave out parts of it, or fill them with zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sensor {
    /// The width and height, in pixels, of the array from which streams are cropped.
    pub active: [u32; 2],
    /// The focal lengths across and down, then the optical centre, in pixels from the corner of
    /// that array.
    pub calibration: Option<[f32; 4]>,
    pub focal_mm: Option<f32>,
    /// The width of the whole chip, in millimetres and in pixels.
    pub chip_width: Option<(f32, u32)>,
}

impl Sensor {
    /// The lens of a stream, before any rotation. A stream is the largest centred part of the
    /// array that has its shape, scaled.
    pub(crate) fn lens(&self, width: usize, height: usize) -> Option<Intrinsics> {
        let active = Vec2::from(self.active.map(|side| side as f32));
        let stream = Vec2::new(width as f32, height as f32);
        let usable = |focal: &f32| focal.is_finite() && *focal > 0.0;
        let nominal = self.focal_mm.zip(self.chip_width);
        let nominal = nominal.map(|(focal, (mm, pixels))| focal * pixels as f32 / mm);
        let calibrated = self.calibration.map(|[x, y, ..]| (x * y).sqrt());
        let focal = calibrated.filter(usable).or(nominal)?;
        let off_axis = (self.calibration)
            .map(|[.., x, y]| Vec2::new(x, y) - active / 2.0)
            .filter(|offset| offset.abs().cmplt(active / 10.0).all());
        let scale = (stream / active).max_element();
        usable(&(focal * scale)).then(|| Intrinsics {
            focal: focal * scale,
            center: (stream - 1.0) / 2.0 + off_axis.unwrap_or_default() * scale,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PHONE: Sensor = Sensor {
        active: [4000, 3000],
        calibration: Some([3100.0, 3100.0, 2025.0, 1450.0]),
        focal_mm: Some(4.5),
        chip_width: Some((6.0, 4000)),
    };

    fn assert_lens(lens: Option<Intrinsics>, focal: f32, x: f32, y: f32) {
        let lens = lens.unwrap();
        assert!((lens.focal - focal).abs() < 0.01, "{lens:?}");
        assert!(lens.center.abs_diff_eq(Vec2::new(x, y), 0.01), "{lens:?}");
    }

    #[test]
    fn a_stream_is_cropped_then_scaled() {
        assert_lens(PHONE.lens(1280, 720), 992.0, 647.5, 343.5);
        assert_lens(PHONE.lens(600, 600), 620.0, 304.5, 289.5);
    }

    #[test]
    fn a_calibration_of_zeros_gives_way_to_millimetres() {
        for calibration in [None, Some([0.0; 4]), Some([f32::NAN; 4])] {
            let sensor = Sensor {
                calibration,
                ..PHONE
            };
            assert_lens(sensor.lens(1280, 720), 960.0, 639.5, 359.5);
        }
    }

    #[test]
    fn too_little_information_gives_no_lens() {
        assert_eq!(Sensor::default().lens(1280, 720), None);
        let active = [0, 0];
        assert_eq!(Sensor { active, ..PHONE }.lens(1280, 720), None);
    }
}
