//! Cutting the window into rectangles.

use egui::{Align, Context, Frame, Id, Layout, Rect, Ui, UiBuilder, pos2, vec2};

use crate::theme::{GAP, GLASS, MARGIN, PANEL, RADIUS};

/// Records the part of the window that no notch or system bar covers. In a window too small for
/// any phone, the screens keep a least size and run over its edge.
pub(crate) fn set_safe_rect(ctx: &Context, rect: Rect) {
    let rect = Rect::from_min_size(rect.min, rect.size().max(vec2(300.0, 280.0)));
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

/// Whether height is scarce: a phone on its side.
pub(crate) fn is_short(ctx: &Context) -> bool {
    is_wide(ctx) && safe_rect(ctx).height() < 500.0
}

/// A panel that lies along one edge of the window, over the table.
pub(crate) struct Dock {
    /// Where its contents go.
    pub inside: Rect,
    /// What it leaves of the safe area.
    pub free: Rect,
}

impl Dock {
    /// Paints a panel down the right side if [`is_wide`], and otherwise along the bottom with
    /// `height` points inside.
    pub(crate) fn new(ui: &Ui, height: f32) -> Self {
        let (safe, window) = (safe_rect(ui), ui.viewport_rect());
        let (free, panel, ground) = if is_wide(ui) {
            let edge = safe.right() - (safe.width() * 0.3).clamp(304.0, 380.0).round();
            (
                safe.with_max_x(edge),
                safe.with_min_x(edge),
                window.with_min_x(edge),
            )
        } else {
            let edge = safe.bottom() - height - 2.0 * MARGIN;
            (
                safe.with_max_y(edge),
                safe.with_min_y(edge),
                window.with_min_y(edge),
            )
        };
        ui.painter().rect_filled(ground, 0, GLASS);
        let size = vec2(panel.width().min(560.0), panel.height());
        Self {
            inside: Rect::from_center_size(panel.center(), size).shrink(MARGIN),
            free,
        }
    }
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

/// Calls `contents` for half 0 and half 1: side by side if [`is_wide`], else one under the other.
pub(crate) fn halves(ui: &mut Ui, mut contents: impl FnMut(&mut Ui, usize)) {
    if !is_wide(ui) {
        return (0..2).for_each(|half| contents(ui, half));
    }
    let width = (ui.available_width() - 2.0 * GAP) / 2.0;
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0 * GAP;
        for half in 0..2 {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                ui.set_width(width);
                contents(ui, half);
            });
        }
    });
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
