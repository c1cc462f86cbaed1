//! Awarding a pot: the winner, a split, a rival's claim, and running it twice.

use egui::{Key, Rect, Ui};
use pokar_rules::MAX_RUNS;
use pokar_seat::ViewExt;
use pokar_seat::words::times;
use pokar_table::{Command, Showdown};

use super::cards::CardsPage;
use super::rows::Rows;
use super::winners::Winners;
use super::{Cx, Overlay};
use crate::theme::TOUCH;
use crate::widgets::{Button, Sheet, Tone, columns, strip, text};

/// More names than this do not fit in a row, and are picked in a sheet.
const NAMES_IN_A_ROW: usize = 3;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, pot: &Showdown, rows: Rows) {
    side_matters(ui, cx, pot, rows);
    if !pot.can_award {
        return;
    }
    if let Some(claim) = pot.claim.as_ref().filter(|_| !pot.claim_is_mine) {
        let places = columns(rows.main, 2);
        if Button::new("Someone else")
            .enabled(cx.armed)
            .fired(ui, places[0])
        {
            cx.open(Winners::new(cx, pot, Vec::new()));
        }
        if Button::new("Agree")
            .primary()
            .enabled(cx.armed)
            .keys(&[Key::Enter])
            .fired(ui, places[1])
        {
            cx.send(Command::Win(claim.clone()));
        }
        return;
    }
    let rows = Rows {
        main: sweeps(ui, cx, pot, rows.main),
        ..rows
    };
    if pot.eligible.len() > NAMES_IN_A_ROW {
        if Button::new("Pick the winner")
            .primary()
            .enabled(cx.armed)
            .keys(&[Key::Enter])
            .fired(ui, rows.main)
        {
            cx.open(Winners::new(cx, pot, Vec::new()));
        }
    } else {
        let keys = [Key::Num1, Key::Num2, Key::Num3].map(|key| [key]);
        for ((&player, rect), keys) in pot
            .eligible
            .iter()
            .zip(columns(rows.main, pot.eligible.len()))
            .zip(&keys)
        {
            let name = cx.name(player);
            let claimed = pot.claim.as_deref() == Some(&[player]);
            let button = Button::new(&name)
                .caption(cx.offers.win_caption(pot))
                .tone(Tone::Calm)
                .selected(claimed);
            if button.enabled(cx.armed).keys(keys).fired(ui, rect) {
                cx.send(Command::Win(vec![player]));
            }
        }
    }
}

/// Adds the buttons that give one player every pot, and returns what is left of the row.
fn sweeps(ui: &mut Ui, cx: &mut Cx, pot: &Showdown, row: Rect) -> Rect {
    let (offers, names) = (
        cx.offers.sweeps(pot),
        pot.eligible.len().min(NAMES_IN_A_ROW),
    );
    if offers.is_empty() {
        return row;
    }
    let all_fit = names + offers.len() <= NAMES_IN_A_ROW + 1;
    let offers = if all_fit {
        offers
    } else {
        vec![cx.offers.sweep_choice(pot)]
    };
    let places = columns(row, names + offers.len());
    for (offer, &rect) in offers.into_iter().zip(&places[names..]) {
        let button = Button::new(&offer.label).caption(if all_fit { "wins all" } else { "to one" });
        if button.primary().enabled(cx.armed).fired(ui, rect) {
            cx.take(offer);
        }
    }
    row.with_max_x(places[names - 1].right())
}

fn side_matters(ui: &mut Ui, cx: &mut Cx, pot: &Showdown, rows: Rows) {
    let may_vote = cx.offers.run_it(2).is_open();
    let no_low = cx.offers.no_low(pot);
    let mut places = columns(
        rows.minor,
        1 + usize::from(pot.can_award) + usize::from(may_vote || no_low.is_some()),
    )
    .into_iter();
    let armed = cx.armed;
    let mut offer = |button: Button| {
        places
            .next()
            .is_some_and(|rect| button.enabled(armed).fired(ui, rect))
    };
    if pot.can_award && offer(Button::new("Split").keys(&[Key::S])) {
        cx.open(Winners::split(cx, pot));
    }
    if offer(Button::new("Show cards")) {
        cx.open(CardsPage::new(cx));
    }
    if let Some(no_low) = no_low
        && offer(Button::new(&no_low.label).tone(Tone::Calm).keys(&[Key::N]))
    {
        cx.take(no_low);
    }
    if may_vote {
        let (label, is_asked) = cx.offers.run_it_label();
        let tone = if is_asked { Tone::Primary } else { Tone::Plain };
        if offer(Button::new(&label).tone(tone)) {
            cx.open(RunIt);
        }
    }
}

/// A sheet for agreeing how often to deal the rest of the board.
struct RunIt;

impl Overlay for RunIt {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let view = cx.view;
        if !view.showdown.as_ref().is_some_and(|pot| pot.can_run_again) {
            return true;
        }
        let own = view.live().find(|seat| seat.mine);
        let query = cx.offers.run_it_query();
        let (vote, dismissed) = Sheet::new(&query.title).show(ui, |ui| {
            text::body(ui, &query.body);
            let agreed = view
                .live()
                .find_map(|seat| seat.runs.filter(|&runs| runs > 1));
            let mut vote = None;
            for seat in view.live() {
                let name = cx.voice.of(&seat.name);
                match (seat.runs, agreed) {
                    (Some(runs), _) => text::hint(ui, &format!("{name} says {}.", times(runs))),
                    (None, Some(runs)) if !seat.mine => {
                        let offer = cx.offers.run_it_for(seat.id, runs);
                        let button = Button::new(&offer.label).enabled(cx.armed);
                        if offer.is_open() && button.show(ui).clicked() {
                            vote = Some((offer, false));
                        }
                    }
                    (None, _) => {}
                }
            }
            for (runs, rect) in (1..).zip(columns(strip(ui, TOUCH + 8.0), MAX_RUNS)) {
                let offer = cx.offers.run_it(runs);
                let picked = own.is_some_and(|seat| seat.runs == Some(runs));
                let button = Button::new(&offer.label).tone(Tone::Calm).selected(picked);
                if button.enabled(cx.armed).fired(ui, rect) {
                    vote = Some((offer, own.is_some()));
                }
            }
            vote
        });
        // A host who speaks for others has the rest of them to go.
        let is_done = vote.as_ref().is_some_and(|&(_, is_own)| is_own);
        vote.into_iter().for_each(|(offer, _)| cx.take(offer));
        dismissed || is_done
    }
}
