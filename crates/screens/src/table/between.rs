//! Between hands: dealing the next, and what most likely needs doing first.

use egui::{Key, Rect, Ui};
use pokar_seat::ViewExt;
use pokar_seat::offers::{Offer, Pick};
use pokar_table::{Awaited, Seat};

use super::invite::InvitePage;
use super::pages::LedgerPage;
use super::players::PlayersPage;
use super::rows::Rows;
use super::{Cx, Overlay};
use crate::ledger::Tab;
use crate::theme::{GAP, TOUCH};
use crate::widgets::{Button, Sheet, Tone, columns, icon, pressed, text};

/// The most shortcuts that fit in a row.
const SHORTCUTS: usize = 3;

/// A step that is otherwise a few taps deep in the menu.
enum Shortcut {
    Offer(Box<Offer>),
    Pots,
    Invite,
    Players,
    Statistics,
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, rows: Rows) {
    let view = cx.view;
    let [picks, spill] = cx.offers.picks();
    let shortcuts = shortcuts(cx, SHORTCUTS + 1 - spill.len().max(1));
    let mut row = rows.minor;
    let newcomer = cx.offers.newcomer();
    if spill.is_empty() && view.is_host() && view.is_shared() && newcomer.is_open() {
        let corner = row.with_min_x(row.right() - TOUCH);
        row.max.x = corner.left() - GAP;
        if Button::symbol(icon::ADD_PLAYER, &newcomer.label)
            .enabled(cx.armed)
            .fired(ui, corner)
        {
            cx.take(newcomer);
        }
    }
    let mut places = columns(row, spill.len() + shortcuts.len());
    show_picks(
        ui,
        cx,
        spill,
        places.drain(..places.len() - shortcuts.len()),
        &[],
    );
    for ((label, name, shortcut), rect) in shortcuts.into_iter().zip(places) {
        let button = name.as_ref().map_or(Button::new(&label), |name| {
            Button::new(name).caption(&label)
        });
        if button.enabled(cx.armed).fired(ui, rect) {
            match shortcut {
                Shortcut::Offer(offer) => cx.take(*offer),
                Shortcut::Pots => cx.open(Pots),
                Shortcut::Invite => cx.open(InvitePage::default()),
                Shortcut::Players => cx.open(PlayersPage),
                Shortcut::Statistics => cx.open(LedgerPage::new(cx, Tab::Statistics)),
            }
        }
    }

    let (offer, end) = (cx.offers.deal(), cx.offers.end());
    let may_end = view.awaited == Awaited::Closing && end.is_open();
    if !picks.is_empty() && !may_end {
        let (places, keys) = (
            columns(rows.main, picks.len()),
            [Key::Num1, Key::Num2, Key::Num3, Key::Num4],
        );
        show_picks(ui, cx, picks, places.into_iter(), &keys);
        if cx.armed && [Key::D, Key::Space].into_iter().any(|key| pressed(ui, key)) {
            cx.take(offer);
        }
    } else if offer.is_open() {
        let mut row = rows.main;
        let mut deal = Button::new(&offer.label).primary();
        if may_end {
            let places = columns(row, 2);
            (row, deal) = (places[0], deal.tone(Tone::Plain));
            if Button::new(&end.label)
                .primary()
                .enabled(cx.armed)
                .fired(ui, places[1])
            {
                cx.take(end);
            }
        }
        let deal = deal.keys(&[Key::D, Key::Space, Key::Enter]);
        if deal.enabled(cx.armed).fired(ui, row) {
            cx.take(offer);
        }
    } else if (view.champion.is_some() || view.is_ended)
        && Button::new("Settle up")
            .icon(icon::TROPHY)
            .primary()
            .enabled(cx.armed)
            .fired(ui, rows.main)
    {
        cx.open(LedgerPage::new(cx, Tab::Results));
    }
}

/// Adds a button for each game that the dealer can pick. The first few get one of `keys` each.
fn show_picks(
    ui: &mut Ui,
    cx: &mut Cx,
    picks: Vec<Pick>,
    places: impl Iterator<Item = Rect>,
    keys: &[Key],
) {
    for (index, (pick, rect)) in picks.into_iter().zip(places).enumerate() {
        let tone = if pick.is_same {
            Tone::Primary
        } else {
            Tone::Calm
        };
        let button = Button::new(&pick.offer.label)
            .caption(&pick.detail)
            .tone(tone);
        let keys = keys.get(index..=index).unwrap_or_default();
        if button.keys(keys).enabled(cx.armed).fired(ui, rect) {
            cx.take(pick.offer);
        }
    }
}

/// At `most` so many shortcuts, each with its label and, where this device has several players, the
/// one it is for.
fn shortcuts(cx: &Cx, most: usize) -> Vec<(String, Option<String>, Shortcut)> {
    let view = cx.view;
    let named = |seat: &Seat| (view.is_shared() || !seat.mine).then(|| cx.voice.of(&seat.name));
    let mut shortcuts = Vec::new();
    if cx.offers.lists_pots() {
        shortcuts.push(("The pots".to_owned(), None, Shortcut::Pots));
    }
    let offers = cx.offers.before_the_deal().into_iter();
    shortcuts.extend(offers.map(|(seat, offer)| {
        (
            offer.label.clone(),
            named(seat),
            Shortcut::Offer(Box::new(offer)),
        )
    }));
    if view.features().invites && (view.hand == 0 || view.seated().count() < 2) {
        shortcuts.push(("Invite".to_owned(), None, Shortcut::Invite));
    }
    shortcuts.truncate(most - 1);
    shortcuts.push(match view.features().real_players {
        false => ("Statistics".to_owned(), None, Shortcut::Statistics),
        true => ("Players".to_owned(), None, Shortcut::Players),
    });
    shortcuts
}

/// A sheet that lists how each pot of the last hand was paid.
struct Pots;

impl Overlay for Pots {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let ((), dismissed) = Sheet::new(&format!("Hand {}", cx.view.hand)).show(ui, |ui| {
            cx.view
                .outcome
                .iter()
                .for_each(|result| text::body(ui, &result.tell(cx.voice)));
        });
        dismissed || cx.view.street.is_some()
    }
}
