//! One line of a list.

use egui::{Align2, Color32, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::button::paint_face;
use super::{icon, text};
use crate::system_fonts;
use crate::theme::{self, BODY, GAP, GOLD, MARGIN, MUTED, PANEL, SMALL, TEXT, TOUCH};

/// A title with, if wanted, an icon before it, a note under it and a value after it.
#[must_use]
pub(crate) struct Row<'a> {
    title: &'a str,
    note: &'a str,
    icon: Option<(char, Color32)>,
    value: Option<(&'a str, Color32)>,
    switch: Option<bool>,
}

impl<'a> Row<'a> {
    pub(crate) fn new(title: &'a str) -> Self {
        Self {
            title,
            note: "",
            icon: None,
            value: None,
            switch: None,
        }
    }

    pub(crate) fn note(self, note: &'a str) -> Self {
        Self { note, ..self }
    }

    pub(crate) fn icon(self, icon: char) -> Self {
        self.tinted_icon(icon, GOLD)
    }

    pub(crate) fn tinted_icon(self, icon: char, colour: Color32) -> Self {
        Self {
            icon: Some((icon, colour)),
            ..self
        }
    }

    pub(crate) fn value(self, value: &'a str) -> Self {
        self.tinted_value(value, TEXT)
    }

    pub(crate) fn tinted_value(self, value: &'a str, colour: Color32) -> Self {
        Self {
            value: Some((value, colour)),
            ..self
        }
    }

    pub(super) fn switch(self, on: bool) -> Self {
        Self {
            switch: Some(on),
            ..self
        }
    }

    /// Adds the row as a button, and says whether it was tapped.
    pub(crate) fn tapped(self, ui: &mut Ui) -> bool {
        self.add(ui, Sense::click()).clicked()
    }

    /// Adds the row, only to be read.
    pub(crate) fn show(self, ui: &mut Ui) {
        self.add(ui, Sense::hover());
    }

    fn add(self, ui: &mut Ui, sense: Sense) -> Response {
        [self.title, self.note]
            .iter()
            .for_each(|words| system_fonts::cover(ui, words));
        let width = ui.available_width();
        let lead = MARGIN + self.icon.map_or(0.0, |_| 36.0);
        let trail = match (self.switch, sense.senses_click()) {
            (Some(_), _) => 64.0,
            (None, true) => 32.0,
            (None, false) => MARGIN,
        };
        let value = self.value.map(|(value, colour)| {
            text::fit(
                ui,
                value,
                theme::bold(BODY),
                colour,
                (width - lead - trail) * 0.55,
            )
        });
        let room = width - lead - trail - value.as_ref().map_or(0.0, |value| value.size().x + GAP);
        let title = text::fit(ui, self.title, theme::regular(BODY), TEXT, room);
        let note = (!self.note.is_empty()).then(|| {
            ui.painter()
                .layout(self.note.to_owned(), theme::regular(SMALL), MUTED, room)
        });
        let words = title.size().y + note.as_ref().map_or(0.0, |note| note.size().y + 2.0);

        let size = vec2(width, (words + 20.0).max(TOUCH + 4.0));
        let (rect, response) = ui.allocate_exact_size(size, sense);
        response.widget_info(|| self.describe(ui.is_enabled(), sense));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        paint_face(ui, &response, PANEL.blend(Color32::from_white_alpha(5)));
        let column =
            |left: f32, width: f32| Rect::from_x_y_ranges(left..=left + width, rect.y_range());
        if let Some((icon, colour)) = self.icon {
            text::glyph(ui, column(rect.left() + MARGIN, 24.0), icon, 24.0, colour);
        }
        let top = pos2(rect.left() + lead, rect.center().y - words / 2.0);
        if let Some(note) = note {
            ui.painter()
                .galley(top + vec2(0.0, title.size().y + 2.0), note, MUTED);
        }
        ui.painter().galley(top, title, TEXT);
        if let Some(value) = value {
            let end = pos2(rect.right() - trail, rect.center().y);
            ui.painter().galley(
                Align2::RIGHT_CENTER.anchor_size(end, value.size()).min,
                value,
                TEXT,
            );
        }
        let end = column(rect.right() - trail, trail);
        match self.switch {
            Some(on) => paint_switch(ui, end, on),
            None if sense.senses_click() => text::glyph(ui, end, icon::NEXT, 20.0, MUTED),
            None => {}
        }
        response
    }

    fn describe(&self, enabled: bool, sense: Sense) -> WidgetInfo {
        let label = match self.value {
            Some((value, _)) => format!("{} {value}", self.title),
            None => self.title.to_owned(),
        };
        match self.switch {
            Some(on) => WidgetInfo::selected(WidgetType::Checkbox, enabled, on, label),
            None if sense.senses_click() => WidgetInfo::labeled(WidgetType::Button, enabled, label),
            None => WidgetInfo::labeled(WidgetType::Label, enabled, label),
        }
    }
}

fn paint_switch(ui: &Ui, place: Rect, on: bool) {
    let track = Rect::from_center_size(place.center(), vec2(44.0, 26.0));
    let (fill, knob, x) = if on {
        (GOLD, theme::INK, track.right() - 13.0)
    } else {
        (theme::LINE, MUTED, track.left() + 13.0)
    };
    ui.painter().rect_filled(track, 13, fill);
    ui.painter()
        .circle_filled(pos2(x, track.center().y), 9.0, knob);
}
