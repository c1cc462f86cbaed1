//! Tells a player why something cannot be done now.

use egui::{Key, Rect, Ui};
use pokar_table::{Command, Link, Status, Turn};

use super::Cx;
use crate::scene;
use crate::theme::{self, MUTED, SMALL};
use crate::widgets::{pressed, text};

/// The keys of the moves. A button that is on offer has taken its own before these are looked at.
const MOVE_KEYS: [Key; 7] = [Key::F, Key::C, Key::B, Key::R, Key::A, Key::K, Key::D];

/// Answers a key that no button took.
pub(super) fn answer_keys(ui: &Ui, cx: &mut Cx) {
    if !cx.armed {
        return;
    }
    if pressed(ui, Key::U) {
        no_undo(cx);
    }
    let Some(key) = MOVE_KEYS.into_iter().find(|&key| pressed(ui, key)) else {
        return;
    };
    let own = cx.view.turn.as_ref().filter(|turn| turn.mine);
    let reason = match own.filter(|_| cx.view.link == Link::Up) {
        _ if key == Key::D && cx.view.street.is_some() => "this hand is not over".to_owned(),
        Some(turn) if turn.raise.is_none() => no_raise(cx, turn),
        Some(_) => "the only raise left is all-in".to_owned(),
        None => no_move(cx),
    };
    cx.env.toast.inform(reason);
}

/// Why this device can make no move.
pub(super) fn no_move(cx: &Cx) -> String {
    let view = cx.view;
    match (&view.turn, &view.showdown) {
        _ if view.link != Link::Up => cx.names.abridge(&view.waiting),
        (Some(turn), _) => format!("it is {}'s turn", cx.name(turn.player)),
        (None, Some(_)) => "the betting is over: the pot waits for its winner".to_owned(),
        _ if view.legal.contains(&Command::Deal) => "deal the next hand first".to_owned(),
        _ => cx.names.abridge(&view.waiting),
    }
}

fn no_raise(cx: &Cx, turn: &Turn) -> String {
    let (view, name) = (cx.view, cx.name(turn.player));
    let own = view.seat(turn.player);
    let level = own.map_or(0, |seat| seat.bet + turn.call);
    let could_answer = scene::live(view).any(|seat| {
        seat.id != turn.player && seat.status == Status::Playing && seat.stack + seat.bet > level
    });
    if own.is_some_and(|seat| seat.stack <= turn.call) {
        "No raise: the call takes every chip left.".to_owned()
    } else if !could_answer {
        "No raise: nobody has chips left to call one.".to_owned()
    } else {
        format!("No raise: {name} has acted, and the all-in since was less than a full raise.")
    }
}

/// Writes why there is no raise, where its sizes would be.
pub(super) fn show_no_raise(ui: &Ui, cx: &Cx, turn: &Turn, rect: Rect) {
    if turn.raise.is_none() && cx.env.preferences.aids.dealing_prompts {
        text::paragraph(
            ui,
            rect,
            &no_raise(cx, turn),
            theme::regular(SMALL + 1.0),
            MUTED,
        );
    }
}

/// The rule behind the least amount on the keypad.
pub(super) fn least_raise(turn: &Turn) -> &'static str {
    if turn.opens {
        "A bet is at least the big blind."
    } else {
        "The total for this round. It must add at least the last bet or raise."
    }
}

pub(super) fn no_undo(cx: &mut Cx) {
    cx.env
        .toast
        .inform(if cx.view.role == pokar_table::Role::Guest {
            "a guest can undo only their own step, until another player moves. Ask the host"
        } else {
            "there is nothing to undo"
        });
}
