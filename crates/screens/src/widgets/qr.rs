//! A QR code.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use qrcode::{Color, EcLevel, QrCode};

use crate::theme::RADIUS;

/// The white border that scanners need, in modules.
const QUIET_ZONE: usize = 4;

/// Text encoded once, to be drawn on many frames.
pub(crate) struct Qr {
    side: usize,
    modules: Vec<Color>,
}

impl Qr {
    /// Returns `None` if the text is too long for a QR code.
    pub(crate) fn new(text: &str) -> Option<Self> {
        // A screen gets no scratches, so spend the space on larger modules.
        let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        Some(Self {
            side: code.width(),
            modules: code.to_colors(),
        })
    }

    /// Draws the code as large as fits in `rect`, with every module on whole pixels.
    pub(crate) fn at(&self, ui: &Ui, rect: Rect) {
        let scale = ui.pixels_per_point();
        let across = (self.side + 2 * QUIET_ZONE) as f32;
        let module = (rect.size().min_elem() * scale / across).floor().max(1.0) / scale;
        let paper = Rect::from_center_size(rect.center(), Vec2::splat(module * across));
        let origin = (paper.min + Vec2::splat(module * QUIET_ZONE as f32)).round_to_pixels(scale);
        ui.painter().rect_filled(paper, RADIUS, Color32::WHITE);

        // A bare mesh has no feathered edges, which would show as a grid.
        let mut mesh = Mesh::default();
        for (index, _) in self
            .modules
            .iter()
            .enumerate()
            .filter(|(_, m)| **m == Color::Dark)
        {
            let corner =
                origin + module * vec2((index % self.side) as f32, (index / self.side) as f32);
            mesh.add_colored_rect(
                Rect::from_min_size(corner, Vec2::splat(module)),
                Color32::BLACK,
            );
        }
        ui.painter().add(mesh);
        let response = ui.interact(paper, ui.id().with("qr"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "QR code"));
    }
}
