//! The camera's picture, with outlines around what is read in it.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Ui, vec2};
use pokar_cards::CardSet;
use pokar_reader::Reading;
use pokar_seat::words;
use pokar_sight::Glance;
use pokar_vision::glam::Vec2;

use crate::env::Env;
use crate::stage::{Backdrop, CameraState};
use crate::theme::{BLUE, LINE, MUTED, ORANGE};
use crate::toast::pill;

#[derive(Default)]
pub(super) struct Viewfinder {
    reading: Reading,
    /// The width in pixels of the frame that it was made in.
    width: f32,
}

impl Viewfinder {
    /// Keeps a glance's reading to draw, and returns it. What lies outside `free` is dropped: the
    /// player cannot see that it is being read, and it may be a neighbour's hand.
    pub(super) fn keep(&mut self, glance: Glance, env: &Env, free: Rect) -> Reading {
        self.width = glance.frame.width() as f32;
        let mut reading = glance.cards.unwrap_or_default();
        let shown = |pixel| {
            let picture = env.sensors.picture;
            picture.is_some_and(|picture| free.contains(self.to_window(picture, pixel)))
        };
        reading.indices.retain(|index| shown(index.place.center()));
        self.reading = reading.clone();
        reading
    }

    /// Shows the picture in `free`, under the advice or the camera's own trouble. Cards that are
    /// `known` already are outlined in grey.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        env: &mut Env,
        free: Rect,
        known: CardSet,
        advice: &str,
    ) {
        env.stage.backdrop = Backdrop::Cards;
        env.stage.camera = Some(env.camera());
        env.stage.free = Some(free);
        if let Some(picture) = env.sensors.picture {
            let painter = ui.painter().with_clip_rect(free);
            let sure = self.reading.indices.iter().filter(|i| i.card().is_some());
            for index in self.reading.unsure().chain(sure) {
                let colour = match index.card() {
                    Some(card) if known.contains(card) => MUTED,
                    Some(_) => BLUE,
                    None => ORANGE,
                };
                let corners = index.place.corners().map(|c| self.to_window(picture, c));
                for stroke in [(5.0, Color32::from_black_alpha(130)), (2.5, colour)] {
                    painter.add(Shape::closed_line(corners.to_vec(), Stroke::from(stroke)));
                }
            }
        }
        let (words, edge) = match &env.sensors.camera {
            CameraState::Failed(message) => (words::sentence(message), ORANGE),
            CameraState::Off | CameraState::Starting => ("Starting the camera…".into(), LINE),
            _ => (advice.to_owned(), LINE),
        };
        pill(ui, free, Align2::CENTER_BOTTOM, &words, edge);
    }

    fn to_window(&self, picture: Rect, pixel: Vec2) -> Pos2 {
        picture.min + vec2(pixel.x + 0.5, pixel.y + 0.5) * (picture.width() / self.width)
    }
}
