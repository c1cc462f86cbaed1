//! Typing a line of text, on a keyboard or in the platform's own dialog.

use egui::{
    Align, Align2, Context, Frame, Id, Key, Margin, Rect, Response, Sense, Stroke, StrokeKind,
    TextEdit, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{strip, text};
use crate::stage::{Input, Request, Sensors};
use crate::system_fonts;
use crate::theme::{self, BODY, GOLD, INK, LINE, MARGIN, MUTED, RADIUS, TEXT, TOUCH};

/// Carries questions and answers between the fields and the platform's text dialog, on phones
/// where typing does not reach egui.
#[derive(Clone, Default)]
pub(crate) struct TextDialog {
    needed: bool,
    asker: Option<Id>,
    request: Option<Request>,
    answer: Option<String>,
}

impl TextDialog {
    /// Call before the screens, to hand the fields any answer.
    pub(crate) fn begin_frame(ctx: &Context, sensors: &Sensors) {
        Self::with(ctx, |dialog| {
            dialog.needed = sensors.needs_text_dialog;
            dialog.answer = sensors.inputs.iter().find_map(|input| match input {
                Input::Text(answer) => answer.clone(),
                _ => None,
            });
        });
    }

    /// Call after the screens, for the question that a field wants asked.
    pub(crate) fn take_request(ctx: &Context) -> Option<Request> {
        Self::with(ctx, |dialog| dialog.request.take())
    }

    fn with<R>(ctx: &Context, visit: impl FnOnce(&mut Self) -> R) -> R {
        ctx.data_mut(|data| visit(data.get_temp_mut_or_default(Id::NULL)))
    }
}

/// A one-line text field. Its label must be unique on the screen.
#[must_use]
pub(crate) struct Field<'a> {
    value: &'a mut String,
    label: &'a str,
    limit: usize,
}

impl<'a> Field<'a> {
    /// `label` shows while the field is empty, and titles the platform's dialog.
    pub(crate) fn new(value: &'a mut String, label: &'a str) -> Self {
        Self {
            value,
            label,
            limit: 2000,
        }
    }

    /// Sets the most characters that it takes.
    pub(crate) fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Whether `response` comes from a field in which Enter was just pressed.
    pub(crate) fn entered(response: &Response) -> bool {
        let enter =
            |input: &mut egui::InputState| input.consume_key(egui::Modifiers::NONE, Key::Enter);
        response.lost_focus() && response.ctx.input_mut(enter)
    }

    /// Sends the typing to the field with this label.
    pub(crate) fn focus(ctx: &Context, label: &str) {
        ctx.memory_mut(|memory| memory.request_focus(Self::id(label)));
    }

    fn id(label: &str) -> Id {
        Id::new(("field", label))
    }

    /// Adds the field across the width of `ui`.
    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let rect = strip(ui, TOUCH);
        self.at(ui, rect)
    }

    /// Puts the field in `rect`, taking no room in `ui`.
    pub(crate) fn at(self, ui: &mut Ui, rect: Rect) -> Response {
        let (id, label) = (Self::id(self.label), self.label);
        system_fonts::cover(ui, self.value);
        let focused = ui.memory(|memory| memory.has_focus(id));
        let edge = if focused {
            Stroke::new(2.0, GOLD)
        } else {
            Stroke::new(1.0, LINE)
        };
        ui.painter()
            .rect(rect, RADIUS, INK, edge, StrokeKind::Inside);
        if TextDialog::with(ui, |dialog| dialog.needed) {
            return self.through_dialog(ui, rect, id);
        }
        let edit = TextEdit::singleline(self.value)
            .id(id)
            .hint_text(label)
            .char_limit(self.limit)
            .frame(Frame::new().inner_margin(Margin::symmetric(MARGIN as i8, 0)))
            .vertical_align(Align::Center)
            .desired_width(rect.width())
            .min_size(rect.size());
        let response = ui.place(rect, edit);
        ui.accesskit_node_builder(response.id, |node| node.set_label(label));
        response
    }

    fn through_dialog(self, ui: &Ui, rect: Rect, id: Id) -> Response {
        let mut response = ui.interact(rect, id, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, self.label));
        let tapped = response.clicked();
        let answer = TextDialog::with(ui, |dialog| {
            if tapped {
                let (prompt, initial) = (self.label.to_owned(), self.value.clone());
                dialog.asker = Some(id);
                dialog.request = Some(Request::AskText { prompt, initial });
            }
            dialog.answer.take_if(|_| dialog.asker == Some(id))
        });
        if let Some(answer) = answer {
            *self.value = answer
                .chars()
                .filter(|c| !c.is_control())
                .take(self.limit)
                .collect();
            response.mark_changed();
        }
        let (shown, colour) = if self.value.is_empty() {
            (self.label, MUTED)
        } else {
            (self.value.as_str(), TEXT)
        };
        let room = rect.shrink2(vec2(MARGIN, 0.0));
        text::paint(
            ui,
            room,
            Align2::LEFT_CENTER,
            shown,
            theme::regular(BODY),
            colour,
        );
        response
    }
}
