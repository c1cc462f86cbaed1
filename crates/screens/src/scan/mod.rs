//! Reading cards with the camera. Frames are read only while a [`Scan`] shows, and none is kept.

mod lesson;
mod viewfinder;

use egui::{Align2, Key, Rect, Ui};
use pokar_cards::{Card, CardSet};
use pokar_reader::{Agreement, Verdict};
use pokar_seat::entry::Wanted;
use pokar_sight::CardNews;

use self::lesson::Lesson;
use self::viewfinder::Viewfinder;
use super::env::Env;
use super::odds::{card_backs, card_row};
use super::theme::{self, BODY, GAP, TEXT, TOUCH};
use super::widgets::{Button, Dock, Tone, columns, icon, strip, text, within};
use crate::stage::{CameraState, Request};

fn agreement(wanted: &Wanted) -> Agreement {
    Agreement::new(wanted.missing(), wanted.expected(), wanted.hidden)
}

/// How the player left a scan. The cards include the known ones.
pub(super) enum Scanned {
    Accepted(Vec<Card>),
    /// To be corrected or completed in the picker.
    ToCorrect(Vec<Card>),
    Cancelled,
}

pub(super) struct Scan {
    viewfinder: Viewfinder,
    wanted: Wanted,
    agreement: Agreement,
    /// Once agreed, it stands, so that the player can put the cards down and tap.
    verdict: Verdict,
    lesson: Option<Lesson>,
    peeking: bool,
}

impl Scan {
    pub(super) fn new(wanted: Wanted) -> Self {
        Self {
            viewfinder: Viewfinder::default(),
            agreement: agreement(&wanted),
            wanted,
            verdict: Verdict::Looking(Vec::new()),
            lesson: None,
            peeking: false,
        }
    }

    /// Fills the window. The scan starts afresh if `wanted` has changed. Without `armed`, the
    /// cards cannot be accepted yet.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        env: &mut Env,
        wanted: Wanted,
        armed: bool,
    ) -> Option<Scanned> {
        if wanted != self.wanted {
            self.wanted = wanted;
            self.restart();
        }
        let dock = Dock::new(ui, 3.0 * TOUCH + 2.0 * GAP);
        self.listen(env, dock.free);
        let (known, advice) = match &self.lesson {
            Some(lesson) => (CardSet::default(), lesson.advice()),
            None => (
                self.wanted.expected(),
                pokar_sight::advice(&self.verdict, self.wanted.missing()),
            ),
        };
        self.viewfinder.show(ui, env, dock.free, known, &advice);
        within(ui, "scan", dock.inside, |ui| {
            let Some(lesson) = &mut self.lesson else {
                return self.buttons(ui, env, armed);
            };
            if lesson.show(ui, env) {
                self.lesson = None;
                self.restart();
                ui.request_repaint();
            }
            None
        })
    }

    fn is_agreed(&self) -> bool {
        matches!(self.verdict, Verdict::Agreed(_))
    }

    fn restart(&mut self) {
        self.agreement = agreement(&self.wanted);
        self.verdict = Verdict::Looking(Vec::new());
    }

    fn listen(&mut self, env: &mut Env, free: Rect) {
        for news in std::mem::take(&mut env.sensors.cards) {
            if let Some(lesson) = &mut self.lesson {
                lesson.hear(&news);
            }
            match news {
                CardNews::Read(glance) => {
                    let reading = self.viewfinder.keep(*glance, env, free);
                    if self.lesson.is_none() && !self.is_agreed() {
                        self.verdict = self.agreement.add(reading);
                        if self.is_agreed() && env.preferences.aids.buzz {
                            env.request(Request::Buzz);
                        }
                    }
                }
                CardNews::Forgotten => env.toast.inform("The taught deck is forgotten"),
                CardNews::Failed(cause) => env.toast.complain(cause),
                _ => {}
            }
        }
    }

    fn cards(&self) -> Vec<Card> {
        [&self.wanted.known, pokar_sight::proposal(&self.verdict)].concat()
    }

    fn buttons(&mut self, ui: &mut Ui, env: &mut Env, armed: bool) -> Option<Scanned> {
        let cards = self.cards();
        let row = strip(ui, TOUCH);
        let shown = within(ui, "read", row, |ui| {
            if self.wanted.is_secret && !self.peeking {
                card_backs(ui, cards.len(), self.wanted.count)
            } else {
                card_row(ui, &cards, self.wanted.count)
            }
        });
        let mut title = row.with_min_x(shown.rect.right() + GAP);
        if self.wanted.is_secret {
            let eye = title.with_max_x(title.left() + 2.0 * TOUCH);
            title.min.x = eye.right() + GAP;
            let peeking = Button::tile(icon::EYE, "Hold to look")
                .tone(Tone::Calm)
                .held(ui, eye);
            if std::mem::replace(&mut self.peeking, peeking) != peeking {
                ui.request_repaint();
            }
        }
        let font = theme::bold(BODY);
        text::line(
            ui,
            title,
            Align2::RIGHT_CENTER,
            &self.wanted.title,
            font,
            TEXT,
        );

        let main = strip(ui, TOUCH);
        if matches!(env.sensors.camera, CameraState::Failed(_)) && !self.is_agreed() {
            let retry = Button::new("Try the camera again").icon(icon::RESTART);
            if retry.fired(ui, main) {
                env.request(Request::RetryCamera);
            }
        } else if Button::new(self.wanted.accept)
            .primary()
            .keys(&[Key::Enter])
            .enabled(self.is_agreed() && armed)
            .fired(ui, main)
        {
            return Some(Scanned::Accepted(cards));
        }

        let places = columns(strip(ui, TOUCH), 3);
        if Button::new("Cancel")
            .keys(&[Key::Escape])
            .fired(ui, places[0])
        {
            return Some(Scanned::Cancelled);
        }
        if self.is_agreed() {
            if Button::new("Scan again").fired(ui, places[1]) {
                self.restart();
            }
        } else if Button::new("Teach deck").fired(ui, places[1]) {
            self.lesson = Some(Lesson::default());
        }
        let by_hand = if self.is_agreed() {
            "Change"
        } else {
            "By hand"
        };
        (Button::new(by_hand).fired(ui, places[2]) || shown.clicked())
            .then_some(Scanned::ToCorrect(cards))
    }
}
