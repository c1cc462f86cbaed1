//! Folding, calling and raising, by button, key or gesture.

use egui::{Key, Rect, Ui};
use pokar_seat::offers::MoveLabel;
use pokar_seat::{Moment, sizes};
use pokar_table::{Chips, Command, Move, PlayerId, Turn, View, Wording};

use super::rows::Rows;
use super::{Cx, Overlay, advance, why};
use crate::theme::{GAP, TOUCH};
use crate::widgets::{AmountPrompt, Answer, Button, Tone, columns, icon};

/// The points of a small button's width that each character of its amount needs.
const NARROWEST_DIGIT: f32 = 8.0;

/// The choices made so far in one turn.
#[derive(Default)]
pub(super) struct Betting {
    moment: Option<Moment>,
    /// The index and the total of the size picked. With none, the button offers the least.
    size: Option<(usize, Chips)>,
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
            if cx.offers.play(turn, Move::Fold).is_open() {
                // In the upper row, so that a thumb still tapping the last move cannot reach it.
                let label = format!("Act for {}", cx.name(turn.player));
                self.standing_in = Button::new(&label).enabled(cx.armed).fired(ui, rows.minor);
            }
            return advance::show(ui, cx, rows.main);
        }
        self.sizes(ui, cx, turn, rows);
        why::show_no_raise(ui, cx, turn, rows.minor);
        // Each move keeps its place, even when there is no raise.
        let mut places = columns(rows.main, 3);
        if let Some(offer) = cx.offers.check_around(turn) {
            let around;
            (places, around) = with_room_for_a_fourth(rows.main);
            let button = Button::new("Check").caption("around").tone(Tone::Calm);
            if button.keys(&[Key::X]).enabled(cx.armed).fired(ui, around) {
                cx.take(offer);
            }
        }
        let fold = (Move::Fold, Tone::Danger, &[Key::F][..], places[0]);
        let stay_in = (
            cx.offers.stay_in(turn),
            Tone::Calm,
            &[Key::C][..],
            places[1],
        );
        let raise = self.total(turn).map(|total| {
            (
                Move::RaiseTo(total),
                Tone::Primary,
                &[Key::R, Key::B][..],
                places[2],
            )
        });
        for (action, tone, keys, rect) in [fold, stay_in].into_iter().chain(raise) {
            let label = MoveLabel::of(cx.view, turn, action);
            let amount = label.amount.map(|chips| cx.voice.chips(chips));
            let mut button = Button::new(label.verb).tone(tone).keys(keys);
            if let Some(amount) = &amount {
                button = button.amount(amount);
            }
            if button.enabled(cx.armed).fired(ui, rect) {
                play(cx, turn, action);
            }
        }
    }

    pub(super) fn size(&self) -> Option<Chips> {
        self.size.map(|size| size.1)
    }

    fn total(&self, turn: &Turn) -> Option<Chips> {
        turn.raise
            .as_ref()
            .map(|range| self.size.map_or(*range.start(), |size| size.1))
    }

    fn sizes(&mut self, ui: &mut Ui, cx: &mut Cx, turn: &Turn, rows: Rows) {
        let sizes = cx.offers.presets(turn, &cx.env.preferences.tastes);
        let Some(range) = turn.raise.clone().filter(|_| !sizes.is_empty()) else {
            return;
        };
        let (presets, keypad) = rows.minor.split_left_right_at_x(rows.minor.right() - TOUCH);
        let (unit, all_in) = (cx.voice.unit(), cx.offers.all_in(turn));
        let totals = sizes.iter().map(|preset| preset.total).chain(all_in);
        let places = columns(
            presets.with_max_x(presets.right() - GAP),
            totals.clone().count(),
        );
        let longest = totals
            .map(|total| unit.compact(total).chars().count())
            .max();
        // The row gives up its currency's sign sooner than a digit.
        let unit = match longest.unwrap_or(0) as f32 * NARROWEST_DIGIT > places[0].width() {
            true => unit.bare(),
            false => unit.clone(),
        };
        let keys: [_; sizes::MOST + 1] = [[Key::Num1], [Key::Num2], [Key::Num3], [Key::Num4]];
        for (index, ((preset, keys), &rect)) in sizes.iter().zip(&keys).zip(&places).enumerate() {
            let picked = self.size.is_some_and(|size| size.0 == index);
            let amount = unit.compact(preset.total);
            let button = Button::new(&preset.label)
                .amount(if Some(preset.total) == all_in {
                    &preset.amount
                } else {
                    &amount
                })
                .selected(picked);
            // A second tap goes back to the least.
            if button.enabled(cx.armed).keys(keys).fired(ui, rect) {
                self.size = (!picked).then_some((index, preset.total));
            }
        }
        if let Some(most) = all_in
            && Button::new("All-in")
                .amount(&unit.compact(most))
                .enabled(cx.armed)
                .keys(&[Key::A, Key::Num4])
                .fired(ui, places[sizes.len()])
        {
            play(cx, turn, Move::RaiseTo(most));
        }
        if Button::symbol(icon::KEYPAD, "Type an amount")
            .enabled(cx.armed)
            .keys(&[Key::K])
            .fired(ui, keypad)
        {
            let suggestion = self.size.map_or(*range.start(), |size| size.1);
            let query = cx.offers.raise_query(turn);
            let prompt = AmountPrompt::new(query.title, query.verb, suggestion)
                .unit(cx.voice.unit().clone())
                .hint(query.body)
                .range(range)
                .slider(cx.view.settings.chip());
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
            why::say(cx, &Command::Act(Move::Fold));
        }
        turn
    }

    /// A double tap checks.
    pub(super) fn knock(&self, cx: &mut Cx) {
        let Some(turn) = self.turn(cx) else { return };
        let check = cx.offers.play(turn, Move::Check);
        match check.refusal {
            Some(reason) => cx.env.toast.inform(reason.to_string()),
            None => cx.take(check),
        }
    }

    /// Checks or calls, whichever is open.
    pub(super) fn stay_in(&self, cx: &mut Cx) {
        if let Some(turn) = self.turn(cx) {
            play(cx, turn, cx.offers.stay_in(turn));
        }
    }

    /// A swipe folds.
    pub(super) fn toss(&self, cx: &mut Cx) {
        if let Some(turn) = self.turn(cx) {
            play(cx, turn, Move::Fold);
        }
    }

    /// A finger has pushed `owner`'s chips in.
    pub(super) fn push(&self, cx: &mut Cx, owner: Option<PlayerId>) {
        let Some(turn) = self.turn(cx) else { return };
        if owner != Some(turn.player) {
            return cx
                .env
                .toast
                .inform(format!("it is {}'s turn", cx.name(turn.player)));
        }
        if let Some(action) = cx.offers.pushed(turn, self.size()) {
            play(cx, turn, action);
        }
    }
}

/// The places of the three moves, and of one more after the fold. Each move still covers the
/// middle of its usual place.
fn with_room_for_a_fourth(row: Rect) -> (Vec<Rect>, Rect) {
    let edge = |share: f32| row.left() + share * (row.width() + GAP);
    let place = |from, to| row.with_min_x(edge(from)).with_max_x(edge(to) - GAP);
    (
        vec![place(0.0, 0.21), place(0.45, 0.73), place(0.73, 1.0)],
        place(0.21, 0.45),
    )
}

/// Sends a move, after asking if its offer says to.
pub(super) fn play(cx: &mut Cx, turn: &Turn, action: Move) {
    cx.take(cx.offers.play(turn, action));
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
