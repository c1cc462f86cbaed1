//! Builds chips, cards and the button out of pieces, in an order fit to draw.

use emath::Rect;
use glam::{Vec2, Vec3, Vec4};

use crate::denomination::Denomination;
use crate::layout::CARD;
use crate::pile::{ChipColumn, PileShape, Scale, THICKNESS};
use crate::placement::Obstacle;
use crate::riffle::{self, Riffle};
use crate::{Card, Cues, Form, Lettering, Piece, Vantage};

const INK: u32 = 0x17181c;
const RED_INK: u32 = 0xc4161f;
const PAPER: u32 = 0xf7f4ea;
const CARD_BACK: u32 = 0x8f1d2c;
const GOLD: u32 = 0xf2c14e;
const BUTTON_HEIGHT: f32 = 0.34;
/// Chips in a column are nudged out of line in runs of this many.
const RUN: usize = 3;
/// The weight of an obstacle that a label covers only when there is no other place near.
const SOLID: f32 = 200.0;
/// The weight of the real board's place, which a label leaves unless that takes it far from home.
const KEPT_CLEAR: f32 = 3.0;
/// Half the thickness of a line on the felt.
const FINE_LINE: f32 = 0.035;
/// The same of the line round a real card, in points.
const CARD_LINE: f32 = 1.2;
/// The opacity of a real card where chips stand on it.
const SHOWS_THROUGH: f32 = 0.8;

/// A pile is dim while its owner is not in the hand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shade {
    Lit,
    Dim,
}

/// Sets things on the table.
pub(super) struct Setter<'a> {
    vantage: &'a Vantage,
    lettering: &'a dyn Lettering,
    cues: Cues,
    eye: Vec2,
    scale: &'a Scale,
    flat: Vec<Piece>,
    shadows: Vec<Piece>,
    /// Each with its distance from the viewer. Upright cylinders of one radius that do not touch
    /// hide one another in just that order, so no depth buffer is needed.
    upright: Vec<(f32, Piece)>,
    obstacles: Vec<Obstacle>,
}

/// An opaque colour, from sRGB.
fn linear(srgb: u32) -> Vec4 {
    let [_, red, green, blue] = srgb
        .to_be_bytes()
        .map(|byte| match f32::from(byte) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            level => ((level + 0.055) / 1.055).powf(2.4),
        });
    Vec4::new(red, green, blue, 1.0)
}

/// A number from 0 to 1 that looks random, and is the same in every frame.
fn scatter(seed: usize) -> f32 {
    (seed as f32 * 0.618_034 + (seed * seed) as f32 * 0.271).fract()
}

/// Sets how a chip is turned and nudged.
fn seed(column: usize, level: usize) -> usize {
    17 * column + level
}

fn outline(at: Vec2, half: Vec2, corner: f32, colour: Vec4) -> Piece {
    Piece {
        trim: Vec4::new(corner, FINE_LINE, 0.0, 0.0),
        ..Piece::new(Form::Outline, at.extend(0.0), half, colour)
    }
}

impl<'a> Setter<'a> {
    pub(super) fn new(
        vantage: &'a Vantage,
        lettering: &'a dyn Lettering,
        cues: Cues,
        scale: &'a Scale,
    ) -> Self {
        Self {
            vantage,
            lettering,
            cues,
            eye: vantage.projection.eye().truncate(),
            scale,
            flat: Vec::new(),
            shadows: Vec::new(),
            upright: Vec::new(),
            obstacles: Vec::new(),
        }
    }

    /// The pieces from back to front, and what labels should leave uncovered.
    pub(super) fn finish(mut self) -> (Vec<Piece>, Vec<Obstacle>) {
        self.obstacles
            .extend(self.vantage.real_board.map(|rect| Obstacle {
                rect,
                weight: KEPT_CLEAR,
            }));
        self.upright.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.flat.append(&mut self.shadows);
        self.flat
            .extend(self.upright.iter().map(|(_, piece)| *piece));
        (self.flat, self.obstacles)
    }

