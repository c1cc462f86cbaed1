//! Drawing cards. They are red and black, like the real ones and those on the 3D table.

use egui::{
    Align2, Color32, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};
use pokar_cards::{Card, Rank, Suit};
use pokar_seat::words;
pub(super) use pokar_seat::words::spoken;

use crate::theme::{self, DEEP_BLUE, INK, LINE, TEXT, TOUCH};

/// The size of a card in a line of text.
pub(super) const SMALL_CARD: Vec2 = vec2(30.0, 42.0);

/// What lies in one place.
#[derive(Clone, Copy)]
pub(super) enum Face {
    Empty,
    Down,
    /// A rank that waits for its suit.
    Rank(Rank),
    Up(Card),
}

/// A rank as it is printed on a card.
pub(super) fn rank_text(rank: Rank) -> String {
    match rank {
        Rank::Ten => "10".into(),
        _ => rank.to_string(),
    }
}

fn ink(suit: Suit) -> Color32 {
    match suit {
        Suit::Diamonds | Suit::Hearts => Color32::from_rgb(0xc2, 0x1f, 0x2a),
        Suit::Clubs | Suit::Spades => INK,
    }
}

/// Paints a suit's sign on a light ground.
pub(super) fn paint_suit(ui: &Ui, centre: egui::Pos2, suit: Suit, size: f32) {
    let sign = ['♣', '♦', '♥', '♠'][suit as usize];
    // Unlike the theme's typeface, this one has all four signs, and so draws them alike.
    let font = egui::FontId::monospace(size.round());
    ui.painter()
        .text(centre, Align2::CENTER_CENTER, sign, font, ink(suit));
}

pub(super) fn paint(ui: &Ui, rect: Rect, face: Face) {
    let (fill, edge) = match face {
        Face::Empty => (INK, LINE),
        Face::Down => (DEEP_BLUE, TEXT),
        Face::Rank(_) | Face::Up(_) => (TEXT, TEXT),
    };
    let height = rect.height();
    ui.painter().rect(
        rect,
        height / 9.0,
        fill,
        Stroke::new(1.5, edge),
        StrokeKind::Inside,
    );
    let at = |down: f32| rect.center_top() + vec2(0.0, down * height);
    let paint_rank = |rank, colour| {
        let font = theme::bold((height * 0.42).round());
        ui.painter().text(
            at(0.29),
            Align2::CENTER_CENTER,
            rank_text(rank),
            font,
            colour,
        );
    };
    match face {
        Face::Empty | Face::Down => {}
        Face::Rank(rank) => paint_rank(rank, LINE),
        Face::Up(card) => {
            paint_rank(card.rank(), ink(card.suit()));
            paint_suit(ui, at(0.72), card.suit(), height * 0.55);
        }
    }
}

/// Paints small cards from the left of `rect`, then empty places up to `slots`. Cards that do not
/// fit are drawn smaller.
pub(super) fn paint_row(ui: &Ui, rect: Rect, cards: &[Card], slots: usize) {
    paint_faces(
        ui,
        rect,
        cards.iter().map(|&card| Face::Up(card)).collect(),
        slots,
    );
}

fn paint_faces(ui: &Ui, rect: Rect, faces: Vec<Face>, slots: usize) {
    let count = slots.max(faces.len());
    let pitch = (SMALL_CARD.x + 4.0).min(rect.width() / count as f32);
    let size = SMALL_CARD * pitch / (SMALL_CARD.x + 4.0);
    for index in 0..count {
        let left = rect.left_center() + vec2(pitch * index as f32, 0.0);
        let face = faces.get(index).copied().unwrap_or(Face::Empty);
        paint(ui, Align2::LEFT_CENTER.anchor_size(left, size), face);
    }
}

/// Adds small cards, and empty places up to `slots`, as one thing to tap.
pub(crate) fn card_row(ui: &mut Ui, cards: &[Card], slots: usize) -> Response {
    let faces = cards.iter().map(|&card| Face::Up(card)).collect();
    face_row(ui, faces, slots, &list(cards))
}

/// The same for `count` cards that lie face down.
pub(crate) fn card_backs(ui: &mut Ui, count: usize, slots: usize) -> Response {
    let label = format!("{} face down", words::count(count as u64, "card"));
    face_row(ui, vec![Face::Down; count], slots, &label)
}

fn face_row(ui: &mut Ui, faces: Vec<Face>, slots: usize, label: &str) -> Response {
    let width = (SMALL_CARD.x + 4.0) * slots.max(faces.len()) as f32;
    let size = vec2(width.min(ui.available_width()), TOUCH);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    paint_faces(ui, rect, faces, slots);
    response
}

/// Cards as they are read out.
pub(super) fn list(cards: &[Card]) -> String {
    match cards {
        [] => "no cards".into(),
        _ => cards
            .iter()
            .map(|&card| spoken(card))
            .collect::<Vec<_>>()
            .join(", "),
    }
}
