//! The chart of styles: tight to loose across, and passive to aggressive upwards.

use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use pokar_coach::stats::Style;

use crate::theme::{self, GAP, LINE, MARGIN, MUTED, PANEL, RADIUS, SMALL};
use crate::widgets::{is_short, text};

const DOT: f32 = 6.0;
/// The height of a line of text.
const PITCH: f32 = SMALL + 4.0;

/// One player.
pub(super) struct Dot {
    pub label: String,
    pub style: Style,
    pub colour: Color32,
}

/// Adds the chart. Each dot carries its player's name, so that colour is not the only key.
pub(super) fn show(ui: &mut Ui, dots: &[Dot]) {
    let size = vec2(
        ui.available_width(),
        if is_short(ui) { 230.0 } else { 300.0 },
    );
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Chart of the styles"));
    ui.painter().rect_filled(rect, RADIUS, PANEL);
    let (inside, font) = (rect.shrink(MARGIN), theme::regular(SMALL));
    for (corner, quarter) in [
        (Align2::LEFT_TOP, "Tight, aggressive"),
        (Align2::RIGHT_TOP, "Loose, aggressive"),
        (Align2::LEFT_BOTTOM, "Tight, passive"),
        (Align2::RIGHT_BOTTOM, "Loose, passive"),
    ] {
        text::paint(ui, inside, corner, quarter, font.clone(), MUTED);
    }
    let axis = Stroke::new(1.0, LINE);
    ui.painter()
        .hline(inside.x_range(), inside.center().y, axis);
    ui.painter()
        .vline(inside.center().x, inside.y_range(), axis);

    let room = inside.shrink2(vec2(0.0, PITCH));
    let plot = room.shrink2(vec2(DOT, PITCH / 2.0));
    let place = |dot: &Dot| {
        let (across, up) = (dot.style.looseness as f32, dot.style.aggressiveness as f32);
        plot.lerp_inside([(1.0 + across) / 2.0, (1.0 - up) / 2.0])
    };
    let around = |dot| Rect::from_center_size(place(dot), Vec2::splat(2.0 * DOT));
    let mut taken: Vec<Rect> = dots.iter().map(around).collect();
    for dot in dots {
        let centre = place(dot);
        let galley = text::fit(ui, &dot.label, font.clone(), dot.colour, room.width() / 3.0);
        let label = free_place(centre, galley.size(), room, &taken);
        taken.push(label);
        if (label.center().y - centre.y).abs() > PITCH / 2.0 {
            let leader = Stroke::new(1.0, dot.colour.gamma_multiply(0.5));
            ui.painter()
                .line_segment([centre, label.clamp(centre)], leader);
        }
        ui.painter()
            .circle(centre, DOT, dot.colour, Stroke::new(1.5, PANEL));
        ui.painter().galley(label.min, galley, dot.colour);
    }
}

/// The nearest place for a label, beside `dot` or some lines above or below, that lies in `room`
/// and on nothing `taken`.
fn free_place(dot: Pos2, size: Vec2, room: Rect, taken: &[Rect]) -> Rect {
    let beside = |lines: f32| {
        [(Align2::LEFT_CENTER, 1.0), (Align2::RIGHT_CENTER, -1.0)].map(|(align, side)| {
            align.anchor_size(dot + vec2(side * (DOT + GAP / 2.0), lines * PITCH), size)
        })
    };
    let lines = (0..(room.height() / PITCH) as u16).flat_map(|n| [f32::from(n), -f32::from(n)]);
    let is_free = |rect: &Rect| !taken.iter().any(|other| other.intersects(*rect));
    let mut places = lines.flat_map(beside);
    let found = places.find(|rect| room.contains_rect(*rect) && is_free(rect));
    found.unwrap_or(beside(0.0)[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nine_players_on_one_spot_get_labels_of_their_own() {
        let room = Rect::from_min_size(Pos2::ZERO, vec2(330.0, 172.0));
        let plot = room.shrink2(vec2(DOT, PITCH / 2.0));
        for dot in [plot.min, plot.center(), plot.max] {
            let mut taken: Vec<Rect> = Vec::new();
            for _ in 0..9 {
                let label = free_place(dot, vec2(110.0, 16.0), room, &taken);
                assert!(room.contains_rect(label));
                assert!(taken.iter().all(|other| !other.intersects(label)));
                taken.push(label);
            }
        }
    }
}
