//! A night's accounts, live or past: results and payments, the hands, charts and exports.

mod export;
mod payments;
mod replay;

use std::sync::Arc;

use egui::Ui;
use pokar_seat::games::hand_title;
use pokar_seat::offers::Offer;
use pokar_seat::{Offers, Voice, settling};
use pokar_table::{GameType, Mark, Night, Settlement};

use self::export::Exports;
use self::replay::Replay;
use super::env::Env;
use super::job::{Crew, Job};
use super::statistics::Figures;
use super::theme::{GAP, TOUCH};
use super::widgets::{
    AmountPrompt, Answer, Button, Page, Row, Series, chart, columns, halves, icon, is_short,
    safe_rect, section, segmented, strip, text,
};

/// How many hands the list holds at a time.
const PAGE: u64 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Results,
    Hands,
    Chart,
    Statistics,
    Export,
}

/// What the open table offers, and whether it takes a tap now.
type Live<'a> = (Offers<'a>, bool);

pub(super) enum Outcome {
    Back,
    Resume,
}

/// The accounts' page. Each slow part is worked out off the frame loop when it is first shown, and
/// again when the night moves on.
pub(super) struct Ledger {
    tab: Tab,
    resumable: bool,
    /// The results are owed, which after a practice they are not.
    has_payments: bool,
    settlement: Job<Mark, (Mark, Settlement)>,
    hands: Option<Hands>,
    /// The newest hand to list. With none, the last played.
    newest: Option<u64>,
    series: Job<Mark, Arc<[Series]>>,
    figures: Job<(Mark, Option<GameType>), Arc<Figures>>,
    /// The game whose figures are shown. With none, all are counted together.
    game: Option<GameType>,
    finder: Option<AmountPrompt>,
    replay: Option<Replay>,
    exports: Exports,
    /// The offer that was tapped in this frame.
    taken: Option<Offer>,
}

/// One page of the list of hands.
struct Hands {
    /// The step and the newest hand with which it was read.
    read_at: (Mark, u64),
    /// Each hand's number, its title and who won it, the newest first.
    records: Vec<(u64, String, String)>,
}

impl Hands {
    fn read(night: &Night, newest: u64) -> Self {
        let voice = Voice::of_night(night);
        let record = |number| {
            let record = night.hand_record(number)?;
            Some((number, hand_title(&record), record.outcome.tell(&voice)))
        };
        Self {
            read_at: (night.mark(), newest),
            records: (1..=newest)
                .rev()
                .take(PAGE as usize)
                .filter_map(record)
                .collect(),
        }
    }
}

/// What `work` makes of the night, or made of it a step ago.
fn worked_out<A: Clone + Send + 'static>(
    job: &mut Job<Mark, A>,
    night: &Arc<Night>,
    work: fn(&Night) -> A,
) -> Option<A> {
    let night = Arc::clone(night);
    job.latest(&night.mark(), move || work(&night))
}

impl Ledger {
    pub(super) fn new(crew: &Crew, tab: Tab) -> Self {
        Self {
            tab,
            resumable: false,
            has_payments: true,
            settlement: Job::new(crew),
            hands: None,
            newest: None,
            series: Job::new(crew),
            figures: Job::new(crew),
            game: None,
            finder: None,
            replay: None,
            exports: Exports::new(crew),
            taken: None,
        }
    }

    /// Offers to go on with the night.
    pub(super) fn resumable(self) -> Self {
        Self {
            resumable: true,
            ..self
        }
    }

    /// Says whether the results are owed.
    pub(super) fn with_payments(self, has_payments: bool) -> Self {
        Self {
            has_payments,
            ..self
        }
    }

