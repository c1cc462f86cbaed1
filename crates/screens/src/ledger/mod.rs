//! A night's accounts, live or past: results and payments, the hands, charts and exports.

mod export;
mod replay;
mod results;

use egui::Ui;
use pokar_seat::sitting::Sitting;
use pokar_table::{Night, Settlement, TableId};

use self::replay::Replay;
use super::env::Env;
use super::nicknames::Nicknames;
use super::statistics::Figures;
use super::theme::{GAP, SERIES, TOUCH};
use super::widgets::{
    AmountPrompt, Answer, Button, Page, Row, Series, chart, columns, icon, is_short, safe_rect,
    segmented, strip, text,
};

/// How many hands the list holds at a time.
const PAGE: u64 = 30;

/// Where a night can be read.
pub(super) trait Books {
    fn read<T>(&self, reader: impl FnOnce(&Night) -> T) -> Option<T>;
}

impl Books for Night {
    fn read<T>(&self, reader: impl FnOnce(&Night) -> T) -> Option<T> {
        Some(reader(self))
    }
}

impl Books for Sitting {
    fn read<T>(&self, reader: impl FnOnce(&Night) -> T) -> Option<T> {
        Sitting::read(self, reader)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Results,
    Hands,
    Chart,
    Statistics,
    Export,
}

pub(super) enum Outcome {
    Back,
    Resume,
}

/// The accounts' page. Each part is read from the night when first shown, and then kept.
pub(super) struct Ledger {
    table: TableId,
    tab: Tab,
    resumable: bool,
    /// Nobody owes anything after a practice.
    is_practice: bool,
    settlement: Option<Settlement>,
    hands: Option<Hands>,
    /// The newest hand to list. With none, the last played.
    newest: Option<u64>,
    series: Option<Vec<Series>>,
    figures: Option<Figures>,
    finder: Option<AmountPrompt>,
    replay: Option<Replay>,
    /// Where the last export went.
    exported: Option<String>,
}

/// One page of the list of hands.
struct Hands {
    played: u64,
    /// Each hand's number and who won it, the newest first.
    records: Vec<(u64, String)>,
}

impl Ledger {
    pub(super) fn new(table: TableId, tab: Tab) -> Self {
        Self {
            table,
            tab,
            resumable: false,
            is_practice: false,
            settlement: None,
            hands: None,
            newest: None,
            series: None,
            figures: None,
            finder: None,
            replay: None,
            exported: None,
        }
    }

    /// Offers to go on with the night.
    pub(super) fn resumable(self) -> Self {
        Self {
            resumable: true,
            ..self
        }
    }

    /// Leaves the payments out, if this is a practice.
    pub(super) fn practice(self, is_practice: bool) -> Self {
        Self {
            is_practice,
            ..self
        }
    }

    /// Forgets what was read, since the night has moved on.
    pub(super) fn refresh(&mut self) {
        (self.settlement, self.hands, self.series) = (None, None, None);
        self.figures = None;
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        env: &mut Env,
        books: &impl Books,
    ) -> Option<Outcome> {
        if let Some(replay) = &mut self.replay {
            if replay.show(ui, env, books) {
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
                Tab::Results => self.results(ui, env, books),
                Tab::Hands => self.hands(ui, books),
                Tab::Chart => self.chart(ui, books),
                Tab::Statistics => self.statistics(ui, books),
                Tab::Export => export::show(ui, env, books, self.table, &mut self.exported),
            }
        });
        self.find_hand(ui, books);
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

    fn results(&mut self, ui: &mut Ui, env: &mut Env, books: &impl Books) {
        self.settlement = self
            .settlement
            .take()
            .or_else(|| books.read(Night::settlement));
        if let Some(settlement) = &self.settlement {
            results::show(ui, env, settlement, self.is_practice);
        }
    }

    fn statistics(&mut self, ui: &mut Ui, books: &impl Books) {
        self.figures = (self.figures.take()).or_else(|| books.read(Figures::of_night));
        if let Some(figures) = &self.figures {
            figures.show(ui);
        }
    }

    fn hands(&mut self, ui: &mut Ui, books: &impl Books) {
        let read = |night: &Night| {
            let played = night.hands_played();
            let newest = self.newest.map_or(played, |newest| newest.min(played));
            let names = Nicknames::new(&night.players());
            let numbers = (1..=newest).rev().take(PAGE as usize);
            Hands {
                played,
                records: numbers
                    .filter_map(|number| {
                        Some((number, names.abridge(&night.hand_record(number)?.summary)))
                    })
                    .collect(),
            }
        };
        self.hands = self.hands.take().or_else(|| books.read(read));
        let Some(&Hands {
            played,
            ref records,
        }) = self.hands.as_ref()
        else {
            return;
        };
        if played == 0 {
            return text::hint(ui, "No hand has been finished yet.");
        }
        let newest = self.newest.map_or(played, |newest| newest.min(played));
        let mut turned = None;
        if played > PAGE {
            let places = columns(strip(ui, TOUCH), 3);
            if Button::new("Newer")
                .enabled(newest < played)
                .fired(ui, places[0])
            {
                turned = Some(newest + PAGE);
            }
            if Button::new("Find a hand").fired(ui, places[1]) {
                self.finder =
                    Some(AmountPrompt::new("Find a hand", "Open hand", newest).range(1..=played));
            }
            if Button::new("Older")
                .enabled(newest > PAGE)
                .fired(ui, places[2])
            {
                turned = Some(newest - PAGE);
            }
        }
        for (number, summary) in records {
            if Row::new(&format!("Hand {number}")).note(summary).tapped(ui) {
                self.replay = Replay::open(books, *number);
            }
        }
        if turned.is_some() {
            (self.newest, self.hands) = (turned, None);
        }
    }

    fn find_hand(&mut self, ui: &Ui, books: &impl Books) {
        match self.finder.as_mut().map(|finder| finder.show(ui, true)) {
            None | Some(Answer::Open) => return,
            Some(Answer::Cancelled) => {}
            Some(Answer::Given(number)) => self.replay = Replay::open(books, number),
        }
        self.finder = None;
    }

    fn chart(&mut self, ui: &mut Ui, books: &impl Books) {
        let read = |night: &Night| {
            let names = Nicknames::new(&night.players());
            let lines = night.chart().into_iter().zip(SERIES.into_iter().cycle());
            lines
                .map(|(line, colour)| Series {
                    name: names.of(&line.name),
                    colour,
                    values: line.stacks,
                })
                .collect()
        };
        self.series = self.series.take().or_else(|| books.read(read));
        let footer = if self.resumable && !is_short(ui) {
            TOUCH + 2.0 * GAP
        } else {
            0.0
        };
        let room = safe_rect(ui).height() - 3.0 * TOUCH - GAP - footer;
        text::hint(ui, "Each player's stack, hand by hand");
        let height = room.clamp(200.0, (1.3 * ui.available_width()).max(200.0));
        chart(ui, self.series.as_deref().unwrap_or_default(), height);
    }
}
