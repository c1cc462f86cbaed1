//! The top of the table screen: which hand this is, the menu, undo and the camera.

use egui::{Align2, Key, Rect, Ui, vec2};
use pokar_seat::{ViewExt, amount, games, status};
use pokar_table::Command;

use super::menu::Menu;
use super::{Cx, clock, why};
use crate::theme::{self, BODY, GAP, GOLD, MARGIN, MUTED, SMALL, TEXT, TOUCH};
use crate::widgets::{Button, Tone, icon, text};

/// The height of a line of facts.
const FACTS: f32 = 17.0;
/// The space above the buttons.
const TOP: f32 = 2.0;
pub(super) const HEIGHT: f32 = TOP + TOUCH + FACTS + 4.0;

/// Fills the top of `rect`, and returns how far down it got.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx, rect: Rect) -> f32 {
    let (row, facts) = rect
        .with_min_y(rect.top() + TOP)
        .split_top_bottom_at_y(rect.top() + TOP + TOUCH);
    let (menu, rest) = row
        .with_max_x(row.right() - 4.0)
        .split_left_right_at_x(row.left() + TOUCH);
    let (title, buttons) = rest.split_left_right_at_x(rest.right() - 2.0 * TOUCH);
    let (undo, camera) = buttons.split_left_right_at_fraction(0.5);
    let quiet = |icon, label, keys| Button::symbol(icon, label).tone(Tone::Quiet).keys(keys);

    if quiet(icon::MENU, "Menu", &[Key::Escape]).fired(ui, menu) {
        cx.open(Menu);
    }
    let view = cx.view;
    let offer = cx.offers.undo();
    let button = quiet(icon::UNDO, "Undo", &[Key::U]);
    if button.enabled(offer.is_open()).fired(ui, undo) {
        cx.take(offer);
    } else if !offer.is_open() {
        why::answer_tap(ui, cx, undo, &Command::Undo);
    }
    let on = cx.env.camera_on;
    let label = if on { "Camera off" } else { "Camera on" };
    if quiet(icon::CAMERA, label, &[Key::V])
        .selected(on)
        .fired(ui, camera)
    {
        cx.env.switch_camera(!on);
    }

    let (upper, lower) = title.split_top_bottom_at_fraction(0.62);
    text::line(
        ui,
        upper,
        Align2::LEFT_BOTTOM,
        &status::round(view),
        theme::bold(BODY + 1.0),
        TEXT,
    );
    let mut lower = lower;
    if let Some(pot) = status::pot(view, cx.voice) {
        let wordings = [format!("Total pot {pot}"), format!("Pot {pot}")];
        let font = theme::bold(SMALL);
        let pot = text::longest_that_fits(
            ui,
            wordings.iter().map(String::as_str),
            &font,
            lower.width() * 0.55,
        );
        lower.min.x = text::line(ui, lower, Align2::LEFT_TOP, pot, font, GOLD).right() + GAP;
    }
    let (blinds, unit) = (view.blinds_at(cx.env.sensors.now_ms), cx.voice.stakes());
    let compact = amount::blinds(blinds, |chips| unit.compact(chips));
    let wordings = [
        &*format!("Blinds {}", cx.voice.blinds(blinds)),
        &*format!("Blinds {compact}"),
        &*compact,
        "",
    ];
    let font = theme::regular(SMALL);
    let blinds = text::longest_that_fits(ui, wordings, &font, lower.width());
    if !blinds.is_empty() {
        text::line(ui, lower, Align2::LEFT_TOP, blinds, font, MUTED);
    }
    show_facts(ui, cx, facts.shrink2(vec2(MARGIN, 0.0)))
}

/// The game or else the dealer on the left, and on the right whatever else all should know.
fn show_facts(ui: &Ui, cx: &Cx, rect: Rect) -> f32 {
    let view = cx.view;
    let facts = [
        clock::summary(ui, view, cx.env.sensors.now_ms).map(|clock| (clock, GOLD)),
        status::last_hands(view).map(|words| (words, GOLD)),
        status::aids(view).map(|words| (words.to_owned(), MUTED)),
    ];
    let font = theme::regular(SMALL);
    let mut rect = rect;
    let mut room = rect;
    let banner = games::banner(view, cx.voice);
    if !banner.is_empty() {
        let has_second_line = rect.height() >= 2.0 * FACTS;
        let is_alone = has_second_line || facts.iter().all(Option::is_none);
        let width = rect.width() * if is_alone { 1.0 } else { 0.55 };
        let bold = theme::bold(SMALL);
        let game = text::longest_that_fits(ui, banner.iter().map(String::as_str), &bold, width);
        room.min.x = text::line(ui, rect, Align2::LEFT_TOP, game, bold, TEXT).right() + MARGIN;
        if has_second_line {
            rect.min.y += FACTS;
            room = rect;
        }
    }
    for (fact, colour) in facts.into_iter().flatten() {
        room.max.x =
            text::line(ui, room, Align2::RIGHT_TOP, &fact, font.clone(), colour).left() - MARGIN;
    }
    if let Some(words) = status::dealer(view, cx.voice) {
        if rect.height() >= 2.0 * FACTS
            && text::fit(ui, &words, font.clone(), MUTED, room.width()).elided
        {
            room = rect.with_min_y(rect.top() + FACTS);
        }
        // In line with the title, if there is room.
        let indent = TOUCH - MARGIN;
        if banner.is_empty()
            && ui
                .painter()
                .layout_no_wrap(words.clone(), font.clone(), MUTED)
                .size()
                .x
                + indent
                <= room.width()
        {
            room.min.x += indent;
        }
        // The button stands on the table too, so this gives way to the other facts.
        let is_crowded = room.width() < rect.width() / 2.0 || !banner.is_empty();
        if !is_crowded || !text::fit(ui, &words, font.clone(), MUTED, room.width()).elided {
            text::line(ui, room, Align2::LEFT_TOP, &words, font, MUTED);
        }
    }
    room.top() + FACTS
}
