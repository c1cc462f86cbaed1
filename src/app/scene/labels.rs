//! The names and counts that float above the chips, and the words beside real cards.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Color32, FontId, Galley, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use pokar_scene::{
    Glyphs, Label, Letter, Lettering, SEAT_LABEL, Seat, Status, Subject, Table, text_scale,
};
use pokar_screens::theme::{GOLD, INK, LINE, MUTED, ORANGE, TEXT};
use pokar_seat::caption::Caption;

use crate::app::render::bold_family;

const PLATE: Color32 = Color32::from_rgb(12, 17, 20);
const SOFT: Color32 = Color32::from_rgb(204, 210, 214);
const PAPER: Color32 = Color32::from_rgb(247, 244, 234);
const RED_INK: Color32 = Color32::from_rgb(196, 22, 31);
const CARD_BACK: Color32 = Color32::from_rgb(143, 29, 44);
/// The widest label of cards, in points at a scale of one.
const WIDEST_WORDS: f32 = 220.0;
/// Between a label's text and its edge, in points.
const PADDING: Vec2 = vec2(5.0, 2.0);
/// A line's height as a share of its font's size.
const LEADING: f32 = 1.15;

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

/// Words, measures and paints the text of one table.
pub(super) struct Pen<'a> {
    table: &'a Table,
    painter: &'a Painter,
    glyphs: &'a Glyphs,
    scale: f32,
    bold: egui::FontFamily,
    /// The widest label at a scale of one.
    widest: f32,
}

impl Lettering for Pen<'_> {
    fn chip_face(&self, value: u64) -> String {
        self.table.face_unit.face(value)
    }

    fn letter(&self, letter: char) -> Option<Letter> {
        self.glyphs.get(letter)
    }

    fn label_size(&self, subject: Subject, amount: u64) -> Vec2 {
        self.plate(subject, amount).size()
    }
}

impl<'a> Pen<'a> {
    /// `painter` is clipped to the area that labels may use.
    pub(super) fn new(table: &'a Table, painter: &'a Painter, glyphs: &'a Glyphs) -> Self {
        Self {
            table,
            painter,
            glyphs,
            scale: text_scale(painter.clip_rect().size()),
            bold: bold_family(painter.ctx()),
            widest: SEAT_LABEL.x * if table.seats.len() <= 3 { 1.5 } else { 1.0 },
        }
    }

    pub(super) fn paint(&self, labels: &[Label]) -> Shape {
        let mut shapes = Vec::new();
        for label in labels {
            let plate = self.plate(label.subject, label.amount);
            plate.paint(label.rect, &mut shapes);
        }
        Shape::Vec(shapes)
    }

    /// What each label says, in words, and where.
    pub(super) fn captions(&self, labels: &[Label]) -> Vec<(String, Rect)> {
        let caption = |label: &Label| {
            let amount = self.table.unit.write(label.amount);
            let words = match label.subject {
                Subject::Seat(seat) => format!("{} {amount}", self.table.seats[seat].name),
                Subject::Bet(seat) => format!("{} bets {amount}", self.table.seats[seat].name),
                subject => Caption::of(self.table, subject, label.amount).line(),
            };
            (words, label.rect)
        };
        labels.iter().map(caption).collect()
    }

    fn plate(&self, subject: Subject, amount: u64) -> Plate {
        let pill = |lines, edge| Plate {
            lines,
            least_width: 22.0 * self.scale,
            fill: PLATE,
            outline: Stroke::new(1.0, edge),
        };
        let caption = Caption::of(self.table, subject, amount);
        let pot = |lines| pill(lines, GOLD.gamma_multiply(0.5));
        match (subject, &caption.title) {
            (Subject::Seat(seat), _) => self.seat(&self.table.seats[seat], &caption),
            (Subject::Hand(_), _) => {
                let chances = caption.remark.iter().map(|remark| self.words(remark, GOLD));
                pot(std::iter::once(self.words(&caption.count, TEXT))
                    .chain(chances)
                    .collect())
            }
            (Subject::Board | Subject::Cards(_), _) => Plate {
                fill: PAPER,
                ..pill(vec![self.faces(&caption.count)], LINE)
            },
            (Subject::Hidden(_), _) => Plate {
                fill: CARD_BACK,
                ..pill(vec![self.words(&caption.count, TEXT)], PAPER)
            },
            (_, Some(title)) => pot(vec![
                self.line(title, FontId::proportional(10.5), SOFT),
                self.count(&caption, 0.0, 12.0, GOLD),
            ]),
            (Subject::Pot(_), None) => pot(vec![self.count(&caption, 24.0, 15.0, GOLD)]),
            _ => pill(vec![self.count(&caption, 0.0, 12.0, TEXT)], LINE),
        }
    }

    fn seat(&self, seat: &Seat, caption: &Caption) -> Plate {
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
        let count_colour = if caption.is_all_in {
            accent(ORANGE)
        } else {
            count_colour
        };
        lines.push(self.count(caption, 0.0, 15.0, count_colour));
        let remark_colour = accent(if seat.note.is_some() { GOLD } else { MUTED });
        lines.extend(
            caption
                .remark
                .iter()
                .map(|remark| small(remark, remark_colour)),
        );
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
    /// It may be `spare` points wider than a seat's label.
    fn count(
        &self,
        caption: &Caption,
        spare: f32,
        size: f32,
        colour: Color32,
    ) -> (Arc<Galley>, f32) {
        let line = |words: &str, size| {
            let font = FontId::new(size, self.bold.clone());
            self.line_within(words, font, colour, self.widest + spare)
        };
        let mut tries = [size, size.min(13.0), 11.5]
            .into_iter()
            .map(|size| line(&caption.count, size));
        let fits = tries.find(|(line, _)| !line.elided);
        fits.unwrap_or_else(|| line(&caption.compact, size))
    }

    fn words(&self, text: &str, colour: Color32) -> (Arc<Galley>, f32) {
        let font = FontId::new(12.0, self.bold.clone());
        self.line_within(text, font, colour, WIDEST_WORDS)
    }

    /// Cards that are written with their suits' signs, each in its own colour.
    fn faces(&self, text: &str) -> (Arc<Galley>, f32) {
        let font = self.scaled(FontId::new(13.0, self.bold.clone()));
        let mut job = LayoutJob::default();
        for face in text.split_inclusive(' ') {
            let ink = if face.contains(['♥', '♦']) {
                RED_INK
            } else {
                INK
            };
            job.append(face, 0.0, TextFormat::simple(font.clone(), ink));
        }
        (self.painter.layout_job(job), font.size * LEADING)
    }

    fn scaled(&self, mut font: FontId) -> FontId {
        // Whole half points, so that resizing the window does not fill the font atlas.
        font.size = (font.size * self.scale * 2.0).round() / 2.0;
        font
    }

    fn line(&self, text: &str, font: FontId, colour: Color32) -> (Arc<Galley>, f32) {
        self.line_within(text, font, colour, self.widest)
    }

    /// One line, cut short with an ellipsis to fit a label `width` wide.
    fn line_within(
        &self,
        text: &str,
        font: FontId,
        colour: Color32,
        width: f32,
    ) -> (Arc<Galley>, f32) {
        let font = self.scaled(font);
        let height = font.size * LEADING;
        let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(width * self.scale - 2.0 * PADDING.x);
        (self.painter.layout_job(job), height)
    }
}
