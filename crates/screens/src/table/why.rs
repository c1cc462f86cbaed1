//! Tells a player why a key or a dimmed button does nothing.

use egui::{Key, Rect, Sense, Ui};
use pokar_seat::ViewExt;
use pokar_table::{Command, Move, Turn};

use super::Cx;
use crate::theme::{self, MUTED, SMALL};
use crate::widgets::{pressed, text};

/// The keys of the moves. A button that is on offer has taken its own before these are looked at.
const MOVE_KEYS: [Key; 6] = [Key::F, Key::C, Key::B, Key::R, Key::A, Key::K];

/// Answers a key that no button took.
pub(super) fn answer_keys(ui: &Ui, cx: &mut Cx) {
    if !cx.armed {
        return;
    }
    for (key, command) in [(Key::U, Command::Undo), (Key::D, Command::Deal)] {
        if pressed(ui, key) {
            say(cx, &command);
        }
    }
    if MOVE_KEYS.into_iter().any(|key| pressed(ui, key)) {
        let reason = cx.offers.why_not(&Command::Act(Move::Fold));
        let own = |turn| {
            cx.offers
                .no_raise(turn)
                .unwrap_or_else(|| cx.offers.why_no_size(turn))
        };
        if let Some(reason) = reason.or_else(|| cx.view.own_turn().map(own)) {
            cx.env.toast.inform(reason);
        }
    }
}

/// Says why `command` cannot be sent, if it cannot.
pub(super) fn say(cx: &mut Cx, command: &Command) {
    if let Some(reason) = cx.offers.why_not(command) {
        cx.env.toast.inform(reason);
    }
}

/// Answers a tap on the button at `rect`, which is dimmed since the host would refuse `command`.
pub(super) fn answer_tap(ui: &Ui, cx: &mut Cx, rect: Rect, command: &Command) {
    let id = ui.id().with(("why", std::mem::discriminant(command)));
    if ui.interact(rect, id, Sense::CLICK).clicked() {
        say(cx, command);
    }
}

/// Writes why there is no raise, where its sizes would be.
pub(super) fn show_no_raise(ui: &Ui, cx: &Cx, turn: &Turn, rect: Rect) {
    if let Some(reason) = cx.offers.no_raise(turn)
        && cx.env.preferences.aids.dealing_prompts
    {
        text::paragraph(ui, rect, &reason, theme::regular(SMALL + 1.0), MUTED);
    }
}
