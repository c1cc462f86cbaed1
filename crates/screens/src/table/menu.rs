//! The table's menu.

use egui::Ui;
use pokar_table::{Command, Role, View};

use super::clock::ClockPage;
use super::confirm::{Confirm, Deed};
use super::devices::DevicesPage;
use super::invite::InvitePage;
use super::leaving::close;
use super::pages::{LedgerPage, MatPage, OptionsPage, StakesPage};
use super::players::PlayersPage;
use super::{Cx, Overlay};
use crate::help::Help;
use crate::ledger::Tab;
use crate::odds::Calculator;
use crate::stage::Request;
use crate::theme::TOUCH;
use crate::widgets::{Button, Sheet, cells, icon, is_wide};

/// One tile: its icon, its label, whether this table has it, and what it does.
struct Entry(char, &'static str, fn(&View) -> bool, fn(&mut Cx));

const ALWAYS: fn(&View) -> bool = |_| true;
const REAL: fn(&View) -> bool = |view| view.role != Role::Practice;

const ENTRIES: &[Entry] = &[
    Entry(icon::PLAYERS, "Players", REAL, |cx| {
        cx.open(PlayersPage::default())
    }),
    Entry(icon::MONEY, "Settle up", REAL, |cx| {
        cx.open(LedgerPage::new(cx.view, Tab::Results))
    }),
    Entry(icon::HISTORY, "History", ALWAYS, |cx| {
        cx.open(LedgerPage::new(cx.view, Tab::Hands))
    }),
    Entry(icon::STATISTICS, "Statistics", ALWAYS, |cx| {
        cx.open(LedgerPage::new(cx.view, Tab::Statistics))
    }),
    Entry(
        icon::QR,
        "Invite",
        |view| view.role == Role::Host,
        |cx| cx.open(InvitePage::default()),
    ),
    Entry(
        icon::DEVICES,
        "Devices",
        |view| matches!(view.role, Role::Host | Role::Guest),
        |cx| cx.open(DevicesPage),
    ),
    Entry(
        icon::CLOCK,
        "Blind clock",
        |view| view.clock.is_some(),
        |cx| cx.open(ClockPage),
    ),
    Entry(icon::TUNE, "Stakes", REAL, |cx| {
        cx.open(StakesPage::default())
    }),
    Entry(
        icon::RESTART,
        "Misdeal",
        |view| view.is_host() && view.street.is_some(),
        misdeal,
    ),
    Entry(icon::ODDS, "Odds", ALWAYS, odds),
    Entry(icon::MAT, "Show the mat", REAL, |cx| cx.open(MatPage)),
    Entry(icon::HELP, "Help", ALWAYS, |cx| cx.open(Help::default())),
    Entry(icon::SETTINGS, "Options", ALWAYS, |cx| {
        cx.env.request(Request::ListCameras);
        cx.open(OptionsPage);
    }),
    Entry(icon::LEAVE, "Close table", ALWAYS, close),
];

pub(super) struct Menu;

impl Overlay for Menu {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let entries: Vec<&Entry> = ENTRIES
            .iter()
            .filter(|Entry(_, _, offered, _)| offered(cx.view))
            .collect();
        let (chosen, dismissed) = Sheet::new("Menu").wide().show(ui, |ui| {
            let across = if is_wide(ui) { 5 } else { 3 };
            let mut chosen = None;
            for (&Entry(icon, label, _, choose), rect) in
                entries
                    .iter()
                    .zip(cells(ui, entries.len(), across, TOUCH + 20.0))
            {
                if Button::tile(*icon, label).fired(ui, rect) {
                    chosen = Some(choose);
                }
            }
            chosen
        });
        chosen.inspect(|choose| choose(cx)).is_some() || dismissed
    }
}

/// Where odds are forbidden during a hand, so is the calculator.
fn odds(cx: &mut Cx) {
    if cx.view.street.is_none() || cx.view.settings.live_odds {
        cx.open(Calculator::new(cx.env.wake.clone()));
    } else {
        let reason = "odds are off during a hand, since this table has not switched on Live odds";
        cx.env.toast.inform(reason);
    }
}

fn misdeal(cx: &mut Cx) {
    let confirm = Confirm::new(
        cx.view,
        "Misdeal?",
        "Call it off",
        Deed::Send(Command::Misdeal),
    );
    cx.open(confirm.body("Every chip goes back to its stack, and the hand is dealt again."));
}