    /// Returns what the pile covers in the window at rest, which is a point if it has no chips.
    pub(super) fn pile(
        &mut self,
        amount: u64,
        shape: PileShape,
        at: Vec2,
        shade: Shade,
        riffle: Option<Riffle>,
    ) -> Rect {
        let projection = self.vantage.projection;
        // A seat behind the camera keeps its label, at the near edge of the window.
        let spot = projection
            .project(at.extend(0.0))
            .unwrap_or(self.vantage.free.center_bottom());
        let rect = self
            .columns(amount, shape, at.extend(0.0), shade, riffle)
            .union(Rect::from_pos(spot));
        self.obstacles.push(Obstacle {
            rect,
            weight: SOLID,
        });
        rect
    }

    pub(super) fn moving_pile(&mut self, amount: u64, at: Vec3) {
        self.columns(amount, PileShape::STACK, at, Shade::Lit, None);
    }

    fn columns(
        &mut self,
        amount: u64,
        shape: PileShape,
        at: Vec3,
        shade: Shade,
        riffle: Option<Riffle>,
    ) -> Rect {
        let mut rect = Rect::NOTHING;
        if self.cues.hide_chips {
            return rect;
        }
        let brightness = if shade == Shade::Dim { 0.3 } else { 1.0 };
        let shade = Vec3::splat(brightness).extend(1.0);
        let pile = self.scale.pile(amount, shape);
        let hand = riffle.map_or(Vec::new(), |_| riffle::handful(&pile));
        for (index, column) in pile.iter().enumerate() {
            let foot = at + column.offset.extend(0.0);
            let taken = hand.iter().filter(|&&(from, _)| from == index).count();
            let left = &column.chips[..column.chips.len() - taken];
            if !left.is_empty() {
                let (chips, distance) = ((left, column.thickness), self.distance(foot));
                self.column(chips, foot, seed(index, 0), shade, distance);
                self.shadow(foot, foot.z + left.len() as f32 * column.thickness);
            }
            rect |= self.bounds(
                foot,
                Vec2::ONE,
                column.chips.len() as f32 * column.thickness,
            );
        }
        if let Some(riffle) = riffle {
            self.riffled(&riffle, &pile, &hand, at);
        }
        rect
    }

    /// Draws the chips in the hand one by one, the lowest first, over everything else.
    fn riffled(&mut self, riffle: &Riffle, pile: &[ChipColumn], hand: &[riffle::Perch], at: Vec3) {
        for (index, &(column, level)) in hand.iter().enumerate() {
            let ChipColumn {
                offset, thickness, ..
            } = pile[column];
            let home = offset.extend(level as f32 * thickness);
            let foot = at + riffle.place(index, hand.len(), home, self.cues.now);
            let chip = (&pile[column].chips[level..=level], THICKNESS);
            self.column(chip, foot, seed(column, level), Vec4::ONE, -1.0 - foot.z);
            if foot.z < THICKNESS {
                self.shadow(foot, hand.len() as f32 * THICKNESS / 2.0);
            }
        }
    }

