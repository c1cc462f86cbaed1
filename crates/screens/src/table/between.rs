//! Between hands: dealing the next, and what most likely needs doing first.

use egui::{Key, Ui};
use pokar_seat::amount;
use pokar_table::{Command, PlayerId, Role, Seat, Status};

use super::invite::InvitePage;
use super::pages::LedgerPage;
use super::players::PlayersPage;
use super::rows::Rows;
use super::{Cx, Overlay, player};
use crate::ledger::Tab;
use crate::scene;
use crate::widgets::{Button, Sheet, columns, icon, text};

/// The most shortcuts that fit in a row.
const SHORTCUTS: usize = 3;

/// A step that is otherwise a few taps deep in the menu.
enum Shortcut {
    Send(Command),
    Rebuy(PlayerId),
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
                Shortcut::Send(command) => cx.send(command),
                Shortcut::Rebuy(player) => player::rebuy(cx, player),
                Shortcut::Pots => cx.open(Pots),
                Shortcut::Invite => cx.open(InvitePage::default()),
                Shortcut::Players => cx.open(PlayersPage::default()),
                Shortcut::Statistics => cx.open(LedgerPage::new(view, Tab::Statistics)),
            }
        }
    }

    if view.legal.contains(&Command::Deal) {
        let label = format!("Deal hand {}", view.hand + 1);
        let deal = Button::new(&label)
            .primary()
            .keys(&[Key::D, Key::Space, Key::Enter]);
        if deal.enabled(cx.armed).fired(ui, rows.main) {
            cx.send(Command::Deal);
        }
    } else if view.champion.is_some()
        && Button::new("Settle up")
            .icon(icon::TROPHY)
            .primary()
            .enabled(cx.armed)
            .fired(ui, rows.main)
    {
        cx.open(LedgerPage::new(view, Tab::Results));
    }
}

/// Each shortcut with its label and, where this device has several players, the one it is for.
fn shortcuts(cx: &Cx) -> Vec<(String, Option<String>, Shortcut)> {
    let view = cx.view;
    let named = |seat: &Seat| scene::is_shared(view).then(|| cx.names.of(&seat.name));
    let mut shortcuts = Vec::new();
    if view.results.len() > 1 {
        shortcuts.push(("See the pots".to_owned(), None, Shortcut::Pots));
    }
    for seat in scene::seated(view).filter(|seat| seat.mine) {
        let (label, shortcut) = match seat.status {
            Status::Busted if seat.can_rebuy => ("Rebuy", Shortcut::Rebuy(seat.id)),
            Status::Busted => continue,
            _ if seat.sitting_out => ("Sit in", Shortcut::Send(Command::SitIn(seat.id))),
            Status::Waiting if seat.owes_blind && !seat.posting => {
                ("Post to play", Shortcut::Send(Command::Post(seat.id, true)))
            }
            _ => continue,
        };
        shortcuts.push((label.to_owned(), named(seat), shortcut));
    }
    for seat in scene::seated(view).filter(|seat| seat.mine) {
        let label = match seat.can_straddle {
            _ if seat.straddling => "No straddle".to_owned(),
            Some(cost) => format!("Straddle {}", amount::compact(cost)),
            None => continue,
        };
        shortcuts.push((
            label,
            named(seat),
            Shortcut::Send(Command::Straddle(seat.id, !seat.straddling)),
        ));
    }
    if view.role == Role::Host && (view.hand == 0 || scene::seated(view).count() < 2) {
        shortcuts.push(("Invite".to_owned(), None, Shortcut::Invite));
    }
    shortcuts.truncate(SHORTCUTS - 1);
    shortcuts.push(match view.role {
        Role::Practice => ("Statistics".to_owned(), None, Shortcut::Statistics),
        _ => ("Players".to_owned(), None, Shortcut::Players),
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
                .results
                .iter()
                .for_each(|result| text::body(ui, &cx.names.abridge(result)));
        });
        dismissed || cx.view.street.is_some()
    }
}
