//! A camera's picture, as a browser hands it over.

use pokar_vision::{ColorSpace, Frame, MAX_SIDE};
use serde::Deserialize;

use crate::Outcome;

#[derive(Deserialize)]
pub(crate) struct Picture {
    width: usize,
    height: usize,
    /// With none, the bytes are red, green, blue and alpha, as a canvas has them.
    yuv: Option<Yuv>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Yuv {
    /// As [`pokar_device::copy_planes`] takes them.
    planes: [[usize; 3]; 3],
    /// The clockwise turn that stands the picture upright.
    degrees: i32,
    is_709: bool,
    is_full_range: bool,
}

impl Picture {
    /// Fills `frame` from the picture's bytes, all but its time.
    pub(crate) fn fill(&self, frame: &mut Frame, bytes: &[u8]) -> Outcome<()> {
        let Self { width, height, .. } = *self;
        if let Some(yuv) = &self.yuv {
            frame.colors = match (yuv.is_709, yuv.is_full_range) {
                (false, true) => ColorSpace::Full601,
                (false, false) => ColorSpace::Video601,
                (true, true) => ColorSpace::Full709,
                (true, false) => ColorSpace::Video709,
            };
            let copied =
                pokar_device::copy_planes(frame, bytes, (width, height), yuv.planes, yuv.degrees);
            return copied.map_err(|error| error.to_string());
        }
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) || bytes.len() != 4 * width * height
        {
            return Err(format!("a picture of {width} by {height} cannot be read"));
        }
        let mut rgb = vec![[0; 3]; width * height];
        for (out, &[red, green, blue, _]) in rgb.iter_mut().zip(bytes.as_chunks().0) {
            *out = [red, green, blue];
        }
        frame.set_rgb(width, height, rgb.as_flattened());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn fill(picture: Value, bytes: &[u8]) -> Outcome<Frame> {
        let (picture, mut frame) = (Picture::deserialize(picture).unwrap(), Frame::default());
        picture.fill(&mut frame, bytes).map(|()| frame)
    }

    #[test]
    fn a_phones_sideways_picture_is_stood_upright() {
        let yuv = json!({"planes": [[0, 4, 1], [8, 4, 2], [9, 4, 2]], "degrees": 90, "is709": true, "isFullRange": false});
        let nv12 = [1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 20, 21];
        let frame = fill(json!({"width": 4, "height": 2, "yuv": yuv}), &nv12).unwrap();
        assert_eq!((frame.width(), frame.colors), (2, ColorSpace::Video709));
        assert_eq!(frame.luma(), [5, 1, 6, 2, 7, 3, 8, 4]);
        assert_eq!(frame.chroma(), [10, 11, 20, 21]);
    }

    #[test]
    fn a_picture_of_the_wrong_size_is_refused() {
        assert_eq!(
            fill(json!({"width": 2, "height": 1}), &[9; 8])
                .unwrap()
                .luma(),
            [9, 9]
        );
        for (width, height) in [(0, 0), (3, 1), (9000, 1)] {
            assert!(fill(json!({"width": width, "height": height}), &[9; 8]).is_err());
        }
    }
}
