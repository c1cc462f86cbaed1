//! What a practice adds to the table screen: the opponents' pace, skipping, and their seats.

use egui::{Context, Key, Ui};
use pokar_seat::Sitting;
use pokar_seat::words;
use pokar_table::{Due, Mark, PlayerId, Refusal, Status, View};

use super::rows::Rows;
use super::{Cx, Overlay};
use crate::styles;
use crate::widgets::{Button, Sheet, icon, text};

/// Takes the dealer's and the opponents' steps, slowly enough to follow.
#[derive(Default)]
pub(super) struct Pace {
    /// The step on show, and since when, in egui's seconds.
    shown: Option<(Mark, f64)>,
}

impl Pace {
    /// Takes the next step if its time has come, or else asks for a frame then. Play stands still
    /// while the table is `covered`.
    pub(super) fn keep(
        &mut self,
        ctx: &Context,
        view: &View,
        sitting: &mut Sitting,
        covered: bool,
    ) -> Result<(), Refusal> {
        let Some(due) = sitting.due().filter(|_| !covered) else {
            self.shown = None;
            return Ok(());
        };
        let now = ctx.input(|input| input.time);
        self.shown.take_if(|(mark, _)| *mark != view.mark);
        let (_, since) = *self.shown.get_or_insert((view.mark, now));
        let left = since + pause(view, due) - now;
        if left > 0.0 {
            ctx.request_repaint_after_secs(left as f32);
            return Ok(());
        }
        self.shown = None;
        sitting.advance()
    }
}

/// The seconds for which the table stands before `due`.
fn pause(view: &View, due: Due) -> f64 {
    match due {
        Due::Move(_) => 0.9,
        // With the cards face up, each one changes the odds at the seats.
        Due::Board(_) if view.showdown.is_some() => 1.6,
        Due::Board(_) | Due::Show(_) => 0.7,
        Due::Rebuy(_) => 1.5,
    }
}

/// The controls while it is not the player's turn.
pub(super) fn show_wait(ui: &mut Ui, cx: &mut Cx, rows: Rows) {
    let view = cx.view;
    let own = view.seats.iter().find(|seat| seat.mine);
    let (label, rect) = match own.map(|seat| seat.status) {
        _ if view.street.is_none() => return,
        // Where Deal comes next. Otherwise the upper row, out of reach of a second tap on a move.
        Some(Status::Folded) => ("Skip to the end", rows.main),
        Some(Status::Playing) if view.showdown.is_none() => ("Skip ahead", rows.minor),
        _ => ("Skip to the end", rows.minor),
    };
    let skip = Button::new(label).icon(icon::SKIP);
    if skip.keys(&[Key::S, Key::Space]).fired(ui, rect) {
        // A step that is refused stays due, and its pace reports it.
        _ = cx.sitting.catch_up();
    }
}

/// A seat's sheet: how an opponent plays, or the player's own chips.
pub(super) struct SeatSheet(pub PlayerId);

impl Overlay for SeatSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let Some((seat, opponents)) = cx.view.seat(self.0).zip(cx.sitting.opponents()) else {
            return true;
        };
        let style = opponents.into_iter().find(|(name, _)| **name == seat.name);
        let offer = cx.offers.rebuy(seat);
        let (top_up, dismissed) = Sheet::new(seat.name.as_str()).show(ui, |ui| {
            text::hint(ui, &words::count(seat.stack, "chip"));
            let Some((_, style)) = style else {
                return Button::new(&offer.label)
                    .enabled(cx.armed)
                    .show(ui)
                    .clicked();
            };
            text::body(
                ui,
                &match styles::find(style) {
                    Some(words) => format!("{}. {}", words.label, words.about),
                    None => format!("Plays by the profile {style}"),
                },
            );
            false
        });
        if top_up {
            cx.take(offer);
        }
        top_up || dismissed
    }
}
