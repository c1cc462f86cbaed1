//! Between hands: dealing the next, and what most likely needs doing first.

use egui::{Key, Ui};
use pokar_seat::ViewExt;
use pokar_seat::offers::Offer;
use pokar_table::Seat;

use super::invite::InvitePage;
use super::pages::LedgerPage;
use super::players::PlayersPage;
use super::rows::Rows;
use super::{Cx, Overlay};
use crate::ledger::Tab;
use crate::widgets::{Button, Sheet, columns, icon, text};

/// The most shortcuts that fit in a row.
const SHORTCUTS: usize = 3;

/// A step that is otherwise a few taps deep in the menu.
enum Shortcut {
    Offer(Offer),
    Pots,
    Invite,
    Players,
    Statistics,
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, rows: Rows) {
    let view = cx.view;
    let shortcuts = shortcuts(cx);
    let places = columns(rows.minor, shortcuts.len());
    for ((label, name, shortcut), rect) in shortcuts.into_iter().zip(places) {
        let button = name.as_ref().map_or(Button::new(&label), |name| {
            Button::new(name).caption(&label)
        });
        if button.enabled(cx.armed).fired(ui, rect) {
            match shortcut {
                Shortcut::Offer(offer) => cx.take(offer),
                Shortcut::Pots => cx.open(Pots),
                Shortcut::Invite => cx.open(InvitePage::default()),
                Shortcut::Players => cx.open(PlayersPage::default()),
                Shortcut::Statistics => cx.open(LedgerPage::new(cx, Tab::Statistics)),
            }
        }
    }

    let offer = cx.offers.deal();
    if offer.is_open() {
        let deal = Button::new(&offer.label)
            .primary()
            .keys(&[Key::D, Key::Space, Key::Enter]);
        if deal.enabled(cx.armed).fired(ui, rows.main) {
            cx.take(offer);
        }
    } else if view.champion.is_some()
        && Button::new("Settle up")
            .icon(icon::TROPHY)
            .primary()
            .enabled(cx.armed)
            .fired(ui, rows.main)
    {
        cx.open(LedgerPage::new(cx, Tab::Results));
    }
}

/// Each shortcut with its label and, where this device has several players, the one it is for.
fn shortcuts(cx: &Cx) -> Vec<(String, Option<String>, Shortcut)> {
    let view = cx.view;
    let named = |seat: &Seat| view.is_shared().then(|| cx.voice.of(&seat.name));
    let mut shortcuts = Vec::new();
    if view.outcome.len() > 1 {
        shortcuts.push(("See the pots".to_owned(), None, Shortcut::Pots));
    }
    let offers = cx.offers.before_the_deal().into_iter();
    shortcuts.extend(
        offers.map(|(seat, offer)| (offer.label.clone(), named(seat), Shortcut::Offer(offer))),
    );
    if view.features().invites && (view.hand == 0 || view.seated().count() < 2) {
        shortcuts.push(("Invite".to_owned(), None, Shortcut::Invite));
    }
    shortcuts.truncate(SHORTCUTS - 1);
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
