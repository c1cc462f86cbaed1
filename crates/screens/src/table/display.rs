//! A tournament's clock, field and prizes, in type that grows with the window.

use egui::{Align2, Color32, Key, Rect, Ui, Vec2, vec2};
use pokar_seat::display::{Display, Spotlight};
use pokar_seat::{ViewExt, status};

use super::{Cx, Overlay, clock, watch};
use crate::theme::{self, GOLD, INK, MUTED, TEXT, TOUCH};
use crate::widgets::{Button, Tone, icon, is_wide, safe_rect, text};

/// At the end, when they take the room of the blinds and the field.
const PRIZES_IN_A_ROW: usize = 4;
/// The height of the board, in the units of its layout.
const HEIGHT: f32 = 100.0;
/// The least width that its layout needs, in the same units.
const WIDTH: f32 = 80.0;

pub(super) struct DisplayPage;

impl Overlay for DisplayPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let (view, now) = (cx.view, cx.env.sensors.now_ms);
        let Some((display, reading)) = Display::of(view, now).zip(view.clock_at(now)) else {
            return true;
        };
        clock::repaint_on_tick(ui, &reading, 1000);
        let (safe, window) = (safe_rect(ui), ui.viewport_rect());
        let (board, free, ground) = if is_wide(ui) {
            let (board, free) = safe.split_left_right_at_fraction(0.52);
            (board, free, window.with_max_x(board.right()))
        } else {
            let (board, free) = safe.split_top_bottom_at_fraction(0.56);
            (board, free, window.with_max_y(board.bottom()))
        };
        ui.painter().rect_filled(ground, 0, INK);
        cx.env.stage.free = Some(free);
        watch::camera(ui, cx, free);

        let unit = (board.height() / HEIGHT).min(board.width() / WIDTH);
        let room = Rect::from_center_size(
            board.center(),
            vec2(board.width() - 6.0 * unit, HEIGHT * unit),
        );
        let pen = Pen { ui, room, unit };
        match &display.spotlight {
            Some(spotlight) => pen.spotlight(spotlight, &display),
            None => {
                pen.line(
                    pen.band(2.0, 10.0).shrink2(Vec2::X * TOUCH),
                    &display.period,
                    TEXT,
                );
                pen.line(pen.band(10.0, 42.0), &display.time, GOLD);
            }
        }
        pen.figures(43.0, 60.0, &display.blinds, TEXT);
        pen.figures(62.0, 76.0, &display.field, TEXT);
        if display.blinds.is_empty() {
            for (row, prizes) in display.prizes.chunks(PRIZES_IN_A_ROW).enumerate() {
                let top = 43.0 + 17.5 * row as f32;
                let mut prizes = prizes.to_vec();
                prizes.resize(
                    display.prizes.len().min(PRIZES_IN_A_ROW),
                    Default::default(),
                );
                pen.figures(top, top + 13.0, &prizes, GOLD);
            }
        } else {
            pen.figures(78.0, 90.0, &display.prizes, GOLD);
        }
        if display.spotlight.is_none() {
            pen.line(
                pen.band(92.5, 98.5),
                &status::headline(view, cx.voice).0,
                MUTED,
            );
        }
        let corner = Rect::from_min_size(safe.min, Vec2::splat(TOUCH));
        Button::symbol(icon::BACK, "Back")
            .tone(Tone::Quiet)
            .keys(&[Key::Escape])
            .fired(ui, corner)
    }
}

/// Writes on the board.
struct Pen<'a> {
    ui: &'a Ui,
    room: Rect,
    /// Points in one unit of the layout.
    unit: f32,
}

impl Pen<'_> {
    fn band(&self, top: f32, bottom: f32) -> Rect {
        let at = |units: f32| self.room.top() + units * self.unit;
        self.room.with_min_y(at(top)).with_max_y(at(bottom))
    }

    /// The largest type in which `words` fit in `rect`. Each size costs the font's texture its
    /// letters, so sizes go in steps, and every digit counts as a zero.
    fn size(&self, rect: Rect, words: &str) -> f32 {
        const TRIAL: f32 = 32.0;
        let words = words.replace(|letter: char| letter.is_ascii_digit(), "0");
        let trial = self
            .ui
            .painter()
            .layout_no_wrap(words, theme::bold(TRIAL), TEXT)
            .size();
        let most = TRIAL * (rect.size() / trial.max(Vec2::ONE)).min_elem() * 0.97;
        1.1_f32.powf(most.max(1.0).log(1.1).floor())
    }

    fn line(&self, rect: Rect, words: &str, colour: Color32) {
        self.write(rect, words, self.size(rect, words), colour);
    }

    fn write(&self, rect: Rect, words: &str, size: f32, colour: Color32) {
        if !words.is_empty() {
            text::line(
                self.ui,
                rect,
                Align2::CENTER_CENTER,
                words,
                theme::bold(size),
                colour,
            );
        }
    }

    /// Figures side by side, each under its name, and all of one size.
    fn figures(&self, top: f32, bottom: f32, figures: &[(String, String)], colour: Color32) {
        let pitch = self.room.width() / figures.len().max(1) as f32;
        let middle = top + 4.6;
        let rows = [
            (self.band(top, middle), MUTED),
            (self.band(middle, bottom), colour),
        ];
        for (row, (band, colour)) in rows.into_iter().enumerate() {
            let cell = |index: usize| {
                let left = band.left() + index as f32 * pitch;
                band.with_min_x(left + self.unit)
                    .with_max_x(left + pitch - self.unit)
            };
            let words = figures.iter().map(|(name, figure)| [name, figure][row]);
            let size = words
                .clone()
                .map(|words| self.size(cell(0), words))
                .fold(f32::MAX, f32::min);
            words
                .enumerate()
                .for_each(|(index, words)| self.write(cell(index), words, size, colour));
        }
    }

    /// It takes the clock's place, which moves to the foot.
    fn spotlight(&self, spotlight: &Spotlight, display: &Display) {
        let top = self
            .band(3.0, 21.0)
            .shrink2(Vec2::X * (TOUCH - 3.0 * self.unit).max(0.0));
        self.line(top, &spotlight.who, GOLD);
        self.line(self.band(21.0, 32.0), &spotlight.what, TEXT);
        let pitch = 10.0 / spotlight.notes.len().max(2) as f32;
        for (index, note) in spotlight.notes.iter().enumerate() {
            let top = 32.5 + index as f32 * pitch;
            self.line(self.band(top, top + pitch), note, MUTED);
        }
        if !display.time.is_empty() {
            self.line(
                self.band(91.5, 99.5),
                &format!("{} · {}", display.period, display.time),
                GOLD,
            );
        }
    }
}
