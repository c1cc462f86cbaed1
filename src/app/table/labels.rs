//! The names and counts that float above the chips.

use std::collections::HashMap;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use pokar_screens::stage::{Seat, Status, Table};
use pokar_screens::theme::{GOLD, INK, LINE, MUTED, ORANGE, TEXT};

use super::placement::{Obstacle, Room};
use super::{Scene, Target};
use crate::app::layout::{SEAT_LABEL, text_scale};
use crate::app::render::bold_family;

const PLATE: Color32 = Color32::from_rgb(12, 17, 20);
const SOFT: Color32 = Color32::from_rgb(204, 210, 214);
/// Between a label's text and its edge, in points.
const PADDING: Vec2 = vec2(5.0, 2.0);
/// A line's height as a share of its font's size.
const LEADING: f32 = 1.15;

/// What a label counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Seat(usize),
    Bet(usize),
    Pot(usize),
}

pub(super) struct Label {
    pub subject: Subject,
    pub amount: u64,
    /// The chips in the window.
    pub over: Rect,
}

/// Remembers how far each label had to move from its chips.
#[derive(Default)]
pub(super) struct Labels(HashMap<Subject, Vec2>);

impl Labels {
    /// Adds the labels to `scene`, inside the painter's clip rectangle.
    pub(super) fn write(
        &mut self,
        labels: &[Label],
        table: &Table,
        obstacles: &[Obstacle],
        painter: &Painter,
        scene: &mut Scene,
    ) {
        let area = painter.clip_rect();
        let pen = Pen {
            painter,
            scale: text_scale(bevy::math::Vec2::new(area.width(), area.height())),
            bold: bold_family(painter.ctx()),
            widest: SEAT_LABEL.x * if table.seats.len() <= 3 { 1.5 } else { 1.0 },
        };
        let mut room = Room::new(area, obstacles);
        let last = std::mem::take(&mut self.0);
        for label in labels {
            let plate = pen.plate(label, table);
            let size = plate.size();
            let foot = label.over.center_top() - vec2(0.0, 2.0);
            let home = Rect::from_min_size(foot - vec2(size.x / 2.0, size.y), size);
            let shift = last.get(&label.subject).copied().unwrap_or_default();
            let Some(rect) = room.place(home, shift) else {
                continue;
            };
            self.0.insert(label.subject, rect.min - home.min);
            if let Subject::Seat(seat) = label.subject {
                scene.targets.insert(0, Target { seat, rect });
            }
            plate.paint(rect, &mut scene.shapes);
            scene.captions.push((caption(label, table), rect));
        }
    }
}

fn caption(label: &Label, table: &Table) -> String {
    let amount = grouped(label.amount);
    match label.subject {
        Subject::Seat(seat) => format!("{} {amount}", table.seats[seat].name),
        Subject::Bet(seat) => format!("{} bets {amount}", table.seats[seat].name),
        Subject::Pot(0) => format!("Pot {amount}"),
        Subject::Pot(_) => format!("Side pot {amount}"),
    }
}

/// A label, measured and ready to paint.
struct Plate {
    /// Each with its height.
    lines: Vec<(Arc<Galley>, f32)>,
    least_width: f32,
    fill: Color32,
    outline: Stroke,
}

impl Plate {
    fn size(&self) -> Vec2 {
        let width = self
            .lines
            .iter()
            .map(|(line, _)| line.size().x)
            .fold(0.0, f32::max);
        let height = self.lines.iter().map(|(_, height)| height).sum();
        (vec2(width, height) + 2.0 * PADDING)
            .max(vec2(self.least_width, 0.0))
            .ceil()
    }

    fn paint(self, rect: Rect, shapes: &mut Vec<Shape>) {
        let radius = (rect.height() / 2.0).min(9.0);
        shapes.push(
            egui::epaint::RectShape::new(rect, radius, self.fill, self.outline, StrokeKind::Inside)
                .into(),
        );
        let mut top = rect.top() + PADDING.y;
        for (line, height) in self.lines {
            let at = pos2(rect.center().x, top + height / 2.0) - line.size() / 2.0;
            shapes.push(Shape::galley(at, line, TEXT));
            top += height;
        }
    }
}

struct Pen<'a> {
    painter: &'a Painter,
    scale: f32,
    bold: egui::FontFamily,
    /// The widest label at a scale of one.
    widest: f32,
}

