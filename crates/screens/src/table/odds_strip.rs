//! A player's odds in a line, on the table screen.

use egui::{Align2, Rect, Ui};
use pokar_seat::ViewExt;
use pokar_seat::odds::{NoOdds, Prospects};

use super::Cx;
use crate::job::Crew;
use crate::odds::OddsPanel;
use crate::theme::{self, GAP, MUTED, SMALL, TOUCH};
use crate::widgets::{Button, icon, text, within};

pub(super) struct OddsStrip(OddsPanel);

impl OddsStrip {
    pub(super) fn new(crew: &Crew) -> Self {
        Self(OddsPanel::new(crew))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx, mut rect: Rect) {
        let view = cx.view;
        let Some(seat) = view.own_player().filter(|_| view.turn.is_some()) else {
            return;
        };
        let say = |ui: &Ui, rect: Rect, words: &str| {
            text::line(
                ui,
                rect.with_min_y(rect.top() + 4.0),
                Align2::LEFT_TOP,
                words,
                theme::regular(SMALL + 1.0),
                MUTED,
            );
        };
        let prospects = match Prospects::of(view, seat) {
            Ok(prospects) => prospects,
            Err(NoOdds::Board) => return say(ui, rect, "Enter the board to see your odds"),
            Err(_) => return say(ui, rect, "Enter your cards to see your odds"),
        };
        if view.is_shared() {
            let eye = rect.with_min_x(rect.right() - TOUCH - 4.0);
            rect.max.x = eye.left() - GAP;
            if !Button::symbol(icon::EYE, "Hold for the odds").held(ui, eye) {
                return say(
                    ui,
                    rect,
                    &format!("Hold the eye for {}'s odds", cx.voice.of(&seat.name)),
                );
            }
        }
        within(ui, "odds", rect.with_min_y(rect.top() + 4.0), |ui| {
            self.0.show_brief(ui, &prospects)
        });
    }
}
