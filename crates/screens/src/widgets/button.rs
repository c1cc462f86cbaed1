//! Buttons.

use egui::{
    Align2, Color32, CursorIcon, Event, Key, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};

use super::{strip, text};
use crate::theme::{
    self, BODY, DEEP_BLUE, GAP, GOLD, INK, MUTED, ORANGE, RADIUS, RAISED, SMALL, TEXT, TOUCH,
};

const ICON: f32 = 22.0;

/// How loudly a button speaks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    /// The one thing that most people came to do.
    Primary,
    /// Checking and calling.
    Calm,
    Danger,
    /// No fill.
    Quiet,
}

impl Tone {
    fn fill_and_ink(self) -> (Color32, Color32) {
        match self {
            Self::Plain => (RAISED, TEXT),
            Self::Primary => (GOLD, INK),
            Self::Calm => (DEEP_BLUE, TEXT),
            Self::Danger => (RAISED, ORANGE),
            Self::Quiet => (Color32::TRANSPARENT, TEXT),
        }
    }
}

/// A button whose text shrinks to fit it.
#[must_use]
#[derive(Default)]
pub(crate) struct Button<'a> {
    label: &'a str,
    amount: Option<&'a str>,
    /// The second line is the lesser one.
    caption: bool,
    icon: Option<char>,
    icon_only: bool,
    stacked: bool,
    tone: Tone,
    selected: Option<bool>,
    disabled: bool,
    held: bool,
    keys: &'a [Key],
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self {
            label,
            ..Self::default()
        }
    }

    /// A button that shows only `icon`. The label is for screen readers and the tooltip.
    pub(crate) fn symbol(icon: char, label: &'a str) -> Self {
        Self {
            icon_only: true,
            ..Self::new(label).icon(icon)
        }
    }

    /// A button with its icon above a small label.
    pub(crate) fn tile(icon: char, label: &'a str) -> Self {
        Self {
            stacked: true,
            ..Self::new(label).icon(icon)
        }
    }

    /// Puts a figure on a second line. It is read as part of the label: "Call 20".
    pub(crate) fn amount(self, amount: &'a str) -> Self {
        Self {
            amount: Some(amount),
            ..self
        }
    }

    /// Puts a few small words on a second line. They are read as part of the label: "Ann wins".
    pub(crate) fn caption(self, caption: &'a str) -> Self {
        Self {
            caption: true,
            ..self.amount(caption)
        }
    }

    pub(crate) fn icon(self, icon: char) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    pub(crate) fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(crate) fn primary(self) -> Self {
        self.tone(Tone::Primary)
    }

    /// Makes it one of a set of choices, outlined while picked.
    pub(crate) fn selected(self, selected: bool) -> Self {
        Self {
            selected: Some(selected),
            ..self
        }
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self {
            disabled: !enabled,
            ..self
        }
    }

    /// Lets any of `keys` stand for a tap in [`Self::fired`].
    pub(crate) fn keys(self, keys: &'a [Key]) -> Self {
        Self { keys, ..self }
    }

    /// Puts the button in `rect`, and says whether it was tapped or one of its keys was pressed.
    pub(crate) fn fired(self, ui: &mut Ui, rect: Rect) -> bool {
        let keys = if self.disabled { &[] } else { self.keys };
        self.at(ui, rect).clicked() || keys.iter().any(|&key| pressed(ui, key))
    }

    /// Puts the button in `rect`, and says whether it is being held down.
    pub(crate) fn held(self, ui: &mut Ui, rect: Rect) -> bool {
        Self { held: true, ..self }
            .at(ui, rect)
            .is_pointer_button_down_on()
    }

    /// Adds the button across the width of `ui`.
    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let rect = strip(ui, TOUCH);
        self.at(ui, rect)
    }

    /// Puts the button in `rect`, taking no room in `ui`.
    pub(crate) fn at(self, ui: &mut Ui, rect: Rect) -> Response {
        let name = match self.amount {
            Some(amount) => format!("{} {amount}", self.label),
            None => self.label.to_owned(),
        };
        let enabled = !self.disabled && ui.is_enabled();
        // The name is part of the id, so a press cannot end on a button that has changed meaning.
        let id = ui.auto_id_with(&name);
        ui.skip_ahead_auto_ids(1);
        let sense = match (enabled, self.held) {
            (false, _) => Sense::hover(),
            // egui gives up on a click that lasts, but not on a drag.
            (true, true) => Sense::drag(),
            (true, false) => Sense::click(),
        };
        let response = ui.interact(rect, id, sense);
        response.widget_info(|| match self.selected {
            Some(selected) => WidgetInfo::selected(WidgetType::Button, enabled, selected, &name),
            None => WidgetInfo::labeled(WidgetType::Button, enabled, &name),
        });
        if ui.is_rect_visible(rect) {
            self.paint(ui, &response);
        }
        if self.icon_only && !self.held {
            response.on_hover_text(self.label)
        } else {
            response
        }
    }

    fn paint(&self, ui: &Ui, response: &Response) {
        let rect = response.rect;
        let (mut fill, mut ink) = self.tone.fill_and_ink();
        if self.selected == Some(true) {
            (fill, ink) = (RAISED.lerp_to_gamma(GOLD, 0.14), GOLD);
        }
        if self.disabled {
            (fill, ink) = (fill.gamma_multiply(0.55), ink.gamma_multiply(0.55));
        }
        paint_face(ui, response, fill);
        if self.selected == Some(true) && !response.has_focus() {
            ui.painter()
                .rect_stroke(rect, RADIUS, Stroke::new(2.0, ink), StrokeKind::Inside);
        }

        let margin = if rect.width() < TOUCH + GAP { 2.0 } else { 6.0 };
        let room = rect.shrink2(vec2(margin, 0.0));
        match (self.icon, self.amount) {
            (Some(icon), _) if self.icon_only => text::glyph(ui, rect, icon, ICON + 2.0, ink),
            (Some(icon), _) if self.stacked => {
                let (top, bottom) = rect.split_top_bottom_at_y(rect.center().y + 5.0);
                text::glyph(
                    ui,
                    top.with_min_y(top.bottom() - ICON - 4.0),
                    icon,
                    ICON,
                    ink,
                );
                let bottom = bottom.shrink2(vec2(3.0, 0.0));
                text::paint(
                    ui,
                    bottom,
                    Align2::CENTER_TOP,
                    self.label,
                    theme::regular(SMALL),
                    ink,
                );
            }
            (_, Some(amount)) => {
                let tall = rect.height() > TOUCH + GAP;
                let size = if tall { BODY + 3.0 } else { BODY };
                let muted = if ink == TEXT && self.tone == Tone::Plain {
                    MUTED
                } else {
                    ink
                };
                let mut styles = [
                    (theme::regular(size - BODY + SMALL - 1.0), muted),
                    (theme::bold(size), ink),
                ];
                let mut between = room.center().y - 2.0;
                if self.caption {
                    styles.reverse();
                    between += 4.0;
                }
                let lines = [self.label, amount];
                let fit = |width| {
                    [0, 1].map(|i| text::fit(ui, lines[i], styles[i].0.clone(), styles[i].1, width))
                };
                let mut galleys = fit(room.width());
                // The margins go sooner than a letter.
                if galleys.iter().any(|galley| galley.elided) {
                    galleys = fit(rect.width() - 4.0);
                }
                let at = pos2(room.center().x, between);
                for (galley, align) in galleys
                    .into_iter()
                    .zip([Align2::CENTER_BOTTOM, Align2::CENTER_TOP])
                {
                    let corner = align.anchor_size(at, galley.size()).min;
                    ui.painter().galley(corner, galley, ink);
                }
            }
            (icon, None) => {
                let size = if rect.height() > TOUCH + GAP {
                    BODY + 2.0
                } else {
                    BODY
                };
                let lead = icon.map_or(0.0, |_| ICON + 6.0);
                let galley = text::fit(ui, self.label, theme::bold(size), ink, room.width() - lead);
                let left = room.center().x - (galley.size().x + lead) / 2.0;
                if let Some(icon) = icon {
                    let place = Rect::from_x_y_ranges(left..=left + ICON, room.y_range());
                    text::glyph(ui, place, icon, ICON, ink);
                }
                let top = room.center().y - galley.size().y / 2.0;
                ui.painter().galley(pos2(left + lead, top), galley, ink);
            }
        }
    }
}

