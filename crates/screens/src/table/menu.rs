//! The table's menu.

use egui::Ui;
use pokar_seat::{ViewExt, odds};

use super::clock::ClockPage;
use super::confirm::close_table;
use super::devices::DevicesPage;
use super::display::DisplayPage;
use super::invite::InvitePage;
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
struct Entry(char, &'static str, fn(&Cx) -> bool, fn(&mut Cx));

const ALWAYS: fn(&Cx) -> bool = |_| true;
const REAL_STAKES: fn(&Cx) -> bool = |cx| cx.view.features().real_stakes;

const ENTRIES: &[Entry] = &[
    Entry(
        icon::PLAYERS,
        "Players",
        |cx| cx.view.features().real_players,
        |cx| cx.open(PlayersPage),
    ),
    Entry(icon::MONEY, "Settle up", REAL_STAKES, |cx| {
        cx.open(LedgerPage::new(cx, Tab::Results))
    }),
    Entry(icon::HISTORY, "History", ALWAYS, |cx| {
        cx.open(LedgerPage::new(cx, Tab::Hands))
    }),
    Entry(icon::STATISTICS, "Statistics", ALWAYS, |cx| {
        cx.open(LedgerPage::new(cx, Tab::Statistics))
    }),
    Entry(
        icon::QR,
        "Invite",
        |cx| cx.view.features().invites,
        |cx| cx.open(InvitePage::default()),
    ),
    Entry(
        icon::DEVICES,
        "Devices",
        |cx| cx.view.features().linked,
        |cx| cx.open(DevicesPage),
    ),
    Entry(
        icon::CLOCK,
        "Blind clock",
        |cx| cx.view.clock.is_some(),
        |cx| cx.open(ClockPage),
    ),
    Entry(
        icon::DISPLAY,
        "Big display",
        |cx| cx.view.clock.is_some(),
        |cx| cx.open(DisplayPage),
    ),
    Entry(
        icon::END,
        "Wind up",
        |cx| cx.offers.winding_up().is_open(),
        |cx| cx.take(cx.offers.winding_up()),
    ),
    Entry(icon::TUNE, "Stakes", REAL_STAKES, |cx| {
        cx.open(StakesPage::default())
    }),
    Entry(
        icon::BOMB,
        "Bomb pot",
        |cx| !cx.view.is_bomb_called && cx.offers.bomb_pot().is_shown(),
        |cx| cx.take(cx.offers.bomb_pot()),
    ),
    Entry(
        icon::BOMB,
        "No bomb pot",
        |cx| cx.view.is_bomb_called && cx.offers.bomb_pot().is_shown(),
        |cx| cx.take(cx.offers.bomb_pot()),
    ),
    Entry(
        icon::RESTART,
        "Misdeal",
        |cx| cx.offers.misdeal().is_open(),
        |cx| cx.take(cx.offers.misdeal()),
    ),
    Entry(icon::ODDS, "Odds", ALWAYS, calculator),
    Entry(
        icon::MAT,
        "Show the mat",
        |cx| cx.view.features().real_deck,
        |cx| cx.open(MatPage),
    ),
    Entry(icon::HELP, "Help", ALWAYS, |cx| cx.open(Help::default())),
    Entry(icon::SETTINGS, "Options", ALWAYS, |cx| {
        cx.env.request(Request::ListCameras);
        cx.open(OptionsPage::default());
    }),
    Entry(icon::LEAVE, "Close table", ALWAYS, close_table),
];

pub(super) struct Menu;

impl Overlay for Menu {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let entries: Vec<&Entry> = ENTRIES
            .iter()
            .filter(|Entry(_, _, offered, _)| offered(cx))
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
fn calculator(cx: &mut Cx) {
    if odds::are_allowed(cx.view) {
        let variant = cx.view.current_kind().game.variant;
        cx.open(Calculator::with_hand(&cx.env.crew, variant, &[], &[], 1));
    } else {
        let reason = "odds are off during a hand, since this table has not switched on Live odds";
        cx.env.toast.inform(reason);
    }
}