impl Pen<'_> {
    fn plate(&self, label: &Label, table: &Table) -> Plate {
        let pill = |line, edge| Plate {
            lines: vec![line],
            least_width: 22.0 * self.scale,
            fill: PLATE,
            outline: Stroke::new(1.0, edge),
        };
        match label.subject {
            Subject::Seat(seat) => self.seat(&table.seats[seat], label.amount),
            Subject::Bet(_) => pill(self.count("", label.amount, 12.0, TEXT), LINE),
            Subject::Pot(0) => pill(
                self.count("Pot ", label.amount, 15.0, GOLD),
                GOLD.gamma_multiply(0.5),
            ),
            Subject::Pot(_) => pill(self.count("Side ", label.amount, 12.0, GOLD), LINE),
        }
    }

    fn seat(&self, seat: &Seat, stack: u64) -> Plate {
        let idle = matches!(seat.status, Status::Folded | Status::Out);
        let (name_colour, count_colour) = match (seat.to_act, idle) {
            (true, _) => (INK, INK),
            (false, true) => (MUTED, MUTED),
            (false, false) => (SOFT, TEXT),
        };
        let accent = |colour| if seat.to_act { INK } else { colour };
        let small =
            |text: &str, colour| self.line(text, FontId::new(11.0, self.bold.clone()), colour);

        let mut lines = vec![self.line(&seat.name, FontId::proportional(12.5), name_colour)];
        lines.push(if seat.status == Status::AllIn && stack == 0 {
            self.line(
                "All in",
                FontId::new(15.0, self.bold.clone()),
                accent(ORANGE),
            )
        } else {
            self.count("", stack, 15.0, count_colour)
        });
        lines.extend(match (&seat.note, seat.status) {
            (Some(note), _) => Some(small(note, accent(GOLD))),
            (None, Status::Folded) => Some(small("folded", accent(MUTED))),
            (None, Status::Out) => Some(small("out", accent(MUTED))),
            (None, Status::Playing | Status::AllIn) => None,
        });
        lines.extend(seat.offline.then(|| small("offline", accent(ORANGE))));
        Plate {
            lines,
            least_width: 56.0 * self.scale,
            fill: if seat.to_act { GOLD } else { PLATE },
            outline: if seat.highlighted {
                Stroke::new(2.0, GOLD)
            } else {
                Stroke::new(1.0, accent(LINE))
            },
        }
    }

    /// The exact amount if it fits, in smaller type if need be, and otherwise a rounded one.
    fn count(&self, prefix: &str, amount: u64, size: f32, colour: Color32) -> (Arc<Galley>, f32) {
        let spare = prefix.len() as f32 * 6.0;
        let line = |number: &str, size| {
            let font = FontId::new(size, self.bold.clone());
            self.line_within(
                &format!("{prefix}{number}"),
                font,
                colour,
                self.widest + spare,
            )
        };
        let exact = grouped(amount);
        let sizes = [size, size.min(13.0), 11.5];
        let fits = sizes
            .into_iter()
            .map(|size| line(&exact, size))
            .find(|(line, _)| !line.elided);
        fits.unwrap_or_else(|| line(&shortened(amount), size))
    }

    fn line(&self, text: &str, font: FontId, colour: Color32) -> (Arc<Galley>, f32) {
        self.line_within(text, font, colour, self.widest)
    }

    /// One line, cut short with an ellipsis to fit a label `width` wide.
    fn line_within(
        &self,
        text: &str,
        mut font: FontId,
        colour: Color32,
        width: f32,
    ) -> (Arc<Galley>, f32) {
        // Whole half points, so that resizing the window does not fill the font atlas.
        font.size = (font.size * self.scale * 2.0).round() / 2.0;
        let height = font.size * LEADING;
        let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(width * self.scale - 2.0 * PADDING.x);
        (self.painter.layout_job(job), height)
    }
}

/// As in "1,234,567".
fn grouped(amount: u64) -> String {
    match amount {
        0..1000 => amount.to_string(),
        _ => format!("{},{:03}", grouped(amount / 1000), amount % 1000),
    }
}

/// As in "123.4M". It rounds down, so that nobody seems to have more than they do.
fn shortened(amount: u64) -> String {
    let units = [(15, 'Q'), (12, 'T'), (9, 'B'), (6, 'M'), (3, 'K')];
    match units
        .into_iter()
        .find(|&(power, _)| amount >= 10u64.pow(power))
    {
        Some((power, letter)) => {
            let tenths = amount / 10u64.pow(power - 1);
            format!("{}.{}{letter}", tenths / 10, tenths % 10)
        }
        None => amount.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_grouped_or_rounded_down() {
        assert_eq!(
            [0, 999, 1000, 12_045_006].map(grouped),
            ["0", "999", "1,000", "12,045,006"]
        );
        assert_eq!(
            [999, 999_999_999, 1_260_000_000].map(shortened),
            ["999", "999.9M", "1.2B"]
        );
    }
}
