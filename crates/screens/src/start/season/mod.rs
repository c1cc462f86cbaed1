//! The season: who is up over a span of dates.

mod chart;
mod dates;
mod players;

use std::sync::Arc;

use egui::Ui;
use pokar_seat::season::{Archive, Change, Day, Kind, Season, Span};

use self::dates::Dates;
use self::players::Players;
use crate::env::Env;
use crate::job::{Crew, Job};
use crate::widgets::{Answer, Page, Row, halves, icon, section, segmented, text};

pub(super) struct SeasonPage {
    dates: Dates,
    /// With none, the kind of the first league.
    kind: Option<Kind>,
    season: Job<(Reading, Span, Option<Kind>), Arc<Season>>,
    players: Option<Players>,
}

/// An archive that is equal only to itself, so that what is made from it is made again after a change.
#[derive(Clone)]
struct Reading(Arc<Archive>);

impl PartialEq for Reading {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl SeasonPage {
    pub(super) fn new(crew: &Crew) -> Self {
        Self {
            dates: Dates::default(),
            kind: None,
            season: Job::new(crew),
            players: None,
        }
    }

    /// Shows the page. It is cancelled when the player goes back, and stays open after a change.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        env: &Env,
        archive: &Arc<Archive>,
    ) -> Answer<Change> {
        if let Some(players) = &mut self.players {
            match players.show(ui, archive) {
                Answer::Cancelled => self.players = None,
                answer => return answer,
            }
            return Answer::Open;
        }
        let span = self.dates.span(Day::at(env.sensors.now_ms));
        let (kind, archive) = (self.kind, archive.clone());
        let season = self
            .season
            .latest(&(Reading(archive.clone()), span, kind), move || {
                let season = archive.season(span);
                let first = season.leagues.first().map(|league| league.kind);
                Arc::new(season.only(kind.or(first), None))
            });
        let page = Page::new("Season").wide().show(ui, |ui| {
            if let Some(season) = season {
                self.body(ui, &season);
            }
        });
        self.dates.ask(ui);
        if page.back {
            Answer::Cancelled
        } else {
            Answer::Open
        }
    }

    fn body(&mut self, ui: &mut Ui, season: &Season) {
        let mut kind = self.kind.or(season.kind).unwrap_or(Kind::Cash);
        halves(ui, |ui, half| match half {
            0 => self.dates.row(ui, season.span),
            _ => {
                _ = segmented(
                    ui,
                    &mut kind,
                    &[Kind::Cash, Kind::Tournament].map(|it| (it, it.title())),
                )
            }
        });
        self.kind = Some(kind);
        for league in &season.leagues {
            halves(ui, |ui, half| match half {
                0 => chart::show(ui, league),
                _ => section(ui, &league.section()),
            });
        }
        for remark in season.remarks() {
            text::hint(ui, &remark);
        }
        let merge = Row::new("Merge players").note("Count two spellings as one player");
        if merge.icon(icon::PLAYERS).tapped(ui) {
            self.players = Some(Players::default());
        }
    }
}
