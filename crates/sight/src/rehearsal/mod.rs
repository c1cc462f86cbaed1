//! The demo's film: a drawn arm that deals real-sized cards on the mat, and plays with the chips.
//!
//! It is only pixels. What the game makes of them goes through the same work as a camera's frames.

mod arm;
mod mime;
mod props;

use std::f32::consts::TAU;
use std::time::Duration;

use pokar_vision::glam::{Vec2, Vec3, Vec3Swizzles};
use pokar_vision::{Frame, Intrinsics, Pose, Viewpoint};

pub use self::mime::Mime;
use self::mime::Take;
use self::props::Props;

/// The camera sways, and is back where it began after so many seconds.
const SWAY_SECONDS: f64 = 16.0;
/// How far a shadow falls from what casts it, for each metre of height.
const SUN: Vec2 = Vec2::new(0.45, 0.3);

/// Makes the frames, one at a time.
#[non_exhaustive]
pub struct Rehearsal {
    size: (usize, usize),
    props: Props,
    /// All that it has been asked for, and the last of it with the time at which that began.
    mimes: Vec<Mime>,
    take: Option<(Take, Duration)>,
    time: Duration,
    rgb: Vec<u8>,
}

impl Rehearsal {
    /// The table as it is after `mimes`. An `upright` film is taller than it is wide.
    pub fn new(upright: bool, mimes: &[Mime]) -> Self {
        let mut rehearsal = Self {
            size: if upright { (960, 1040) } else { (1152, 800) },
            props: Props::new(),
            mimes: Vec::new(),
            take: None,
            time: Duration::ZERO,
            rgb: Vec::new(),
        };
        rehearsal.direct(mimes);
        rehearsal.cut();
        rehearsal
    }

    /// Says all that the arm is to have done. It skips to the last of what is new, and a list that
    /// does not go on from the one before clears the table.
    pub fn direct(&mut self, mimes: &[Mime]) {
        if !mimes.starts_with(&self.mimes) {
            self.props.clear();
            (self.mimes, self.take) = (Vec::new(), None);
        }
        for mime in &mimes[self.mimes.len()..] {
            self.cut();
            self.take = Some((Take::of(mime, &self.mimes), self.time));
            self.mimes.push(mime.clone());
        }
    }

    /// Whether the arm has yet to finish.
    pub fn is_playing(&self) -> bool {
        self.take.is_some()
    }

    /// Moves on by `interval`, and fills `frame` with the picture.
    pub fn draw(&mut self, interval: Duration, frame: &mut Frame) {
        self.time += interval;
        let arm = self.take.as_mut().and_then(|(take, began)| {
            let seconds = (self.time - *began).as_secs_f32();
            take.lay(seconds, &mut self.props);
            take.arm(seconds)
        });
        self.take.take_if(|_| arm.is_none());

        let ((width, height), view) = (self.size, self.viewpoint());
        self.rgb.resize(3 * width * height, 0);
        for (y, row) in self.rgb.chunks_mut(3 * width).enumerate() {
            // The camera is level, so a row of pixels crosses the table in even steps.
            let ends = [0.0, width as f32].map(|x| view.on_table(Vec2::new(x, y as f32)));
            let [left, right] = ends.map(|end| end.unwrap_or_default().xz());
            let (step, eye) = ((right - left) / width as f32, view.pose.position);
            for (x, pixel) in row.as_chunks_mut::<3>().0.iter_mut().enumerate() {
                let at = left + step * x as f32;
                let mut colour = self.props.colour(at);
                if let Some(arm) = &arm {
                    colour *= arm.light(at - SUN * arm.height);
                    colour = arm.over(colour, at.lerp(eye.xz(), arm.height / eye.y));
                }
                *pixel = Vec3::from(colour).to_array().map(|channel| channel as u8);
            }
        }
        frame.set_rgb(width, height, &self.rgb);
        frame.time = self.time;
    }

    /// The share of a pixel of the last frame that the arm covers.
    #[cfg(test)]
    pub(crate) fn cover(&self, pixel: Vec2) -> f32 {
        let view = self.viewpoint();
        let arm = self
            .take
            .as_ref()
            .and_then(|(take, began)| take.arm((self.time - *began).as_secs_f32()));
        let (eye, at) = (view.pose.position, view.on_table(pixel).unwrap().xz());
        arm.map_or(0.0, |arm| arm.cover(at.lerp(eye.xz(), arm.height / eye.y)))
    }

    /// Ends the take at once, with its cards laid.
    fn cut(&mut self) {
        if let Some((mut take, _)) = self.take.take() {
            take.lay(f32::INFINITY, &mut self.props);
        }
    }

    fn viewpoint(&self) -> Viewpoint {
        let (sin, cos) = (TAU * (self.time.as_secs_f64() / SWAY_SECONDS).fract() as f32).sin_cos();
        Viewpoint {
            pose: Pose::orbit(0.7, 0.5 + 0.015 * cos, 0.04 * sin),
            lens: Intrinsics::centered(self.size.0, self.size.1, 1100.0),
            mirrored: false,
        }
    }
}
