//! Folding, calling and raising, by button, key or gesture.

use egui::{Key, Ui};
use pokar_seat::{amount, words};
use pokar_table::{Chips, Command, Move, PlayerId, Turn, View};

use super::confirm::{Confirm, Deed};
use super::guard::Moment;
use super::rows::Rows;
use super::{Cx, Overlay, why};
use crate::theme::{GAP, TOUCH};
use crate::widgets::{AmountPrompt, Answer, Button, Tone, columns, icon};

/// The choices made so far in one turn.
#[derive(Default)]
pub(super) struct Betting {
    moment: Option<Moment>,
    /// The total picked for a raise. With none, the button offers the least.
    size: Option<Chips>,
    standing_in: bool,
}

impl Betting {
    /// Starts afresh when the turn changes.
    pub(super) fn follow(&mut self, view: &View) {
        let moment = Some(Moment::of(view));
        if moment != self.moment {
            *self = Self {
                moment,
                ..Self::default()
            };
        }
    }

    pub(super) fn stands_in(&self) -> bool {
        self.standing_in
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx, turn: &Turn, rows: Rows) {
        if !turn.mine && !self.standing_in {
            if cx.view.is_host() {
                // In the upper row, so that a thumb still tapping the last move cannot reach it.
                let label = format!("Act for {}", cx.name(turn.player));
                self.standing_in = Button::new(&label).enabled(cx.armed).fired(ui, rows.minor);
            }
            return;
        }
        self.sizes(ui, cx, turn, rows);
        why::show_no_raise(ui, cx, turn, rows.minor);
        // Each move keeps its place, even when there is no raise.
        let places = columns(rows.main, 3);
        if Button::new("Fold")
            .tone(Tone::Danger)
            .enabled(cx.armed)
            .keys(&[Key::F])
            .fired(ui, places[0])
        {
            play(cx, turn, Move::Fold);
        }
        let cost = amount::chips(turn.call);
        let (button, action) = match turn.call {
            0 => (Button::new("Check"), Move::Check),
            _ if is_all_in(cx.view, turn, Move::Call) => {
                (Button::new("Call all-in").amount(&cost), Move::Call)
            }
            _ => (Button::new("Call").amount(&cost), Move::Call),
        };
        if button
            .tone(Tone::Calm)
            .enabled(cx.armed)
            .keys(&[Key::C])
            .fired(ui, places[1])
        {
            play(cx, turn, action);
        }
        if let Some(total) = self.total(turn) {
            let (raise, amount) = (Move::RaiseTo(total), amount::chips(total));
            let label = if is_all_in(cx.view, turn, raise) {
                "All-in"
            } else {
                verb(turn)
            };
            let button = Button::new(label)
                .amount(&amount)
                .primary()
                .keys(&[Key::R, Key::B]);
            if button.enabled(cx.armed).fired(ui, places[2]) {
                play(cx, turn, raise);
            }
        }
    }

    fn total(&self, turn: &Turn) -> Option<Chips> {
        turn.raise
            .as_ref()
            .map(|range| self.size.unwrap_or(*range.start()))
    }

    fn sizes(&mut self, ui: &mut Ui, cx: &mut Cx, turn: &Turn, rows: Rows) {
        let Some(range) = turn
            .raise
            .clone()
            .filter(|range| range.start() < range.end())
        else {
            return;
        };
        let (presets, keypad) = rows.minor.split_left_right_at_x(rows.minor.right() - TOUCH);
        let places = columns(presets.with_max_x(presets.right() - GAP), 4);
        let presets = [
            ("Min", *range.start(), Key::Num1),
            ("½ pot", turn.half_pot, Key::Num2),
            ("Pot", turn.full_pot, Key::Num3),
        ];
        let mut marked = false;
        for ((label, total, key), &rect) in presets.into_iter().zip(&places) {
            // Two presets can come to the same total, and only one should look picked.
            let picked = !marked && self.total(turn) == Some(total);
            marked |= picked;
            let (amount, keys) = (amount::compact(total), [key]);
            if Button::new(label)
                .amount(&amount)
                .selected(picked)
                .enabled(cx.armed)
                .keys(&keys)
                .fired(ui, rect)
            {
                self.size = Some(total);
            }
        }
        let all = amount::compact(*range.end());
        if Button::new("All-in")
            .amount(&all)
            .enabled(cx.armed)
            .keys(&[Key::A, Key::Num4])
            .fired(ui, places[3])
        {
            play(cx, turn, Move::RaiseTo(*range.end()));
        }
        if Button::symbol(icon::KEYPAD, "Type an amount")
            .enabled(cx.armed)
            .keys(&[Key::K])
            .fired(ui, keypad)
        {
            let suggestion = self.size.unwrap_or(*range.start());
            let prompt = AmountPrompt::new(verb(turn), verb(turn), suggestion)
                .hint(why::least_raise(turn))
                .range(range);
            cx.open(ExactRaise {
                prompt,
                asked_at: Moment::of(cx.view),
            });
        }
    }