    /// Shows a night that is not open.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        env: &mut Env,
        night: &Arc<Night>,
    ) -> Option<Outcome> {
        self.page(ui, env, night, None)
    }

    /// Shows the open table's night. Says whether the player went back, and which offer they took.
    pub(super) fn show_live(
        &mut self,
        ui: &mut Ui,
        env: &mut Env,
        night: &Arc<Night>,
        live: Live,
    ) -> (bool, Option<Offer>) {
        let outcome = self.page(ui, env, night, Some(live));
        (outcome.is_some(), self.taken.take())
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        env: &mut Env,
        night: &Arc<Night>,
        live: Option<Live>,
    ) -> Option<Outcome> {
        if let Some(replay) = &mut self.replay {
            if replay.show(ui, env, night, live, &mut self.taken) {
                self.replay = None;
            }
            return None;
        }
        let page = Page::new("Ledger").wide();
        let page = if self.resumable {
            page.footer(TOUCH)
        } else {
            page
        };
        let page = page.show(ui, |ui| {
            let tabs = [
                (Tab::Results, "Results"),
                (Tab::Hands, "Hands"),
                (Tab::Chart, "Chart"),
                (Tab::Statistics, "Stats"),
                (Tab::Export, "Export"),
            ];
            segmented(ui, &mut self.tab, &tabs);
            match self.tab {
                Tab::Results => self.results(ui, env, night, live),
                Tab::Hands => self.hands(ui, night),
                Tab::Chart => self.chart(ui, night),
                Tab::Statistics => self.statistics(ui, night),
                Tab::Export => self.exports.show(ui, env, night),
            }
        });
        self.find_hand(ui, night);
        if self.resumable
            && Button::new("Resume this night")
                .icon(icon::PLAY)
                .primary()
                .fired(ui, page.footer)
        {
            return Some(Outcome::Resume);
        }
        page.back.then_some(Outcome::Back)
    }

    fn results(&mut self, ui: &mut Ui, env: &mut Env, night: &Arc<Night>, live: Option<Live>) {
        let settle = |night: &Night| (night.mark(), night.settlement());
        if let Some((mark, settlement)) = worked_out(&mut self.settlement, night, settle) {
            // A payment that has just been ticked off must not be ticked again.
            let live = live.map(|(offers, is_armed)| (offers, is_armed && mark == night.mark()));
            halves(ui, |ui, half| match half {
                0 => section(ui, &settling::results(&settlement, night.settings())),
                _ if self.has_payments => {
                    self.taken = payments::show(ui, env, night, &settlement, live)
                }
                _ => {}
            });
        }
    }

    fn statistics(&mut self, ui: &mut Ui, night: &Arc<Night>) {
        let (night, game) = (Arc::clone(night), self.game);
        let asked = (night.mark(), game);
        let count = move || Arc::new(Figures::of_night(&night, game));
        if let Some(figures) = self.figures.latest(&asked, count) {
            figures.show(ui, &mut self.game);
        }
    }

    fn hands(&mut self, ui: &mut Ui, night: &Night) {
        let played = night.hands_played();
        if played == 0 {
            return text::hint(ui, "No hand has been finished yet.");
        }
        let newest = self.newest.map_or(played, |newest| newest.min(played));
        self.hands
            .take_if(|hands| hands.read_at != (night.mark(), newest));
        let hands = self.hands.get_or_insert_with(|| Hands::read(night, newest));
        if played > PAGE {
            let places = columns(strip(ui, TOUCH), 3);
            if Button::new("Newer")
                .enabled(newest < played)
                .fired(ui, places[0])
            {
                self.newest = Some(newest + PAGE);
            }
            if Button::new("Find a hand").fired(ui, places[1]) {
                self.finder =
                    Some(AmountPrompt::new("Find a hand", "Open hand", newest).range(1..=played));
            }
            if Button::new("Older")
                .enabled(newest > PAGE)
                .fired(ui, places[2])
            {
                self.newest = Some(newest - PAGE);
            }
        }
        for (number, title, summary) in &hands.records {
            if Row::new(title).note(summary).tapped(ui) {
                self.replay = Replay::open(night, *number);
            }
        }
    }

    fn find_hand(&mut self, ui: &Ui, night: &Night) {
        match self.finder.as_mut().map(|finder| finder.show(ui, true)) {
            None | Some(Answer::Open) => return,
            Some(Answer::Cancelled) => {}
            Some(Answer::Given(number)) => self.replay = Replay::open(night, number),
        }
        self.finder = None;
    }

    fn chart(&mut self, ui: &mut Ui, night: &Arc<Night>) {
        let read = |night: &Night| {
            let voice = Voice::brief(&night.players());
            let lines = night.chart().into_iter();
            lines
                .map(|line| Series::of(&line.name, &voice, line.stacks))
                .collect()
        };
        let series = worked_out(&mut self.series, night, read);
        let footer = if self.resumable && !is_short(ui) {
            TOUCH + 2.0 * GAP
        } else {
            0.0
        };
        let room = safe_rect(ui).height() - 3.0 * TOUCH - GAP - footer;
        text::hint(ui, "Each player's stack, hand by hand");
        let height = room.clamp(200.0, (1.3 * ui.available_width()).max(200.0));
        if let Some(series) = series {
            chart(ui, &series, height);
        }
    }
}