    fn column(
        &mut self,
        (chips, thickness): (&[Denomination], f32),
        foot: Vec3,
        seed: usize,
        shade: Vec4,
        distance: f32,
    ) {
        let mut below = 0;
        let mut top = foot;
        for run in chips
            .chunk_by(|a, b| a == b)
            .flat_map(|alike| alike.chunks(RUN))
        {
            let nudge = Vec2::from_angle(scatter(seed + below) * 40.0) * 0.04;
            let at = foot + nudge.extend(below as f32 * thickness);
            let (body, spots) = run[0].colours;
            let piece = Piece {
                height: run.len() as f32 * thickness,
                colour: (linear(body) * shade).with_w(run.len() as f32),
                trim: (linear(spots) * shade).with_w((seed + below) as f32),
                ..Piece::new(Form::Chips, at, Vec2::ONE, Vec4::ZERO)
            };
            self.upright.push((distance, piece));
            below += run.len();
            top = at + Vec3::Z * piece.height;
        }
        if let Some(chip) = chips.last() {
            let text = self.lettering.chip_face(chip.value);
            let size = [0.86, 0.7, 0.52, 0.4][text.len().clamp(1, 4) - 1];
            let letters = self.text(
                &text,
                top,
                size,
                scatter(seed + below) * 0.7 - 0.35,
                linear(INK),
            );
            self.upright
                .extend(letters.into_iter().map(|letter| (distance, letter)));
        }
    }

    pub(super) fn button(&mut self, at: Vec2) {
        let foot = at.extend(0.0);
        let distance = self.distance(foot);
        let puck = Piece {
            height: BUTTON_HEIGHT,
            ..Piece::new(Form::Button, foot, Vec2::ONE, linear(PAPER))
        };
        let letter = self.text("D", at.extend(BUTTON_HEIGHT), 1.5, 0.0, linear(INK));
        self.upright.extend(
            std::iter::once(puck)
                .chain(letter)
                .map(|piece| (distance, piece)),
        );
        self.shadow(foot, BUTTON_HEIGHT);
        self.obstacles.push(Obstacle {
            rect: self.bounds(foot, Vec2::ONE, BUTTON_HEIGHT),
            weight: SOLID,
        });
    }

    /// `None` lies face down, and `scale` is a share of the usual size. Returns what it covers in the window.
    pub(super) fn card(
        &mut self,
        card: Option<Card>,
        at: Vec2,
        angle: f32,
        scale: f32,
        opacity: f32,
    ) -> Rect {
        let (form, colour) = if card.is_some() {
            (Form::Card, PAPER)
        } else {
            (Form::CardBack, CARD_BACK)
        };
        let at = at.extend(0.0);
        let blank = Piece::new(form, at, CARD * scale, linear(colour).with_w(opacity));
        self.flat.push(Piece {
            angle,
            trim: linear(PAPER),
            ..blank
        });
        if let Some(Card { rank, suit }) = card {
            let ink = linear(if matches!(suit, 'd' | 'h') {
                RED_INK
            } else {
                INK
            })
            .with_w(opacity);
            let rank = if rank == 'T' {
                "10".to_owned()
            } else {
                rank.to_string()
            };
            let along = Vec2::from_angle(angle).perp().extend(0.0) * scale;
            let rank = self.text(&rank, at + along * 0.92, 2.5 * scale, angle, ink);
            let suit = self.text(
                &suit.to_string(),
                at - along * 0.95,
                2.1 * scale,
                angle,
                ink,
            );
            self.flat.extend(rank.into_iter().chain(suit));
        }
        let rect = self.bounds(at, CARD * scale, 0.0);
        self.obstacles.push(Obstacle {
            rect,
            weight: SOLID,
        });
        rect
    }

    /// Marks a place for a card on the felt.
    pub(super) fn card_outline(&mut self, at: Vec2, scale: f32, opacity: f32) {
        let colour = linear(PAPER).with_w(0.07 * opacity);
        if opacity > 0.0 {
            self.flat.push(outline(at, CARD * scale, 0.26, colour));
        }
    }

