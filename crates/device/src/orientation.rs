//! Turning a sensor's picture upright.

use pokar_vision::Intrinsics;
use pokar_vision::glam::Vec2;

/// A clockwise turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rotation {
    #[default]
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

impl Rotation {
    /// The nearest to any angle.
    pub(crate) fn from_degrees(degrees: i32) -> Self {
        let all = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];
        all[(degrees.rem_euclid(360) as usize + 45) / 90 % 4]
    }

    /// The turn that stands a phone camera's picture upright on the display.
    ///
    /// `sensor` is the turn that does so with the phone in its natural position, as Android's
    /// `SENSOR_ORIENTATION`. `display` is how far the phone has been turned anticlockwise from that
    /// position, as `Display.getRotation()` times 90.
    pub(crate) fn for_camera(sensor: i32, display: i32, faces_user: bool) -> Self {
        let (sensor, display) = (sensor % 360, display % 360);
        Self::from_degrees(sensor + if faces_user { display } else { -display })
    }

    /// The size of a picture after the turn.
    pub(crate) fn size(self, width: usize, height: usize) -> (usize, usize) {
        match self {
            Self::None | Self::Half => (width, height),
            Self::Quarter | Self::ThreeQuarters => (height, width),
        }
    }

    /// The lens of a picture after the turn, given its size before.
    pub(crate) fn lens(self, lens: Intrinsics, width: usize, height: usize) -> Intrinsics {
        let Vec2 { x, y } = lens.center;
        let (right, bottom) = (width as f32 - 1.0, height as f32 - 1.0);
        let center = match self {
            Self::None => Vec2::new(x, y),
            Self::Quarter => Vec2::new(bottom - y, x),
            Self::Half => Vec2::new(right - x, bottom - y),
            Self::ThreeQuarters => Vec2::new(y, right - x),
        };
        Intrinsics { center, ..lens }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_turned_to_landscape_undoes_its_sensors_turn() {
        for (sensor, display, faces_user, degrees) in [
            (90, 0, false, 90),
            (90, 90, false, 0),
            (90, 270, false, 180),
            (90, 180, false, 270),
            (270, 0, true, 270),
            (270, 90, true, 0),
            (270, 270, true, 180),
        ] {
            let rotation = Rotation::for_camera(sensor, display, faces_user);
            assert_eq!(rotation, Rotation::from_degrees(degrees));
        }
        assert_eq!(Rotation::from_degrees(-90), Rotation::ThreeQuarters);
        assert_eq!(Rotation::from_degrees(359), Rotation::None);
    }
}
