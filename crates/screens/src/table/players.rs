//! Everyone at the table: their order, the draw, and late arrivals.

use egui::{Id, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use pokar_seat::{ViewExt, status};
use pokar_table::{Seat, Wording};

use super::offer::buttons;
use super::player::PlayerSheet;
use super::{Cx, Overlay};
use crate::theme::{GAP, GOLD, MUTED, TOUCH};
use crate::widgets::{Page, Row, icon, text};

pub(super) struct PlayersPage;

impl Overlay for PlayersPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let view = cx.view;
        let may_drag = view.seated().count() > 2
            && view
                .seated()
                .next()
                .is_some_and(|first| view.is_host() && cx.offers.drag(first.id, 1).is_open());
        let page = Page::new("Players").show(ui, |ui| {
            let [seats, button] = cx.offers.draws();
            let offers = [cx.offers.newcomer(), seats, button];
            let lead = if may_drag { TOUCH } else { 0.0 };
            let rows: Vec<Rect> = view
                .seats
                .iter()
                .map(|seat| row(ui, cx, seat, lead))
                .collect();
            if may_drag {
                drag(ui, cx, &rows[..view.seated().count()]);
                text::hint(
                    ui,
                    "Drag a player to another seat. Nobody owes a blind for it.",
                );
            }
            if let Some(index) = buttons(ui, cx, &offers) {
                cx.take(offers[index].clone());
            }
        });
        page.back
    }
}

/// Adds a player's row, and returns the room of `lead` points that it leaves on its left.
fn row(ui: &mut Ui, cx: &mut Cx, seat: &Seat, lead: f32) -> Rect {
    let (note, stack) = (
        status::player(cx.view, seat, cx.voice),
        cx.voice.chips(seat.stack),
    );
    let row = Row::new(seat.name.as_str()).note(&note).value(&stack);
    let shown = ui.horizontal_top(|ui| {
        ui.add_space(lead);
        ui.vertical(|ui| row.tapped(ui)).inner
    });
    if shown.inner {
        cx.open(PlayerSheet::new(seat.id));
    }
    let whole = shown.response.rect;
    Rect::from_min_size(whole.min, vec2(lead, whole.height()))
}

/// Puts a handle in each of `places`. A line shows where the player who is held would land.
fn drag(ui: &Ui, cx: &mut Cx, places: &[Rect]) {
    for (index, (seat, &place)) in cx.view.seated().zip(places).enumerate() {
        let handle = ui.interact(place, Id::new(("handle", seat.id)), Sense::DRAG);
        handle.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Other, true, format!("Drag {}", seat.name))
        });
        text::glyph(
            ui,
            place,
            icon::DRAG,
            24.0,
            if handle.dragged() { GOLD } else { MUTED },
        );
        let Some(finger) = handle.interact_pointer_pos() else {
            continue;
        };
        let above = places
            .iter()
            .filter(|place| place.center().y < finger.y)
            .count();
        let edge = places
            .get(above)
            .map_or(places[places.len() - 1].bottom() + GAP, Rect::top);
        ui.painter().hline(
            ui.max_rect().x_range(),
            edge - GAP / 2.0,
            Stroke::new(3.0, GOLD),
        );
        let target = above - usize::from(above > index);
        if handle.drag_stopped() && target != index {
            cx.take(cx.offers.drag(seat.id, target));
        }
    }
}