    /// Draws a line round a real card, and keeps chips from hiding it. Returns what that covers in the window, unless the
    /// corners make no card that is in view.
    pub(super) fn real_card(&mut self, [a, b, c, d]: [Vec2; 4]) -> Option<Rect> {
        let (at, across, along) = ((a + b + c + d) / 4.0, b - a + c - d, d - a + c - b);
        let heading = across.try_normalize()?;
        let half = Vec2::new(across.length(), heading.perp_dot(along).abs()) / 4.0;
        let projection = self.vantage.projection;
        let seen = |at: Vec2| projection.project(at.extend(0.0));
        let line = CARD_LINE / seen(at)?.distance(seen(at + Vec2::X)?);
        let corner = 0.1 * half.min_element() + 2.0 * line;
        let mut piece = outline(at, half + 0.045 + 2.5 * line, corner, linear(GOLD));
        (piece.angle, piece.trim.y) = (heading.to_angle(), line);
        let (min, max) = piece.corners();
        let is_in_view = |rect: &Rect| rect.intersects(self.vantage.free);
        let rect = projection.bounds(min, max).filter(is_in_view)?;
        self.flat.push(piece);
        let mut face = Piece::new(Form::RealCard, piece.at, half, Vec4::splat(SHOWS_THROUGH));
        face.angle = piece.angle;
        self.upright.push((f32::NEG_INFINITY, face));
        self.obstacles.push(Obstacle {
            rect,
            weight: SOLID,
        });
        Some(rect)
    }

    /// Marks the pots' place with a gold line, which no stack has. On the felt it is a dark dish.
    pub(super) fn dish(&mut self, at: Vec2, half: Vec2) {
        let darkness = 0.55 * (1.0 - self.vantage.anchored);
        if darkness > 0.0 {
            let shade = Piece::new(Form::Shadow, at.extend(0.0), half * 1.3, Vec4::W * darkness);
            self.flat.push(shade);
        }
        let gold = linear(GOLD).with_w(0.7);
        self.flat.push(outline(at, half, 0.8 * half.y, gold));
    }

    pub(super) fn glow(&mut self, at: Vec2) {
        let glow = Piece::new(
            Form::Glow,
            at.extend(0.0),
            Vec2::new(5.2, 4.4),
            linear(GOLD),
        );
        self.flat.insert(0, glow);
    }

    /// `top` is the height of whatever casts it.
    fn shadow(&mut self, foot: Vec3, top: f32) {
        // A dark core where it touches, and a fainter shadow that falls away from the light.
        let away = Vec2::new(0.2, 0.12) * top.min(3.0);
        let contact = (foot.truncate(), 1.38, 0.8 / (1.0 + 3.0 * foot.z));
        let cast = (foot.truncate() + away, 1.7 + 0.14 * top, 0.5);
        for (at, reach, darkness) in [contact, cast] {
            let piece = Piece::new(
                Form::Shadow,
                at.extend(0.0),
                Vec2::splat(reach),
                Vec4::W * darkness,
            );
            self.shadows.push(piece);
        }
    }

    /// Flat letters centred on `at`, each in a square `size` wide.
    fn text(&self, text: &str, at: Vec3, size: f32, angle: f32, colour: Vec4) -> Vec<Piece> {
        let letters = || {
            text.chars()
                .filter_map(|letter| self.lettering.letter(letter))
        };
        let along = Vec2::from_angle(angle).extend(0.0) * size;
        let mut left = -letters().map(|letter| letter.width).sum::<f32>() / 2.0;
        letters()
            .map(|letter| {
                left += letter.width;
                let at = at + along * (left - letter.width / 2.0);
                Piece {
                    angle,
                    trim: letter.cell,
                    ..Piece::new(Form::Letter, at, Vec2::splat(size / 2.0), colour)
                }
            })
            .collect()
    }

    /// Whatever is lifted is drawn over all that stands.
    fn distance(&self, foot: Vec3) -> f32 {
        let distance = self.eye.distance(foot.truncate());
        if foot.z > 0.0 {
            -1.0 / (1.0 + distance)
        } else {
            distance
        }
    }

    fn bounds(&self, foot: Vec3, half: Vec2, height: f32) -> Rect {
        let bounds = self
            .vantage
            .projection
            .bounds(foot - half.extend(0.0), foot + half.extend(height));
        bounds.unwrap_or(Rect::NOTHING)
    }
}