    /// The turn, if a gesture may play it. If not, says why.
    fn turn<'a>(&self, cx: &mut Cx<'a>) -> Option<&'a Turn> {
        let turn = cx.view.turn.as_ref();
        let turn = turn.filter(|turn| turn.mine || self.standing_in);
        if turn.is_none() {
            cx.env.toast.inform(why::no_move(cx));
        }
        turn
    }

    /// A double tap checks.
    pub(super) fn knock(&self, cx: &mut Cx) {
        match self.turn(cx) {
            Some(turn) if turn.call == 0 => play(cx, turn, Move::Check),
            Some(turn) => cx.env.toast.inform(format!(
                "no checking: it is {} to call",
                amount::chips(turn.call)
            )),
            None => {}
        }
    }

    /// Checks or calls, whichever is open.
    pub(super) fn stay_in(&self, cx: &mut Cx) {
        if let Some(turn) = self.turn(cx) {
            play(
                cx,
                turn,
                if turn.call == 0 {
                    Move::Check
                } else {
                    Move::Call
                },
            );
        }
    }

    /// A swipe folds.
    pub(super) fn toss(&self, cx: &mut Cx) {
        if let Some(turn) = self.turn(cx) {
            play(cx, turn, Move::Fold);
        }
    }

    /// Pushing `owner`'s chips calls, unless a size was picked or there is nothing to call.
    pub(super) fn push(&self, cx: &mut Cx, owner: Option<PlayerId>) {
        let Some(turn) = self.turn(cx) else { return };
        if owner != Some(turn.player) {
            return cx
                .env
                .toast
                .inform(format!("it is {}'s turn", cx.name(turn.player)));
        }
        match self.total(turn) {
            Some(total) if self.size.is_some() || turn.call == 0 => {
                play(cx, turn, Move::RaiseTo(total))
            }
            _ if turn.call > 0 => play(cx, turn, Move::Call),
            _ => {}
        }
    }
}

fn verb(turn: &Turn) -> &'static str {
    if turn.opens { "Bet" } else { "Raise to" }
}

fn is_all_in(view: &View, turn: &Turn, action: Move) -> bool {
    match action {
        Move::Call => view
            .seat(turn.player)
            .is_some_and(|seat| seat.stack == turn.call),
        Move::RaiseTo(total) => turn
            .raise
            .as_ref()
            .is_some_and(|range| total == *range.end()),
        Move::Fold | Move::Check => false,
    }
}

/// Sends a move, after asking if it is an all-in or a needless fold.
pub(super) fn play(cx: &mut Cx, turn: &Turn, action: Move) {
    let command = if turn.mine {
        Command::Act(action)
    } else {
        Command::ActFor(turn.player, action)
    };
    let name = cx.name(turn.player);
    if is_all_in(cx.view, turn, action) {
        let stack = cx.view.seat(turn.player).map_or(0, |seat| seat.stack);
        let confirm = Confirm::new(cx.view, "All-in?", "Go all-in", Deed::Send(command));
        cx.open(confirm.body(format!(
            "{name} puts in the last {}.",
            words::count(stack, "chip")
        )));
    } else if action == Move::Fold && turn.call == 0 {
        let confirm = Confirm::new(cx.view, "Fold?", "Fold anyway", Deed::Send(command));
        cx.open(confirm.body(format!("{name} can check, which costs nothing.")));
    } else {
        cx.send(command);
    }
}

/// The keypad, for a raise of any size.
struct ExactRaise {
    prompt: AmountPrompt,
    asked_at: Moment,
}

impl Overlay for ExactRaise {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let Some(turn) = cx
            .view
            .turn
            .as_ref()
            .filter(|_| Moment::of(cx.view) == self.asked_at)
        else {
            return true;
        };
        match self.prompt.show(ui, cx.armed) {
            Answer::Open => return false,
            Answer::Cancelled => {}
            Answer::Given(total) => play(cx, turn, Move::RaiseTo(total)),
        }
        true
    }
}
