//! A tournament's blind clock.

use std::time::Duration;

use egui::{Align2, Context, Ui};
use pokar_seat::display::Display;
use pokar_seat::{ViewExt, clock};
use pokar_table::{ClockReading, View};

use super::{Cx, Overlay};
use crate::env::Env;
use crate::stage::{Request, Sound};
use crate::theme::{self, GOLD, MUTED, TEXT, TITLE, TOUCH};
use crate::widgets::{Button, Page, Tone, columns, halves, icon, panel, section, strip, text};

/// Says so, with a bell, when a level or a break has begun since the one that was `said`.
pub(super) fn announce(ctx: &Context, view: &View, said: &mut Option<String>, env: &mut Env) {
    let Some(reading) = clock::running(view, env.sensors.now_ms) else {
        return;
    };
    repaint_on_tick(ctx, &reading, u64::MAX);
    let words = clock::announcement(&reading);
    if said
        .replace(words.clone())
        .is_some_and(|said| said != words)
    {
        env.toast.inform(words);
        env.request(Request::Play(Sound::Bell));
    }
}

/// Asks for a frame when the time left next crosses a multiple of `tick_ms`.
pub(super) fn repaint_on_tick(ctx: &Context, reading: &ClockReading, tick_ms: u64) {
    if let Some(left) = clock::left_ms(reading).filter(|_| reading.running) {
        ctx.request_repaint_after(Duration::from_millis(left % tick_ms + 1));
    }
}

/// The clock in a few words.
pub(super) fn summary(ctx: &Context, view: &View, now: u64) -> Option<String> {
    let reading = clock::running(view, now)?;
    let (words, tick_ms) = clock::summary(&reading);
    repaint_on_tick(ctx, &reading, tick_ms);
    Some(words)
}

pub(super) struct ClockPage;

impl Overlay for ClockPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let (Some(reading), Some(tournament)) = (
            cx.view.clock_at(cx.env.sensors.now_ms),
            &cx.view.settings.tournament,
        ) else {
            return true;
        };
        repaint_on_tick(ui, &reading, 1000);
        let page = Page::new("Blind clock").wide().show(ui, |ui| {
            halves(ui, |ui, half| {
                if half == 0 {
                    face(ui, cx.view, &reading);
                    controls(ui, cx, &reading);
                    if let Some(display) = Display::of(cx.view, cx.env.sensors.now_ms) {
                        section(ui, &display.figures());
                    }
                    return;
                }
                section(ui, &clock::levels(tournament, &reading));
            });
        });
        page.back
    }
}

fn face(ui: &mut Ui, view: &View, reading: &ClockReading) {
    let face = clock::face(view, reading);
    let lines = [
        (face.title, theme::bold(TITLE), TEXT),
        (face.value, theme::bold(64.0), GOLD),
        (face.note, theme::regular(theme::SMALL + 1.0), MUTED),
    ];
    panel(ui, |ui| {
        for (words, font, colour) in lines {
            let rect = strip(ui, font.size * 1.25);
            text::line(ui, rect, Align2::CENTER_CENTER, &words, font, colour);
        }
    });
}

fn controls(ui: &mut Ui, cx: &mut Cx, reading: &ClockReading) {
    let Some(offers) = cx.offers.clock().filter(|[_, pause, _]| pause.is_open()) else {
        return;
    };
    let pause = if reading.paused {
        icon::PLAY
    } else {
        icon::PAUSE
    };
    let looks = [
        (icon::FIRST, Tone::Plain),
        (pause, Tone::Primary),
        (icon::LAST, Tone::Plain),
    ];
    let places = columns(strip(ui, TOUCH + 12.0), 3);
    for ((offer, (icon, tone)), rect) in offers.into_iter().zip(looks).zip(places) {
        let button = Button::tile(icon, &offer.label).tone(tone);
        if button.enabled(offer.is_open()).fired(ui, rect) {
            cx.take(offer);
        }
    }
}
