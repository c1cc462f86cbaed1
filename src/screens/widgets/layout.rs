//! Cutting the window into rectangles.

use egui::{Align, Context, Frame, Id, Layout, Rect, Ui, UiBuilder, pos2, vec2};

use crate::screens::theme::{GAP, MARGIN, PANEL, RADIUS};

/// Records the part of the window that no notch or system bar covers.
pub(crate) fn set_safe_rect(ctx: &Context, rect: Rect) {
    ctx.data_mut(|data| data.insert_temp(Id::new("safe rect"), rect));
}

/// The part of the window that no notch or system bar covers.
pub(crate) fn safe_rect(ctx: &Context) -> Rect {
    ctx.data(|data| data.get_temp(Id::new("safe rect")))
        .unwrap_or_else(|| ctx.content_rect())
}

/// Whether things should stand side by side: a desktop, or a phone on its side.
pub(crate) fn is_wide(ctx: &Context) -> bool {
    let size = safe_rect(ctx).size();
    size.x > size.y && size.x >= 600.0
}

/// Takes the next `height` points of `ui`, across its width.
pub(crate) fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// Cuts `rect` into `count` equal columns with gaps between them.
pub(crate) fn columns(rect: Rect, count: usize) -> Vec<Rect> {
    let pitch = (rect.width() + GAP) / count.max(1) as f32;
    let size = vec2(pitch - GAP, rect.height());
    (0..count)
        .map(|index| {
            Rect::from_min_size(pos2(rect.left() + pitch * index as f32, rect.top()), size)
        })
        .collect()
}

/// Takes room in `ui` for `count` equal cells, in rows of at most `across`.
pub(crate) fn cells(ui: &mut Ui, count: usize, across: usize, height: f32) -> Vec<Rect> {
    let rows = count.div_ceil(across);
    let across = count.div_ceil(rows.max(1));
    (0..rows)
        .flat_map(|_| columns(strip(ui, height), across))
        .take(count)
        .collect()
}

/// Lays `contents` out downwards from the top of `rect`, taking no room in `ui`.
pub(crate) fn within<R>(
    ui: &mut Ui,
    name: &str,
    rect: Rect,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let builder = UiBuilder::new().id(ui.id().with(name)).max_rect(rect);
    contents(&mut ui.new_child(builder.layout(Layout::top_down(Align::Min))))
}

/// Groups `contents` on a rounded panel as wide as `ui`.
pub(crate) fn panel<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(PANEL)
        .corner_radius(RADIUS)
        .inner_margin(MARGIN);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    shown.inner
}
