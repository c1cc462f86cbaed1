//! A tournament's blind clock.

use std::time::Duration;

use egui::{Align2, Context, Ui};
use pokar_seat::ViewExt;
use pokar_seat::amount;
use pokar_table::{ClockReading, View};

use super::{Cx, Overlay};
use crate::env::Env;
use crate::theme::{self, GOLD, MUTED, TEXT, TITLE, TOUCH};
use crate::widgets::{Button, Page, Row, Tone, columns, halves, icon, panel, strip, text};

const MINUTE_MS: u64 = 60_000;

/// Says so when the level is no longer the one `seen`.
pub(super) fn announce(view: &View, seen: &mut Option<usize>, env: &mut Env) {
    let Some(reading) = view
        .clock_at(env.sensors.now_ms)
        .filter(|_| view.champion.is_none())
    else {
        return;
    };
    if seen
        .replace(reading.level)
        .is_some_and(|level| level != reading.level)
    {
        env.toast.inform(format!(
            "blinds are {} from the next hand",
            amount::blinds(reading.blinds, amount::chips)
        ));
    }
}

/// Asks for a frame when the time left next crosses a multiple of `tick_ms`.
fn repaint_on_tick(ctx: &Context, reading: &ClockReading, tick_ms: u64) {
    if let Some((_, left)) = reading.next.filter(|_| reading.running) {
        ctx.request_repaint_after(Duration::from_millis(left % tick_ms + 1));
    }
}

fn minutes_and_seconds(ms: u64) -> String {
    let seconds = ms.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The clock in a few words. It counts seconds only in a level's last minute, since each tick
/// redraws the whole table.
pub(super) fn summary(ctx: &Context, view: &View, now: u64) -> Option<String> {
    let reading = view.clock_at(now).filter(|_| view.champion.is_none())?;
    let (time, tick_ms) = match reading.next {
        _ if reading.paused => (" paused".to_owned(), MINUTE_MS),
        Some((_, left)) if left > MINUTE_MS => {
            (format!(" · {} min", left.div_ceil(MINUTE_MS)), MINUTE_MS)
        }
        Some((_, left)) => (format!(" · {}", minutes_and_seconds(left)), 1000),
        None => (String::new(), MINUTE_MS),
    };
    repaint_on_tick(ctx, &reading, tick_ms);
    Some(format!("Level {}{time}", reading.level))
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
                    return;
                }
                for (level, &blinds) in (1..).zip(&tournament.levels).skip(reading.level - 1) {
                    let note = if level == tournament.rebuy_levels {
                        "The last with rebuys"
                    } else {
                        ""
                    };
                    let colour = if level as usize == reading.level {
                        GOLD
                    } else {
                        TEXT
                    };
                    Row::new(&format!("Level {level}"))
                        .note(note)
                        .tinted_value(&amount::blinds(blinds, amount::compact), colour)
                        .show(ui);
                }
            });
        });
        page.back
    }
}

fn face(ui: &mut Ui, view: &View, reading: &ClockReading) {
    let state = match (reading.paused, reading.running) {
        (true, _) => "Paused",
        (false, true) => "A new level applies from the next hand",
        (false, false) if view.hand == 0 => "It starts with the first hand",
        (false, false) => "It goes on with the next move",
    };
    let time = reading.next.map_or("Last level".to_owned(), |(_, left)| {
        minutes_and_seconds(left)
    });
    let lines = [
        (
            format!(
                "Level {} · {}",
                reading.level,
                amount::blinds(reading.blinds, amount::chips)
            ),
            theme::bold(TITLE),
            TEXT,
        ),
        (time, theme::bold(64.0), GOLD),
        (state.to_owned(), theme::regular(theme::SMALL + 1.0), MUTED),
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
