//! The pages that the table shares with the start screen.

use egui::Ui;
use pokar_seat::{ViewExt, listing, odds};
use pokar_table::{Command, Games, Settings};

use super::picture::PicturePage;
use super::{Cx, Overlay, watch};
use crate::help::Help;
use crate::ledger::{Ledger, Tab};
use crate::odds::Calculator;
use crate::stakes::StakesEditor;
use crate::tastes::TastesEditor;
use crate::widgets::{Page, Row, section, text};
use crate::{mat, odds_page, options};

pub(super) struct LedgerPage(Ledger);

impl LedgerPage {
    pub(super) fn new(cx: &Cx, tab: Tab) -> Self {
        Self(Ledger::new(&cx.env.crew, tab).with_payments(cx.view.features().real_stakes))
    }
}

impl Overlay for LedgerPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let snapshot = cx.sitting.snapshot();
        let Some(snapshot) = snapshot else {
            return true;
        };
        let (is_closed, taken) =
            self.0
                .show_live(ui, cx.env, snapshot.night(), (cx.offers, cx.armed));
        taken.into_iter().for_each(|offer| cx.take(offer));
        is_closed
    }
}

/// The settings, which the host can change and a guest can read.
#[derive(Default)]
pub(super) struct StakesPage {
    editor: StakesEditor,
    /// The games while their sheet is open. All its taps make one step.
    games: Option<Games>,
}

impl Overlay for StakesPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let view = cx.view;
        let mut draft = Settings::clone(&view.settings);
        draft.games = self.games.take().unwrap_or(draft.games);
        let page = Page::new("Stakes").show(ui, |ui| {
            if !cx.offers.may_configure() {
                return section(ui, &listing::stakes(view));
            }
            Row::new("Starting stack")
                .value(&cx.voice.stakes().write(draft.stack))
                .show(ui);
            self.editor.during_play(ui, &mut draft);
            text::hint(ui, "A new game and new blinds apply from the next hand.");
        });
        if let Err(reason) = self.editor.sheets(ui, &mut draft) {
            cx.env.toast.complain(reason);
        }
        if self.editor.is_choosing_games() {
            self.games = Some(std::mem::replace(
                &mut draft.games,
                view.settings.games.clone(),
            ));
        }
        match change(&view.settings, &draft) {
            Some(Command::BuyIn(price)) => cx.take(cx.offers.buy_in(price)),
            Some(command) => cx.send(command),
            None => {}
        }
        page.back
    }
}

/// The command for the one setting that a frame changed.
fn change(old: &Settings, new: &Settings) -> Option<Command> {
    let changes = [
        (old.games != new.games, Command::Games(new.games.clone())),
        (old.blinds != new.blinds, Command::Blinds(new.blinds)),
        (
            old.big_blind_ante != new.big_blind_ante,
            Command::BigBlindAnte(new.big_blind_ante),
        ),
        (
            old.smallest_chip != new.smallest_chip,
            Command::SmallestChip(new.smallest_chip),
        ),
        (old.buy_in != new.buy_in, Command::BuyIn(new.buy_in)),
        (
            old.live_odds != new.live_odds,
            Command::LiveOdds(new.live_odds),
        ),
        (old.hints != new.hints, Command::Hints(new.hints)),
        (
            old.camera_deals != new.camera_deals,
            Command::CameraDeals(new.camera_deals),
        ),
    ];
    changes
        .into_iter()
        .find_map(|(changed, command)| changed.then_some(command))
}

pub(super) struct MatPage;

impl Overlay for MatPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        mat::show(ui, cx.env)
    }
}

#[derive(Default)]
pub(super) struct OptionsPage(TastesEditor);

impl Overlay for OptionsPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let settings = &cx.view.settings;
        let mut wants_picture = false;
        let back = options::show(ui, cx.env, |ui, env| {
            let row = Row::new("Use a picture").note("The chips stand on it, with no mat");
            wants_picture = env.camera_on && row.tapped(ui);
            watch::nearest_row(ui, cx.view, cx.voice, env, cx.before_camera);
            self.0.rows(ui, &mut env.preferences.tastes, settings);
        });
        self.0.sheet(ui, &mut cx.env.preferences.tastes);
        if wants_picture {
            cx.open(PicturePage::default());
        }
        back || wants_picture
    }
}

impl Overlay for Help {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        Help::show(self, ui, cx.env.sensors.phone, Some((cx.view, cx.voice)))
    }
}

impl Overlay for Calculator {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        !odds::are_allowed(cx.view) || odds_page::show(ui, self)
    }
}