/// Paints the ground of anything that can be tapped, lit by the pointer or the keyboard's focus.
pub(super) fn paint_face(ui: &Ui, response: &Response, fill: Color32) {
    let live = response.sense.interactive() && response.enabled();
    let light = match (response.is_pointer_button_down_on(), response.hovered()) {
        (true, _) if live => 44,
        (_, true) if live => 16,
        _ => 0,
    };
    if light > 0 {
        ui.set_cursor_icon(CursorIcon::PointingHand);
    }
    let fill = fill.blend(Color32::from_white_alpha(light));
    ui.painter().rect_filled(response.rect, RADIUS, fill);
    if response.has_focus() {
        let ring = Stroke::new(2.0, TEXT);
        ui.painter()
            .rect_stroke(response.rect, RADIUS, ring, StrokeKind::Inside);
    }
}

/// Puts a bare icon in `rect`, and says whether it was tapped.
pub(crate) fn icon_button(ui: &mut Ui, rect: Rect, icon: char, label: &str) -> bool {
    Button::symbol(icon, label)
        .tone(Tone::Quiet)
        .at(ui, rect)
        .clicked()
}

/// Takes a press of `key` meant for `ui`: not a repeat, not typed into a field or aimed at a
/// focused button, and not under a sheet.
pub(crate) fn pressed(ui: &Ui, key: Key) -> bool {
    let for_focus = matches!(key, Key::Enter | Key::Space) && ui.egui_wants_keyboard_input();
    let covered = ui.memory(|memory| !memory.allows_interaction(ui.layer_id()));
    if for_focus || covered || ui.text_edit_focused() || !ui.is_enabled() {
        return false;
    }
    ui.input_mut(|input| {
        let found = input.events.iter().position(|event| {
            matches!(event, Event::Key { key: down, pressed: true, repeat: false, modifiers, .. }
                if *down == key && modifiers.is_none())
        });
        found.map(|index| input.events.remove(index)).is_some()
    })
}
