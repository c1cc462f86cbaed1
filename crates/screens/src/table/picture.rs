//! Choosing something on the table for the chips to stand on, in place of the mat.

use egui::{
    Align2, Color32, Id, Key, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, vec2,
};
use pokar_seat::words;
use pokar_sight::{PictureNews, framing_advice};
use pokar_vision::glam::Vec2;

use super::{Cx, Overlay};
use crate::env::Env;
use crate::stage::{Backdrop, CameraState, Request};
use crate::theme::{BLUE, GAP, GOLD, LINE, ORANGE, TOUCH};
use crate::toast::pill;
use crate::widgets::{Button, Dock, columns, strip, within};

/// The height of the two rows of buttons.
const BUTTONS: f32 = 2.0 * TOUCH + GAP;

#[derive(Default)]
pub(super) struct PicturePage {
    /// The corners, once the player has taken hold of one. The frame then stands still.
    moved: Option<[Vec2; 4]>,
    /// The way from the finger to the corner that it holds.
    grip: egui::Vec2,
    is_learning: bool,
    /// Why the last try would not do.
    flaw: Option<String>,
}

impl Overlay for PicturePage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let env = &mut *cx.env;
        let dock = Dock::new(ui, BUTTONS);
        if self.listen(env) {
            // The camera runs on, so that the chips are there at once.
            env.stage.camera = Some(env.camera());
            return true;
        }
        let outline = env.sensors.outline.zip(env.sensors.picture);
        let corners = outline.map(|((outline, width), picture)| {
            let corners = self.moved.unwrap_or(outline.corners);
            let colour = if outline.is_found { GOLD } else { BLUE };
            self.handles(ui, corners, (picture, width), dock.free, colour)
        });
        if corners.is_none() {
            (self.moved, self.is_learning) = (None, false);
        }
        let (words, edge) = match (&env.sensors.camera, &self.flaw, outline) {
            (CameraState::Failed(cause), ..) | (_, Some(cause), _) => {
                (words::sentence(cause), ORANGE)
            }
            (.., Some(((outline, _), _))) => (
                framing_advice(outline.is_found, self.moved.is_some()).into(),
                LINE,
            ),
            _ => ("Starting the camera…".into(), LINE),
        };
        pill(ui, dock.free, Align2::CENTER_TOP, &words, edge);
        let foot = dock.inside.with_min_y(dock.inside.bottom() - BUTTONS);
        let is_cancelled = within(ui, "picture", foot, |ui| self.buttons(ui, env, corners));
        (env.stage.camera, env.stage.free) = (Some(env.camera()), Some(dock.free));
        env.stage.backdrop = Backdrop::Picture;
        env.stage.holds_frame = self.moved.is_some() || self.is_learning;
        is_cancelled
    }
}

impl PicturePage {
    /// Whether the picture has been learnt.
    fn listen(&mut self, env: &mut Env) -> bool {
        for news in &env.sensors.pictures {
            match news {
                PictureNews::Refused(flaw) => {
                    (self.flaw, self.is_learning) = (Some(flaw.clone()), false)
                }
                PictureNews::Forgotten => env.toast.inform("The picture is forgotten"),
                _ => {}
            }
        }
        env.sensors.pictures.contains(&PictureNews::Learnt)
    }

    /// Draws the outline over a `picture` that is so many pixels wide, and gives it as dragged.
    fn handles(
        &mut self,
        ui: &Ui,
        mut corners: [Vec2; 4],
        (picture, width): (Rect, f32),
        free: Rect,
        colour: Color32,
    ) -> [Vec2; 4] {
        let (scale, room) = (picture.width() / width, picture.intersect(free));
        let to_window = |pixel: Vec2| picture.min + vec2(pixel.x + 0.5, pixel.y + 0.5) * scale;
        // A corner that the window cuts off has its handle at the edge.
        let handle = |pixel: Vec2| -> Pos2 { to_window(pixel).max(room.min).min(room.max) };
        for index in 0..4 {
            let rect = Rect::from_center_size(handle(corners[index]), vec2(TOUCH, TOUCH));
            let response = ui.interact(rect, Id::new(("corner", index)), Sense::DRAG);
            let label = format!("Corner {}", index + 1);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &label));
            if let Some(finger) = response
                .interact_pointer_pos()
                .filter(|_| !self.is_learning)
            {
                if response.drag_started() {
                    self.grip = rect.center()
                        - ui.input(|input| input.pointer.press_origin())
                            .unwrap_or(finger);
                }
                let at = room.clamp(finger + self.grip) - picture.min;
                corners[index] = Vec2::new(at.x, at.y) / scale - 0.5;
                (self.moved, self.flaw) = (Some(corners), None);
            }
        }
        let painter = ui.painter().with_clip_rect(free);
        for (width, colour) in [(6.0, Color32::from_black_alpha(130)), (3.0, colour)] {
            let stroke = Stroke::new(width, colour);
            painter.add(Shape::closed_line(corners.map(to_window).to_vec(), stroke));
            for corner in corners {
                painter.circle_stroke(handle(corner), 14.0, stroke);
            }
        }
        corners
    }

    /// Whether the player has given up.
    fn buttons(&mut self, ui: &mut Ui, env: &mut Env, corners: Option<[Vec2; 4]>) -> bool {
        let main = Button::new("Stand the chips here")
            .primary()
            .keys(&[Key::Enter]);
        let place = strip(ui, TOUCH);
        if main
            .enabled(corners.is_some() && !self.is_learning)
            .fired(ui, place)
        {
            env.stage
                .requests
                .extend(corners.map(Request::LearnPicture));
            (self.is_learning, self.flaw) = (true, None);
        }
        let other = match (self.moved, env.sensors.has_picture) {
            (Some(_), _) => Some("Start again"),
            (None, has_picture) => has_picture.then_some("Forget the old one"),
        };
        let places = columns(strip(ui, TOUCH), 1 + usize::from(other.is_some()));
        if other.is_some_and(|label| Button::new(label).fired(ui, places[1])) {
            match self.moved.take() {
                Some(_) => self.flaw = None,
                None => env.request(Request::ForgetPicture),
            }
        }
        Button::new("Cancel")
            .keys(&[Key::Escape])
            .fired(ui, places[0])
    }
}
